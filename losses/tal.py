"""TAL, YOLOv8's task-aligned assigner, fixed in shape and free of host reads."""

import math

import torch
from torch import Tensor

from insulite.detectors.structures import Assignment, Predictions, Targets
from insulite.losses.iou import ciou_loss
from insulite.losses.top_k import TOP_K, by_chunks, contains, of_true_class, repeat_top_k, resolve_conflicts


@torch.no_grad()
def assign(predictions: Predictions, targets: Targets, widen: float, overlap_power: int) -> Assignment:
    """Gives each box the top-k cells inside it by √score × CIoU^`overlap_power`, as [B, M * TOP_K] samples.

    A box's sides count as at least `widen` pixels, so that one narrower than a cell still contains a cell centre.
    """
    candidates = predictions.boxes.shape[1]
    roots = predictions.logits.sigmoid().sqrt()
    predicted = predictions.boxes.mT.contiguous().mT[:, None]  # each coordinate in a row of its own vectorises

    def top_k(chunk: Targets) -> tuple[Tensor, ...]:
        inside = contains(chunk.boxes, predictions.points, widen)
        overlap = (1 - ciou_loss(predicted, chunk.boxes[:, :, None])).clamp(min=0)
        # Products, because a general power is many times slower.
        alignment = math.prod([overlap] * overlap_power, start=of_true_class(roots, chunk.labels))
        alignment, index = alignment.masked_fill(~(inside & chunk.valid[..., None]), -1).topk(TOP_K)
        return index, alignment, overlap.gather(2, index)

    index, alignment, overlap = by_chunks(top_k, targets, candidates)
    positive = resolve_conflicts(index.flatten(1), overlap.flatten(1), alignment.flatten(1) > 0, candidates)
    alignment, overlap = (values * positive.view_as(values) for values in (alignment, overlap))
    weights = alignment * overlap.amax(2, keepdim=True) / (alignment.amax(2, keepdim=True) + 1e-9)
    return Assignment(
        index.flatten(1), repeat_top_k(targets.boxes), repeat_top_k(targets.labels), weights.flatten(1), positive
    )
