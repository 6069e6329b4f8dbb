"""What every reader produces: labelled photos by split, and the faults found on the way."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np


@dataclass(frozen=True, eq=False)
class Record:
    """One photo. Its size and boxes are those of the upright picture, after the EXIF orientation."""

    path: Path
    width: int
    height: int
    boxes: np.ndarray  # [N, 4] float32, pixel xyxy
    labels: np.ndarray  # [N] int64, indices into Dataset.classes
    crowd: np.ndarray  # [N] bool; crowds are ignore regions in scoring and are not trained on
    image_id: int | None = None  # as a COCO file gave it


@dataclass(frozen=True)
class Problem:
    """An error stops training; a warning says what was left out or repaired."""

    file: Path
    line: int | None
    message: str
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        return f"{self.file}{f':{self.line}' if self.line else ''}: {self.message}"


@dataclass(frozen=True)
class Dataset:
    """The photos of each split, as read from `source`."""

    source: Path
    classes: tuple[str, ...]
    splits: dict[str, list[Record]]  # keys among train, val and test
    problems: list[Problem] = field(default_factory=list)
    category_ids: tuple[int, ...] | None = None  # a COCO file's id for each class
