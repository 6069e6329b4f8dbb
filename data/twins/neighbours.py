"""Nearest neighbours among unit vectors, without comparing every pair in a large set."""

import math

import numpy as np

_EXHAUSTIVE = 20_000_000  # pairs of vectors
_CELLS_PER_ENTRY = 6
_BLOCK = 1 << 20  # similarities held at once


class Index:
    """Entries are filed under their nearest centres, and a query searches only its own centre's cell."""

    def __init__(self, entries: np.ndarray, owners: np.ndarray, query_count: int) -> None:
        """`entries` [E, D] belong to the pictures `owners` [E], in ascending order."""
        self._entries, self._owners = entries, owners
        self._centres = entries[:1]
        self._cells = [np.arange(len(entries))]
        if len(entries) * query_count > _EXHAUSTIVE and len(entries) > 256:
            self._centres = _centres(entries, round(math.sqrt(len(entries) * _CELLS_PER_ENTRY)))
            cells = _nearest(entries, self._centres, _CELLS_PER_ENTRY)[0].ravel()
            self._cells = [members // _CELLS_PER_ENTRY for members in _grouped(cells, len(self._centres))]

    def search(self, queries: np.ndarray, owners: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """(entries, similarities), both [Q, count], leaving out each query's own picture. No match scores -1."""
        found = np.zeros((len(queries), count), np.int64)
        similarities = np.full((len(queries), count), -1, np.float32)
        homes = _grouped(_nearest(queries, self._centres, 1)[0].ravel(), len(self._centres))
        for asking, members in zip(homes, self._cells, strict=True):
            if len(asking) and len(members):
                own = (np.searchsorted(self._owners[members], owners[asking], side) for side in ("left", "right"))
                best, similarities[asking] = _nearest(queries[asking], self._entries[members], count, *own)
                found[asking] = members[best]
        return found, similarities


def _grouped(cells: np.ndarray, count: int) -> list[np.ndarray]:
    """The positions, in order, at which each cell number occurs."""
    return np.split(np.argsort(cells, kind="stable"), np.cumsum(np.bincount(cells, minlength=count))[:-1])


def _nearest(
    queries: np.ndarray,
    entries: np.ndarray,
    count: int,
    skip_from: np.ndarray | None = None,
    skip_to: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    best = np.zeros((len(queries), count), np.int64)
    similarities = np.zeros((len(queries), count), np.float32)
    step = max(1, _BLOCK // len(entries))
    for start in range(0, len(queries), step):
        block = slice(start, start + step)
        table = queries[block] @ entries.T
        rows = np.arange(len(table))
        if skip_from is not None and skip_to is not None:
            for offset in range((skip_to[block] - skip_from[block]).max()):
                skipping = skip_from[block] + offset < skip_to[block]
                table[skipping, skip_from[block][skipping] + offset] = -1
        for rank in range(count):  # far quicker than a partial sort when `count` is small
            best[block, rank] = columns = table.argmax(axis=1)
            similarities[block, rank] = table[rows, columns]
            table[rows, columns] = -1
    return best, similarities


def _centres(entries: np.ndarray, count: int) -> np.ndarray:
    """A few rounds of spherical k-means on a fixed sample."""
    sample = entries[np.random.default_rng(0).permutation(len(entries))[: 32 * count]]
    centres = sample[:count]
    for _ in range(4):
        cells = _grouped(_nearest(sample, centres, 1)[0].ravel(), count)
        sums = np.stack([sample[members].sum(axis=0) for members in cells])
        centres = sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-6)
    return centres
