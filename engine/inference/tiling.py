"""A photo as the network sees it, whole and in tiles, and those views' detections back in the photo's pixels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image

from insulite.data import tiles
from insulite.data.letterbox import fitted, on_grid, padded, resized
from insulite.detectors.boxes import area, intersection, iou
from insulite.detectors.card import Card
from insulite.detectors.nms import CANDIDATES_A_DETECTION
from insulite.detectors.structures import Detections

EDGE = 0.01  # of the window: a box this near an edge inside the photo may be cut by it
SAME_OBJECT = 0.5
COVERED = 0.7
SEEN_WHOLE = 0.9
TRUSTED = 0.5  # a whole box replaces a piece only if it has this share of the piece's score


class View(NamedTuple):
    """One input of the network: the letterboxed photo, or a tile of it."""

    canvas: tuple[int, int]  # height, width
    scaled: tuple[int, int]  # the whole photo's width and height at this view's scale
    origin: tuple[int, int] = (0, 0)  # x and y, at that scale


def plan(size: tuple[int, int], card: Card) -> list[View]:
    """The whole photo of `size` (width, height), then its tiles."""
    width, height = fitted(size, card.canvas, card.fixed_canvas)
    views = [View(card.canvas if card.fixed_canvas else (on_grid(height), on_grid(width)), (width, height))]
    if tiled := tiles.tiled_size(size, card.tile, card.canvas):
        views += [View(card.canvas, tiled, origin) for origin in tiles.origins(tiled, card.canvas)]
    return views


def cut(picture: Image.Image | np.ndarray, views: Sequence[View]) -> list[np.ndarray]:
    """The RGB bytes [height, width, 3] of each view."""
    scales = {size: resized(picture, size) for size in {view.scaled for view in views}}
    return [padded(scales[size][y : y + canvas[0], x : x + canvas[1]], canvas) for canvas, size, (x, y) in views]


def gather(
    size: tuple[int, int], views: Sequence[View], found: Sequence[Detections], limit: int | None = None
) -> Detections:
    """One list for the photo of `size` (width, height), from each view's own; of tiles, the best `limit`."""
    boxes, pieces, windows = [], [], []
    for ((height, width), scaled, (x, y)), detections in zip(views, found, strict=True):
        window = torch.tensor([x, y, min(x + width, scaled[0]), min(y + height, scaled[1])], dtype=torch.float32)
        moved = (detections.boxes + window[:2].repeat(2)).clamp(window[:2].repeat(2), window[2:].repeat(2))
        seams = window != torch.tensor([0, 0, *scaled])
        pieces.append((((moved - window).abs() < EDGE * max(height, width)) & seams).any(1))
        factor = torch.tensor([size[0] / scaled[0], size[1] / scaled[1]] * 2)
        boxes.append((moved * factor).minimum(torch.tensor(size * 2)))
        windows.append((window * factor).expand_as(moved))
    joined = Detections(torch.cat(boxes), *(torch.cat([part[field] for part in found]) for field in (1, 2)))
    real = area(joined.boxes) > 0  # boxes in the padding have none
    joined = Detections(*(field[real] for field in joined))
    return joined if len(views) == 1 else _merge(joined, torch.cat(pieces)[real], torch.cat(windows)[real], limit)


def _merge(found: Detections, pieces: torch.Tensor, windows: torch.Tensor, limit: int | None) -> Detections:
    """Gives each object one box, although several windows saw it and some only in part. Classes never mix.

    Two boxes from different windows are one object if they agree where both windows could see. The best whole box then
    stands for it; pieces alone are joined.
    """
    order = found.scores.argsort(descending=True, stable=True)[: limit and CANDIDATES_A_DETECTION * limit]
    boxes, scores, labels, pieces, windows = (field[order] for field in (*found, pieces, windows))
    open_ = torch.ones(len(boxes), dtype=torch.bool)
    kept: list[int] = []
    while open_.any() and len(kept) != limit:
        best = int(open_.byte().argmax())
        open_[best] = False
        box, window, is_piece = boxes[best], windows[best], bool(pieces[best])
        while True:
            rivals = (open_ & (labels == labels[best]) & (intersection(boxes, box) > 0)).nonzero()[:, 0]
            theirs, ours = _clipped(boxes[rivals], window), _clipped(box, windows[rivals])
            same = (iou(theirs, ours) > SAME_OBJECT) & (windows[rivals] != window).any(1)
            # A window that shows only part of an object may box that part short of its edge.
            partial = pieces[rivals] | (area(ours) < SEEN_WHOLE * area(box))
            same |= partial & (intersection(boxes[rivals], box) > COVERED * area(boxes[rivals]))
            rivals = rivals[same]
            trusted = rivals[scores[rivals] >= TRUSTED * scores[best]]
            if not is_piece or len(trusted) == 0:
                # A weak whole box is no duplicate of a piece: it may be the only right one.
                open_[rivals[pieces[rivals]] if is_piece else rivals] = False
                break
            if len(whole := trusted[~pieces[trusted]]):
                trusted, is_piece = whole[:1], False
                box, window = boxes[whole[0]], windows[whole[0]]
            else:
                box, window = _hull(box, boxes[trusted]), _hull(window, windows[trusted])
            open_[trusted] = False
        kept.append(best)
        boxes[best] = box
    return Detections(boxes[kept], scores[kept], labels[kept])


def _clipped(boxes: torch.Tensor, windows: torch.Tensor) -> torch.Tensor:
    return boxes.maximum(windows[..., [0, 1, 0, 1]]).minimum(windows[..., [2, 3, 2, 3]])


def _hull(box: torch.Tensor, others: torch.Tensor) -> torch.Tensor:
    return torch.cat([box[:2].minimum(others[:, :2].amin(0)), box[2:].maximum(others[:, 2:].amax(0))])
