"""The detection loss of each head family. Entries are means, never multiplied by the batch size."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from insulite.detectors.detector import Detector
from insulite.detectors.heads import AnchorHead, decode_dfl
from insulite.detectors.spec import STRIDES
from insulite.detectors.structures import Assignment, Predictions, Targets, take
from insulite.losses import simota, tal
from insulite.losses.dfl import dfl_loss
from insulite.losses.iou import BoxLoss, box_loss
from insulite.losses.settings import LossSettings
from insulite.losses.top_k import chunks_of, contains

DetectionLoss = Callable[[Predictions, Targets], tuple[dict[str, Tensor], Assignment]]
OBJECTNESS_BALANCE = (4.0, 1.0, 0.4)


def _regression(loss: BoxLoss, boxes: Tensor, predictions: Predictions, assignment: Assignment) -> Tensor:
    rows, columns = predictions.grids()[0]
    return loss(boxes, assignment.boxes, (rows**2 + columns**2) * STRIDES[0] ** 2)


def _one_hot(labels: Tensor, classes: int) -> Tensor:
    return (labels[..., None] == torch.arange(classes, device=labels.device)).float()


def _judged(predictions: Predictions, targets: Targets, assignment: Assignment) -> Tensor:
    """[B, A, C]: False for a class within its ignored boxes, except at positives."""
    _, candidates, classes = predictions.logits.shape
    ignored = sum(
        contains(chunk.boxes, predictions.points).float().mT
        @ (_one_hot(chunk.labels, classes) * ~chunk.valid[..., None])
        for chunk in chunks_of(targets, candidates)
    )
    chosen = torch.zeros_like(predictions.logits[..., 0]).scatter_add(1, assignment.candidates, assignment.weights)
    return (chosen[..., None] > 0) | (ignored == 0)


def task_aligned_loss(
    settings: LossSettings, loss: BoxLoss, predictions: Predictions, targets: Targets
) -> tuple[dict[str, Tensor], Assignment]:
    """YOLOv8's loss, for any head: the scalars "box" and "class", "dfl" if it has that, and TAL's assignment."""
    if predictions.objectness is not None:  # the logit of the product of two sigmoids, without rounding it to 0 or 1
        objectness, logits = predictions.objectness[..., None], predictions.logits
        predictions = predictions._replace(logits=logits + objectness - torch.logaddexp(softplus(logits), objectness))
    assignment = tal.assign(predictions, targets, settings.widen, settings.overlap_power)
    index, truth, labels, weights, _ = assignment
    # BCE(x, t) = softplus(x) − t·x, so the few targets above zero need no dense tensor.
    true_logits = take(predictions.logits, index).gather(2, labels[..., None]).squeeze(2)
    classes = (softplus(predictions.logits) * _judged(predictions, targets, assignment)).sum() - (
        weights * true_logits
    ).sum()
    total, more = weights.sum().clamp(min=1), {}
    if predictions.dfl_logits is None:
        boxes = take(predictions.boxes, index)
    else:
        points, strides = predictions.points[index], predictions.strides[index]
        distances = torch.cat([points - truth[..., :2], truth[..., 2:] - points], 2) / strides[..., None]
        dfl_logits = take(predictions.dfl_logits, index)
        more["dfl"] = settings.dfl_gain * (weights * dfl_loss(dfl_logits, distances)).sum() / total
        boxes = decode_dfl(dfl_logits, points, strides)  # again, so that the backward pass skips all the other cells
    box_gain = 7.5 if settings.box_gain is None else settings.box_gain
    class_gain = 2.0 if settings.class_gain is None else settings.class_gain
    box = box_gain * (weights * _regression(loss, boxes, predictions, assignment)).sum() / total
    return {"box": box, "class": class_gain * classes / total} | more, assignment


def anchor_loss(
    settings: LossSettings, loss: BoxLoss, head: AnchorHead, image_size: int, predictions: Predictions, targets: Targets
) -> tuple[dict[str, Tensor], Assignment]:
    """YOLOv7's loss: the scalars "box", "class" and "objectness", and SimOTA's assignment."""
    assert predictions.objectness is not None
    assignment = simota.assign(predictions, targets, head.anchors)
    index, _, labels, weights, _ = assignment
    regression = _regression(loss, take(predictions.boxes, index), predictions, assignment)
    logits = take(predictions.logits, index)
    classes = binary_cross_entropy_with_logits(logits, _one_hot(labels, logits.shape[2]), reduction="none").mean(2)
    quality = (1 - regression.detach()).clamp(0, 1) * weights
    wanted = torch.zeros_like(predictions.objectness).scatter_reduce(1, index, quality, "amax")
    objectness = binary_cross_entropy_with_logits(predictions.objectness, wanted, reduction="none")
    # Each level's mean over its own positives, as one weight a sample.
    on_level = torch.stack([weights * (predictions.strides[index] == stride) for stride in STRIDES])
    shares = (on_level / on_level.sum((1, 2), keepdim=True).clamp(min=1)).sum(0)
    levels = objectness.split([rows * columns * predictions.per_cell() for rows, columns in predictions.grids()], 1)
    balanced = torch.stack([weight * level.mean() for level, weight in zip(levels, OBJECTNESS_BALANCE, strict=True)])
    box_gain = 0.05 if settings.box_gain is None else settings.box_gain
    class_gain = 0.5 if settings.class_gain is None else settings.class_gain
    return {
        "box": box_gain * (shares * regression).sum(),
        "class": class_gain * logits.shape[2] / 80 * (logits.shape[2] > 1) * (shares * classes).sum(),
        "objectness": settings.objectness_gain * (image_size / 640) ** 2 * balanced.sum(),
    }, assignment


def detection_loss(model: Detector, settings: LossSettings) -> DetectionLoss:
    """The loss for `model`'s head: a function from Predictions and Targets to named scalars and the Assignment."""
    if isinstance(model.head, AnchorHead) and settings.resolved().assigner == "simota":
        return partial(anchor_loss, settings, box_loss(settings), model.head, max(model.card.canvas))
    return partial(task_aligned_loss, settings, box_loss(settings))
