"""Overlapping windows over a large photo. Training and prediction share the scale that `tiled_size` gives."""

import math

import numpy as np

from insulite.data.letterbox import scaled
from insulite.errors import InputError

OVERLAP = 0.25  # at least; any object smaller than this share of a window lies whole in one
MAX_TILED_PIXELS = 400_000_000


def tiled_size(size: tuple[int, int], tile: int, canvas: tuple[int, int]) -> tuple[int, int] | None:
    """The (width, height) at which `tile` of the photo's pixels span the canvas. None if one window holds it all."""
    if not tile or max(size) <= tile:
        return None
    result = scaled(size, max(canvas) / tile)
    if result[0] * result[1] > MAX_TILED_PIXELS:
        raise InputError(
            f"tile {tile} would enlarge a {size[0]}×{size[1]} photo past {MAX_TILED_PIXELS // 10**6} megapixels; "
            "use a larger tile"
        )
    return result


def origins(size: tuple[int, int], canvas: tuple[int, int]) -> list[tuple[int, int]]:
    """The top left (x, y) of evenly spread windows of `canvas` (height, width) over `size` (width, height)."""

    def along(length: int, window: int) -> list[int]:
        slack = max(0, length - window)
        return np.linspace(0, slack, 1 + math.ceil(slack / (window * (1 - OVERLAP)))).round().astype(int).tolist()

    return [(x, y) for y in along(size[1], canvas[0]) for x in along(size[0], canvas[1])]
