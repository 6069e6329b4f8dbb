"""Finding twins in two passes: copies that fill the same frame, then crops and rotations among what is left."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from insulite.data.records import Record
from insulite.data.twins.confirm import same_in_place, same_when_aligned
from insulite.data.twins.neighbours import Index
from insulite.data.twins.thumbnails import decode, in_parallel, shrink, thumbnails, turn, turn_spectra
from insulite.data.twins.views import GRID, WHOLE, describe, warps, without_fill

_FINE_FREQUENCIES, _FINE_SIMILARITY, _FINE_CANDIDATES = 12, 0.8, 3
_COARSE_FREQUENCIES, _COARSE_SIMILARITY, _COARSE_CANDIDATES = 8, 0.75, 2
_INVERSE = (0, 1, 2, 3, 4, 6, 5, 7)  # of each symmetry: only the two quarter turns do not undo themselves


@dataclass(frozen=True)
class Twins:
    """Copies of a photo share an original; `links` joins two originals if one is a crop or rotation of the other."""

    originals: list[int]  # for each record, the record that stands for it
    links: list[tuple[int, int]]

    def groups(self) -> list[list[int]]:
        """All records, gathered with their twins and their twins' twins."""
        return connected(len(self.originals), [*enumerate(self.originals), *self.links])

    def between(self, first: range, second: range) -> list[tuple[int, int]]:
        """The pairs of twins with one record in each range, as positions in the ranges."""
        related = {original: {original} for original in self.originals}
        for one, other in self.links:
            related[one].add(other)
            related[other].add(one)
        copies: dict[int, list[int]] = {}
        for position, record in enumerate(second):
            copies.setdefault(self.originals[record], []).append(position)
        return sorted(
            (position, twin)
            for position, record in enumerate(first)
            for original in related[self.originals[record]]
            for twin in copies.get(original, [])
        )


def connected(count: int, pairs: Sequence[tuple[int, int]]) -> list[list[int]]:
    """The connected components of a graph, each in ascending order."""
    parents = list(range(count))

    def root(node: int) -> int:
        while parents[node] != node:
            parents[node] = parents[parents[node]]
            node = parents[node]
        return node

    for one, other in pairs:
        parents[root(one)] = root(other)
    components: dict[int, list[int]] = {}
    for node in range(count):
        components.setdefault(root(node), []).append(node)
    return list(components.values())


def find_twins(splits: Sequence[Sequence[Record]], within: bool = True) -> Twins:
    """Twins among the records of all `splits`, numbered in a row. Crops and rotations inside a split need `within`."""
    records = [record for split in splits for record in split]
    if not records:
        return Twins([], [])
    pictures = thumbnails([record.path for record in records])
    greys = np.stack(in_parallel(lambda picture: shrink(decode(picture, grey=True), GRID), pictures))
    originals = _find_copies(pictures, greys)
    # Rounded, so that photos of nearly one shape share their views.
    aspects = np.array([math.exp(round(math.log(record.width / record.height) * 7) / 7) for record in records])
    parts = [np.unique(part) for part in np.split(originals, np.cumsum([len(split) for split in splits])[:-1])]
    candidates: dict[tuple[int, int], tuple[int, int]] = {}
    for number, part in enumerate(parts):  # split by split, or near neighbours at home would crowd out a leak
        others = [other for position, other in enumerate(parts) if within or position != number]
        if len(part) and others:
            candidates |= _propose_views(greys, aspects, np.unique(np.concatenate(others)), part)

    def confirm(pair: tuple[int, int]) -> bool:
        (source, other), (view, symmetry) = pair, candidates[pair]
        guess = warps(aspects[source])[view]
        return same_when_aligned(decode(pictures[source]), turn(decode(pictures[other]), symmetry), guess)

    return Twins(originals.tolist(), list(itertools.compress(candidates, in_parallel(confirm, candidates))))


def _index(spectra: np.ndarray, owners: np.ndarray, query_count: int) -> Index:
    """Entry 8 * n + s is picture n under symmetry s."""
    return Index(turn_spectra(spectra).reshape(8 * len(owners), -1), owners.repeat(8), query_count)


