"""The scale at which a model sees photos, chosen from the boxes in their photos' own pixels."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from insulite.data.boxes import roots
from insulite.data.letterbox import GRID, on_grid
from insulite.data.parts import parts_and_defects
from insulite.data.records import Record
from insulite.data.settings import AugmentSettings
from insulite.data.views import FINDABLE, SEARCH_OVERLAP
from insulite.detectors.card import MOST_SEARCH, Card, Parts

USUAL_LONG_SIDE, MOST_LONG_SIDE = 640, 1280
USUAL_ZOOM = 2
# Sizes are roots of areas, in the network's pixels.
SMALL_BOX = 16  # what the lower quartile of the smallest class is brought to,
SMALL_BOX_SUFFICES = 12  # unless it has this at the usual size
DEFECT, DEFECT_SUFFICES = 27, 12  # the same for the median of the smallest defect, in a magnified pass
LEAST_PART = 192
MOST_OF_CANVAS = 0.55
MOST_ENLARGING = 1.5  # past a photo's own pixels. It adds no detail, but gives a defect more cells
LEAST_MAGNIFYING = 1.2  # against the first pass


class Scale(NamedTuple):
    """What `choose_scale` settles. The fields are the card's."""

    canvas: tuple[int, int]
    tile: int
    parts: Parts | None
    search: int


def canvas_for(records: Sequence[Record], long_side: int) -> tuple[int, int]:
    """The (height, width) that holds nine in ten photos whole once their long side is `long_side`."""
    shapes = np.array([(record.height, record.width) for record in records], float)
    height, width = np.quantile(shapes / shapes.max(1, keepdims=True), 0.9, axis=0, method="higher") * long_side
    return max(2 * GRID, on_grid(height)), max(2 * GRID, on_grid(width))


def _typical_side(records: Sequence[Record]) -> float:
    return float(np.median([max(record.width, record.height) for record in records]))


def usual_long_side(records: Sequence[Record]) -> int:
    """640, or less for small photos, which gain nothing from being enlarged."""
    return min(USUAL_LONG_SIDE, max(2 * GRID, on_grid(_typical_side(records))))


def _sizes(records: Sequence[Record], classes: Collection[int]) -> tuple[np.ndarray, np.ndarray]:
    """Of the boxes of `classes`: in their photos' pixels, and as shares of those photos' long sides."""
    sizes = [roots(record.boxes[np.isin(record.labels, list(classes)) & ~record.crowd]) for record in records]
    shares = [own / max(record.width, record.height) for own, record in zip(sizes, records, strict=True)]
    return np.hstack(sizes), np.hstack(shares)


def find_parts(
    records: Sequence[Record], canvas: tuple[int, int], augment: AugmentSettings
) -> tuple[Parts, bool] | None:
    """The parts on which the defects of `records` lie, if any, and whether magnified passes on `canvas` would pay."""
    classes, defects = parts_and_defects(records)
    sizes, shares = _sizes(records, classes)
    if not len(sizes):
        return None
    smallest, usual = max(1e-3, min(defects.values())), float(np.median(sizes))
    size = min(
        max(DEFECT / smallest, LEAST_PART), MOST_ENLARGING * usual, MOST_OF_CANVAS * math.sqrt(math.prod(canvas))
    )
    parts = Parts(
        classes=tuple(classes),
        defects=tuple(defects),
        size=max(8, round(size)),
        # Parts that are smaller than any in training are still searched for, as long as they can be inspected.
        least=max(1, round(min(float(np.quantile(sizes, 0.05)), size / 3))),
        canvas=canvas,
        mirrors=augment.flip_horizontal > 0,
        flips=augment.flip_vertical > 0,
        turns=augment.quarter_turn > 0,
    )
    shows_defects = size * smallest >= min(DEFECT_SUFFICES, usual * smallest)
    return parts, shows_defects and size >= LEAST_MAGNIFYING * float(np.median(shares)) * max(canvas)


def search_for(records: Sequence[Record], parts: Parts) -> int:
    """The windows along a side that it takes to find the small ones among these parts; no fewer than usual."""
    span = FINDABLE / max(1e-6, float(np.quantile(_sizes(records, parts.classes)[1], 0.05))) / max(parts.canvas)
    span = min(span, _typical_side(records) / max(parts.canvas))
    windows = round(1 + (span - 1) / (1 - SEARCH_OVERLAP))
    return min(max(windows, Card.model_fields["search"].default), MOST_SEARCH)


def _needed_side(records: Sequence[Record], left_out: Collection[int]) -> float:
    """The long side at which the classes that are not `left_out` are large enough; never past the photos' own."""
    classes = set(np.hstack([record.labels[~record.crowd] for record in records]).tolist()) - set(left_out)
    share = min((float(np.quantile(_sizes(records, [label])[1], 0.25)) for label in classes), default=1.0)
    wanted = USUAL_LONG_SIDE if share * USUAL_LONG_SIDE >= SMALL_BOX_SUFFICES else SMALL_BOX / max(share, 1e-6)
    return min(wanted, _typical_side(records))


def choose_scale(records: Sequence[Record], augment: AugmentSettings, zooms: bool | None = None) -> Scale:
    """Magnified passes where they pay, unless `zooms` decides; for what they leave, a larger size or else tiles."""
    usual = canvas_for(records, usual_long_side(records))
    parts, pays = find_parts(records, usual, augment) or (None, False)
    if not (pays if zooms is None else zooms):
        parts = None
    side = _needed_side(records, parts.classes + parts.defects if parts else ())
    search = search_for(records, parts) if parts else Card.model_fields["search"].default
    if side <= max(usual):
        return Scale(usual, 0, parts, search)
    if side <= MOST_LONG_SIDE and not parts:
        return Scale(canvas_for(records, on_grid(side)), 0, parts, search)
    return Scale(usual, round(max(usual) * _typical_side(records) / side), parts, search)
