"""YOLOv8's task-aligned assigner, fixed in shape and free of host reads."""

import torch
from torch import Tensor

from detectors.boxes import centres, sizes
from detectors.structures import Assignment, Predictions, Targets
from losses.claims import CLAIMS, by_chunks, of_true_class, per_claim, winners
from losses.iou import ciou


@torch.no_grad()
def assign(predictions: Predictions, targets: Targets, widen: float) -> Assignment:
    """`widen` lets a box narrower than a cell contain a cell centre."""
    candidates = predictions.boxes.shape[1]
    roots = predictions.logits.sigmoid().sqrt()
    predicted = predictions.boxes.mT.contiguous().mT[:, None]  # each coordinate in a row of its own vectorises
    columns, rows = predictions.points.T.contiguous()

    def claim(chunk: Targets) -> tuple[Tensor, ...]:
        centre, reach = centres(chunk.boxes), sizes(chunk.boxes).clamp(min=widen) / 2
        inside = ((columns - centre[..., :1]).abs() < reach[..., :1]) & (
            (rows - centre[..., 1:]).abs() < reach[..., 1:]
        )
        overlap = (1 - ciou(predicted, chunk.boxes[:, :, None])).clamp(min=0)
        alignment = of_true_class(roots, chunk.labels) * overlap.square().pow(3)
        alignment, index = alignment.masked_fill(~(inside & chunk.valid[..., None]), -1).topk(CLAIMS)
        return index, alignment, overlap.gather(2, index)

    index, alignment, overlap = by_chunks(claim, targets, candidates)
    positive = winners(index.flatten(1), overlap.flatten(1), alignment.flatten(1) > 0, candidates)
    alignment, overlap = (values * positive.view_as(values) for values in (alignment, overlap))
    weights = alignment * overlap.amax(2, keepdim=True) / (alignment.amax(2, keepdim=True) + 1e-9)
    return Assignment(
        index.flatten(1), per_claim(targets.boxes), per_claim(targets.labels), weights.flatten(1), positive
    )
