"""How a photo meets the network's input: scaled to fit, at the top left, padded with grey. Sizes say their order."""

import math

import cv2
import numpy as np

GREY = 114
GRID = 32


def on_grid(length: float) -> int:
    """`length` in pixels, rounded up to a multiple of the largest stride."""
    return max(1, math.ceil(round(length) / GRID)) * GRID


def scaled(size: tuple[int, int], scale: float) -> tuple[int, int]:
    """`size` times `scale`, in whole pixels."""
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def fitted(size: tuple[int, int], canvas: tuple[int, int], fixed: bool) -> tuple[int, int]:
    """The (width, height) of a photo of `size` on `canvas` (height, width), or on its long side alone."""
    return scaled(size, min(canvas[1] / size[0], canvas[0] / size[1]) if fixed else max(canvas) / max(size))


def resized(pixels: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """`pixels` [h, w, 3] at `size` (width, height), with antialiasing."""
    if pixels.shape[1::-1] == size:
        return pixels
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if size[0] < pixels.shape[1] else cv2.INTER_LINEAR)


def padded(pixels: np.ndarray, canvas: tuple[int, int]) -> np.ndarray:
    """`pixels` [h, w, 3] at the top left of a grey `canvas` (height, width)."""
    result = np.full((*canvas, 3), GREY, np.uint8)
    result[: pixels.shape[0], : pixels.shape[1]] = pixels
    return result
