"""Picking, merging, renaming and reordering classes, always by name."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from insulite.data.formats.collector import class_name
from insulite.data.records import Dataset, Problem, Record
from insulite.errors import InputError, suggestion


def count_boxes(records: Iterable[Record], class_count: int) -> np.ndarray:
    """The number of boxes of each class, [class_count]."""
    labels = np.concatenate([np.zeros(0, np.int64), *(record.labels for record in records)])
    return np.bincount(labels, minlength=class_count)


def select_classes(dataset: Dataset, keep: Sequence[str], rename: Mapping[str, str]) -> Dataset:
    """Rename, which merges classes given one name, then keep those in `keep` (new or old names), in its order."""
    if not keep and not rename:
        return dataset
    rename = {class_name(old): class_name(new) for old, new in rename.items()}
    for old, new in rename.items():
        _require(dataset, old, dataset.classes, "rename")
        if not new:
            raise InputError(f"{dataset.source}: the new name for the class '{old}' is empty")
    renamed = [rename.get(name, name) for name in dataset.classes]
    kept = [name if name in renamed else rename.get(name, name) for name in map(class_name, keep)]
    for name in kept:
        _require(dataset, name, renamed, "keep")
    classes = tuple(dict.fromkeys(kept or renamed))
    dropped = [
        Problem(dataset.source, None, f"{count} boxes of '{name}' are left out: the class is not kept", "warning")
        for name, count in zip(renamed, _box_counts(dataset), strict=True)
        if count and name not in classes
    ]
    return replace(_relabel(dataset, renamed, classes), problems=dataset.problems + dropped)


def match_classes(dataset: Dataset, classes: Sequence[str]) -> Dataset:
    """The data set numbered as a model with these `classes` numbers them."""
    counts = _box_counts(dataset)
    unknown = [name for name, count in zip(dataset.classes, counts, strict=True) if count and name not in classes]
    if unknown:
        raise InputError(
            f"{dataset.source} has boxes of {', '.join(map(repr, unknown))}, but the model's classes are "
            f"{', '.join(map(repr, classes))}; match them with --classes.rename or --classes.keep"
        )
    return _relabel(dataset, dataset.classes, tuple(classes))


def _require(dataset: Dataset, name: str, known: Sequence[str], action: str) -> None:
    if name not in known:
        raise InputError(f"{dataset.source} has no class '{name}' to {action}; {suggestion(name, known)}")


def _box_counts(dataset: Dataset) -> np.ndarray:
    return count_boxes((record for records in dataset.splits.values() for record in records), len(dataset.classes))


def _relabel(dataset: Dataset, names: Sequence[str], classes: tuple[str, ...]) -> Dataset:
    """`names` says what each present class is called among `classes`. Boxes of any other name are dropped."""
    table = np.array([classes.index(name) if name in classes else -1 for name in names], np.int64)

    def relabelled(record: Record) -> Record:
        labels = table[record.labels]
        # Merging can turn two labels of one object into a duplicate.
        rows = [(label, *box) for label, box in zip(labels.tolist(), record.boxes.tolist(), strict=True)]
        first = {row: position for position, row in reversed(list(enumerate(rows))) if row[0] >= 0}
        kept = sorted(first.values())
        return replace(record, boxes=record.boxes[kept], labels=labels[kept], crowd=record.crowd[kept])

    ids = None
    if known := dataset.category_ids:
        spare = max(known) + 1  # for classes that the file lacks
        ids = tuple(known[names.index(name)] if name in names else spare + n for n, name in enumerate(classes))
    splits = {split: list(map(relabelled, records)) for split, records in dataset.splits.items()}
    return replace(dataset, classes=classes, splits=splits, category_ids=ids)
