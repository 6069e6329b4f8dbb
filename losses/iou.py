"""Box regression losses. Each takes predicted and true xyxy boxes and the image's squared diagonal in their units."""

import math
from collections.abc import Callable

import torch
from torch import Tensor

from insulite.detectors import boxes
from insulite.detectors.boxes import EPSILON, centres, sizes
from insulite.losses.settings import BOX_LOSSES, LossSettings
from insulite.settings import imported

BoxLoss = Callable[[Tensor, Tensor, float], Tensor]


def _hull(predicted: Tensor, target: Tensor) -> Tensor:
    """Width and height of the box that encloses both."""
    return torch.maximum(predicted[..., 2:], target[..., 2:]) - torch.minimum(predicted[..., :2], target[..., :2])


def _distance(predicted: Tensor, target: Tensor) -> Tensor:
    """DIoU's penalty. Axes go one by one: on the assigner's millions of pairs a last axis of 2 is slow."""
    offset = diagonal = predicted.new_zeros(())
    for low, high in ((0, 2), (1, 3)):
        first, second = (predicted[..., low], predicted[..., high]), (target[..., low], target[..., high])
        offset = offset + ((first[0] + first[1]) / 2 - (second[0] + second[1]) / 2).square()
        diagonal = diagonal + (torch.maximum(first[1], second[1]) - torch.minimum(first[0], second[0])).square()
    return offset / (diagonal + EPSILON)


def iou(predicted: Tensor, target: Tensor, _: float = 0) -> Tensor:
    return 1 - boxes.iou(predicted, target)


def giou(predicted: Tensor, target: Tensor, _: float = 0) -> Tensor:
    union = boxes.area(predicted) + boxes.area(target) - boxes.intersection(predicted, target)
    hull = _hull(predicted, target)
    return iou(predicted, target) + 1 - union / (hull[..., 0] * hull[..., 1] + EPSILON)


def diou(predicted: Tensor, target: Tensor, _: float = 0) -> Tensor:
    return iou(predicted, target) + _distance(predicted, target)


def ciou(predicted: Tensor, target: Tensor, _: float = 0) -> Tensor:
    def angle(box: Tensor) -> Tensor:
        return torch.atan((box[..., 2] - box[..., 0]) / (box[..., 3] - box[..., 1] + EPSILON))

    miss = iou(predicted, target)
    aspect = 4 / math.pi**2 * (angle(target) - angle(predicted)).square()
    return miss + _distance(predicted, target) + aspect * (aspect / (miss + aspect + EPSILON)).detach()


def eiou(predicted: Tensor, target: Tensor, _: float = 0) -> Tensor:
    sides = (sizes(predicted) - sizes(target)).square() / (_hull(predicted, target).square() + EPSILON)
    return diou(predicted, target) + sides.sum(-1)


def siou(predicted: Tensor, target: Tensor, _: float = 0) -> Tensor:
    """PAL eq. 10–15, with the sign and the halving that its source has."""
    offset = centres(predicted) - centres(target)
    angle = 2 * (offset[..., :1] * offset[..., 1:]).abs() / (offset.square().sum(-1, keepdim=True) + EPSILON)
    distance = 1 - torch.exp((angle - 2) * (offset / (_hull(predicted, target) + EPSILON)).square())
    stretch = (sizes(predicted) - sizes(target)).abs() / (torch.maximum(sizes(predicted), sizes(target)) + EPSILON)
    return iou(predicted, target) + (distance + (1 - torch.exp(-stretch)) ** 4).sum(-1) / 2


def mpdiou(predicted: Tensor, target: Tensor, diagonal_squared: float) -> Tensor:
    return iou(predicted, target) + (predicted - target).square().sum(-1) / diagonal_squared


def piou2(predicted: Tensor, target: Tensor, _: float = 0) -> Tensor:
    gaps = (predicted - target).abs()
    penalty = ((gaps[..., :2] + gaps[..., 2:]) / (sizes(target) + EPSILON)).sum(-1) / 4
    quality = 1.3 * torch.exp(-penalty)
    return 3 * quality * torch.exp(-quality.square()) * (1 + iou(predicted, target) - torch.exp(-penalty.square()))


def box_loss(settings: LossSettings) -> BoxLoss:
    plain: BoxLoss = imported(BOX_LOSSES[settings.box])
    low, high = settings.focaler_low, settings.focaler_high

    def focaler(predicted: Tensor, target: Tensor, diagonal_squared: float) -> Tensor:
        """PAL eq. 16–18."""
        overlap = boxes.iou(predicted, target)
        return plain(predicted, target, diagonal_squared) + overlap - ((overlap - low) / (high - low)).clamp(0, 1)

    return focaler if settings.focaler else plain
