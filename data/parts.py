"""What the labels say about which classes lie on which, as defects do on an insulator."""

from collections.abc import Iterator, Sequence

import numpy as np

from insulite.data.boxes import area, intersection, roots
from insulite.data.records import Record

INSIDE = 0.7  # of a box's area, for it to lie on another box
CARRIED = 1 / 3  # of a class's boxes; under half, because defects may be shared among several kinds of part
MOSTLY = 0.75


def _lying_on(records: Sequence[Record]) -> Iterator[tuple[Record, np.ndarray, np.ndarray]]:
    """For each photo, the indices of the pairs of a box and a much larger one of another class that it lies on."""
    for record in records:
        areas, shared = area(record.boxes), intersection(record.boxes[:, None], record.boxes)
        lies = (shared >= INSIDE * areas[:, None]) & (2 * areas[:, None] <= areas)
        small, large = np.nonzero(lies & (record.labels[:, None] != record.labels))
        yield record, small, large


def _counts(records: Sequence[Record], class_count: int) -> np.ndarray:
    return np.bincount(np.hstack([record.labels for record in records]), minlength=class_count).clip(min=1)


def carrying(records: Sequence[Record], class_count: int) -> np.ndarray:
    """bool [class_count, class_count]: whether the row's boxes often lie on the column's."""
    carried = np.zeros((class_count, class_count))
    for record, small, large in _lying_on(records):
        for box, carrier in set(zip(small.tolist(), record.labels[large].tolist(), strict=True)):
            carried[record.labels[box], carrier] += 1
    return carried / _counts(records, class_count)[:, None] >= CARRIED


def parts_and_defects(records: Sequence[Record]) -> tuple[list[int], dict[int, float]]:
    """The classes of parts; and those that mostly lie on one, each with its usual size as a share of its part's."""
    class_count = 1 + max(int(record.labels.max(initial=0)) for record in records)
    carries = carrying(records, class_count)
    is_part = carries.any(0)
    is_part &= ~carries[is_part].any(0)  # of a tower and its insulators, the insulators
    shares: list[list[float]] = [[] for _ in range(class_count)]
    for record, small, large in _lying_on(records if is_part.any() else ()):
        sizes, on_part = roots(record.boxes), is_part[record.labels[large]]
        for box, part in dict(zip(small[on_part].tolist(), large[on_part].tolist(), strict=True)).items():
            shares[record.labels[box]].append(sizes[box] / sizes[part])
    counts = _counts(records, class_count)
    defects = {label: float(np.median(own)) for label, own in enumerate(shares) if len(own) >= MOSTLY * counts[label]}
    return np.flatnonzero(is_part).tolist() if defects else [], defects
