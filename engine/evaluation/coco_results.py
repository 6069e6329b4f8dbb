"""Scored detections in COCO's formats, and pycocotools' figures for them."""

import json
from collections.abc import Sequence
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from insulite.detectors.nms import MAX_DETECTIONS
from insulite.engine.evaluation.metrics import Scores
from insulite.files import write_whole

RESULTS, LABELS = "coco_results.json", "coco_labels.json"
SIZES = {"all": (0, 1e18), "small": (0, 32**2), "medium": (32**2, 96**2), "large": (96**2, 1e18)}  # square pixels


class CocoForm(NamedTuple):
    """The content of a COCO annotation file and of a results file."""

    labels: dict[str, Any]
    results: list[dict[str, Any]]
    has_own_ids: bool


def _entries(image: int | None, boxes: np.ndarray, categories: np.ndarray) -> list[dict[str, Any]]:
    boxes = boxes.astype(float)
    rows = zip(np.hstack([boxes[:, :2], boxes[:, 2:] - boxes[:, :2]]).tolist(), categories.tolist(), strict=True)
    return [{"image_id": image, "category_id": category, "bbox": box} for box, category in rows]


def in_coco_form(scores: Scores, category_ids: Sequence[int] | None) -> CocoForm:
    """With the data set's own ids, or numbered from 1 if it has none."""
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
    photos, annotations = [], list[dict[str, Any]]()
    for image, record in zip(images, scores.records, strict=True):
        photos.append({"id": image, "file_name": str(record.path), "width": record.width, "height": record.height})
        for entry, crowd in zip(_entries(image, record.boxes, categories[record.labels]), record.crowd, strict=True):
            area = entry["bbox"][2] * entry["bbox"][3]
            annotations.append(entry | {"id": len(annotations) + 1, "area": area, "iscrowd": int(crowd)})
    names = [{"id": number, "name": name} for number, name in zip(categories.tolist(), scores.classes, strict=True)]
    labels = {"info": {}, "images": photos, "categories": names, "annotations": annotations}
    return CocoForm(labels, results, has_ids)


def write_coco_results(form: CocoForm, folder: Path) -> None:
    """A set without ids of its own gets its labels written too, numbered to match."""
    write_whole(folder / RESULTS, json.dumps(form.results).encode())
    if not form.has_own_ids:
        write_whole(folder / LABELS, json.dumps(form.labels).encode())


def _silent(method: Any) -> Any:
    """A copy that does not print. Redirecting sys.stdout instead would silence the caller's other threads too."""
    return FunctionType(method.__code__, method.__globals__ | {"print": lambda *_: None}, argdefs=method.__defaults__)


def _indexed(dataset: dict[str, Any]) -> COCO:
    coco = COCO()
    coco.dataset = dataset
    _silent(COCO.createIndex)(coco)
    return coco


def by_pycocotools(form: CocoForm) -> dict[str, dict[str, Any]]:
    """mAP50, mAP50-95 (None without boxes) and the number of boxes, for "all" and for each other of SIZES."""
    found = [
        entry | {"id": number, "area": entry["bbox"][2] * entry["bbox"][3]}
        for number, entry in enumerate(form.results, 1)
    ]
    truths = [dict(entry) for entry in form.labels["annotations"]]  # it writes into them
    evaluation = COCOeval(*(_indexed(form.labels | {"annotations": boxes}) for boxes in (truths, found)), "bbox")
    areas = np.array([entry["area"] for entry in truths if not entry["iscrowd"]])
    counts = {name: int(((least <= areas) & (areas <= most)).sum()) for name, (least, most) in SIZES.items()}
    present = [name for name in SIZES if counts[name]]
    evaluation.params.areaRng, evaluation.params.maxDets = [SIZES[name] for name in present], [MAX_DETECTIONS]
    figures: dict[str, dict[str, Any]] = {name: {"map50": None, "map50_95": None, "boxes": 0} for name in SIZES}
    if present:
        _silent(COCOeval.evaluate)(evaluation)
        _silent(COCOeval.accumulate)(evaluation)
    for index, name in enumerate(present):
        curves = evaluation.eval["precision"][..., index, 0]  # [IoU, recall, class]; -1 for a class without boxes
        curves = curves[..., curves[0, 0] >= 0]
        figures[name] = {"map50": curves[0].mean().item(), "map50_95": curves.mean().item(), "boxes": counts[name]}
    return figures
