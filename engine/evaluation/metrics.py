"""Scores. Matching and mAP come from pycocotools; the operating point, confusion matrix and intervals build on it."""

import contextlib
import io
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from insulite.data.records import Record
from insulite.detectors.boxes import iou
from insulite.detectors.nms import MAX_DETECTIONS
from insulite.detectors.structures import Detections

RECALLS = np.linspace(0, 1, 101)
THRESHOLDS = np.linspace(0.001, 0.999, 999)


class Matches(NamedTuple):
    """One class's detections over all photos, best first."""

    scores: np.ndarray  # [N]
    photos: np.ndarray  # [N]
    hits: np.ndarray  # [10, N], at IoU 0.5 to 0.95
    false_alarms: np.ndarray  # [10, N]; a detection on a crowd is neither
    truths: np.ndarray  # boxes in each photo


def _coco(entries: Sequence[tuple[np.ndarray, np.ndarray, dict[str, np.ndarray]]], classes: int) -> COCO:
    annotations: list[dict[str, Any]] = []
    for image, (boxes, labels, extras) in enumerate(entries):
        columns = {key: values.tolist() for key, values in extras.items()}
        for row, ((x0, y0, x1, y1), label) in enumerate(zip(boxes.tolist(), labels.tolist(), strict=True)):
            place = {"image_id": image, "category_id": label, "bbox": [x0, y0, x1 - x0, y1 - y0]}
            extra = {key: values[row] for key, values in columns.items()}
            annotations.append({"id": len(annotations) + 1, "area": (x1 - x0) * (y1 - y0), **place, **extra})
    coco = COCO()
    images, categories = ([{"id": index} for index in range(count)] for count in (len(entries), classes))
    coco.dataset = {"images": images, "categories": categories, "annotations": annotations}
    coco.createIndex()
    return coco


