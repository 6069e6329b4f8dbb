"""How a photo meets the network's input: scaled to fit, at the top left, padded with grey. Sizes say their order."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from insulite.data.records import Record

GREY = 114
GRID = 32
DEFAULT_LONG_SIDE = 640


def on_grid(length: float) -> int:
    """`length` in pixels, rounded up to a multiple of the largest stride."""
    return max(1, math.ceil(round(length) / GRID)) * GRID


def scaled(size: tuple[int, int], scale: float) -> tuple[int, int]:
    """`size` times `scale`, in whole pixels."""
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def fitted(size: tuple[int, int], canvas: tuple[int, int], fixed: bool) -> tuple[int, int]:
    """The (width, height) of a photo of `size` on `canvas` (height, width), or on its long side alone."""
    return scaled(size, min(canvas[1] / size[0], canvas[0] / size[1]) if fixed else max(canvas) / max(size))


def size_of(picture: Image.Image | np.ndarray) -> tuple[int, int]:
    """(width, height)."""
    return picture.size if isinstance(picture, Image.Image) else (picture.shape[1], picture.shape[0])


def as_image(picture: Image.Image | np.ndarray) -> Image.Image:
    """`picture` for Pillow."""
    return picture if isinstance(picture, Image.Image) else Image.fromarray(picture)


def resized(picture: Image.Image | np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """Pixels [height, width, 3] at `size` (width, height), with antialiasing."""
    if size_of(picture) != size:
        picture = as_image(picture).resize(size, Image.Resampling.BILINEAR, reducing_gap=3.0)
    return np.asarray(picture)


def padded(pixels: np.ndarray, canvas: tuple[int, int]) -> np.ndarray:
    """`pixels` [h, w, 3] at the top left of a grey `canvas` (height, width)."""
    result = np.full((*canvas, 3), GREY, np.uint8)
    result[: pixels.shape[0], : pixels.shape[1]] = pixels
    return result


def usual_long_side(records: Sequence[Record]) -> int:
    """640, or less for small photos, which gain nothing from being enlarged."""
    typical = float(np.median([max(record.width, record.height) for record in records]))
    return min(DEFAULT_LONG_SIDE, max(2 * GRID, on_grid(typical)))


def canvas_for(records: Sequence[Record], long_side: int) -> tuple[int, int]:
    """The (height, width) that holds nine in ten photos whole once their long side is `long_side`."""
    shapes = np.array([(record.height, record.width) for record in records], float)
    height, width = np.quantile(shapes / shapes.max(1, keepdims=True), 0.9, axis=0, method="higher") * long_side
    return max(2 * GRID, on_grid(height)), max(2 * GRID, on_grid(width))
