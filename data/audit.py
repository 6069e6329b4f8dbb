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
from insulite.data.records import Dataset, Problem, Record
from insulite.data.twins.search import find_twins
from insulite.data.twins.thumbnails import thumbnails
from insulite.errors import InputError

FINEST_STRIDE = 8  # a box smaller than one cell of the finest grid may hold no anchor point at all


@dataclass(frozen=True)
class Audit:
    dataset: Dataset  # without the images that cannot be decoded, which have joined its problems
    image_size: int
    leaks: dict[str, list[tuple[Record, Record]]]  # held-out split -> each leaked record with one training twin
    twins: list[list[tuple[str, Record]]]  # groups of (split, record)

    def summary(self) -> dict[str, Any]:
        """The content of audit.json."""
        dataset = self.dataset
        sides = _box_sides(dataset, self.image_size)
        return {
            "classes": list(dataset.classes),
            "splits": split_counts(dataset.splits, dataset.classes),
            "leaked": {name: len(pairs) for name, pairs in self.leaks.items()},
            "image_size": self.image_size,
            "box_sizes": {name: _describe_sides(scaled) for name, (scaled, _) in sides.items()},
            "advice": [*self._split_advice(), *_size_advice(sides, self.image_size)],
            "problems": [
                {"file": str(found.file), "line": found.line, "message": found.message, "severity": found.severity}
                for found in sorted(dataset.problems, key=lambda problem: problem.severity)
            ],
            "twins": [[{"split": name, "file": str(record.path)} for name, record in group] for group in self.twins],
        }

    def _split_advice(self) -> Iterable[str]:
        counts = {name: count_boxes(found, len(self.dataset.classes)) for name, found in self.dataset.splits.items()}
        for name, pairs in self.leaks.items():
            if pairs:
                yield (
                    f"{len(pairs)} of {len(self.dataset.splits[name])} {name} images have a twin in train, which would "
                    "inflate the score. Training leaves such twins out; `insulite split` makes splits without them."
                )
        if "val" not in counts:
            yield "There is no validation split. Training will set one aside; `insulite split` lets you choose how."
        for name, purpose in (("train", "learnt"), ("val", "scored")):
            if name in counts and not counts[name].all():
                absent = ", ".join(f"'{self.dataset.classes[label]}'" for label in np.flatnonzero(counts[name] == 0))
                yield f"There are no boxes of {absent} in {name}, so they cannot be {purpose}."


def split_counts(splits: dict[str, list[Record]], classes: Sequence[str]) -> dict[str, dict[str, Any]]:
    return {
        name: {
            "images": len(records),
            "boxes": sum(len(record.labels) for record in records),
            "background": sum(not len(record.labels) for record in records),
            "per_class": dict(zip(classes, count_boxes(records, len(classes)).tolist(), strict=True)),
        }
        for name, records in splits.items()
    }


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
    return Audit(dataset, image_size, leaks, groups)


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
        for label, (x0, y0, x1, y1) in zip(record.labels.tolist(), record.boxes.tolist(), strict=True):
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
        remedy = f"--image_size {enough} would bring nine in ten above that; for large photos, also consider tiles."
        if np.percentile(native, 20) < FINEST_STRIDE:
            remedy = "Many are that small in the photos themselves, so closer photos would help more than a setting."
        yield (
            f"At --image_size {image_size}, {share:.0%} of the '{name}' boxes are too small for the model: "
            f"under {FINEST_STRIDE} px across. {remedy}"
        )
