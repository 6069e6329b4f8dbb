"""The first pass over a photo: the whole of it, and overlapping windows. Training shares their scales."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from insulite.data.letterbox import fitted, on_grid, padded, resized, scaled
from insulite.detectors.card import Card
from insulite.errors import InputError

TILE_OVERLAP = 0.25  # at least; any object smaller than this share of a window lies whole in one
SEARCH_OVERLAP = 0.125  # less, since the pieces of a part are joined, and it is then looked at again
FINDABLE = 32  # pixels, for the root of a part's area
SEARCH_FROM = 1.4  # times the first pass's scale
MAX_TILED_PIXELS = 400_000_000


class View(NamedTuple):
    """One input of the network: the letterboxed photo, or a window of it."""

    canvas: tuple[int, int]  # height, width
    scaled: tuple[int, int]  # the whole photo's width and height at this view's scale
    origin: tuple[int, int] = (0, 0)  # x and y, at that scale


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


def searched_size(size: tuple[int, int], canvas: tuple[int, int], least: float, most: int) -> tuple[int, int] | None:
    """The (width, height) at which parts of `least` of the photo's pixels can be found, in `most`² windows at most.

    None if the whole photo on one canvas shows them well enough.
    """
    wanted, (height, width) = min(1.0, FINDABLE / least), canvas
    if most < 2 or wanted < SEARCH_FROM * min(width / size[0], height / size[1]):
        return None

    def span(windows: int) -> float:
        return 1 + (windows - 1) * (1 - SEARCH_OVERLAP)

    # Of the grids that come near the wanted scale, the one with the fewest windows; each is used to the full.
    grids = [
        (columns * rows, min(1.0, width * span(columns) / size[0], height * span(rows) / size[1]))
        for columns in range(1, 2 * most + 1)
        for rows in range(1, most**2 // columns + 1)
    ]
    return scaled(size, max(grids, key=lambda grid: (min(grid[1], 0.9 * wanted), -grid[0], grid[1]))[1])


def origins(size: tuple[int, int], canvas: tuple[int, int], overlap: float = TILE_OVERLAP) -> list[tuple[int, int]]:
    """The top left (x, y) of evenly spread windows of `canvas` (height, width) over `size` (width, height)."""

    def along(length: int, window: int) -> list[int]:
        slack = max(0, length - window)
        return np.linspace(0, slack, 1 + math.ceil(slack / (window * (1 - overlap)))).round().astype(int).tolist()

    return [(x, y) for y in along(size[1], canvas[0]) for x in along(size[0], canvas[1])]


def first_views(size: tuple[int, int], card: Card) -> list[View]:
    """The whole photo of `size` (width, height), then its tiles, or else the windows of the search for small parts."""
    # With magnified passes every input has one shape, so that all batch together, and an export does just the same.
    canvas, fixed = card.canvas, card.fixed_canvas or bool(card.zoom)
    width, height = fitted(size, canvas, fixed)
    views = [View(canvas if fixed else (on_grid(height), on_grid(width)), (width, height))]
    if tiled := tiled_size(size, card.tile, canvas):
        views += [View(canvas, tiled, origin) for origin in origins(tiled, canvas)]
    elif card.zoom and card.parts and (searched := searched_size(size, canvas, card.parts.least, card.search)):
        views += [View(canvas, searched, origin) for origin in origins(searched, canvas, SEARCH_OVERLAP)]
    return views


def cut_views(photo: np.ndarray, views: Sequence[View]) -> list[np.ndarray]:
    """The RGB bytes [height, width, 3] of each view of `photo`, which may be reduced."""
    scales = {}
    for size in sorted({view.scaled for view in views}, reverse=True):
        scales[size] = resized(photo, size)
        photo = min(photo, scales[size], key=len)  # shrinking costs by the pixels that it reads
    return [padded(scales[size][y : y + canvas[0], x : x + canvas[1]], canvas) for canvas, size, (x, y) in views]