class Scores:
    def __init__(self, records: Sequence[Record], found: Sequence[Detections], classes: Sequence[str]) -> None:
        self.records, self.found, self.classes = records, found, classes
        with contextlib.redirect_stdout(io.StringIO()):
            truth = _coco([(r.boxes, r.labels, {"iscrowd": r.crowd.astype(int)}) for r in records], len(classes))
            ours = _coco(
                [(d.boxes.numpy(), d.labels.numpy(), {"score": d.scores.numpy()}) for d in found], len(classes)
            )
            evaluation = COCOeval(truth, ours, "bbox")
            # Only the range of all areas, which is a quarter of the work.
            evaluation.params.areaRng, evaluation.params.areaRngLbl = [[0, 1e18]], ["all"]
            evaluation.params.maxDets = [MAX_DETECTIONS]
            evaluation.evaluate()
            evaluation.accumulate()
        self.precisions = evaluation.eval["precision"][..., 0, 0]  # [IoU, recall, class]; −1 for an absent class
        self.matches = [
            self._matches(evaluation.evalImgs[index * len(records) :][: len(records)]) for index in range(len(classes))
        ]
        self.truths = np.array([matches.truths.sum() for matches in self.matches])
        self.present = self.truths > 0
        # At IoU 0.5, for each class and score threshold.
        self.hits, self.false_alarms = (
            np.stack([self._above(matches.scores, getattr(matches, kind)[0]) for matches in self.matches])
            for kind in ("hits", "false_alarms")
        )
        self.recall = self.hits / self.truths.clip(min=1)[:, None]
        self.precision = self.hits / (self.hits + self.false_alarms).clip(min=1)
        f1 = self._mean(2 * self.precision * self.recall / (self.precision + self.recall).clip(min=1e-12))
        best = np.flatnonzero(f1 == f1.max())
        self.point = int(best[len(best) // 2])  # the middle of a plateau is the safest on new photos
        self.threshold = round(float(THRESHOLDS[self.point]), 3)

    def _matches(self, images: Sequence[dict[str, Any] | None]) -> Matches:
        truths = np.array([0 if image is None else np.count_nonzero(image["gtIgnore"] == 0) for image in images])
        judged = [image for image in images if image is not None]
        scores = np.concatenate([[], *(image["dtScores"] for image in judged)])
        photos = np.array([image["image_id"] for image in judged for _ in image["dtScores"]], int)
        matched, ignored = (
            np.concatenate([np.zeros((10, 0)), *(image[key] for image in judged)], 1) > 0
            for key in ("dtMatches", "dtIgnore")
        )
        order = np.argsort(-scores, kind="stable")
        return Matches(
            scores[order], photos[order], (matched & ~ignored)[:, order], (~matched & ~ignored)[:, order], truths
        )

    @staticmethod
    def _above(scores: np.ndarray, flags: np.ndarray) -> np.ndarray:
        return np.concatenate([[0], flags.cumsum()])[np.searchsorted(-scores, -THRESHOLDS, "right")]

    def _mean(self, per_class: np.ndarray) -> np.ndarray:
        """Over the classes that have boxes."""
        return per_class[self.present].sum(0) / max(1, self.present.sum())

    def summary(self) -> dict[str, Any]:
        columns = {
            "map50": self.precisions[0].mean(0),
            "map50_95": self.precisions.mean((0, 1)),
            "precision": self.precision[:, self.point],
            "recall": self.recall[:, self.point],
        }
        per_class = {
            name: {key: float(values[index]) if self.present[index] else None for key, values in columns.items()}
            | {"boxes": int(self.truths[index])}
            for index, name in enumerate(self.classes)
        }
        means = {key: float(self._mean(values)) for key, values in columns.items()}
        return means | {"threshold": self.threshold, "per_class": per_class}

    def mean_precisions(self) -> list[float]:
        """At IoU 0.5 and each of RECALLS."""
        return self._mean(self.precisions[0].T).tolist()

    def recall_thresholds(self) -> tuple[tuple[float, float, float, float], ...]:
        """For each whole percent of mean recall that is reached: it, the highest threshold that gives it, and the
        missed boxes and false alarms per photo there."""
        recall, photos, rows = self._mean(self.recall), len(self.records), []
        for wanted in RECALLS[1:][RECALLS[1:] <= recall[0] + 1e-9]:
            point = np.flatnonzero(recall >= wanted - 1e-9)[-1]
            missed, false_alarms = self.truths.sum() - self.hits[:, point].sum(), self.false_alarms[:, point].sum()
            a, b, c, d = (
                round(float(x), 3) for x in (wanted, THRESHOLDS[point], missed / photos, false_alarms / photos)
            )
            rows.append((a, b, c, d))
        return tuple(rows)

    def confusion(self) -> np.ndarray:
        """Counts by [true, predicted] class at the threshold; the last row and column are the background."""
        background = len(self.classes)
        counts = np.zeros((background + 1, background + 1), int)
        for record, (boxes, scores, labels) in zip(self.records, self.found, strict=True):
            free, sure = ~record.crowd, scores >= self.threshold
            overlaps = iou(boxes[sure][:, None], torch.from_numpy(record.boxes)).numpy()
            for overlap, label in zip(overlaps, labels[sure].tolist(), strict=True):
                merit = np.where(free & (overlap >= 0.5), overlap + (record.labels == label), 0)
                if merit.any():
                    free[merit.argmax()] = False
                counts[record.labels[merit.argmax()] if merit.any() else background, label] += 1
            np.add.at(counts[:, background], record.labels[free], 1)
        return counts

    def resampled(self, weights: np.ndarray) -> np.ndarray:
        """mAP50 and mAP50-95 if each photo stood in the set `weights` times."""
        per_class = []
        for matches in self.matches:
            if (truths := matches.truths @ weights) == 0:
                continue
            areas, counted = [], weights[matches.photos]
            for hits, false_alarms in zip(matches.hits, matches.false_alarms, strict=True):
                # Precision peaks at hits, so the curve needs no other points.
                found, wrong = (counted * hits).cumsum()[hits], (counted * false_alarms).cumsum()[hits]
                precision = np.maximum.accumulate((found / (found + wrong).clip(min=1))[::-1])[::-1]
                areas.append(np.append(precision, 0)[np.searchsorted(found / truths, RECALLS)].mean())
            per_class.append((areas[0], np.mean(areas)))
        return np.mean(per_class, 0) if per_class else np.zeros(2)


def bootstrap(scores: Scores, groups: np.ndarray, seed: int, rounds: int = 200) -> np.ndarray:
    """[rounds, 2] of `resampled`. Photos with one number in `groups` are drawn together; one seed pairs two models."""
    random, count = np.random.default_rng(seed), int(groups.max()) + 1
    draws = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(rounds))
    return np.stack([scores.resampled(draw[groups]) for draw in draws])
