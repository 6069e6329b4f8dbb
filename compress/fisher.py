"""A criterion that looks at data: how much each channel moves the detections, for each unit of time that it takes."""

from collections.abc import Iterable, Mapping
from typing import cast

import torch
from torch import Tensor

from insulite.compress.channels import ChannelGroup
from insulite.compress.graph import ChannelGraph
from insulite.compress.pruning import Criterion
from insulite.detectors.boxes import sizes
from insulite.detectors.detector import Detector
from insulite.detectors.structures import Predictions

BOX_SPREAD = 0.2  # of a side: the shift of an edge that counts as much as a change of class
# The information is that of one channel while all others stand. Each matters more as its group narrows, by this power.
SCARCITY = 2
TRAFFIC = 100  # multiply-accumulates that take a processor as long as writing and reading one value of a map


def _gate_gradient(group: ChannelGroup, tensors: Mapping[str, Tensor]) -> Tensor:
    """[group.size]: the gradient for a factor on each channel, where it enters the next layers."""
    kernels = [member for member in group.members if member.is_kernel and tensors[member.tensor].grad is not None]
    total = torch.zeros(group.size)
    for name, axis, positions, *_ in [member for member in kernels if member.axis] or kernels:
        weight, gradient = tensors[name].detach(), cast(Tensor, tensors[name].grad)
        total += (weight * gradient).movedim(axis, 0).flatten(1).sum(1).cpu()[positions]
    return total


def _price(group: ChannelGroup, tensors: Mapping[str, Tensor], graph: ChannelGraph, by_size: bool) -> float:
    price = 0.0
    for name, axis, *_ in (member for member in group.members if member.is_kernel):
        values = tensors[name].numel() / tensors[name].shape[axis]
        price += values if by_size else graph.uses.get(name, 1) * (values + TRAFFIC * (axis == 0))
    return price


def _disturbance(predictions: Predictions, generator: torch.Generator) -> Tensor:
    """A random mix of the outputs, whose squared gradient is on average their Fisher information.

    The training loss would not do: it is flat wherever the model is right, however much a channel does for that.
    """

    def noise(like: Tensor) -> Tensor:
        return torch.randn(like.shape, generator=generator).to(like.device)

    scores, boxes = predictions.scores(), predictions.boxes
    sure = scores.detach().clamp(1e-6, 1 - 1e-4)
    spread = BOX_SPREAD * sizes(boxes.detach()).clamp(min=1).repeat(1, 1, 2)
    classes = (scores * noise(scores) * (sure * (1 - sure)).rsqrt()).sum()
    places = (boxes * noise(boxes) / spread * sure.amax(2, keepdim=True).sqrt()).sum()
    return (classes + places) / sure.sum().clamp(min=1).sqrt()


def fisher(model: Detector, graph: ChannelGraph, batches: Iterable[Tensor], by_size: bool, seed: int = 0) -> Criterion:
    """Scores a channel by its Fisher information on `batches` of images, over its time or `by_size` its weights."""
    tensors, generator = model.eval().state_dict(keep_vars=True), torch.Generator().manual_seed(seed)
    information = {id(group): torch.zeros(group.size) for group in graph.groups}
    for images in batches:
        _disturbance(model(images), generator).backward()
        for group in graph.groups:
            information[id(group)] += _gate_gradient(group, tensors).square().nan_to_num(0, 0)
        model.zero_grad()

    def score(group: ChannelGroup, _: object) -> Tensor:
        own = information[id(group)]
        left = (own.argsort(descending=True, stable=True).argsort() + 1) / group.size  # when its turn comes to go
        return own / left**SCARCITY / _price(group, tensors, graph, by_size)

    return score
