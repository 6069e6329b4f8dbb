"""The checks that are the same in every format: readers hand over photos and boxes, and get a Dataset."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from insulite.data.formats.paths import DRAWN, SPLITS, Finder, holds_drawings
from insulite.data.formats.text import Fault
from insulite.data.images import image_size, stored_size
from insulite.data.limits import MAX_BOXES_PER_IMAGE
from insulite.data.records import Dataset, Problem, Record
from insulite.errors import InputError

Box = tuple[float, float, float, float]  # left, top, right and bottom


def class_name(name: object) -> str:
    """Names that look the same are the same: stray spaces and the composition of accents do not count."""
    return " ".join(unicodedata.normalize("NFC", str(name)).split())


def extent(xs: Sequence[float], ys: Sequence[float]) -> Box:
    """The box around a polygon. NumPy passes a NaN on, where `min` might skip it."""
    return float(np.min(xs)), float(np.min(ys)), float(np.max(xs)), float(np.max(ys))


def turned(box: Box, degrees: float) -> Box:
    """The box around one that is rotated about its centre, as CVAT's `rotation` attribute means it."""
    if not degrees:
        return box
    x, y, width, height = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2, box[2] - box[0], box[3] - box[1]
    cos, sin = abs(math.cos(math.radians(degrees % 360))), abs(math.sin(math.radians(degrees % 360)))
    across, down = (width * cos + height * sin) / 2, (width * sin + height * cos) / 2
    return x - across, y - down, x + across, y + down


@dataclass
class Photo:
    """A record in the making. Its size is that of the upright picture, in pixels."""

    path: Path
    width: int
    height: int
    image_id: int | None = None
    objects: dict[tuple[str, Box], bool] = field(default_factory=dict)  # (class, box) -> is a crowd


