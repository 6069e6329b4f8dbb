"""Cuts channels out of a model."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from insulite.compress.graph import ChannelGraph, ChannelGroup, trace
from insulite.compress.select import select
from insulite.compress.settings import CRITERIA
from insulite.detectors.cost import Cost
from insulite.detectors.detector import Detector
from insulite.detectors.resize import with_tensors
from insulite.settings import imported


class Budget(NamedTuple):
    measure: Callable[[Detector], float]
    limit: float
    unit: str


class Cut(NamedTuple):
    model: Detector
    graph: ChannelGraph  # of the model before the cut
    removed: list[Tensor]  # for each group, which of its channels went


def flop_budget(model: Detector, speedup: float) -> Budget:
    return Budget(lambda cut: Cost(cut).gflops(), Cost(model).gflops() / speedup, "GFLOPs")


def parameter_budget(parameters: int) -> Budget:
    return Budget(lambda cut: Cost(cut).parameters, parameters, "parameters")


def without[Model: nn.Module](model: Model, groups: Sequence[ChannelGroup], removed: Sequence[Tensor]) -> Model:
    """A copy of `model` that lacks the channels `removed` of each group."""
    tensors = dict(model.state_dict())
    kept: dict[tuple[str, int], Tensor] = {}
    for group, channels in zip(groups, removed, strict=True):
        for name, axis, positions, _ in group.members if len(channels) else ():
            mask = kept.setdefault((name, axis), torch.ones(tensors[name].shape[axis], dtype=torch.bool))
            mask[positions[channels]] = False
    for (name, axis), mask in kept.items():
        tensors[name] = tensors[name].index_select(axis, mask.nonzero()[:, 0].to(tensors[name].device))
    return with_tensors(model, tensors)


def prune(model: Detector, criterion: str, budget: Budget, multiple: int = 16, seed: int = 0) -> Cut:
    graph, state, generator = trace(model), model.state_dict(), torch.Generator().manual_seed(seed)
    scores = [imported(CRITERIA[criterion])(group, state, generator) for group in graph.groups]
    ranks = [group_scores.argsort(descending=True, stable=True) for group_scores in scores]

    def cut(widths: Sequence[int]) -> Cut:
        removed = [ranked[width:] for ranked, width in zip(ranks, widths, strict=True)]
        return Cut(without(model, graph.groups, removed), graph, removed)

    return cut(select(scores, multiple, lambda widths: budget.measure(cut(widths).model), budget.limit, budget.unit))


@torch.no_grad()
def recalibrate(model: nn.Module, batches: Iterable[Tensor]) -> None:
    """Replaces the BN statistics, which a cut leaves wrong, by their plain mean over `batches`."""
    norms = {layer: layer.momentum for layer in model.modules() if isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d)}
    model.train()
    for count, images in enumerate(batches, 1):
        for layer in norms:
            layer.momentum = 1 / count
        model(images)
    for layer, momentum in norms.items():
        layer.momentum = momentum
    model.eval()
