"""LabelMe: one JSON file for each photo. Every shape with an area gives the box around it."""

import math
from collections.abc import Sequence
from pathlib import Path

from insulite.data.formats.collector import Collector, Photo, extent
from insulite.data.formats.pairing import ImageIndex, pair, read_paired
from insulite.data.formats.text import Fault, JsonFile, to_number

_WITHOUT_AREA = ("point", "points", "line", "linestrip")


def read_labelme(collector: Collector, index: ImageIndex, labels: Sequence[Path]) -> None:
    """Read the JSON files `labels`."""
    read_paired(collector, index, pair(collector, index, labels), _read_shapes)


def _read_shapes(collector: Collector, photo: Photo, file: Path) -> None:
    document = JsonFile(file)
    collector.check_size(photo, map(document.content.get, ("imageWidth", "imageHeight")), file, None)
    for line, shape in document.entries("shapes", "points"):
        kind, points = shape.get("shape_type") or "polygon", shape.get("points")
        if kind in _WITHOUT_AREA:
            collector.warn(file, line, f"a {kind} is not a box; left out")
            continue
        with collector.recording():
            pairs = isinstance(points, list) and all(isinstance(point, list) and len(point) == 2 for point in points)
            if not (points and pairs and len(points) > 1):
                raise Fault(file, line, "'points' must list two or more [x, y] pairs")
            xs, ys = ([to_number(point[axis], file, line, "a coordinate") for point in points] for axis in (0, 1))
            if kind == "circle":  # the centre and a point on the rim
                radius = math.hypot(xs[1] - xs[0], ys[1] - ys[0])
                xs, ys = [xs[0] - radius, xs[0] + radius], [ys[0] - radius, ys[0] + radius]
            collector.add_box(photo, shape.get("label"), extent(xs, ys), file, line)
