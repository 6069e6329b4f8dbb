"""What a model file says about its model besides the layers."""

import re
from itertools import takewhile
from typing import Annotated, Self

from pydantic import Field, NonNegativeInt, ValidationInfo, field_validator, model_validator

from insulite.settings import Settings

MOST_ZOOM, MOST_SEARCH = 16, 32
LEAST_AP50 = 0.05  # below this, a detector's boxes are little better than chance

Fraction = Annotated[float, Field(ge=0, le=1)]
Side = Annotated[int, Field(ge=32, le=4096, multiple_of=32)]
Histogram = tuple[tuple[Annotated[int, Field(ge=0, le=1000)], NonNegativeInt], ...]


class ClassFigures(Settings):
    """One class on validation, at IoU 0.5. A histogram holds pairs of a confidence in thousandths and a count."""

    boxes: NonNegativeInt
    ap50: Fraction
    hits: Histogram
    false_alarms: Histogram
    train_boxes: NonNegativeInt | None = None
    carries_others: bool = False  # another class's training boxes lie on it, as defects do on an insulator


class Calibration(Settings):
    """What the end of a training run measured. Classes are in the card's order."""

    photos: NonNegativeInt  # of validation
    leaked: NonNegativeInt = 0  # how many of those the model trained on
    canvas: tuple[Side, Side]  # with which it was measured, as are the tile and the zoom
    tile: NonNegativeInt
    zoom: NonNegativeInt = 0
    classes: tuple[ClassFigures, ...]
    # The commonest sets of classes in one training photo, each with its share of the training photos.
    scenes: tuple[tuple[tuple[NonNegativeInt, ...], Fraction], ...]

    def has_learnt(self, classes: list[int] | None = None) -> bool | None:
        """Whether the mAP50 of `classes`, by default all, beats chance. None if validation had no box of them."""
        chosen = self.classes if classes is None else [self.classes[index] for index in classes]
        measured = [figures.ap50 for figures in chosen if figures.boxes]
        return sum(measured) / len(measured) >= LEAST_AP50 if measured else None


class Parts(Settings):
    """The classes on which defects lie, such as insulators, and how a magnified pass shows one."""

    classes: tuple[NonNegativeInt, ...] = Field(min_length=1)
    defects: tuple[NonNegativeInt, ...]
    size: int = Field(ge=8, le=4096)  # the root of a part's area in a magnified pass, in pixels
    least: float = Field(ge=1)  # that root in a photo's own pixels, for the smallest part that is searched for
    canvas: tuple[Side, Side]  # of the training
    # What training showed the model, and a pass may therefore do.
    mirrors: bool = True
    flips: bool = True
    turns: bool = True


class Card(Settings):
    """How to run a model and where it came from. It travels in the model file and in exports."""

    name: str
    classes: tuple[str, ...] = Field(min_length=1)
    canvas: tuple[Side, Side] = (640, 640)  # height and width in training
    fixed_canvas: bool = False  # else only the long side is fixed, and the short one follows each photo
    tile: NonNegativeInt = 0  # a window's long side in the photo's pixels; 0 for whole photos only
    zoom: int = Field(0, ge=0, le=MOST_ZOOM)  # magnified passes on each part
    search: int = Field(3, ge=0, le=MOST_SEARCH)  # the search for small parts takes at most its square in windows
    parts: Parts | None = None
    nms_iou: float = Field(0.5, gt=0, le=1)
    vote: bool = True
    threshold: Fraction = 0.25  # the confidence with the best mean F1 on validation
    calibration: Calibration | None = None  # None in an older file, and before a run has finished
    # Only in older files: the mean recall over all classes, its confidence, and misses and false alarms a photo.
    recall_thresholds: tuple[tuple[Fraction, Fraction, float, float], ...] = ()
    category_ids: tuple[int, ...] | None = None  # each class's id in the COCO file it was trained on
    picked_on_validation: bool = False
    pretrained: tuple[str, ...] = ()  # the outside weights that it or its teachers started from
    history: tuple[str, ...] = ()

    @field_validator("tile")
    @classmethod
    def _usable_tile(cls, tile: int) -> int:
        if 0 < tile < 64:
            raise ValueError("a tile has at least 64 pixels")
        return tile

    @field_validator("calibration", "category_ids")
    @classmethod
    def _one_for_each_class[Value](cls, value: Value, info: ValidationInfo) -> Value:
        entries = value.classes if isinstance(value, Calibration) else value
        if isinstance(entries, tuple) and len(entries) != len(info.data.get("classes", entries)):
            raise ValueError(f"has {len(entries)} entries for {len(info.data['classes'])} classes")
        return value

    @model_validator(mode="after")
    def _knows_its_parts(self) -> Self:
        if self.parts and max(self.parts.classes + self.parts.defects) >= len(self.classes):
            raise ValueError("its parts are not among its classes")
        return self

    @property
    def has_learnt(self) -> bool | None:
        """False if mAP50 on validation was no better than chance; None if it was never measured."""
        return None if self.calibration is None else self.calibration.has_learnt()

    @property
    def steps(self) -> int:
        """Of all its training, back to a reset or to the credit that ends a published model's history."""
        counts = (re.search(r"; (\d+) steps on", event) for event in reversed(self.history))
        return sum(int(count[1]) for count in takewhile(bool, counts) if count)

    def uncalibrated(self) -> Self:
        """Without the validation figures, for a model whose weights or classes are about to change."""
        return self.model_copy(update={"calibration": None, "recall_thresholds": ()})
