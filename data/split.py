"""Splits in which twins, and photos of one flight or tower, stay together."""

import math
import os
import re
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

import numpy as np
import yaml

from insulite.data.classes import count_boxes
from insulite.data.formats.paths import absolute, as_text
from insulite.data.places import place_groups
from insulite.data.records import Dataset, Record
from insulite.data.twins.search import connected, find_twins
from insulite.errors import InputError
from insulite.files import write_whole

_SHORTEST_STRETCH = 0.05  # of all photos


def split_records(
    records: Sequence[Record],
    fractions: Mapping[str, float],
    seed: int,
    group: str | None = None,
    by_place: bool = True,
) -> dict[str, list[Record]]:
    """Share out the records, and each class's boxes, in about these `fractions`; none with a fraction of 0.

    Without a "train" entry, training gets the remainder. `group` is "folder", or a regular expression whose match
    (or whose captured parts) in a photo's path names its group. With `by_place`, photos whose GPS or times say that
    they show one place stay together too.
    """
    fractions = _checked(fractions)
    named = _named_pairs(records, group) if group else []
    twins = find_twins([records])
    bound = [*named, *enumerate(twins.originals), *twins.links]
    # One stretch of a flight is to fill the smallest split, since every cut leaves neighbours on both sides.
    stretch = max(_SHORTEST_STRETCH, min(fractions.values()))
    groups = place_groups(records, stretch, bound) if by_place else connected(len(records), bound)
    if len(groups) < len(fractions):
        together, advice = "twins and groups" if group else "twins", ""
        if len(connected(len(records), bound)) >= len(fractions):
            together, advice = "the photos of one place", "; `insulite split --by_place false` parts them"
        raise InputError(
            f"cannot make {len(fractions)} splits: with {together} kept together, "
            f"the {len(records)} images form only {len(groups)} group(s){advice}"
        )
    class_count = 1 + max(int(record.labels.max(initial=0)) for record in records)
    contents = [[len(members), *count_boxes((records[n] for n in members), class_count)] for members in groups]
    chosen = _assign(np.array(contents), np.array(list(fractions.values())), seed)
    homes = {member: home for members, home in zip(groups, chosen.tolist(), strict=True) for member in members}
    return {
        name: [record for number, record in enumerate(records) if homes[number] == home]
        for home, name in enumerate(fractions)
    }


def write_split(
    dataset: Dataset,
    splits: Mapping[str, Sequence[Record]],
    out: Path,
    keep: Sequence[str] = (),
    rename: Mapping[str, str] = MappingProxyType({}),
) -> Path:
    """Write a list for each split and a data.yaml, whose path is returned. The labels stay in `dataset.source`.

    `dataset` is the source as read without `keep` and `rename`; the data.yaml applies them when it is read.
    """
    out.mkdir(parents=True, exist_ok=True)
    for name, records in splits.items():
        paths = [as_text(str(absolute(record.path))) for record in records]
        for path in paths:
            if len(path.splitlines()) > 1 or re.search("[\ud800-\udfff]", path):
                raise InputError(f"{path!r}: a list cannot hold a name with a line break or not in UTF-8; rename it")
        write_whole(out / f"{name}.txt", "".join(f"{path}\n" for path in paths).encode())
    index = {
        **{name: f"{name}.txt" for name in splits},
        "names": list(dataset.classes),
        "labels_from": as_text(str(absolute(dataset.source))),
        **({"keep": list(keep)} if keep else {}),
        **({"rename": dict(rename)} if rename else {}),
    }
    write_whole(out / "data.yaml", yaml.safe_dump(index, allow_unicode=True, sort_keys=False).encode())
    return out / "data.yaml"


def _checked(fractions: Mapping[str, float]) -> dict[str, float]:
    whole = {"train": 1 - sum(fractions.values()), **fractions}
    if not (whole["train"] > 1e-9 and min(whole.values()) >= 0 and math.isclose(sum(whole.values()), 1, abs_tol=1e-6)):
        given = ", ".join(f"{name} {fraction:g}" for name, fraction in fractions.items() if name != "train")
        raise InputError(f"the fractions ({given}) must lie between 0 and 1 and leave the rest, above 0, for training")
    return {name: fraction for name, fraction in whole.items() if fraction > 0}


def _named_pairs(records: Sequence[Record], group: str) -> list[tuple[int, int]]:
    """Each record that has a group, paired with the first of that group."""
    keys: list[Hashable] = [record.path.parent for record in records]
    if group != "folder" and records:
        try:
            pattern = re.compile(group)
        except re.error as error:
            raise InputError(f"--group '{group}' is neither 'folder' nor a regular expression: {error}") from None
        # Folders that all photos share say nothing about them, and might match by accident.
        top = os.path.commonpath([record.path.parent for record in records])
        paths = [record.path.relative_to(top) for record in records]
        matches = [pattern.search(path.as_posix()) or pattern.search(path.name) for path in paths]
        if not any(matches):
            raise InputError(f"--group '{group}' matches none of the images, whose paths are like {paths[0]}")
        keys = [match and (match.groups() or match[0]) for match in matches]
    first: dict[Hashable, int] = {}
    return [(number, first.setdefault(key, number)) for number, key in enumerate(keys) if key is not None]


def _assign(contents: np.ndarray, fractions: np.ndarray, seed: int) -> np.ndarray:
    """The split of each group, from `contents` [G, 1 + C]: its number of images, then of boxes of each class.

    Groups that hold a large share of anything go first, each to where it adds least to the squared error of the
    shares. The many small ones that follow even out the rest.
    """
    shares = contents / np.maximum(contents.sum(axis=0), 1)
    weights = np.ones(shares.shape[1])
    weights[0] = shares.shape[1]  # the number of images counts as much as all classes together
    urgency = shares.max(axis=1) * np.random.default_rng(seed % 2**64).lognormal(0, 0.5, len(shares))
    held = np.zeros((len(fractions), shares.shape[1]))
    chosen = np.zeros(len(shares), np.int64)
    for group in np.argsort(-urgency):
        share = shares[group]
        chosen[group] = np.argmin((2 * held + share) @ (weights * share) / fractions)
        held[chosen[group]] += share
    for empty in set(range(len(fractions))) - set(chosen.tolist()):
        donors = np.flatnonzero(chosen == np.bincount(chosen).argmax())
        chosen[donors[shares[donors, 0].argmin()]] = empty
    return chosen
