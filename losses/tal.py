"""YOLOv8's task-aligned assigner, fixed in shape and free of host reads."""

import math

import torch
from torch import Tensor

from insulite.detectors.structures import Assignment, Predictions, Targets
from insulite.losses.claims import CLAIMS, by_chunks, contain, of_true_class, per_claim, winners
from insulite.losses.iou import ciou


@torch.no_grad()
def assign(predictions: Predictions, targets: Targets, widen: float, overlap_power: int) -> Assignment:
    """`widen` lets a box narrower than a cell contain a cell centre."""
    candidates = predictions.boxes.shape[1]
    roots = predictions.logits.sigmoid().sqrt()
    predicted = predictions.boxes.mT.contiguous().mT[:, None]  # each coordinate in a row of its own vectorises

    def claim(chunk: Targets) -> tuple[Tensor, ...]:
        inside = contain(chunk.boxes, predictions.points, widen)
        overlap = (1 - ciou(predicted, chunk.boxes[:, :, None])).clamp(min=0)
        # Products, because a general power is many times slower.
        alignment = math.prod([overlap] * overlap_power, start=of_true_class(roots, chunk.labels))
        alignment, index = alignment.masked_fill(~(inside & chunk.valid[..., None]), -1).topk(CLAIMS)
        return index, alignment, overlap.gather(2, index)

    index, alignment, overlap = by_chunks(claim, targets, candidates)
    positive = winners(index.flatten(1), overlap.flatten(1), alignment.flatten(1) > 0, candidates)
    alignment, overlap = (values * positive.view_as(values) for values in (alignment, overlap))
    weights = alignment * overlap.amax(2, keepdim=True) / (alignment.amax(2, keepdim=True) + 1e-9)
    return Assignment(
        index.flatten(1), per_claim(targets.boxes), per_claim(targets.labels), weights.flatten(1), positive
    )
