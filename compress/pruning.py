"""Chooses the channels that a model loses, and cuts a detector to a budget that is measured on the cut model."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.modules.batchnorm import _BatchNorm

from insulite.compress.graph import ChannelGraph, remove_channels, trace
from insulite.compress.select import select
from insulite.compress.settings import CRITERIA
from insulite.detectors.cost import Cost
from insulite.detectors.detector import Detector
from insulite.errors import InputError
from insulite.registry import with_third

Criterion = Callable[..., Tensor]  # (group, state dict), and a random generator if it wants one, to scores [group.size]


class Budget(NamedTuple):
    """A cut model's `measure` may be at most `limit`."""

    measure: Callable[[Any], float]
    limit: float
    unit: str  # for messages

    def of_removed(self, model: nn.Module, graph: ChannelGraph) -> Callable[[Sequence[Tensor]], float]:
        """The measure as a function of the channels that each group of `model` loses."""
        return lambda removed: self.measure(remove_channels(model, graph.groups, removed))


class Cut[Model: nn.Module = Detector](NamedTuple):
    """A pruned model, and how it came from the whole one."""

    model: Model
    graph: ChannelGraph  # of the model before the cut
    removed: list[Tensor]  # for each group, which of its channels went


def flop_budget(model: Detector, speedup: float) -> Budget:
    """`speedup` times fewer FLOPs than `model` has."""
    return Budget(lambda cut: Cost(cut).gflops(), Cost(model).gflops() / speedup, "GFLOPs")


def parameter_budget(parameters: int) -> Budget:
    """At most this many parameters once BN is folded."""
    return Budget(lambda cut: Cost(cut).parameters, parameters, "parameters")


@torch.no_grad()
def choose_channels(
    model: nn.Module,
    graph: ChannelGraph,
    criterion: str | Criterion,
    measure: Callable[[Sequence[Tensor]], float],
    limit: float,
    unit: str,
    multiple: int,
    seed: int,
) -> list[Tensor]:
    """For each group, the indices of its weakest channels: as few as bring `measure` of them down to `limit`."""
    score = with_third(CRITERIA[CRITERIA.check(criterion)] if isinstance(criterion, str) else criterion, "generator")
    state, generator = model.state_dict(), torch.Generator().manual_seed(seed)
    scores = [torch.as_tensor(score(group, state, generator)).cpu() for group in graph.groups]
    for group, own in zip(graph.groups, scores, strict=True):
        if own.shape != (group.size,) or own.isnan().any():
            fault = "NaN" if own.isnan().any() else f"the shape {list(own.shape)}"
            raise InputError(
                f"the criterion must score each of the {group.size} channels of {group.name}, but gave {fault}"
            )
    ranks = [own.argsort(descending=True, stable=True) for own in scores]

    def beyond(widths: Sequence[int]) -> list[Tensor]:
        return [ranked[width:] for ranked, width in zip(ranks, widths, strict=True)]

    spans = [group.span for group in graph.groups]
    return beyond(select(scores, multiple, lambda widths: measure(beyond(widths)), limit, unit, spans))


def cut_to(
    model: Detector,
    criterion: str | Criterion,
    budget: Budget,
    multiple: int = 16,
    seed: int = 0,
    graph: ChannelGraph | None = None,
) -> Cut:
    """Cuts a detector to any budget, latency included. `insulite.compress.prune` is the one for any module."""
    graph = graph or trace(model)
    measure = budget.of_removed(model, graph)
    removed = choose_channels(model, graph, criterion, measure, budget.limit, budget.unit, multiple, seed)
    return Cut(remove_channels(model, graph.groups, removed), graph, removed)


@torch.no_grad()
def recalibrate(model: nn.Module, batches: Iterable[Tensor]) -> None:
    """Replaces the BN statistics, which a cut leaves wrong, by their plain mean over `batches` of inputs.

    The model is changed in place, and left in evaluation mode.
    """
    norms = {layer: layer.momentum for layer in model.modules() if isinstance(layer, _BatchNorm)}
    model.eval()  # dropout would widen the variances
    for count, images in enumerate(batches, 1):
        for layer in norms:
            layer.train().momentum = 1 / count
        model(images)
    for layer, momentum in norms.items():
        layer.momentum = momentum
    model.eval()
