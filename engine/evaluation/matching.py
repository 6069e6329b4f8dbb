"""COCO's greedy matching of detections to labelled boxes, for all photos and IoU thresholds at once.

It gives what pycocotools gives, against which it is tested, without a Python loop over detections.
"""

from collections.abc import Sequence

import numpy as np

from insulite.data.boxes import area, intersection
from insulite.data.records import Record
from insulite.detectors.structures import Detections

IOUS = np.linspace(0.5, 0.95, 10)


def overlaps(found: np.ndarray, truth: np.ndarray, crowd: np.ndarray) -> np.ndarray:
    """IoU [D, G] of `found` [D, 4] and `truth` [G, 4]; for a `crowd` [G], the share of the detection inside it."""
    shared, own = intersection(found[:, None], truth), area(found)[:, None]
    return shared / np.maximum(np.where(crowd, own, own + area(truth) - shared), 1e-300)


class Pairs:
    """All photos' D detections, most confident first, their G labelled boxes, and the pairs that could match."""

    def __init__(self, records: Sequence[Record], found: Sequence[Detections]) -> None:
        boxes = [detections.boxes.numpy().astype(float) for detections in found]
        labels = [detections.labels.numpy() for detections in found]
        pairs, first_found, first_truth = [], 0, 0
        for record, own_boxes, own_labels in zip(records, boxes, labels, strict=True):
            ious = overlaps(own_boxes, record.boxes.astype(float), record.crowd)
            rows, columns = np.nonzero((ious >= IOUS[0]) & (own_labels[:, None] == record.labels))
            pairs.append((rows + first_found, columns + first_truth, ious[rows, columns]))
            first_found, first_truth = first_found + len(own_boxes), first_truth + len(record.boxes)
        scores = np.concatenate([detections.scores.numpy() for detections in found]).astype(float)
        order, photos = np.argsort(-scores, kind="stable"), np.arange(len(records))
        self.scores, self.boxes, self.labels = scores[order], np.vstack(boxes)[order], np.hstack(labels)[order]
        self.photos = photos.repeat([len(own) for own in boxes])[order]
        self.truth_boxes = np.vstack([record.boxes for record in records]).astype(float)
        self.truth_labels = np.hstack([record.labels for record in records])
        self.truth_photos = photos.repeat([len(record.boxes) for record in records])
        self.crowd = np.hstack([record.crowd for record in records])
        rows, self._truths, self._ious = map(np.concatenate, zip(*pairs, strict=True))
        self._detections = np.argsort(order)[rows]

    def match(self, ignored: np.ndarray) -> np.ndarray:
        """int [10, D]: the box that each detection takes at each of IOUS, or -1.

        A detection takes the free box that it overlaps most, and an `ignored` [G] one only if there is no other.
        """
        matched = np.full((len(IOUS), len(self.scores)), -1, np.int32)
        if not len(self._ious):
            return matched
        order = np.lexsort((-self._truths, -self._ious, ignored[self._truths], self._detections))
        detections, starts, rows = np.unique(self._detections[order], return_index=True, return_inverse=True)
        # A row for each detection that has any pair, with its boxes in order of preference.
        columns = np.arange(len(order)) - starts[rows]
        shape = (len(detections), columns.max() + 1)
        truths, ious = np.zeros(shape, int), np.zeros(shape)
        truths[rows, columns], ious[rows, columns] = self._truths[order], self._ious[order]
        # Only detections of one class in one photo compete, so each turn settles the next one of every such group.
        groups = self.photos[detections] * (self.labels.max() + 1) + self.labels[detections]
        by_group = np.argsort(groups, kind="stable")
        turns = np.arange(len(groups)) - np.searchsorted(groups[by_group], groups[by_group])
        free = np.ones((len(IOUS), len(ignored)), bool)
        for turn in range(turns.max() + 1):
            now = by_group[turns == turn]
            possible = (ious[now] >= IOUS[:, None, None]) & free[:, truths[now]]
            level, row = np.nonzero(possible.any(2))
            taken = truths[now[row], possible.argmax(2)[level, row]]
            matched[level, detections[now[row]]] = taken
            free[level, taken] = self.crowd[taken]  # a crowd has room for any number
        return matched
