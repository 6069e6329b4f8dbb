"""What `audit` and `split` write."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

import numpy as np

from insulite.data.audit import FINEST_STRIDE, Audit, audit_dataset, split_counts
from insulite.data.classes import select_classes
from insulite.data.images import read_image
from insulite.data.read import read_dataset
from insulite.data.records import Record
from insulite.data.split import split_records, write_split
from insulite.engine.reports.drawing import class_colours, draw_boxes
from insulite.engine.reports.pages import data_uri, write_page
from insulite.errors import InputError
from insulite.files import write_json

_PAIRS_SHOWN = 24
_SAMPLES_SHOWN = 12
_PROBLEMS_SHOWN = 500


def audit(
    data: Path,
    out: Path,
    image_size: int = 640,
    keep: Sequence[str] = (),
    rename: Mapping[str, str] = MappingProxyType({}),
) -> dict[str, Any]:
    """Write audit.json and report.html into `out`, and return the former's content."""
    if image_size < 1:
        raise InputError(f"--image_size must be positive, not {image_size}")
    found = audit_dataset(read_dataset(data, keep=keep, rename=rename, strict=False), image_size)
    summary = found.summary()
    write_json(out / "audit.json", summary)
    _write_report(found, summary, out / "report.html")
    return summary


def split(
    data: Path,
    out: Path,
    val: float = 0.2,
    test: float = 0.0,
    seed: int = 0,
    group: str | None = None,
    keep: Sequence[str] = (),
    rename: Mapping[str, str] = MappingProxyType({}),
    by_place: bool = True,
) -> dict[str, Any]:
    """Pool all of the data set's photos, split them afresh, and write the lists and a data.yaml into `out`."""
    source = read_dataset(data)
    dataset = select_classes(source, keep, rename)
    pooled = {record.path: record for records in dataset.splits.values() for record in records}
    splits = split_records([pooled[path] for path in sorted(pooled)], {"val": val, "test": test}, seed, group, by_place)
    index = write_split(source, splits, out, keep, rename)
    return {
        "data": str(index),
        "classes": list(dataset.classes),
        "splits": split_counts(splits, dataset.classes),
        "warnings": [str(problem) for problem in dataset.problems],
    }


def _write_report(found: Audit, summary: dict[str, Any], path: Path) -> None:
    dataset = found.dataset
    root = dataset.source if dataset.source.is_dir() else dataset.source.parent

    def short(file: Path | str) -> str:
        return str(Path(file).relative_to(root) if root in Path(file).parents else file)

    def figure(name: str, record: Record, side: int, labelled: bool = False) -> dict[str, str]:
        image, _ = read_image(record.path, side)
        image.thumbnail((side, side))
        if labelled:
            image = draw_boxes(image, record.boxes * (image.width / record.width), record.labels, dataset.classes)
        return {"source": data_uri(image), "split": name, "file": short(record.path)}

    leaks = [[(name, leaked), ("train", twin)] for name, pairs in found.leaks.items() for leaked, twin in pairs]
    # A group is ordered train, val, test, so its ends tell whether it is among the leaks.
    others = [[group[0], group[-1]] for group in found.twins if group[0][0] != "train" or group[-1][0] == "train"]
    write_page(
        "audit.html",
        path,
        **summary,
        source=dataset.source,
        short=short,
        stride=FINEST_STRIDE,
        problems_shown=_PROBLEMS_SHOWN,
        colours=dict(zip(dataset.classes, class_colours(dataset.classes), strict=True)),
        leak_pairs=[[figure(*one, 280) for one in pair] for pair in leaks[:_PAIRS_SHOWN]],
        other_pairs=[[figure(*one, 280) for one in pair] for pair in others[: _PAIRS_SHOWN // 2]],
        other_groups=len(others),
        samples=[figure(name, record, 640, labelled=True) for name, record in _samples(found)],
    )


def _samples(found: Audit) -> list[tuple[str, Record]]:
    """A fixed random choice, led by one photo of each class."""
    named = [(name, record) for name, records in found.dataset.splits.items() for record in records]
    order = np.random.default_rng(0).permutation(len(named)).tolist()
    first = {label: number for number in reversed(order) for label in named[number][1].labels.tolist()}
    return [named[number] for number in list(dict.fromkeys([*first.values(), *order]))[:_SAMPLES_SHOWN]]
