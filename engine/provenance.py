"""What a run's folder was started with, so that it is continued or reused only with the same data and models."""

import hashlib
from pathlib import Path
from typing import Any

from insulite.data import inputs
from insulite.data.records import Dataset
from insulite.data.settings import SYNTHETIC
from insulite.data.twins.thumbnails import digests
from insulite.engine import run_folder
from insulite.engine.config.common import Command
from insulite.engine.config.load import CONFIG, merged, read_layers
from insulite.engine.config.training import FitConfig
from insulite.errors import InputError
from insulite.files import read_json, write_json

RECORD = "inputs.json"
AUTOMATIC = {"precision": "auto", "cache_gb": None}  # what the machine decides, unless it was given


def _recorded(folder: Path) -> dict[str, Any]:
    return read_json(folder / RECORD) if (folder / RECORD).is_file() and run_folder.has_progress(folder) else {}


def _data_digest(dataset: Dataset) -> str:
    """Of the photos' content, boxes and splits, but not of where they lie."""
    digest = hashlib.sha256(repr(dataset.classes).encode())
    for split, records in sorted(dataset.splits.items()):
        digest.update(split.encode())
        for record, content in zip(records, digests([record.path for record in records]), strict=True):
            digest.update(content + record.boxes.tobytes() + record.labels.tobytes() + record.crowd.tobytes())
    return digest.hexdigest()


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _digests(config: Command, dataset: Dataset | None) -> dict[str, str]:
    """Of those inputs that still exist. A run that needs a missing one says so itself."""
    settings, found = dict(config), {}
    sets = inputs.each_of(settings.get("data") or ())
    if dataset is None and sets and all(path.exists() or str(path) == SYNTHETIC for path in sets):
        dataset = inputs.read(sets, settings["classes"], by_place=settings["by_place"])
    if dataset is not None:
        found["data"] = _data_digest(dataset)
    for key in ("weights", "teacher"):
        if settings.get(key) and settings[key].is_file():
            found[key] = _file_digest(settings[key])
    return found


def had_other(folder: Path, key: str, path: Path | None) -> bool:
    """Whether `folder` is known to have been run with other content in its file `key` than `path` has."""
    before = _recorded(folder).get("digests", {}).get(key)
    return bool(before and path and before != _file_digest(path))


def check(config: Command, folder: Path, dataset: Dataset | None = None) -> None:
    """Refuses to go on if the data, weights or teacher of `config` are not those that `folder` was started with."""
    if before := _recorded(folder).get("digests"):
        for key, digest in _digests(config, dataset).items():
            if before.get(key, digest) != digest:
                raise InputError(
                    f"{folder}: was run with other content in its {key} than {getattr(config, key)} has now; "
                    "give it the original, or start a new run with another --out"
                )


def record(config: Command, folder: Path, dataset: Dataset | None = None, machine: str = "") -> None:
    """Notes what `folder` runs with. `config` is as it was given."""
    before, settings = _recorded(folder), dict(config)
    automatic = {key for key, unset in AUTOMATIC.items() if settings.get(key, "") == unset}
    write_json(
        folder / RECORD,
        {
            "digests": before.get("digests", {}) | _digests(config, dataset),
            "machine": machine,
            "automatic": sorted(automatic | set(before.get("automatic", []))),
        },
    )


def splits_by_place(folder: Path) -> bool:
    """Whether the run's automatic split keeps the photos of one place together. Release 0.1 had no such setting."""
    return merged(read_layers(folder / CONFIG)).get("by_place", False)


def adapted[Config: FitConfig](config: Config, folder: Path, machine: str) -> Config:
    """`config` for continuing `folder` on `machine`: what another machine chose for itself is chosen anew."""
    if not (run_folder.has_progress(folder) and (folder / CONFIG).is_file()):
        return config
    saved, before = merged(read_layers(folder / CONFIG)), _recorded(folder)
    changes: dict[str, Any] = {"by_place": splits_by_place(folder)}
    if before.get("machine", machine) != machine:
        changes |= {key: AUTOMATIC[key] for key in before["automatic"] if getattr(config, key) == saved[key]}
    return config.model_copy(update=changes)
