"""Distillation losses as functions on tensors. The student comes first, and the teacher gets no gradient.

None reads a value on the host, so all can be captured in a CUDA graph.
"""

import torch
from torch import Tensor
from torch.nn.functional import batch_norm, binary_cross_entropy_with_logits

from insulite.detectors.boxes import iou

DFL_TEMPERATURE = 4.0  # sharp distributions say little more than the label
RIGHT_FROM_IOU = 0.5


def _mean_where(values: Tensor, mask: Tensor | None) -> Tensor:
    return values.mean() if mask is None else (values * mask).sum() / mask.sum().clamp(min=1)


def channel_loss(student: Tensor, teacher: Tensor) -> Tensor:
    """Channel distillation (CD, OD eq. 10–11): the squared error of each channel's spatial mean, as a scalar.

    Each is a map [B, C, H, W], or its means [B, C]. The error is relative to the teacher's mean square.
    """
    ours, theirs = (
        x.mean((2, 3), dtype=torch.float32) if x.dim() == 4 else x.float() for x in (student, teacher.detach())
    )
    return (ours - theirs).square().mean() / (theirs.square().mean() + 1e-6)


def correlation_loss(student: Tensor, teacher: Tensor) -> Tensor:
    """One minus the mean Pearson correlation of the channels of two maps [B, C, H, W], as a scalar in 0..2.

    A channel's correlation is taken over the batch and all positions, and ignores the two models' scales.
    """
    ours, theirs = (batch_norm(x, None, None, training=True) for x in (student, teacher.detach()))
    return 1 - (ours * theirs).mean(dtype=torch.float32)


def kd_loss(student: Tensor, teacher: Tensor, mask: Tensor | None = None, temperature: float = 1.0) -> Tensor:
    """Knowledge distillation: T²·KL(teacher ‖ student) of independent sigmoids, from class logits [..., C].

    Summed over the classes, and averaged over the samples where `mask` [...] is true; 0 if it nowhere is.
    With `teacher_is_right` as the mask this is guided distillation (GKD, OD eq. 12–14).
    """
    teacher, student = teacher.detach() / temperature, student / temperature
    cross, own = (binary_cross_entropy_with_logits(x, teacher.sigmoid(), reduction="none") for x in (student, teacher))
    return _mean_where(temperature**2 * (cross - own).sum(-1), mask)


def dense_loss(student: Tensor, teacher: Tensor) -> Tensor:
    """`kd_loss` over all cells, from class logits [B, A, C], as a scalar.

    It is divided by the sum of the teacher's scores, as the class loss is by its targets', so that the empty cells,
    which are nearly all, do not dilute it.
    """
    return kd_loss(student, teacher) * student[..., 0].numel() / teacher.detach().sigmoid().sum().clamp(min=1)


def teacher_is_right(logits: Tensor, boxes: Tensor, true_labels: Tensor, true_boxes: Tensor) -> Tensor:
    """GKD's gate [...]: the teacher's `logits` [..., C] peak at the true class, and its xyxy box has IoU ≥ 0.5."""
    return (iou(boxes, true_boxes) >= RIGHT_FROM_IOU) & (logits.argmax(-1) == true_labels)


def box_distribution_loss(
    student: Tensor, teacher: Tensor, mask: Tensor | None = None, temperature: float = DFL_TEMPERATURE
) -> Tensor:
    """Localisation distillation: T²·KL(teacher ‖ student) of the softmax over DFL logits [..., 4, bins].

    Averaged over a box's four sides, and over the samples where `mask` [...] is true; 0 if it nowhere is.
    """
    ours, theirs = ((x / temperature).log_softmax(-1) for x in (student, teacher.detach()))
    return _mean_where(temperature**2 * (theirs.exp() * (theirs - ours)).sum(-1).mean(-1), mask)
