"""Watches the torch calls of a forward pass: once to follow the channels, and again to check a cut against that."""

from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from insulite.compress.rules import ARITHMETIC, RULES, Call, Flow, Flows, NotFollowed
from insulite.detectors.blocks.conv import ImplicitConv
from insulite.detectors.blocks.depthwise import BoxBlur, Depthwise, PolyKernel
from insulite.detectors.blocks.odconv import ODConv
from insulite.detectors.resize import tensors_of

# Our layers that compute their kernels are taken whole. For those that make new channels: the axis of each tensor
# that follows their inputs, then their outputs.
AXES: dict[type, tuple[dict[str, int], dict[str, int]]] = {
    ImplicitConv: ({"weight": 1, "offset": 0}, {"weight": 0, "bias": 0, "gain": 0}),
    ODConv: (
        {"weight": 1, "squeeze.weight": 1, "input_gate.weight": 0, "input_gate.bias": 0},
        {"weight": 0, "output_gate.weight": 0, "output_gate.bias": 0},
    ),
}
# These treat each channel alone. All their tensors have the channel as first axis.
PER_CHANNEL = (Depthwise, PolyKernel, BoxBlur)
LAYER = "layer"  # in place of a function's name, for all of them
LEAKS = ("setitem", "numpy", "array", "tolist")  # these use a tensor's values, although they return no tensor

Site = tuple[type, str | None]  # a class of module, and a function that its forward calls; None for all of them


class Step(NamedTuple):
    """A call that returned tensors."""

    site: Site
    shapes: list[tuple[int, ...]]
    numbers: list[float]  # its plain numbers, if it is arithmetic
    flows: list[Flow | None]


def _tensors_in(value: Any) -> Iterator[Tensor]:
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, list | tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _tensors_in(part)


class Watcher(TorchFunctionMode):
    """Records the steps of a real forward pass, so the model may use any Python that it likes."""

    def __init__(self, model: nn.Module) -> None:
        self.model, self.names = model, {module: name for name, module in model.named_modules()}
        self.steps: list[Step] = []
        self.modules: list[nn.Module] = []  # those running now, the innermost last
        self.function: str | None = None  # the one running now

    @property
    def site(self) -> Site:
        """Where the pass is, or where it failed."""
        return type(self.modules[-1]), self.function

    @torch.no_grad()
    def watch(self, run: Callable[[nn.Module], Any]) -> Any:
        """Returns `run(model)`."""
        self.modules, self.function = [self.model], None
        with ExitStack() as hooks, self:
            for module in self.names:
                hooks.enter_context(module.register_forward_pre_hook(self._enter))
                hooks.enter_context(module.register_forward_hook(self._leave, prepend=True))
            return run(self.model)

    def _enter(self, module: nn.Module, _: Any) -> None:
        if self.function is None:
            self.modules.append(module)
            self.function = LAYER if type(module) in (*AXES, *PER_CHANNEL) else None

    def _leave(self, module: nn.Module, args: Any, result: Any) -> None:
        if module is self.modules[-1]:
            if self.function == LAYER:
                self._record(Call(LAYER, args, {}, result))
            self.modules.pop()

    def __torch_function__(self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if self.function is not None:
            return func(*args, **kwargs)
        # A property, such as x.mT, arrives as its descriptor's __get__.
        named = func.__self__ if func.__name__ == "__get__" else func  # type: ignore[attr-defined]
        self.function = getattr(named, "__name__", "get").strip("_")
        result = func(*args, **kwargs)
        self._record(Call(self.function, args, kwargs, result))
        return result

    def _record(self, call: Call) -> None:
        results = list(_tensors_in(call.result))
        if results or call.name in LEAKS:
            numbers = [x for x in call.args if isinstance(x, int | float)] if call.name in ARITHMETIC else []
            self.steps.append(Step(self.site, [tuple(x.shape) for x in results], numbers, self.follow(call, results)))
        self.function = None

    def follow(self, call: Call, results: list[Tensor]) -> list[Flow | None]:
        """The Flow of each of a call's results."""
        return []


class Follower(Watcher):
    """Numbers every channel and unites those that are coupled. Calls at `distrusted` sites count as unknown."""

    def __init__(self, model: nn.Module, distrusted: Collection[Site]) -> None:
        super().__init__(model)
        self.flows, self.distrusted = Flows(tensors_of(model)), distrusted
        self.unknown: dict[str, None] = {}  # an ordered set
        self.used: set[int] = set()  # the ids of tensors that calls were given

    def follow(self, call: Call, results: list[Tensor]) -> list[Flow | None]:
        """An unknown call freezes the channels that reach it."""
        module, given = self.modules[-1], list(_tensors_in([call.args, call.kwargs]))
        self.used |= set(map(id, module.parameters() if call.name == LAYER else given))
        rule = self._through_layer if call.name == LAYER else RULES.get(call.name)
        try:
            if rule is None or self.site in self.distrusted or (type(module), None) in self.distrusted:
                raise NotFollowed
            found = rule(self.flows, call)
        except NotFollowed:
            found = None
            if sum(map(self.flows.freeze, given)):
                self.unknown[f"{call.name} in {self.names[module] or type(module).__name__}"] = None
        flows: list[Flow | None] = [*found] if isinstance(found, list) else [found] * len(results)
        for x, flow in zip(results, flows, strict=True):
            if flow and id(x) not in self.flows.names:
                self.flows.alive[x] = flow
        return flows

    def _through_layer(self, flows: Flows, call: Call) -> Flow:
        layer = self.modules[-1]
        tensors = {name: x for name, x in tensors_of(layer).items() if x.dim()}
        inputs = outputs = flows.along(call.x, 1)
        sides = [(dict.fromkeys(tensors, 0), inputs)]
        if type(layer) in AXES:
            outputs = flows.ledger.new(call.result.shape[1])
            sides = list(zip(AXES[type(layer)], (inputs, outputs), strict=True))
        for axes, channels in sides:
            for name, axis in axes.items():
                flows.attach(tensors.get(name), axis, channels)
        for kernel in (x for x in tensors.values() if x.dim() > 2):
            flows.ledger.kernels.add(name := flows.names[id(kernel)])
            # ODConv mixes the kernels on its last axis into one.
            flows.uses[name] += call.result[:, 0].numel() // (kernel.shape[2] if kernel.dim() == 3 else 1)
        return Flow(1, outputs)

    def freeze_survivors(self) -> None:
        """What outlives a pass is an output, however it is packed, and keeps its channels."""
        for flow in list(self.flows.alive.values()):
            self.flows.ledger.freeze(flow.channels)
