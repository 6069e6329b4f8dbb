"""How the scored photos are tied to those that a model trained on. Each such tie flatters a score."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from insulite.data.leaks import find_leaks, is_seen
from insulite.data.places import place_groups
from insulite.data.records import Record
from insulite.data.twins.search import connected, find_twins
from insulite.data.twins.thumbnails import thumbnails


def _readable(records: Sequence[Record]) -> list[Record]:
    """A damaged training photo is no reason to refuse a score."""
    pictures = thumbnails([record.path for record in records], on_error=lambda *_: None)
    return list(compress(records, pictures))


def leaked(seen: np.ndarray | None, records: Sequence[Record], others: Sequence[Record]) -> np.ndarray:
    """bool [N]: which of the N `records` a model with the fingerprints `seen` has trained on.

    A fingerprint misses a copy that is cropped or a little turned. That shows as a twin of a photo among `others`.
    """
    if seen is None:
        return np.zeros(len(records), bool)
    flags = is_seen(seen, records)
    if others and not flags.all():
        others = _readable(others)
        twins = find_leaks(others, records)  # first, as a training run has cached it and it leaves few to recognise
        learnt = is_seen(seen, [others[other] for other, _ in twins])
        flags[[position for _, position in compress(twins, learnt)]] = True
    return flags


def independent_groups(records: Sequence[Record]) -> np.ndarray:
    """int [N], from 0: one number for twins and for the photos of one place, which are one piece of evidence."""
    together = [*find_twins([records]).groups(), *place_groups(records)]
    groups = np.zeros(len(records), int)
    for number, members in enumerate(connected(len(records), [(one[0], other) for one in together for other in one])):
        groups[members] = number
    return groups