class Collector:
    """The photos and problems of one reading of the data set at `source`."""

    def __init__(self, source: Path) -> None:
        self.source = source
        self.finder = Finder()
        self.classes: list[str] = []  # as the files declare them; names that are merely used follow, sorted
        self.category_ids: tuple[int, ...] | None = None
        self.problems: list[Problem] = []
        self._splits: dict[str, dict[Path, Photo]] = {split: {} for split in SPLITS}
        self._holds_drawings = cache(holds_drawings)

    def error(self, file: Path, line: int | None, message: str) -> None:
        """Record what stops training, and read on."""
        self.problems.append(Problem(file, line, message))

    def warn(self, file: Path, line: int | None, message: str) -> None:
        """Record what was left out or repaired."""
        self.problems.append(Problem(file, line, message, "warning"))

    @contextmanager
    def recording(self) -> Iterator[None]:
        """A fault ends only this block, so that one reading lists them all."""
        try:
            yield
        except Fault as fault:
            self.problems.append(fault.problem)

    def photo(self, path: Path, split: str | None) -> Photo:
        """The photo at `path`, which joins `split`, by default train."""
        photos = self._splits[split or "train"]
        if path not in photos:
            if self._holds_drawings((path.resolve() if path.is_symlink() else path).parent):
                raise Fault(path, None, DRAWN)
            try:
                photos[path] = Photo(path, *image_size(path))
            except InputError as error:
                raise Fault.of_image(path, error) from None
        return photos[path]

    def background(self, path: Path, split: str | None) -> None:
        """Add a photo that has no label file."""
        self.photo(path, split)
        self.warn(path, None, "no label file; used as a background image")

    def leave_out(self, folder: Path, images: Sequence[Path], reason: str) -> None:
        """Warn once for all these images."""
        if images:
            self.warn(folder, None, f"{len(images)} images, such as {images[0].name}, are left out: {reason}")

    def check_size(
        self, photo: Photo, stated: Iterable[object], file: Path, line: int | None, label_studio: bool = False
    ) -> None:
        """Boxes drawn on a picture of another size or orientation would land on the wrong things."""
        try:
            width, height = (float(str(side)) for side in stated)
        except ValueError:  # tools leave it out or write zero
            return
        if width and height and (width, height) != (photo.width, photo.height):
            sizes = f"the stated size is {width:g}x{height:g}, but {photo.path.name} is {photo.width}x{photo.height}"
            if (width, height) != stored_size(photo.path):
                self.error(file, line, f"{sizes}; was it turned or resized after labelling?")
            elif label_studio:
                self.warn(file, line, f"{sizes}; Label Studio draws on the upright picture, so its boxes are kept")
            else:
                self.error(file, line, f"{sizes}; was it labelled without its EXIF orientation?")

    def add_box(self, photo: Photo, name: object, box: Box, file: Path, line: int | None, crowd: bool = False) -> None:
        """Check a box of the class `name`, in pixels, and add it to the photo."""
        x0, y0, x1, y1 = box
        label = "" if name is None else class_name(name)
        if not label:
            raise Fault(file, line, "the object has no class name")
        shown = f"the box ({x0:g}, {y0:g}, {x1:g}, {y1:g})"
        if not all(map(math.isfinite, box)):
            raise Fault(file, line, f"{shown} has a coordinate that is NaN or infinite")
        if x1 < x0 or y1 < y0:
            raise Fault(file, line, f"{shown} ends before it starts: its width or height is negative")
        # Rounding removes the error of normalised coordinates, so that all formats give the same numbers.
        left, right = (round(min(max(x, 0.0), photo.width), 2) for x in (x0, x1))
        top, bottom = (round(min(max(y, 0.0), photo.height), 2) for y in (y0, y1))
        clipped = (left, top, right, bottom)
        if x0 > photo.width or y0 > photo.height or x1 < 0 or y1 < 0:
            raise Fault(file, line, f"{shown} lies outside the {photo.width}x{photo.height} image")
        if left == right or top == bottom:
            self.warn(file, line, f"{shown} has no area; left out")
        elif (label, clipped) in photo.objects:
            self.warn(file, line, f"{shown} is a duplicate; kept once")
        elif len(photo.objects) >= MAX_BOXES_PER_IMAGE:
            # Not a Fault: the reading ends here, instead of listing every further box.
            raise InputError(f"{file}: {photo.path.name} has more boxes than the limit of {MAX_BOXES_PER_IMAGE}")
        else:
            if max(-x0, -y0, x1 - photo.width, y1 - photo.height) > 1:
                self.warn(file, line, f"{shown} reaches beyond the {photo.width}x{photo.height} image; clipped")
            photo.objects[label, clipped] = crowd

    def finish(self) -> Dataset:
        """The data set, with each split's photos in the order of their paths."""
        self._warn_of_crowds()
        used = {name for photos in self._splits.values() for photo in photos.values() for name, _ in photo.objects}
        classes = tuple(dict.fromkeys([*self.classes, *sorted(used)]))
        spellings: dict[str, str] = {}
        for name in classes:
            if (first := spellings.setdefault(name.casefold(), name)) != name:
                advice = "merge them with --classes.rename if they are one"
                self.warn(self.source, None, f"the classes '{first}' and '{name}' differ only in letter case; {advice}")
        index = {name: number for number, name in enumerate(classes)}
        splits = {
            split: [_record(photos[path], index) for path in sorted(photos, key=str)]
            for split, photos in self._splits.items()
            if photos
        }
        return Dataset(self.source, classes, splits, list(dict.fromkeys(self.problems)), self.category_ids)

    def _warn_of_crowds(self) -> None:
        photos = [photo for photos in self._splits.values() for photo in photos.values()]
        counts = Counter((name, crowd) for photo in photos for (name, _), crowd in photo.objects.items())
        for (name, crowd), count in counts.items():
            if crowd and count >= (others := counts[name, False]):
                cause = f"{count} of {count + others} '{name}' boxes are crowds, which are neither learnt nor scored"
                self.warn(self.source, None, f"{cause}; if they are masks of single objects, set their 'iscrowd' to 0")


def _record(photo: Photo, index: dict[str, int]) -> Record:
    boxes = np.array([box for _, box in photo.objects], np.float32).reshape(-1, 4)
    labels = np.array([index[name] for name, _ in photo.objects], np.int64)
    crowd = np.array(list(photo.objects.values()), bool)
    return Record(photo.path, photo.width, photo.height, boxes, labels, crowd, photo.image_id)
