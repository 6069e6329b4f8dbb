"""The rows of YOLO's label files: a class number, then a box (centre, size) or a polygon in shares of the image."""

import math
from pathlib import Path

from insulite.data.formats.collector import Box, Collector, Photo, extent
from insulite.data.formats.text import Fault, read_lines, to_number

# Labelling tools let a box hang over the edge; anything further out is in pixels or per cent.
_LARGEST_COORDINATE = 1.5


class RowReader:
    """Without `names`, classes are called by their numbers. With `key_points`, only a row's box is read."""

    def __init__(self, collector: Collector, names: dict[int, str], key_points: bool = False) -> None:
        self._collector = collector
        self._names = names
        self._key_points = key_points
        self._seen: set[int] = set()
        self._has_polygons = False
        self._undecided: list[tuple[Photo, Path, int, list[str]]] = []

    def read(self, _: Collector, photo: Photo, file: Path) -> None:
        """Add the rows of a label file to its photo."""
        for line, row in read_lines(file):
            if row.startswith("#"):
                continue
            fields = row.split()[: 5 if self._key_points else None]
            if _may_have_key_points(fields):
                self._undecided.append((photo, file, line, fields))
            else:
                self._has_polygons |= len(fields) > 6
                self._add(photo, file, line, fields)

    def finish(self) -> None:
        """Add the rows that only the whole set explains, and declare the classes."""
        collector = self._collector
        for photo, file, line, fields in self._undecided:
            if not (self._has_polygons and len(fields) % 2 and "2" not in fields[7::3]):
                collector.warn(file, line, "a box with key points; only the box is used")
                fields = fields[:5]
            self._add(photo, file, line, fields)
        collector.classes = list(self._names.values()) or [str(number) for number in sorted(self._seen)]
        if not self._names:
            collector.warn(collector.source, None, "no class names in a data.yaml or classes.txt; using the numbers")
        elif len(set(collector.classes)) < len(collector.classes):
            collector.warn(collector.source, None, "several class numbers share a name; they are merged")

    def _add(self, photo: Photo, file: Path, line: int, fields: list[str]) -> None:
        with self._collector.recording():
            number, (x0, y0, x1, y1) = _parse_row(fields, file, line)
            if self._names and number not in self._names:
                known = f"{min(self._names)} to {max(self._names)}"
                raise Fault(file, line, f"class {number} is out of range: the names cover {known}")
            self._seen.add(number)
            box = (x0 * photo.width, y0 * photo.height, x1 * photo.width, y1 * photo.height)
            self._collector.add_box(photo, self._names.get(number, number), box, file, line)


def _may_have_key_points(fields: list[str]) -> bool:
    """Whether a row looks like a box and (x, y, visibility) triples. So may a polygon that touches two edges."""
    if len(fields) < 8 or len(fields) % 3 != 2:
        return False
    try:
        _, x, y, width, height, *rest = map(float, fields)
    except ValueError:
        return False
    fits = width <= 2 * min(x, 1 - x) + 0.1 and height <= 2 * min(y, 1 - y) + 0.1
    return fits and set(rest[2::3]) <= {0, 1, 2}


def _parse_row(fields: list[str], file: Path, line: int) -> tuple[int, Box]:
    if len(fields) == 6:
        raise Fault(file, line, "a sixth column, as in saved predictions; a label is: class x y width height")
    if len(fields) < 5 or len(fields) % 2 == 0:
        expected = "'class x y width height' or a class and a polygon's x y pairs, separated by spaces"
        raise Fault(file, line, f"expected {expected}, but found {len(fields)} columns")
    number, *values = (to_number(field, file, line, f"column {column}") for column, field in enumerate(fields, 1))
    if not number.is_integer() or number < 0:
        raise Fault(file, line, f"the class must be a whole number from 0, not {fields[0]}")
    if not all(map(math.isfinite, values)):
        raise Fault(file, line, "a coordinate is NaN or infinite")
    if (largest := max(map(abs, values))) > _LARGEST_COORDINATE:
        raise Fault(file, line, f"coordinates must be fractions of the image, from 0 to 1; is {largest:g} in pixels?")
    if len(values) > 4:
        return int(number), extent(values[::2], values[1::2])
    x, y, width, height = values
    return int(number), (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
