"""Distillation between any two detectors: CD, GKD and KD (OD eq. 10–14), map correlation and box distributions."""

from typing import Self

import torch
from torch import Tensor, nn

from insulite.compress.settings import DistillationSettings
from insulite.detectors.boxes import iou
from insulite.detectors.detector import Detector
from insulite.detectors.fuse import fold
from insulite.detectors.spec import SMALLEST_IMAGE
from insulite.detectors.structures import Assignment, Predictions, take
from insulite.detectors.terms import Controls, Term
from insulite.errors import InputError
from insulite.losses.distillation import (
    box_distribution_loss,
    channel_loss,
    correlation_loss,
    dense_loss,
    kd_loss,
    teacher_is_right,
)

CD_DECAY = 0.9 ** (100 / 30)  # over the whole run: the source's 0.9 every 30 of 100 epochs


def _logits(predictions: Predictions, index: Tensor, same_family: bool) -> Tensor:
    logits = take(predictions.logits, index)
    if predictions.objectness is None:
        return logits
    objectness = take(predictions.objectness, index)[..., None]
    if same_family:
        return torch.cat([logits, objectness], 2)
    return (logits.sigmoid() * objectness.sigmoid()).logit(eps=1e-6)


def _cell_logits(predictions: Predictions) -> Tensor:
    """[B, cells, C]: of a cell's anchors, the surest speaks."""
    if predictions.objectness is None:
        return predictions.logits
    return predictions.scores().unflatten(1, (-1, predictions.per_cell())).amax(2).logit(eps=1e-6)


def _widths(model: Detector) -> list[int]:
    with torch.no_grad():
        return [
            x.shape[1] for x in model.features(torch.zeros(1, 3, SMALLEST_IMAGE, SMALLEST_IMAGE, device=model.device))
        ]


class Distillation(Term):
    """Owns a folded, frozen copy of the teacher, and the adapters, which learn and are then discarded."""

    order: Tensor  # the teacher's index of each of the student's classes

    def __init__(self, student: Detector, teacher: Detector, settings: DistillationSettings) -> None:
        super().__init__()
        ours, theirs = student.card.classes, teacher.card.classes
        if sorted(ours) != sorted(theirs):
            raise InputError(f"the teacher's classes ({', '.join(theirs)}) are not the student's ({', '.join(ours)})")
        self.settings = settings
        self.teacher = fold(teacher, as_published=True)
        self.register_buffer("order", torch.tensor([theirs.index(name) for name in ours]), persistent=False)
        pairs = list(zip(_widths(fold(student)), _widths(self.teacher), strict=True))
        self.cd_maps = slice(0, 3) if settings.cd_at == "backbone" else slice(3, 6)
        # Linear, so it can follow the pooling, and without ReLU, since a SiLU teacher's means can be negative.
        self.mean_adapters = nn.ModuleList(nn.Linear(*pair) for pair in pairs[self.cd_maps] if settings.cd)
        self.map_adapters = nn.ModuleList(nn.Conv2d(*pair, 1, bias=False) for pair in pairs[3:] if settings.correlation)

    def train(self, mode: bool = True) -> Self:
        """The teacher stays in evaluation mode."""
        super().train(mode)
        self.teacher.eval()
        return self

    def forward(
        self, images: Tensor, predictions: Predictions, assignment: Assignment, detection: Tensor, controls: Controls
    ) -> dict[str, Tensor]:
        """The terms that have a weight, each a scalar times that weight and the detection loss."""
        settings = self.settings
        if not (settings.cd or settings.gkd or settings.kd or settings.dense or settings.correlation or settings.sides):
            return {}
        with torch.no_grad():
            taught = self.teacher(images)
        losses = {}
        if settings.cd:
            losses["cd"] = settings.cd * torch.pow(CD_DECAY, controls.progress) * self._channels(predictions, taught)
        if settings.correlation:
            losses["correlation"] = settings.correlation * self._correlation(predictions, taught)
        taught = taught._replace(logits=taught.logits[..., self.order])
        if settings.dense:
            losses["dense"] = settings.dense * dense_loss(_cell_logits(predictions), _cell_logits(taught))
        losses |= self._outputs(predictions, taught, assignment)
        return {name: detection * loss for name, loss in losses.items()}

    def _channels(self, student: Predictions, teacher: Predictions) -> Tensor:
        maps = zip(self.mean_adapters, student.features[self.cd_maps], teacher.features[self.cd_maps], strict=True)
        return torch.stack([channel_loss(adapter(ours.mean((2, 3))), theirs) for adapter, ours, theirs in maps]).mean()

    def _correlation(self, student: Predictions, teacher: Predictions) -> Tensor:
        maps = zip(self.map_adapters, student.features[3:], teacher.features[3:], strict=True)
        return torch.stack([correlation_loss(adapter(ours), theirs) for adapter, ours, theirs in maps]).mean()

    def _outputs(self, student: Predictions, teacher: Predictions, assignment: Assignment) -> dict[str, Tensor]:
        settings, slots = self.settings, teacher.per_cell()
        # The counterpart of a positive is the teacher's best box in the same cell; anchors need not agree.
        first = assignment.candidates // student.per_cell() * slots
        options = first[..., None] + torch.arange(slots, device=first.device)
        boxes = take(teacher.boxes, options.flatten(1)).unflatten(1, (-1, slots))
        index = first + iou(boxes, assignment.boxes[:, :, None]).argmax(2)
        right = assignment.positive & teacher_is_right(
            take(teacher.logits, index), take(teacher.boxes, index), assignment.labels, assignment.boxes
        )
        same_family = (student.objectness is None) == (teacher.objectness is None)
        logits = _logits(student, assignment.candidates, same_family), _logits(teacher, index, same_family)
        losses = {}
        if settings.gkd:
            losses["gkd"] = settings.gkd * kd_loss(*logits, right, settings.temperature)
        if settings.kd:
            losses["kd"] = settings.kd * kd_loss(*logits, assignment.positive, settings.temperature)
        if settings.sides and student.dfl_logits is not None and teacher.dfl_logits is not None:
            dfl_logits = take(student.dfl_logits, assignment.candidates), take(teacher.dfl_logits, index)
            losses["sides"] = settings.sides * box_distribution_loss(*dfl_logits, right)
        return losses
