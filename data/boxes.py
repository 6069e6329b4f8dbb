"""Geometry of xyxy boxes [..., 4] in numpy, for code that runs without torch. Pairs broadcast against each other."""

import numpy as np


def area(boxes: np.ndarray) -> np.ndarray:
    """In square pixels; 0 for a box whose corners have crossed."""
    return np.maximum(boxes[..., 2] - boxes[..., 0], 0) * np.maximum(boxes[..., 3] - boxes[..., 1], 0)


def roots(boxes: np.ndarray) -> np.ndarray:
    """The root of each box's area: the one number for its size."""
    return np.sqrt(area(boxes))


def intersection(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The area that two boxes share."""
    width = np.minimum(first[..., 2], second[..., 2]) - np.maximum(first[..., 0], second[..., 0])
    height = np.minimum(first[..., 3], second[..., 3]) - np.maximum(first[..., 1], second[..., 1])
    return np.maximum(width, 0) * np.maximum(height, 0)


def iou(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Intersection over union. For all pairs [N, M], give `first[:, None]`."""
    shared = intersection(first, second)
    return shared / (area(first) + area(second) - shared + 1e-9)
