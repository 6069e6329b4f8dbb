"""What each torch function does to channels. A rule returns the Flow of the result, or raises NotFollowed."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.utils.weak import WeakIdKeyDictionary

from insulite.compress.channels import FROZEN, Ledger


class Flow(NamedTuple):
    """Which axis of a tensor runs over channels, and their numbers. A tensor without a Flow is never cut."""

    axis: int
    channels: list[int]


class NotFollowed(Exception):
    """Cutting this call's channels would change more than those channels."""


class Flows:
    """The Flow of every tensor that is alive during a forward pass."""

    def __init__(self, stored: Mapping[str, Tensor]) -> None:
        self.ledger, self.stored = Ledger(), stored
        self.names = {id(x): name for name, x in reversed(list(stored.items()))}
        self.alive = WeakIdKeyDictionary()
        self.uses = Counter[str]()  # the multiply-accumulates that each value of a kernel has taken part in

    def of(self, x: Tensor) -> Flow | None:
        """A stored vector that is used directly, such as a layer scale, has channels too."""
        if (name := self.names.get(id(x))) is None:
            return self.alive.get(x)
        if x.numel() == 1 or x.numel() not in x.shape:
            self.ledger.whole.add(name)
            return None
        flow = Flow(x.shape.index(x.numel()), self.ledger.new(x.numel()))
        self.ledger.attach(name, *flow)
        return flow

    def along(self, x: Tensor, axis: int) -> list[int]:
        """The channels of `x`, which have to lie along `axis`."""
        flow = self.of(x)
        follow_if(flow is None or flow.axis == axis % x.dim())
        return flow.channels if flow else [FROZEN] * x.shape[axis]

    def attach(self, x: Tensor | None, axis: int, channels: list[int], kind: set[str] | None = None) -> None:
        """For a layer's own tensor, which has to be a stored one. Its name is added to `kind`."""
        if x is not None:
            follow_if(id(x) in self.names)
            self.ledger.attach(self.names[id(x)], axis, channels)
            if kind is not None:
                kind.add(self.names[id(x)])

    def freeze(self, x: Tensor) -> bool:
        """Keeps all channels of `x`. Returns whether it had any."""
        if name := self.names.get(id(x)):
            self.ledger.whole.add(name)
        elif flow := self.alive.get(x):
            self.ledger.freeze(flow.channels)
            return True
        return False


class Call(NamedTuple):
    """One call of a torch function, after it has run."""

    name: str
    args: Sequence[Any]
    kwargs: Mapping[str, Any]
    result: Any

    def get(self, position: int, name: str, default: Any = None) -> Any:
        """An argument, however it was given."""
        return self.args[position] if position < len(self.args) else self.kwargs.get(name, default)

    @property
    def x(self) -> Tensor:
        """The first argument."""
        return self.get(0, "input")


def follow_if(condition: bool) -> None:
    """Raises NotFollowed unless the condition holds."""
    if not condition:
        raise NotFollowed


