"""Scored detections in COCO's results format, for pycocotools and other scorers."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from insulite.engine.evaluation.metrics import Scores
from insulite.files import write_whole

RESULTS, LABELS = "coco_results.json", "coco_labels.json"


def _entries(image: int | None, boxes: np.ndarray, categories: np.ndarray) -> list[dict[str, Any]]:
    boxes = boxes.astype(float)
    rows = zip(np.hstack([boxes[:, :2], boxes[:, 2:] - boxes[:, :2]]).tolist(), categories.tolist(), strict=True)
    return [{"image_id": image, "category_id": category, "bbox": box} for box, category in rows]


def write_coco_results(scores: Scores, category_ids: Sequence[int] | None, folder: Path) -> None:
    """With the data set's own ids. A set without them is numbered from 1, and its labels are written to match."""
    images = [record.image_id for record in scores.records]
    has_ids = category_ids is not None and None not in images and len(set(images)) == len(images)
    images = images if has_ids else list(range(1, len(images) + 1))
    categories = np.array(category_ids or range(1, len(scores.classes) + 1))
    results = [
        entry | {"score": score}
        for image, found in zip(images, scores.found, strict=True)
        for entry, score in zip(
            _entries(image, found.boxes.numpy(), categories[found.labels.numpy()]), found.scores.tolist(), strict=True
        )
    ]
    write_whole(folder / RESULTS, json.dumps(results).encode())
    if has_ids:
        return
    photos, annotations = [], list[dict[str, Any]]()
    for image, record in zip(images, scores.records, strict=True):
        photos.append({"id": image, "file_name": str(record.path), "width": record.width, "height": record.height})
        for entry, crowd in zip(_entries(image, record.boxes, categories[record.labels]), record.crowd, strict=True):
            area = entry["bbox"][2] * entry["bbox"][3]
            annotations.append(entry | {"id": len(annotations) + 1, "area": area, "iscrowd": int(crowd)})
    names = [{"id": number, "name": name} for number, name in zip(categories.tolist(), scores.classes, strict=True)]
    labels = {"info": {}, "images": photos, "categories": names, "annotations": annotations}
    write_whole(folder / LABELS, json.dumps(labels).encode())
