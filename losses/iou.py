"""Box regression losses. Each maps predicted and true xyxy boxes [..., 4], which broadcast, to a loss [...] a pair."""

import math
from collections.abc import Callable

import torch
from torch import Tensor

from insulite.detectors import boxes
from insulite.detectors.boxes import EPSILON, centres, sizes
from insulite.errors import InputError
from insulite.losses.settings import BOX_LOSSES, LossSettings
from insulite.registry import with_third

BoxLoss = Callable[[Tensor, Tensor, float], Tensor]  # its third argument is the image's squared diagonal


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


def iou_loss(predicted: Tensor, target: Tensor) -> Tensor:
    """1 − IoU."""
    return 1 - boxes.iou(predicted, target)


def giou_loss(predicted: Tensor, target: Tensor) -> Tensor:
    """GIoU: adds the share of the enclosing box that neither box covers."""
    union = boxes.area(predicted) + boxes.area(target) - boxes.intersection(predicted, target)
    hull = _hull(predicted, target)
    return iou_loss(predicted, target) + 1 - union / (hull[..., 0] * hull[..., 1] + EPSILON)


def diou_loss(predicted: Tensor, target: Tensor) -> Tensor:
    """DIoU: adds the squared distance of the centres, over the enclosing box's squared diagonal."""
    return iou_loss(predicted, target) + _distance(predicted, target)


def ciou_loss(predicted: Tensor, target: Tensor) -> Tensor:
    """CIoU: DIoU plus a penalty on the difference in aspect ratio."""

    def angle(box: Tensor) -> Tensor:
        return torch.atan((box[..., 2] - box[..., 0]) / (box[..., 3] - box[..., 1] + EPSILON))

    miss = iou_loss(predicted, target)
    aspect = 4 / math.pi**2 * (angle(target) - angle(predicted)).square()
    return miss + _distance(predicted, target) + aspect * (aspect / (miss + aspect + EPSILON)).detach()


def eiou_loss(predicted: Tensor, target: Tensor) -> Tensor:
    """EIoU: DIoU plus the squared differences in width and height, relative to the enclosing box's."""
    sides = (sizes(predicted) - sizes(target)).square() / (_hull(predicted, target).square() + EPSILON)
    return diou_loss(predicted, target) + sides.sum(-1)


def siou_loss(predicted: Tensor, target: Tensor) -> Tensor:
    """SIoU (PAL eq. 10–15), with the sign and the halving that its source has."""
    offset = centres(predicted) - centres(target)
    angle = 2 * (offset[..., :1] * offset[..., 1:]).abs() / (offset.square().sum(-1, keepdim=True) + EPSILON)
    distance = 1 - torch.exp((angle - 2) * (offset / (_hull(predicted, target) + EPSILON)).square())
    stretch = (sizes(predicted) - sizes(target)).abs() / (torch.maximum(sizes(predicted), sizes(target)) + EPSILON)
    return iou_loss(predicted, target) + (distance + (1 - torch.exp(-stretch)) ** 4).sum(-1) / 2


def mpdiou_loss(predicted: Tensor, target: Tensor, diagonal_squared: float) -> Tensor:
    """MPDIoU: adds the corners' squared distances, over the image's squared diagonal in the boxes' units."""
    return iou_loss(predicted, target) + (predicted - target).square().sum(-1) / diagonal_squared


def piou2_loss(predicted: Tensor, target: Tensor) -> Tensor:
    """Powerful-IoU v2: a penalty on the edges' distances, with most attention on boxes of middling quality."""
    gaps = (predicted - target).abs()
    penalty = ((gaps[..., :2] + gaps[..., 2:]) / (sizes(target) + EPSILON)).sum(-1) / 4
    quality = 1.3 * torch.exp(-penalty)
    return 3 * quality * torch.exp(-quality.square()) * (1 + iou_loss(predicted, target) - torch.exp(-penalty.square()))


def box_loss(settings: LossSettings) -> BoxLoss:
    """The loss that `settings.box` names, wrapped in Focaler if they say so."""
    named = with_third(BOX_LOSSES[settings.box], "diagonal_squared")
    low, high = settings.focaler_low, settings.focaler_high

    def plain(predicted: Tensor, target: Tensor, diagonal_squared: float) -> Tensor:
        losses = named(predicted, target, diagonal_squared)
        # A mean would broadcast without complaint, and count the padding among the pairs.
        if losses.dim() != max(predicted.dim(), target.dim()) - 1:
            raise InputError(
                f"the box loss '{settings.box}' must give one value for each pair of boxes {list(predicted.shape)}, "
                f"but gave the shape {list(losses.shape)}"
            )
        return losses

    def focaler(predicted: Tensor, target: Tensor, diagonal_squared: float) -> Tensor:
        """PAL eq. 16–18."""
        overlap = boxes.iou(predicted, target)
        return plain(predicted, target, diagonal_squared) + overlap - ((overlap - low) / (high - low)).clamp(0, 1)

    return focaler if settings.focaler else plain