def _find_copies(pictures: Sequence[bytes], greys: np.ndarray) -> np.ndarray:
    """For each picture, the one that stands for all its flipped, turned, resized, recompressed or toned copies."""
    first_seen: dict[bytes, int] = {}
    originals = np.array([first_seen.setdefault(picture, number) for number, picture in enumerate(pictures)])
    spectra = describe(greys, WHOLE[None], _FINE_FREQUENCIES)[:, 0]
    tried: set[tuple[int, int, int]] = set()
    while True:  # each round sees past the copies that the last one merged, however many a photo has
        left = np.unique(originals)
        index = _index(spectra[left], left, len(left))
        entries, similarities = index.search(spectra[left].reshape(len(left), -1), left, _FINE_CANDIDATES)
        proposed = []
        for row, rank in zip(*np.nonzero(similarities > _FINE_SIMILARITY), strict=True):
            one, other, symmetry = int(left[row]), int(left[entries[row, rank] // 8]), int(entries[row, rank] % 8)
            if (one, other, symmetry) not in tried:
                tried |= {(one, other, symmetry), (other, one, _INVERSE[symmetry])}
                proposed.append((one, other, symmetry))
        if not _merge_copies(pictures, originals, proposed):
            return originals


def _merge_copies(pictures: Sequence[bytes], originals: np.ndarray, proposed: list[tuple[int, int, int]]) -> bool:
    """Check the `proposed` (one, other, symmetry) and update `originals`. Returns whether any were copies."""

    def copies(claim: tuple[int, list[tuple[int, int]]]) -> list[int]:
        picture = decode(pictures[claim[0]])
        return [
            other for other, symmetry in claim[1] if same_in_place(picture, turn(decode(pictures[other]), symmetry))
        ]

    before = originals.copy()
    while proposed:
        # A picture either claims or is claimed at a time, so that the checks can run side by side.
        claims: dict[int, list[tuple[int, int]]] = {}
        claimed: set[int] = set()
        waiting = []
        for one, other, symmetry in proposed:
            if one in claimed or other in claimed or other in claims:
                waiting.append((one, other, symmetry))
            else:
                claims.setdefault(one, []).append((other, symmetry))
                claimed.add(other)
        for one, confirmed in zip(claims, in_parallel(copies, claims.items()), strict=True):
            originals[confirmed] = one
        originals[:] = originals[originals]
        proposed = [task for task in waiting if originals[task[0]] == task[0] and originals[task[1]] == task[1]]
    return bool((originals != before).any())


def _propose_views(
    greys: np.ndarray, aspects: np.ndarray, sources: np.ndarray, others: np.ndarray
) -> dict[tuple[int, int], tuple[int, int]]:
    """(source, other) -> (view, symmetry), for the few `others` that look most like some view of each source."""
    looks = [
        (other, grey) for other in others for grey in (greys[other], without_fill(greys[other])) if grey is not None
    ]
    others = np.array([other for other, _ in looks])
    spectra = describe(np.stack([grey for _, grey in looks]), WHOLE[None], _COARSE_FREQUENCIES)[:, 0]
    index = _index(spectra, others, len(sources) * len(warps(1.0)))
    proposals: dict[tuple[int, int], tuple[int, int]] = {}
    for batch in _batches(sources, aspects):
        views = describe(greys[batch], warps(aspects[batch[0]]), _COARSE_FREQUENCIES)
        found = index.search(views.reshape(-1, _COARSE_FREQUENCIES**2), batch.repeat(views.shape[1]), 1)
        entries, similarities = (values.reshape(len(batch), -1) for values in found)
        rows = np.arange(len(batch))
        for _ in range(_COARSE_CANDIDATES):
            view = similarities.argmax(axis=1)
            best = entries[rows, view]
            for row in np.flatnonzero(similarities[rows, view] > _COARSE_SIMILARITY):
                proposals[int(batch[row]), int(others[best[row] // 8])] = int(view[row]), int(best[row] % 8)
            similarities[others[entries // 8] == others[best // 8, None]] = -1
    return proposals


def _batches(sources: np.ndarray, aspects: np.ndarray) -> Iterator[np.ndarray]:
    for aspect in np.unique(aspects[sources]):
        alike = sources[aspects[sources] == aspect]
        yield from np.array_split(alike, math.ceil(len(alike) / 2048))
