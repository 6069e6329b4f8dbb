"""Whether the photos that a model is scored on are among those it trains on. Every answer is cached by content."""

import hashlib
from collections.abc import Sequence

import numpy as np

from insulite.data.records import Record
from insulite.data.twins import cache
from insulite.data.twins.fingerprint import BYTES, fingerprint, recognise
from insulite.data.twins.search import find_twins
from insulite.data.twins.thumbnails import digests, thumbnails


def find_leaks(train: Sequence[Record], held_out: Sequence[Record]) -> list[tuple[int, int]]:
    """The (train, held-out) positions of confirmed twins: flips, turns, resizes, retoned copies and crops."""
    if not train or not held_out:
        return []

    def compute() -> bytes:
        twins = find_twins([train, held_out], within=False)
        pairs = twins.between(range(len(train)), range(len(train), len(train) + len(held_out)))
        return np.array(pairs, "<i4").tobytes()

    stored = cache.remember(b"leaks " + _content(train) + _content(held_out), compute)
    return [(one, other) for one, other in np.frombuffer(stored, "<i4").reshape(-1, 2).tolist()]


def fingerprints(records: Sequence[Record]) -> np.ndarray:
    """uint8 [N, 32], to be kept with a model. Those of several sets can be concatenated."""
    stored = cache.remember(b"prints " + _content(records), lambda: fingerprint(_pictures(records)).tobytes())
    return np.frombuffer(stored, np.uint8).reshape(-1, BYTES).copy()


def is_seen(seen: np.ndarray, records: Sequence[Record]) -> np.ndarray:
    """bool [N]: which records are flipped, turned, resized, recompressed or retoned copies of a photo in `seen`.

    `seen` is uint8 [M, 32], from `fingerprints`.
    """
    if not len(seen) or not records:
        return np.zeros(len(records), bool)
    key = b"which seen " + hashlib.sha256(seen.tobytes()).digest() + _content(records)
    return np.frombuffer(cache.remember(key, lambda: recognise(seen, _pictures(records)).tobytes()), bool).copy()


def count_seen(seen: np.ndarray, records: Sequence[Record]) -> int:
    """How many records `is_seen` recognises."""
    return int(is_seen(seen, records).sum())


def _pictures(records: Sequence[Record]) -> list[bytes]:
    return thumbnails([record.path for record in records])


def _content(records: Sequence[Record]) -> bytes:
    return hashlib.sha256(b"".join(digests([record.path for record in records]))).digest()
