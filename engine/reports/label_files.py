"""Predictions as a data set to correct and train on. It points at the original photos, never at drawn ones."""

import json
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import torch
import yaml

from insulite.data.images import IMAGE_SUFFIXES
from insulite.detectors.boxes import centres, sizes
from insulite.detectors.card import Card
from insulite.engine.reports.detection_files import Finding
from insulite.engine.reports.pictures import save_jpeg
from insulite.engine.reports.spool import Spool, publish

PHOTO_LIST, LABEL_LIST = "train.txt", "label-files.txt"


def _fits_a_line(name: str) -> bool:
    return name.isprintable() and name == name.strip()


class LabelFiles:
    """Labels in the folder `out`, in each of `formats`: yolo, coco."""

    def __init__(self, files: ExitStack, out: Path, card: Card, formats: Sequence[str]) -> None:
        self._out, self._classes, self._formats = out, card.classes, formats
        self._ids = card.category_ids or tuple(range(1, len(card.classes) + 1))
        self._photos, self._labels, self._images, self._annotations = (Spool(files, out) for _ in range(4))

    def _stem(self, finding: Finding) -> str:
        """A list cannot hold a line break, nor bytes that are not UTF-8, so those are escaped."""
        stem = finding.source.stem.as_posix()
        return "".join(letter if letter.isprintable() else f"%{ord(letter):02X}" for letter in stem)

    def original(self, finding: Finding) -> Path:
        """The undrawn picture's file. One that has none that a data set can name is written under frames/.

        Safe on any thread.
        """
        photo = finding.source.photo
        if isinstance(photo, Path) and photo.suffix.lower() in IMAGE_SUFFIXES:
            # Not `resolve`: a photo that is a link keeps its own name.
            path = photo.parent.resolve() / photo.name
            if _fits_a_line(str(path)):
                return path
        path = self._out / "frames" / f"{self._stem(finding)}.jpg"
        save_jpeg(finding.source.picture(max(finding.size)), path, 95)
        return path

    def add(self, finding: Finding, original: Path) -> None:
        """One photo's labels, with the file that the method `original` gave."""
        name = (original.relative_to(self._out) if original.is_relative_to(self._out) else original).as_posix()
        if "yolo" in self._formats:
            self._add_yolo(finding, name)
        if "coco" in self._formats:
            self._add_coco(finding, name)

    def _add_yolo(self, finding: Finding, name: str) -> None:
        boxes, label_file = finding.detections.boxes, f"labels/{self._stem(finding)}.txt"
        rows = torch.cat([centres(boxes), sizes(boxes)], 1) / torch.tensor(finding.size * 2)
        lines = [
            "{} {:.6f} {:.6f} {:.6f} {:.6f}\n".format(label, *row)
            for label, row in zip(finding.detections.labels.tolist(), rows.tolist(), strict=True)
        ]
        publish(self._out / label_file, *lines)
        self._photos.write(f"{name}\n")
        self._labels.write(f"{label_file}\n")

    def _add_coco(self, finding: Finding, name: str) -> None:
        image = self._images.count + 1
        self._images.add({"id": image, "file_name": name, "width": finding.size[0], "height": finding.size[1]})
        for entry, label in zip(finding.entries(self._classes), finding.detections.labels.tolist(), strict=True):
            x0, y0, x1, y1 = entry["box"]
            box = [x0, y0, round(x1 - x0, 2), round(y1 - y0, 2)]
            place = {"id": self._annotations.count + 1, "image_id": image, "category_id": self._ids[label], "bbox": box}
            shape = {"area": round(box[2] * box[3], 2), "segmentation": [], "iscrowd": 0}
            self._annotations.add(place | shape | {"score": entry["score"]})

    def publish(self) -> None:
        """Replaces the lists and the COCO file with ones that hold all photos so far."""
        if "yolo" in self._formats:
            publish(self._out / PHOTO_LIST, self._photos)
            publish(self._out / LABEL_LIST, self._labels)
            publish(self._out / "classes.txt", *(f"{name}\n" for name in self._classes))
            index = {"train": PHOTO_LIST, "labels": LABEL_LIST, "names": list(self._classes)}
            publish(self._out / "data.yaml", yaml.safe_dump(index, sort_keys=False, allow_unicode=True))
        if "coco" in self._formats:
            categories = [{"id": number, "name": name} for number, name in zip(self._ids, self._classes, strict=True)]
            start = f'{{"info": {{}}, "licenses": [], "categories": {json.dumps(categories)},\n"images": ['
            publish(
                self._out / "labels.coco.json",
                start,
                self._images,
                '\n],\n"annotations": [',
                self._annotations,
                "\n]}\n",
            )
