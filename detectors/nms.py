"""From one image's candidates to its detections."""

import cv2
import torch
from torch import Tensor

from insulite.detectors.boxes import iou, sizes
from insulite.detectors.structures import Detections

MAX_DETECTIONS = 300
MAX_CANDIDATES = 3000  # an untrained model passes every cell, and NMS is quadratic
LEAST_VOTE = 0.1  # of the winner's score, so that a box does not depend on the threshold


def _winners(boxes: Tensor, scores: Tensor, labels: Tensor, overlap: float) -> Tensor:
    """Of candidates in descending order. This is OpenCV's NMS, because torchvision takes seconds to import."""
    # Moving each class to a region of its own makes one call do; doubles keep the move exact.
    rectangles = torch.cat([boxes[:, :2].double() + labels[:, None] * 1e6, sizes(boxes.double())], 1).numpy()
    for count in (3 * MAX_DETECTIONS, len(boxes)):  # the first few usually fill the list
        kept = cv2.dnn.NMSBoxes(rectangles[:count], scores[:count].numpy(), 0, overlap)  # type: ignore[arg-type]
        if len(kept) >= MAX_DETECTIONS or count >= len(boxes):
            break
    return torch.as_tensor(kept[:MAX_DETECTIONS], dtype=torch.long)


def suppress(boxes: Tensor, scores: Tensor, threshold: float, overlap: float, vote: bool = False) -> Detections:
    """Per-class NMS of `boxes` [A, 4] with `scores` [A, C]. A box may stand under several classes.

    With `vote`, a winner becomes the mean of itself and the boxes that it suppresses, weighted by squared score.
    """
    index, labels = torch.where(scores >= threshold * (LEAST_VOTE if vote else 1))
    scores, order = scores[index, labels].sort(descending=True, stable=True)
    scores, order = scores[:MAX_CANDIDATES], order[:MAX_CANDIDATES]
    boxes, labels, passed = boxes[index[order]], labels[order], scores >= threshold
    kept = _winners(boxes[passed], scores[passed], labels[passed], overlap)
    found = Detections(boxes[kept], scores[kept], labels[kept])
    if not vote:
        return found
    shares = scores / found.scores[:, None]
    votes = (iou(found.boxes[:, None], boxes) > overlap) & (labels == found.labels[:, None])
    weights = shares.square() * (votes & (shares >= LEAST_VOTE) & (shares <= 1))
    weights[torch.arange(len(kept)), kept] = 1  # also for a box without area
    return found._replace(boxes=weights @ boxes / weights.sum(1, keepdim=True))
