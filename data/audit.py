"""Everything worth knowing about a data set before training on it."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from insulite.data.classes import count_boxes
from insulite.data.formats.text import Fault
from insulite.data.places import NEAR_METRES, near
from insulite.data.records import Dataset, Problem, Record
from insulite.data.twins.search import find_twins
from insulite.data.twins.thumbnails import thumbnails
from insulite.errors import InputError

FINEST_STRIDE = 8  # a box smaller than one cell of the finest grid may hold no anchor point at all


@dataclass(frozen=True)
class Audit:
    """What was found in a data set. `image_size` is the long side, in pixels, at which it would be trained."""

    dataset: Dataset  # without the images that cannot be decoded, which have joined its problems
    image_size: int
    leaks: dict[str, list[tuple[Record, Record]]]  # held-out split -> each leaked record with one training twin
    twins: list[list[tuple[str, Record]]]  # groups of (split, record)
    near_train: dict[str, list[Record]]  # held-out split -> its records with a neighbour in train, by GPS or time

    def summary(self) -> dict[str, Any]:
        """The content of audit.json."""
        dataset = self.dataset
        sides = _box_sides(dataset, self.image_size)
        return {
            "classes": list(dataset.classes),
            "splits": split_counts(dataset.splits, dataset.classes),
            "leaked": {name: len(pairs) for name, pairs in self.leaks.items()},
            "near_train": {name: len(records) for name, records in self.near_train.items()},
            "image_size": self.image_size,
            "box_sizes": {name: _describe_sides(scaled) for name, (scaled, _) in sides.items()},
            "advice": [*self._split_advice(), *_size_advice(sides, self.image_size)],
            "problems": [
                {"file": str(found.file), "line": found.line, "message": found.message, "severity": found.severity}
                for found in sorted(dataset.problems, key=lambda problem: problem.severity)
            ],
            "twins": [[{"split": name, "file": str(record.path)} for name, record in group] for group in self.twins],
            "neighbours": [
                {"split": name, "file": str(record.path)} for name, found in self.near_train.items() for record in found
            ],
        }

    def _split_advice(self) -> Iterable[str]:
        counts = {name: _count_objects(found, len(self.dataset.classes)) for name, found in self.dataset.splits.items()}
        for name, pairs in self.leaks.items():
            if pairs:
                yield (
                    f"{len(pairs)} of {len(self.dataset.splits[name])} {name} images have a twin in train, which would "
                    "inflate the score. Training leaves such twins out; `insulite split` makes splits without them."
                )
        for name, records in self.near_train.items():
            if records:
                yield (
                    f"{len(records)} of {len(self.dataset.splits[name])} {name} images were taken within "
                    f"{NEAR_METRES} m of a training image or, without GPS, within a minute of one. They may show the "
                    "same tower, which inflates the score. `insulite split` keeps each place together."
                )
        if "val" not in counts:
            yield "There is no validation split. Training will set one aside; `insulite split` lets you choose how."
        for name, purpose in (("train", "learnt"), ("val", "scored")):
            if name in counts and not counts[name].all():
                absent = ", ".join(f"'{self.dataset.classes[label]}'" for label in np.flatnonzero(counts[name] == 0))
                yield f"There are no boxes of {absent} in {name}, so they cannot be {purpose}."


def split_counts(splits: dict[str, list[Record]], classes: Sequence[str]) -> dict[str, dict[str, Any]]:
    """Each split's images and boxes. Crowds are counted apart, since they are neither learnt nor scored."""
    return {
        name: {
            "images": len(records),
            "boxes": sum(int((~record.crowd).sum()) for record in records),
            "crowds": sum(int(record.crowd.sum()) for record in records),
            "background": sum(not len(record.labels) for record in records),
            "per_class": dict(zip(classes, _count_objects(records, len(classes)).tolist(), strict=True)),
        }
        for name, records in splits.items()
    }


def _count_objects(records: Iterable[Record], class_count: int) -> np.ndarray:
    return count_boxes((replace(record, labels=record.labels[~record.crowd]) for record in records), class_count)


def audit_dataset(dataset: Dataset, image_size: int) -> Audit:
    """Decode every image and look for twins within and across the splits. `image_size` is the training long side."""
    dataset = _without_damaged(dataset)
    named = [(name, record) for name, records in dataset.splits.items() for record in records]
    ends = itertools.accumulate(map(len, dataset.splits.values()), initial=0)
    spans = {name: range(*span) for name, span in zip(dataset.splits, itertools.pairwise(ends), strict=True)}
    twins = find_twins(list(dataset.splits.values()))
    leaks = {
        name: [
            (records[leaked], dataset.splits["train"][twin])
            for leaked, twin in dict(twins.between(spans[name], spans.get("train", range(0)))).items()
        ]
        for name, records in dataset.splits.items()
        if name != "train"
    }
    groups = [[named[number] for number in group] for group in twins.groups() if len(group) > 1]
    train = dataset.splits.get("train", [])
    near_train = {
        name: list(itertools.compress(dataset.splits[name], near(dataset.splits[name], train))) for name in leaks
    }
    return Audit(dataset, image_size, leaks, groups, near_train)


def _without_damaged(dataset: Dataset) -> Dataset:
    damaged: dict[Path, Problem] = {}

    def note(path: Path, error: InputError) -> None:
        damaged[path] = Fault.of_image(path, error).problem

    thumbnails([record.path for records in dataset.splits.values() for record in records], note)
    splits = {name: [one for one in records if one.path not in damaged] for name, records in dataset.splits.items()}
    return replace(dataset, splits=splits, problems=dataset.problems + [damaged[path] for path in sorted(damaged)])


def _box_sides(dataset: Dataset, image_size: int) -> dict[str, np.ndarray]:
    """Class -> [2, N]: the root of each box's area at the training size and in the photo's own pixels."""
    sides: list[list[Sequence[float]]] = [[] for _ in dataset.classes]
    for record in itertools.chain(*dataset.splits.values()):
        scale = image_size / max(record.width, record.height)
        for label, (x0, y0, x1, y1) in zip(
            record.labels[~record.crowd].tolist(), record.boxes[~record.crowd].tolist(), strict=True
        ):
            side = math.sqrt((x1 - x0) * (y1 - y0))
            sides[label].append((side * scale, side))
    return {name: np.array(found).T for name, found in zip(dataset.classes, sides, strict=True) if found}


def _describe_sides(sides: np.ndarray) -> dict[str, float]:
    low, median, high = np.percentile(sides, (10, 50, 90)).round(1).tolist()
    return {"p10": low, "median": median, "p90": high, "too_small": round(float((sides < FINEST_STRIDE).mean()), 4)}


def _size_advice(sides: dict[str, np.ndarray], image_size: int) -> Iterable[str]:
    for name, (scaled, native) in sides.items():
        if (share := (scaled < FINEST_STRIDE).mean()) < 0.2:
            continue
        enough = 32 * math.ceil(image_size * FINEST_STRIDE / np.percentile(scaled, 10) / 32)
        remedy = (
            f"--image_size {enough} would bring nine in ten above that; without a size, train chooses a scale for them."
        )
        if np.percentile(native, 20) < FINEST_STRIDE:
            remedy = "Many are that small in the photos themselves, so closer photos would help more than a setting."
        yield (
            f"At --image_size {image_size}, {share:.0%} of the '{name}' boxes are too small for the model: "
            f"under {FINEST_STRIDE} px across. {remedy}"
        )
