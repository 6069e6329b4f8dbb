"""YOLOv7's anchors, and their refit to a data set."""

import torch
from torch import Tensor

TINY = ((10, 13), (16, 30), (33, 23), (30, 61), (62, 45), (59, 119), (116, 90), (156, 198), (373, 326))
FULL = ((12, 16), (19, 36), (40, 28), (36, 75), (76, 55), (72, 146), (142, 110), (192, 243), (459, 401))
REACH = 4.0  # an anchor can predict sides from 1/4 to 4 times its own
ENOUGH = 0.98


def misfit(sizes: Tensor, anchors: Tensor) -> Tensor:
    """The larger ratio of sides between each of `sizes` [..., 2] and each of `anchors` [N, 2], as [..., N]."""
    ratio = sizes[..., None, :] / anchors
    return torch.maximum(ratio, 1 / ratio).amax(-1)


def coverage(sizes: Tensor, anchors: Tensor) -> float:
    """The share of boxes that some anchor can reach."""
    return float((misfit(sizes, anchors).amin(-1) < REACH).float().mean())


def refitted(sizes: Tensor, anchors: Tensor) -> Tensor:
    """`anchors` [9, 2] if they reach enough of `sizes` [N, 2], else k-means centres of the log sizes, by area."""
    if len(sizes) == 0 or coverage(sizes, anchors) >= ENOUGH:
        return anchors
    points = sizes.log()
    # Farthest-point seeds give rare shapes an anchor, and need no random numbers.
    centres = points.median(0).values[None]
    while len(centres) < len(anchors):
        centres = torch.cat([centres, points[torch.cdist(points, centres).amin(1).argmax()][None]])
    for _ in range(30):
        nearest = torch.cdist(points, centres).argmin(1)
        centres = centres.scatter_reduce(0, nearest[:, None].expand(-1, 2), points, "mean", include_self=False)
    fitted = centres[centres.sum(1).argsort()].exp()
    return fitted if coverage(sizes, fitted) > coverage(sizes, anchors) else anchors
