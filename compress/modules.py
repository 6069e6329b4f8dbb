"""Prunes any torch module to a budget of FLOPs or parameters."""

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import BaseTorchFunctionMode

from insulite.compress.graph import ChannelGraph, kept_masks, remove_channels, runner, trace
from insulite.compress.pruning import Criterion, Cut, choose_channels, flop_budget
from insulite.detectors.detector import Detector
from insulite.detectors.resize import tensors_of, with_tensors
from insulite.errors import InputError

log = logging.getLogger("insulite")
Measure = Callable[[Sequence[Tensor]], float]  # a model's size, from the channels that each group loses


def prune[Model: nn.Module](
    module: Model,
    example_input: Any = None,
    speedup: float | None = None,
    *,
    parameters: int | None = None,
    criterion: str | Criterion = "lamp",
    multiple: int = 8,
    seed: int = 0,
) -> Model:
    """A smaller copy of `module`, with the same inputs and outputs. Fine-tune it afterwards.

    Args:
        example_input: the module's argument, such as images [1, 3, H, W], or a tuple of its arguments.
        speedup: the budget, as this many times fewer FLOPs on the example. It is 2 if no budget is given.
        parameters: the budget, as at most this many parameters.
        criterion: "lamp", "l1", "slim", "slim-raw", "random", a registered name, or a function like those.
        multiple: cut widths are multiples of this, or of half of it up to 32 channels.
        seed: for a criterion that draws random numbers.

    Channels that pass an unknown operation stay whole, and a warning names it. A budget out of reach raises InputError.
    """
    options: dict[str, Any] = {"parameters": parameters, "criterion": criterion, "multiple": multiple, "seed": seed}
    return find_cut(module, example_input, speedup, **options).model


def find_cut[Model: nn.Module](
    module: Model,
    example_input: Any = None,
    speedup: float | None = None,
    *,
    parameters: int | None = None,
    criterion: str | Criterion = "lamp",
    multiple: int = 8,
    seed: int = 0,
) -> Cut[Model]:
    """As `prune`, but also returns the groups, the channels that went, and the operations that were not followed."""
    if speedup is not None and parameters is not None:
        raise InputError("give one budget: speedup or parameters")
    speedup = 2 if speedup is None else speedup
    if not (speedup >= 1 and multiple >= 1):
        raise InputError(f"speedup and multiple must be at least 1, not {speedup} and {multiple}")
    if example_input is None and not isinstance(module, Detector):
        raise InputError("give an example_input, such as torch.zeros(1, 3, 224, 224): the FLOPs depend on its size")
    graph = trace(module, example_input)
    if graph.unknown:
        log.warning("Channels that pass these operations stay whole: %s", ", ".join(graph.unknown))

    if parameters is not None:
        total = sum(x.numel() for x in module.parameters())
        each = {name: 1 for name, _ in module.named_parameters()}
        measure, limit, unit = _by_shapes(module, graph, each, total), float(parameters), "parameters"
    elif isinstance(module, Detector):  # counted as the commands count it
        budget = flop_budget(module, speedup)
        measure, limit, unit = budget.of_removed(module, graph), budget.limit, budget.unit
    else:
        measure = _by_shapes(
            module, graph, {name: 2 * n for name, n in graph.uses.items()}, _flops(module, example_input)
        )
        limit, unit = measure([torch.arange(0)] * len(graph.groups)) / speedup, "FLOPs"
    removed = choose_channels(module, graph, criterion, measure, limit, unit, multiple, seed)
    return Cut(remove_channels(module, graph.groups, removed), graph, removed)


def _by_shapes(module: nn.Module, graph: ChannelGraph, prices: Mapping[str, int], total: int) -> Measure:
    """Measures a cut without making it: each value of a tensor costs its price, and the rest of `total` stays."""
    tensors = tensors_of(module)
    fixed = max(0, total - sum(price * tensors[name].numel() for name, price in prices.items()))

    def measure(removed: Sequence[Tensor]) -> float:
        sizes = {name: x.numel() for name, x in tensors.items()}
        for (name, _), mask in kept_masks(tensors, graph.groups, removed).items():
            sizes[name] = sizes[name] // len(mask) * int(mask.sum())
        return fixed + sum(price * sizes[name] for name, price in prices.items())

    return measure


@torch.no_grad()
def _flops(module: nn.Module, example_input: Any) -> int:
    """By torch's counter, which also sees what is never cut, such as attention."""
    from torch.utils.flop_counter import FlopCounterMode

    copy = with_tensors(module, {}).eval().requires_grad_(False)
    # Any function mode keeps torch's transformer layers from fused kernels that the counter does not know.
    with FlopCounterMode(display=False) as counter, BaseTorchFunctionMode():
        runner(module, example_input)(copy)
    return counter.get_total_flops()
