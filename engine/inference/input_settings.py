"""How settings change the way in which photos reach a model, and what that way costs."""

import logging
from collections.abc import Sequence
from typing import Any

import numpy as np

from insulite.data.closeups import canvases_of, closeup_of, packed
from insulite.data.letterbox import on_grid
from insulite.data.records import Record
from insulite.data.views import first_views
from insulite.detectors.card import Card, Parts
from insulite.engine.config.common import LoadSettings, ModelInput, RunInput

log = logging.getLogger("insulite")
SAMPLED_PHOTOS = 200
PART_SIZE = 0.4  # of the long side, for a model that was not trained on enlarged parts


def _assumed_parts(card: Card) -> Parts | None:
    """For a model that trained without them: the classes that carried others, or else one named insulator."""
    figures = card.calibration.classes if card.calibration else ()
    classes = [index for index, own in enumerate(figures) if own.carries_others]
    classes = classes or [index for index, name in enumerate(card.classes) if name.casefold() == "insulator"]
    defects, size = [index for index in range(len(card.classes)) if index not in classes], PART_SIZE * max(card.canvas)
    if not (classes and defects):
        return None
    return Parts(classes=tuple(classes), defects=tuple(defects), size=round(size), least=size / 4, canvas=card.canvas)


def with_input(card: Card, settings: ModelInput) -> Card:
    """`card` with the size, tile, passes and NMS that `settings` give."""
    changes: dict[str, Any] = settings.model_dump(include={"nms_iou", "vote", "zoom", "search"}, exclude_none=True)
    if isinstance(settings, LoadSettings) and settings.threshold is not None:
        changes["threshold"] = settings.threshold
    parts = card.parts
    if settings.zoom and parts is None:
        changes["parts"] = parts = _assumed_parts(card)
        if parts is None:
            log.warning("warning: the model knows no part on which defects lie, so it makes no magnified passes")
            changes["zoom"] = 0
    if isinstance(size := settings.image_size, tuple):
        changes |= {"canvas": size, "fixed_canvas": True}
    elif size is not None:
        changes |= {
            "canvas": tuple(on_grid(side * size / max(card.canvas)) for side in card.canvas),
            "fixed_canvas": False,
        }
    elif isinstance(settings, RunInput) and settings.zoom_canvas and parts and changes.get("zoom", card.zoom):
        changes["canvas"] = tuple(max(64, 32 * round(side * settings.zoom_canvas / 32)) for side in parts.canvas)
    if settings.tile is True:
        changes["tile"] = card.tile or max(changes.get("canvas", card.canvas))
    elif settings.tile is not None:
        changes["tile"] = int(settings.tile)
    return card.model_copy(update=changes)


def usual_passes(card: Card, records: Sequence[Record]) -> list[list[tuple[int, int]]]:
    """For a sample of `records`, the canvases that the network runs on, if it finds just the labelled parts."""
    passes = []
    for record in records[:: max(1, len(records) // SAMPLED_PHOTOS)]:
        size, closeups = (record.width, record.height), []
        if parts := card.parts:
            boxes = record.boxes[np.isin(record.labels, parts.classes)]
            closeups = [closeup_of(box, size, card.canvas, parts, turn) for box in boxes for turn in range(card.zoom)]
        closer = [card.canvas] * canvases_of(packed(closeups, card.canvas))
        passes.append([view.canvas for view in first_views(size, card)] + closer)
    return passes


def described(card: Card) -> str:
    """The passes in a sentence."""
    steps = [f"Each photo is seen whole at {max(card.canvas)} pixels"]
    if card.tile:
        steps.append(f"in tiles of {card.tile} of its own")
    if card.zoom and card.parts:
        names = " or ".join(card.classes[index] for index in card.parts.classes)
        if not card.tile and card.search > 1:
            steps.append(f"searched in up to {card.search**2} windows if it is large")
        steps.append(f"and each {names} is looked at again at {card.parts.size} pixels (zoom {card.zoom})")
    return ", ".join(steps)
