"""Predictions written as they come: JSON, CSV and GeoJSON."""

import csv
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from insulite.data.exif import Origin
from insulite.detectors.structures import Detections
from insulite.engine.inference.sources import Source
from insulite.engine.reports.spool import Spool, publish
from insulite.engine.reports.tables import inert

COLUMNS = ("image", "class", "score", "x0", "y0", "x1", "y1", "frame", "time", "latitude", "longitude", "seconds")
VIEW = Origin._fields[3:]  # altitudes and gimbal angles


class Inspected(NamedTuple):
    """What is known of one photo."""

    source: Source
    size: tuple[int, int]  # upright width and height, in pixels
    detections: Detections
    candidates: Detections  # its defects, with those a little under the threshold
    origin: Origin
    recognised: bool = True  # if not, the lack of a defect means nothing

    def entries(self, classes: Sequence[str]) -> list[dict[str, Any]]:
        """As detections.json lists them."""
        frame = {} if self.source.frame is None else {"frame": self.source.frame}
        return [
            {
                "image": self.source.name,
                "class": classes[label],
                "score": round(score, 5),
                "box": [round(x, 2) for x in box],
            }
            | frame
            for box, score, label in zip(*(field.tolist() for field in self.detections), strict=True)
        ]


class DetectionFiles:
    """detections.json, .csv and .geojson in the folder `out`."""

    def __init__(self, files: ExitStack, out: Path, classes: Sequence[str]) -> None:
        self._out, self._classes = out, classes
        self._entries, self._features, self._rows = (Spool(files, out) for _ in range(3))
        self._table = csv.writer(self._rows)
        self._table.writerow(COLUMNS + VIEW)

    def add(self, photo: Inspected) -> None:
        """One photo's detections, which reach the files with the next `publish`."""
        time, latitude, longitude, *view = photo.origin
        properties = {"time": time} | dict(zip(VIEW, view, strict=True))
        point = None if latitude is None else {"type": "Point", "coordinates": [longitude, latitude]}
        for entry in photo.entries(self._classes):
            self._entries.add(entry)
            self._features.add({"type": "Feature", "geometry": point, "properties": entry | properties})
            cells = (entry["image"], entry["class"], entry["score"], *entry["box"], entry.get("frame"))
            self._table.writerow(map(inert, (*cells, time, latitude, longitude, photo.source.seconds, *view)))

    def publish(self) -> None:
        """Replaces each file with one that holds all photos so far."""
        publish(self._out / "detections.json", "[", self._entries, "\n]\n")
        publish(self._out / "detections.csv", self._rows)
        opening = '{"type": "FeatureCollection", "features": ['
        publish(self._out / "detections.geojson", opening, self._features, "\n]}\n")
