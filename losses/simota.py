"""SimOTA, YOLOv7's assigner, with its anchor matching, fixed in shape and free of host reads."""

import torch
from torch import Tensor

from insulite.detectors.anchors import REACH, misfit
from insulite.detectors.boxes import centres, iou, sizes
from insulite.detectors.spec import STRIDES
from insulite.detectors.structures import Assignment, Predictions, Targets, take
from insulite.losses.top_k import TOP_K, by_chunks, of_true_class, repeat_top_k, resolve_conflicts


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
    """Gives each box its k cheapest nominees, where k is the sum of its best IoUs, as [B, M * TOP_K] samples.

    `anchors` [9, 2] are widths and heights in pixels.
    """
    assert predictions.objectness is not None
    nominated, valid = nominate(predictions, targets, anchors)
    predicted = take(predictions.boxes, nominated)[:, None]
    scores = (
        take(predictions.logits, nominated).sigmoid() * take(predictions.objectness, nominated).sigmoid()[..., None]
    )
    roots = scores.sqrt().clamp(1e-9, 1 - 1e-6)
    all_absent, odds = -torch.log1p(-roots).sum(2), roots.logit()
    ranks = torch.arange(TOP_K, device=anchors.device)

    def top_k(chunk: Targets) -> tuple[Tensor, ...]:
        allowed = valid[:, None] & chunk.valid[..., None]
        overlap = iou(predicted, chunk.boxes[:, :, None]) * allowed
        cost = all_absent[:, None] - of_true_class(odds, chunk.labels) - 3 * torch.log(overlap + 1e-8)
        priority, choice = (-cost).masked_fill(~allowed, -torch.inf).topk(TOP_K)
        wanted = overlap.topk(TOP_K).values.sum(2, keepdim=True).floor().clamp(min=1)
        return choice, priority, (ranks < wanted) & allowed.gather(2, choice)

    choice, priority, chosen = (part.flatten(1) for part in by_chunks(top_k, targets, nominated.shape[1]))
    positive = resolve_conflicts(choice, priority, chosen, nominated.shape[1])
    index = nominated.gather(1, choice)
    return Assignment(index, repeat_top_k(targets.boxes), repeat_top_k(targets.labels), positive.float(), positive)
