"""From one image's candidates to its detections."""

import torch
from torch import Tensor
from torchvision.ops import nms

from detectors.structures import Detections

MAX_DETECTIONS = 300
MAX_CANDIDATES = 3000  # an untrained model passes every cell, and NMS is quadratic


def suppress(boxes: Tensor, scores: Tensor, threshold: float, iou: float) -> Detections:
    """Per-class NMS of `boxes` [A, 4] with `scores` [A, C]. A box may stand under several classes."""
    index, labels = torch.where(scores >= threshold)
    passed = scores[index, labels]
    if len(passed) > MAX_CANDIDATES:
        passed, best = passed.topk(MAX_CANDIDATES)
        index, labels = index[best], labels[best]
    boxes = boxes[index]
    # Moving each class to a region of its own makes one call do; doubles keep the move exact.
    kept = nms(boxes.double() + labels[:, None] * 1e6, passed.double(), iou)[:MAX_DETECTIONS]
    return Detections(boxes[kept], passed[kept], labels[kept])
