"""Predictions written as they come: JSON, CSV, GeoJSON, and YOLO or COCO labels."""

import csv
import json
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, NamedTuple

import torch

from insulite.data.exif import Origin
from insulite.detectors.boxes import centres, sizes
from insulite.detectors.card import Card
from insulite.detectors.structures import Detections
from insulite.engine.inference.sources import Source
from insulite.engine.reports.tables import inert

COLUMNS = ("image", "class", "score", "x0", "y0", "x1", "y1", "frame", "time", "latitude", "longitude")


class Finding(NamedTuple):
    """What is known of one photo."""

    source: Source
    size: tuple[int, int]
    detections: Detections
    origin: Origin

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


class _JsonList:
    """A JSON list inside `before` and `after`, which is closed properly also if the job is interrupted."""

    def __init__(self, files: ExitStack, path: Path, before: str = "", after: str = "") -> None:
        self.file, self.count = _opened(files, path), 0
        self.file.write(before + "[")
        files.callback(self.file.write, f"\n]{after}\n")

    def add(self, entry: Any) -> None:
        self.file.write(("," if self.count else "") + "\n" + json.dumps(entry))
        self.count += 1


def _opened(files: ExitStack, path: Path) -> IO[str]:
    return files.enter_context(path.open("w", encoding="utf-8", errors="backslashreplace", newline=""))


class ResultFiles:
    def __init__(self, files: ExitStack, out: Path, card: Card, labels: Sequence[str]) -> None:
        self.out, self.classes, self.labels = out, card.classes, labels
        self.detections = _JsonList(files, out / "detections.json")
        self.features = _JsonList(files, out / "detections.geojson", '{"type": "FeatureCollection", "features": ', "}")
        self.table_file = _opened(files, out / "detections.csv")
        self.table = csv.writer(self.table_file)
        self.table.writerow(COLUMNS)
        if "yolo" in labels:
            (out / "labels").mkdir()
            (out / "classes.txt").write_text("".join(f"{name}\n" for name in card.classes), encoding="utf-8")
        if "coco" in labels:
            self.ids = card.category_ids or tuple(range(1, len(card.classes) + 1))
            self.images: list[dict[str, Any]] = []
            categories = [{"id": number, "name": name} for number, name in zip(self.ids, card.classes, strict=True)]
            self.annotations = _JsonList(
                files, out / "labels.coco.json", f'{{"categories": {json.dumps(categories)}, "annotations": ', "}"
            )
            # Runs before the list's own closing bracket, which then closes the images instead.
            files.callback(self._list_images)

    def _list_images(self) -> None:
        self.annotations.file.write('\n], "images": ' + json.dumps(self.images).removesuffix("]"))

    def add(self, finding: Finding) -> None:
        time, latitude, longitude = finding.origin
        point = None if latitude is None else {"type": "Point", "coordinates": [longitude, latitude]}
        for entry in finding.entries(self.classes):
            self.detections.add(entry)
            self.features.add({"type": "Feature", "geometry": point, "properties": entry | {"time": time}})
            cells = (entry["image"], entry["class"], entry["score"], *entry["box"], entry.get("frame"), *finding.origin)
            self.table.writerow(map(inert, cells))
        for file in (self.detections.file, self.features.file, self.table_file):
            file.flush()
        if "yolo" in self.labels:
            self._add_yolo(finding)
        if "coco" in self.labels:
            self._add_coco(finding)

    def _add_yolo(self, finding: Finding) -> None:
        (boxes, _, labels), path = finding.detections, self.out / "labels" / f"{finding.source.stem}.txt"
        rows = torch.cat([centres(boxes), sizes(boxes)], 1) / torch.tensor(finding.size * 2)
        lines = [
            "{} {:.6f} {:.6f} {:.6f} {:.6f}\n".format(label, *row)
            for label, row in zip(labels.tolist(), rows.tolist(), strict=True)
        ]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(lines), encoding="utf-8")

    def _add_coco(self, finding: Finding) -> None:
        image, source = len(self.images) + 1, finding.source
        name = str(source.photo.absolute()) if isinstance(source.photo, Path) else f"{source.stem}.jpg"
        self.images.append({"id": image, "file_name": name, "width": finding.size[0], "height": finding.size[1]})
        for entry, label in zip(finding.entries(self.classes), finding.detections.labels.tolist(), strict=True):
            x0, y0, x1, y1 = entry["box"]
            box = [x0, y0, round(x1 - x0, 2), round(y1 - y0, 2)]
            place = {"id": self.annotations.count + 1, "image_id": image, "category_id": self.ids[label], "bbox": box}
            self.annotations.add(place | {"area": round(box[2] * box[3], 2), "iscrowd": 0, "score": entry["score"]})
