"""YOLOv7's anchor matching and optimal-transport assignment, fixed in shape and free of host reads."""

import torch
from torch import Tensor

from insulite.detectors.anchors import REACH, misfit
from insulite.detectors.boxes import centres, iou, sizes
from insulite.detectors.spec import STRIDES
from insulite.detectors.structures import Assignment, Predictions, Targets, take
from insulite.losses.claims import CLAIMS, by_chunks, of_true_class, per_claim, winners


def nominate(predictions: Predictions, targets: Targets, anchors: Tensor) -> tuple[Tensor, Tensor]:
    """Each box's own cell and its two nearer neighbours, for every anchor: candidates [B, 27 M] and which count."""
    fits = (misfit(sizes(targets.boxes), anchors) < REACH) & targets.valid[..., None]
    per_cell = predictions.per_cell()
    slots = torch.arange(per_cell, device=anchors.device)
    indices, valid, start = [], [], 0
    for (rows, columns), stride, level_fits in zip(predictions.grids(), STRIDES, fits.split(per_cell, 2), strict=True):
        position = centres(targets.boxes) / stride
        x, y = position.long().unbind(2)
        step_x, step_y = (position.frac() - 0.5).sign().long().unbind(2)
        x, y = torch.stack([x, x + step_x, x], 2), torch.stack([y, y, y + step_y], 2)
        exists = torch.stack([targets.valid, step_x != 0, step_y != 0], 2)
        exists = exists & (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
        cell = (y * columns + x) * exists
        indices.append(start + cell[..., None] * per_cell + slots)
        valid.append(exists[..., None] & level_fits[:, :, None])
        start += rows * columns * per_cell
    return torch.stack(indices, 2).flatten(1), torch.stack(valid, 2).flatten(1)


@torch.no_grad()
def assign(predictions: Predictions, targets: Targets, anchors: Tensor) -> Assignment:
    assert predictions.objectness is not None
    nominated, valid = nominate(predictions, targets, anchors)
    predicted = take(predictions.boxes, nominated)[:, None]
    scores = (
        take(predictions.logits, nominated).sigmoid() * take(predictions.objectness, nominated).sigmoid()[..., None]
    )
    roots = scores.sqrt().clamp(1e-9, 1 - 1e-6)
    all_absent, odds = -torch.log1p(-roots).sum(2), roots.logit()
    ranks = torch.arange(CLAIMS, device=anchors.device)

    def claim(chunk: Targets) -> tuple[Tensor, ...]:
        allowed = valid[:, None] & chunk.valid[..., None]
        overlap = iou(predicted, chunk.boxes[:, :, None]) * allowed
        cost = all_absent[:, None] - of_true_class(odds, chunk.labels) - 3 * torch.log(overlap + 1e-8)
        merit, choice = (-cost).masked_fill(~allowed, -torch.inf).topk(CLAIMS)
        wanted = overlap.topk(CLAIMS).values.sum(2, keepdim=True).floor().clamp(min=1)
        return choice, merit, (ranks < wanted) & allowed.gather(2, choice)

    choice, merit, claimed = (part.flatten(1) for part in by_chunks(claim, targets, nominated.shape[1]))
    positive = winners(choice, merit, claimed, nominated.shape[1])
    index = nominated.gather(1, choice)
    return Assignment(index, per_claim(targets.boxes), per_claim(targets.labels), positive.float(), positive)
