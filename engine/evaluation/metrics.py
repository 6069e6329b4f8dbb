"""COCO's AP, and what builds on it: the operating point, the confusion matrix and bootstrap intervals.

The figures are pycocotools', but come ten times sooner, which matters after every epoch and for each bootstrap sample.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from insulite.data.records import Record
from insulite.detectors.structures import Detections
from insulite.engine.evaluation.matching import IOUS, Pairs, overlaps

RECALLS = np.linspace(0, 1, 101)
THRESHOLDS = np.arange(1, 1000) / 1000


class Matches(NamedTuple):
    """One class's detections over all photos, most confident first."""

    scores: np.ndarray  # [N]
    photos: np.ndarray  # [N]
    hits: np.ndarray  # [10, N], at IoU 0.5 to 0.95
    false_alarms: np.ndarray  # [10, N]; a detection on a crowd is neither
    truths: np.ndarray  # boxes in each photo

    def precisions(self, weights: np.ndarray | None = None) -> np.ndarray:
        """[10, 101] at each of IOUS and RECALLS, each photo counting `weights` times; -1 if there is no box."""
        truths = self.truths.sum() if weights is None else self.truths @ weights
        curves = np.full((len(IOUS), len(RECALLS)), -1.0)
        counted = 1 if weights is None else weights[self.photos]
        for level, (hits, false_alarms) in enumerate(zip(self.hits, self.false_alarms, strict=True) if truths else ()):
            # Precision peaks at hits, so the curve needs no other points.
            found, wrong = (counted * hits)[hits].cumsum(), (counted * false_alarms).cumsum()[hits]
            precision = np.maximum.accumulate((found / (found + wrong).clip(min=1))[::-1])[::-1]
            curves[level] = np.append(precision, 0)[np.searchsorted(found / truths, RECALLS)]
        return curves


def _mean_aps(per_class: Sequence[Matches], weights: np.ndarray | None = None) -> np.ndarray | None:
    """mAP50 and mAP50-95 over the classes that have boxes; None if none has."""
    curves = [curve for matches in per_class if (curve := matches.precisions(weights))[0, 0] >= 0]
    return np.mean([(curve[0].mean(), curve.mean()) for curve in curves], 0) if curves else None


class Scores:
    """The detections `found` in each of `records`, judged against its labels. All figures run from 0 to 1."""

    def __init__(self, records: Sequence[Record], found: Sequence[Detections], classes: Sequence[str]) -> None:
        self.records, self.found, self.classes = records, found, classes
        self.canvases: list[list[tuple[int, int]]] = []  # the inputs that each photo took, if a model ran
        self._pairs = Pairs(records, found)
        self._matched, self.matches = self._match()
        # [IoU, recall, class]; -1 for a class without boxes
        self.precisions = np.stack([matches.precisions() for matches in self.matches], 2)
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

    def _match(self) -> tuple[np.ndarray, list[Matches]]:
        """`Pairs.match`, and each class's Matches."""
        pairs, ignored = self._pairs, self._pairs.crowd
        matched = pairs.match(ignored)
        hits, false_alarms = np.append(~ignored, False)[matched], matched < 0
        per_class = []
        for label in range(len(self.classes)):
            own = np.flatnonzero(pairs.labels == label)
            photos = pairs.truth_photos[~ignored & (pairs.truth_labels == label)]
            truths = np.bincount(photos, minlength=len(self.records))
            flags = hits.take(own, 1), false_alarms.take(own, 1)
            per_class.append(Matches(pairs.scores[own], pairs.photos[own], *flags, truths))
        return matched, per_class

    @staticmethod
    def _above(scores: np.ndarray, flags: np.ndarray) -> np.ndarray:
        return np.concatenate([[0], flags.cumsum()])[np.searchsorted(-scores, -THRESHOLDS, "right")]

    def _mean(self, per_class: np.ndarray) -> np.ndarray:
        """Over the classes that have boxes."""
        return per_class[self.present].sum(0) / max(1, self.present.sum())

    def summary(self) -> dict[str, Any]:
        """mAP50, mAP50-95, and precision and recall at the confidence with the best mean F1; also for each class."""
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

    def confusion(self) -> np.ndarray:
        """Counts by [true, predicted] class at the threshold; the last row and column are the background.

        The diagonal holds the hits that recall counts, and the rest of a column the false alarms that precision does.
        """
        pairs, background = self._pairs, len(self.classes)
        counts = np.diag([*self.hits[:, self.point], 0])
        matched = self._matched[0, pairs.scores >= self.threshold]
        missed = ~pairs.crowd
        missed[matched[matched >= 0]] = False
        false_alarms = np.flatnonzero(matched < 0)
        np.add.at(counts[background], pairs.labels[false_alarms], 1)
        # A missed box under another class's false alarm was confused with that class.
        for photo in np.intersect1d(pairs.truth_photos[missed], pairs.photos[false_alarms]):
            rows = false_alarms[pairs.photos[false_alarms] == photo]
            columns = np.flatnonzero(missed & (pairs.truth_photos == photo))
            ious = overlaps(pairs.boxes[rows], pairs.truth_boxes[columns], pairs.crowd[columns])
            for row in np.flatnonzero(ious.max(1) >= IOUS[0]):
                if (left := ious[row] * missed[columns]).max() >= IOUS[0]:
                    missed[truth := columns[left.argmax()]] = False
                    counts[[pairs.truth_labels[truth], background], pairs.labels[rows[row]]] += (1, -1)
        np.add.at(counts[:, background], pairs.truth_labels[missed], 1)
        return counts

    def resampled(self, weights: np.ndarray) -> np.ndarray:
        """mAP50 and mAP50-95 if each photo stood in the set `weights` [photos] times."""
        means = _mean_aps(self.matches, weights)
        return np.zeros(2) if means is None else means


def bootstrap(scores: Scores, groups: np.ndarray, seed: int, rounds: int = 200) -> np.ndarray:
    """[rounds, 2] of `resampled`. Photos with one number in `groups` are drawn together; one seed pairs two models."""
    random, count = np.random.default_rng(seed), int(groups.max()) + 1
    draws = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(rounds))
    return np.stack([scores.resampled(draw[groups]) for draw in draws])
