"""The figures that a finished run leaves in its model's card, from which `predict` judges what it may claim."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from insulite.data.parts import carrying
from insulite.data.records import Record
from insulite.detectors.card import Calibration, Card, ClassFigures
from insulite.engine.evaluation.metrics import Scores

MOST_SCENES = 256


def taught_boxes(records: Sequence[Record], class_count: int) -> np.ndarray:
    """int [class_count]: the boxes that training learns from, which crowds are not."""
    return np.bincount(np.hstack([record.labels[~record.crowd] for record in records]), minlength=class_count)


def _histogram(above: np.ndarray) -> tuple[tuple[int, int], ...]:
    """From the counts at or above each of 0.001 to 0.999."""
    counts = above - np.append(above[1:], 0)
    return tuple((index + 1, int(counts[index])) for index in np.flatnonzero(counts).tolist())


def calibrated(card: Card, scores: Scores, train_records: Sequence[Record], leaked: int = 0) -> Card:
    """`card` with the threshold and figures of validation `scores`, of whose photos the model trained on `leaked`."""
    carries_others = carrying(train_records, len(card.classes)).any(0)
    train_boxes = taught_boxes(train_records, len(card.classes))
    scenes = Counter(tuple(sorted(set(record.labels.tolist()))) for record in train_records)
    calibration = Calibration(
        photos=len(scores.records),
        leaked=leaked,
        canvas=card.canvas,
        tile=card.tile,
        zoom=card.zoom,
        classes=tuple(
            ClassFigures(
                boxes=int(scores.truths[index]),
                ap50=round(max(0.0, float(scores.precisions[0, :, index].mean())), 4),
                hits=_histogram(scores.hits[index]),
                false_alarms=_histogram(scores.false_alarms[index]),
                train_boxes=int(train_boxes[index]),
                carries_others=bool(carries_others[index]),
            )
            for index in range(len(card.classes))
        ),
        scenes=tuple((scene, count / len(train_records)) for scene, count in scenes.most_common(MOST_SCENES)),
    )
    # Without a hit, no threshold is better than another.
    threshold = scores.threshold if scores.hits.any() else card.threshold
    return card.uncalibrated().model_copy(update={"threshold": threshold, "calibration": calibration})
