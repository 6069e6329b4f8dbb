"""A data set as the commands use it: read, split if need be, and rid of its leaks."""

import dataclasses
import logging
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from insulite.data import synthetic
from insulite.data.classes import match_classes, select_classes
from insulite.data.leaks import find_leaks
from insulite.data.read import read_dataset
from insulite.data.records import Dataset, Record
from insulite.data.settings import SYNTHETIC, ClassSettings
from insulite.data.split import split_records
from insulite.data.twins import cache
from insulite.errors import InputError

log = logging.getLogger("insulite")
SHOWN_WARNINGS = 3
LEAST_KEPT = 0.25  # of the training photos, once leaks are left out


def located(data: Path) -> Path:
    """`data` itself, or for the demo set's name its folder in the cache, drawn on first use."""
    if str(data) != SYNTHETIC:
        return data
    folder = cache.folder() / "synthetic-1"
    if not folder.exists():
        draft = Path(tempfile.mkdtemp(dir=folder.parent))
        synthetic.generate(draft)
        try:
            draft.rename(folder)
        except OSError:  # another process was first
            shutil.rmtree(draft)
    return folder


def _joined(datasets: Sequence[Dataset]) -> Dataset:
    """Classes are matched by name, and each photo stays in the split that its own set gave it."""
    classes = tuple(dict.fromkeys(name for dataset in datasets for name in dataset.classes))
    first, *others = (match_classes(dataset, classes) for dataset in datasets)
    splits = {split: list(records) for split, records in first.splits.items()}
    for other in others:
        for split, records in other.splits.items():
            splits.setdefault(split, []).extend(records)
    return dataclasses.replace(first, splits=splits, problems=[x for dataset in datasets for x in dataset.problems])


def each_of(data: Path | Sequence[Path]) -> list[Path]:
    """The data sets that a `data` setting names."""
    return [data] if isinstance(data, Path) else list(dict.fromkeys(data))


def read(data: Path | Sequence[Path], classes: ClassSettings, hold_out: bool = True, by_place: bool = True) -> Dataset:
    """The data set, or several as one, its warnings logged.

    With `hold_out`, a set without a validation split gets one, the same for every command and seed. It keeps twins
    together and, with `by_place`, the photos of one place. Runs of the first release were split without `by_place`.
    Of several sets only the first is split, just as it would be alone, so a model of it meets no photo that it knows.
    """
    datasets = [read_dataset(located(path)) for path in each_of(data)]
    dataset = select_classes(_joined(datasets) if datasets[1:] else datasets[0], classes.keep, classes.rename)
    for problem in dataset.problems[:SHOWN_WARNINGS]:
        log.warning("warning: %s", problem)
    if (more := len(dataset.problems) - SHOWN_WARNINGS) > 0:
        log.warning("warning: and %d more; `insulite audit` lists them all", more)
    if hold_out and (count := len(datasets[0].splits.get("train", ()))) and not datasets[0].splits.get("val"):
        train, val = dataset.splits["train"], dataset.splits.get("val", [])
        parts = split_records(train[:count], {"train": 0.8, "val": 0.2}, seed=0, by_place=by_place)
        log.info("No validation split: %d of %d photos are held out", len(parts["val"]), count)
        splits = {"train": parts["train"] + train[count:], "val": parts["val"] + val}
        dataset = dataclasses.replace(dataset, splits=dataset.splits | splits)
    return dataset


def records_of(dataset: Dataset, split: str) -> list[Record]:
    """The photos of a split, which must have some."""
    if not dataset.splits.get(split):
        raise InputError(f"{dataset.source}: has no {split} photos")
    return dataset.splits[split]


def without_leaks(dataset: Dataset) -> list[Record]:
    """The training photos that have no twin among the validation and test photos."""
    train = records_of(dataset, "train")
    twins = {index for index, _ in find_leaks(train, [*records_of(dataset, "val"), *dataset.splits.get("test", [])])}
    kept = [record for index, record in enumerate(train) if index not in twins]
    if len(kept) < LEAST_KEPT * len(train):
        raise InputError(
            f"{dataset.source}: {len(twins)} of {len(train)} training photos are twins of validation or test photos, "
            "which leaves too few; make a clean split with `insulite split`"
        )
    if twins:
        log.warning(
            "Left out %d of %d training photos: they are twins of validation or test photos", len(twins), len(train)
        )
    return kept