def _mixing(flows: Flows, call: Call) -> Flow:
    """Convolutions and linear layers. A grouped convolution loses whole groups; a depthwise one is a case of that."""
    weight, bias, groups = call.get(1, "weight"), call.get(2, "bias"), call.get(6, "groups", 1)
    transposed, ledger = "transpose" in call.name, flows.ledger
    follow_if(groups == 1 or not transposed)
    axis = call.x.dim() - weight.dim() + 1
    inputs, outputs = flows.along(call.x, axis), ledger.new(call.result.shape[axis])
    if groups == 1:
        flows.attach(weight, 0 if transposed else 1, inputs)
    else:
        ledger.tie(inputs, groups)
        ledger.tie(outputs, groups)
        ledger.unite(inputs[:: len(inputs) // groups], outputs[:: len(outputs) // groups])
    flows.attach(weight, 1 if transposed else 0, outputs, ledger.kernels)
    flows.attach(bias, 0, outputs)
    swept = call.x if transposed else call.result
    flows.uses[flows.names[id(weight)]] += swept.numel() // swept.shape[axis]
    return Flow(axis, outputs)


def _per_channel(flows: Flows, call: Call) -> Flow:
    """BN, instance and group normalisation, and PReLU."""
    channels, weight = flows.along(call.x, 1), call.get(2 if call.name == "group_norm" else 3, "weight")
    if call.name == "group_norm":
        follow_if(weight is not None)  # without one, nothing would record how many groups are left
        flows.ledger.tie(channels, call.get(1, "num_groups"))
    flows.attach(weight, 0, channels, flows.ledger.scales if call.name == "batch_norm" else None)
    for x in (*call.args[1:], *call.kwargs.values()):
        if isinstance(x, Tensor) and x.numel() == len(channels):
            flows.attach(x, 0, channels)
    return Flow(1, channels)


def _elementwise(flows: Flows, call: Call) -> Flow | None:
    """Activations and arithmetic. Operands that meet channel by channel are coupled; those that broadcast are not."""
    operands = [(x, flows.of(x)) for x in (*call.args, *call.kwargs.values()) if isinstance(x, Tensor)]
    rank, shape = call.result.dim(), call.result.shape
    axes = {flow.axis - x.dim() for x, flow in operands if flow and len(flow.channels) == shape[flow.axis - x.dim()]}
    if not axes:
        return None  # at most a single channel, which is never cut
    follow_if(len(axes) == 1)
    axis = axes.pop()
    first, *others = (flows.along(x, axis) for x, _ in operands if x.dim() >= -axis and x.shape[axis] == shape[axis])
    for channels in others:
        flows.ledger.unite(first, channels)
    return Flow(rank + axis, first)


def _spatial(flows: Flows, call: Call) -> Flow | None:
    """Pools, padding, resizing and layer norms, which must act on axes after the channels'."""
    if call.name == "pad":
        count = len(call.get(1, "pad")) // 2
    elif call.name == "layer_norm":
        count = len(call.get(1, "normalized_shape"))
    else:
        count = call.x.dim() - 2 if call.name == "interpolate" else int(call.name[-2])
    flow = flows.of(call.x)
    follow_if(flow is None or flow.axis < call.x.dim() - count)
    return flow


def _reduction(flows: Flows, call: Call) -> Flow | None:
    """Means, maxima and softmax over other axes than the channels'."""
    if (flow := flows.of(call.x)) is None:
        return None
    dims = call.get(1, "dim")
    dims = [dims] if isinstance(dims, int) else dims
    follow_if(isinstance(dims, Sequence) and len(dims) > 0)
    dims = [dim % call.x.dim() for dim in dims]
    follow_if(flow.axis not in dims)
    values = call.result if isinstance(call.result, Tensor) else call.result[0]
    return flow if values.dim() == call.x.dim() else flow._replace(axis=flow.axis - sum(d < flow.axis for d in dims))


def _maximum(flows: Flows, call: Call) -> Flow | None:
    return (_elementwise if isinstance(call.get(1, "other"), Tensor) else _reduction)(flows, call)


def _reshape(flows: Flows, call: Call) -> Flow | None:
    """The channels' axis may swallow later ones, as in flatten. It may not be split, as in a channel shuffle."""
    if (flow := flows.of(call.x)) is None:
        return None
    before, shape, count = math.prod(call.x.shape[: flow.axis]), call.result.shape, len(flow.channels)
    for axis, size in enumerate(shape):
        if math.prod(shape[:axis]) == before and size % count == 0:
            return Flow(axis, [channel for channel in flow.channels for _ in range(size // count)])
    raise NotFollowed


def _reorder(flows: Flows, call: Call) -> Flow | None:
    """permute, transpose and movedim. The same call on an empty tensor shows where the axis goes."""
    if (flow := flows.of(call.x)) is None:
        return None
    marked = torch.empty([0 if axis == flow.axis else 1 for axis in range(call.x.dim())])
    moved = getattr(marked, call.name)(*call.args[1:], **{k: v for k, v in call.kwargs.items() if k != "input"})
    return flow._replace(axis=moved.shape.index(0))


def _expand(flows: Flows, call: Call) -> Flow | None:
    """The target's shape is all that is read of it; the trial cut shows whether that follows the channels."""
    if (flow := flows.of(call.x)) is None:
        return None
    axis = flow.axis + call.result.dim() - call.x.dim()
    return Flow(axis, flow.channels) if call.result.shape[axis] == len(flow.channels) else None


def _index(flows: Flows, call: Call) -> Flow | None:
    """Indexing by numbers, slices, None and an ellipsis that takes all channels."""
    index = call.args[1] if isinstance(call.args[1], tuple) else (call.args[1],)
    follow_if(all(entry is None or entry is ... or type(entry) in (int, slice) for entry in index))
    if (flow := flows.of(call.x)) is None:
        return None
    rest = [slice(None)] * (call.x.dim() - sum(entry is not None and entry is not ... for entry in index))
    entries = [
        part for entry in (index if ... in index else (*index, ...)) for part in (rest if entry is ... else [entry])
    ]
    place = [at for at, entry in enumerate(entries) if entry is not None][flow.axis]
    follow_if(entries[place] == slice(None))
    return flow._replace(axis=sum(not isinstance(entry, int) for entry in entries[:place]))


def _join(flows: Flows, call: Call) -> Flow | None:
    parts, dim = call.get(0, "tensors"), call.get(1, "dim", call.kwargs.get("axis", 0)) % call.result.dim()
    if (flow := next(filter(None, map(flows.of, parts)), None)) is None:
        return None
    each = [flows.along(part, flow.axis) for part in parts]
    if dim == flow.axis and call.name != "stack":
        return Flow(dim, [channel for channels in each for channel in channels])
    for channels in each:
        flows.ledger.unite(flow.channels, channels)
    return flow._replace(axis=flow.axis + (call.name == "stack" and dim <= flow.axis))


def _split(flows: Flows, call: Call) -> Flow | list[Flow] | None:
    flow, dim = flows.of(call.x), call.get(2, "dim", 0) % call.x.dim()
    if flow is None or flow.axis != dim:
        return flow
    sizes = call.get(1, "split_size_or_sections")
    follow_if(isinstance(sizes, Sequence))  # equal parts would not stay equal
    channels = iter(flow.channels)
    return [Flow(dim, [next(channels) for _ in range(size)]) for size in sizes]


def _unrelated(flows: Flows, call: Call) -> None:
    """Takes only a type and a device from its tensor."""


def _unchanged(flows: Flows, call: Call) -> Flow | None:
    return flows.of(call.x)


Rule = Callable[[Flows, Call], Flow | list[Flow] | None]
_POOLS = [f"{kind}_pool{n}d" for kind in ("max", "avg", "lp", "adaptive_max", "adaptive_avg") for n in (1, 2, 3)]
_NAMES: dict[Rule, str] = {
    _mixing: "linear conv1d conv2d conv3d conv_transpose1d conv_transpose2d conv_transpose3d",
    _per_channel: "batch_norm instance_norm group_norm prelu",
    _elementwise: (
        "relu relu6 leaky_relu rrelu elu selu celu gelu silu mish hardswish hardsigmoid hardtanh sigmoid logsigmoid "
        "tanh softplus softsign threshold erf exp log log1p sqrt rsqrt square abs neg clamp clip clamp_min clamp_max "
        "add radd iadd sub rsub isub mul rmul imul div rdiv idiv truediv rtruediv itruediv pow maximum minimum where "
        "gt ge lt le dropout dropout1d dropout2d dropout3d alpha_dropout zeros_like ones_like"
    ),
    _unchanged: "clone contiguous detach to type_as float double half bfloat16",
    _spatial: " ".join(["pad interpolate layer_norm", *_POOLS]),
    _reduction: "mean sum amax amin var std softmax log_softmax",
    _maximum: "max min",
    _reshape: "view reshape view_as reshape_as flatten unflatten squeeze unsqueeze",
    _reorder: "permute transpose movedim",
    _expand: "expand expand_as",
    _index: "getitem",
    _join: "cat concat concatenate stack",
    _split: "split chunk",
    _unrelated: "new_empty new_zeros new_ones new_full new_tensor",
}
# By the function's name without its underscores, so that torch.add, Tensor.add_ and Tensor.__add__ share a rule.
RULES = {name: rule for rule, names in _NAMES.items() for name in names.split()}
ARITHMETIC = frozenset(_NAMES[_elementwise].split())
