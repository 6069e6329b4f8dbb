"""Predictions as a data set to correct and train on. It points at the original photos, never at drawn ones."""

import json
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import torch
import yaml

from insulite.data.images import IMAGE_SUFFIXES
from insulite.detectors.boxes import centres, sizes
from insulite.detectors.card import Card
from insulite.engine.reports.detection_files import Inspected
from insulite.engine.reports.pictures import save_jpeg
from insulite.engine.reports.spool import Spool, publish

PHOTO_LIST, LABEL_LIST, COCO_FILE = "train.txt", "label-files.txt", "labels.coco.json"


def listable(photo: Path) -> Path | None:
    """The path by which a data set can name a photo's file, if there is one."""
    path = photo.parent.resolve() / photo.name  # a photo that is a link keeps its own name
    return (
        path
        if path.suffix.lower() in IMAGE_SUFFIXES and str(path).isprintable() and str(path) == str(path).strip()
        else None
    )


def coco_header(classes: Iterable[tuple[int, str]]) -> dict[str, Any]:
    """All of a COCO file but its images and annotations, for `classes` as pairs of an id and a name."""
    return {"info": {}, "licenses": [], "categories": [{"id": number, "name": name} for number, name in classes]}


def coco_annotation(number: int, image: int, category: int, corners: Sequence[float]) -> dict[str, Any]:
    """Of an xyxy box, with these ids."""
    x0, y0, x1, y1 = corners
    box = [x0, y0, round(x1 - x0, 2), round(y1 - y0, 2)]
    shape = {"area": round(box[2] * box[3], 2), "segmentation": [], "iscrowd": 0}
    return {"id": number, "image_id": image, "category_id": category, "bbox": box} | shape


class LabelFiles:
    """Labels in the folder `out`, in each of `formats`: yolo, coco."""

    def __init__(self, files: ExitStack, out: Path, card: Card, formats: Sequence[str]) -> None:
        self._out, self._classes, self._formats = out, card.classes, formats
        self._ids = card.category_ids or tuple(range(1, len(card.classes) + 1))
        self._photos, self._labels, self._images, self._annotations = (Spool(files, out) for _ in range(4))

    def _stem(self, inspected: Inspected) -> str:
        """A list cannot hold a line break, nor bytes that are not UTF-8, so those are escaped."""
        stem = inspected.source.stem.as_posix()
        return "".join(letter if letter.isprintable() else f"%{ord(letter):02X}" for letter in stem)

    def original(self, inspected: Inspected) -> Path:
        """The undrawn picture's file. One that has none that a data set can name is written under frames/.

        Safe on any thread.
        """
        photo = inspected.source.photo
        if isinstance(photo, Path) and (path := listable(photo)):
            return path
        path = self._out / "frames" / f"{self._stem(inspected)}.jpg"
        save_jpeg(inspected.source.picture(max(inspected.size)), path, 95)
        return path

    def add(self, inspected: Inspected, original: Path) -> None:
        """One photo's labels, with the file that the method `original` gave."""
        name = (original.relative_to(self._out) if original.is_relative_to(self._out) else original).as_posix()
        if "yolo" in self._formats:
            self._add_yolo(inspected, name)
        if "coco" in self._formats:
            self._add_coco(inspected, name)

    def _add_yolo(self, inspected: Inspected, name: str) -> None:
        boxes, label_file = inspected.detections.boxes, f"labels/{self._stem(inspected)}.txt"
        rows = torch.cat([centres(boxes), sizes(boxes)], 1) / torch.tensor(inspected.size * 2)
        lines = [
            "{} {:.6f} {:.6f} {:.6f} {:.6f}\n".format(label, *row)
            for label, row in zip(inspected.detections.labels.tolist(), rows.tolist(), strict=True)
        ]
        publish(self._out / label_file, *lines)
        self._photos.write(f"{name}\n")
        self._labels.write(f"{label_file}\n")

    def _add_coco(self, inspected: Inspected, name: str) -> None:
        image = self._images.count + 1
        self._images.add({"id": image, "file_name": name, "width": inspected.size[0], "height": inspected.size[1]})
        for entry, label in zip(inspected.entries(self._classes), inspected.detections.labels.tolist(), strict=True):
            annotation = coco_annotation(self._annotations.count + 1, image, self._ids[label], entry["box"])
            self._annotations.add(annotation | {"score": entry["score"]})

    def publish(self) -> None:
        """Replaces the lists and the COCO file with ones that hold all photos so far."""
        if "yolo" in self._formats:
            publish(self._out / PHOTO_LIST, self._photos)
            publish(self._out / LABEL_LIST, self._labels)
            publish(self._out / "classes.txt", *(f"{name}\n" for name in self._classes))
            index = {"train": PHOTO_LIST, "labels": LABEL_LIST, "names": list(self._classes)}
            publish(self._out / "data.yaml", yaml.safe_dump(index, sort_keys=False, allow_unicode=True))
        if "coco" in self._formats:
            header = json.dumps(coco_header(zip(self._ids, self._classes, strict=True)))
            start = header.removesuffix("}") + ',\n"images": ['
            publish(
                self._out / COCO_FILE,
                start,
                self._images,
                '\n],\n"annotations": [',
                self._annotations,
                "\n]}\n",
            )
