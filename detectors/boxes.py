"""Geometry of xyxy boxes. Pairs broadcast against each other."""

import torch
from torch import Tensor

EPSILON = 1e-7


def area(boxes: Tensor) -> Tensor:
    """Of boxes [..., 4], as [...], in square pixels."""
    return (boxes[..., 2] - boxes[..., 0]) * (boxes[..., 3] - boxes[..., 1])


def intersection(first: Tensor, second: Tensor) -> Tensor:
    """The area [...] that two boxes [..., 4] share."""
    width = torch.minimum(first[..., 2], second[..., 2]) - torch.maximum(first[..., 0], second[..., 0])
    height = torch.minimum(first[..., 3], second[..., 3]) - torch.maximum(first[..., 1], second[..., 1])
    return width.clamp(min=0) * height.clamp(min=0)


def iou(first: Tensor, second: Tensor) -> Tensor:
    """Intersection over union [...] of boxes [..., 4]. For all pairs [N, M], give `first[:, None]`."""
    shared = intersection(first, second)
    return shared / (area(first) + area(second) - shared + EPSILON)


def centres(boxes: Tensor) -> Tensor:
    """x and y [..., 2] of boxes [..., 4]."""
    return (boxes[..., :2] + boxes[..., 2:]) / 2


def sizes(boxes: Tensor) -> Tensor:
    """Width and height [..., 2] of boxes [..., 4]."""
    return boxes[..., 2:] - boxes[..., :2]


def from_centres(centre: Tensor, size: Tensor) -> Tensor:
    """Boxes [..., 4] from centres [..., 2] and widths and heights [..., 2]."""
    return torch.cat([centre - size / 2, centre + size / 2], -1)
