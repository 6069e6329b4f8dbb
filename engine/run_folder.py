"""A command's output folder. Earlier results are never overwritten."""

import atexit
import contextlib
import itertools
import shutil
from pathlib import Path
from typing import Any

import yaml

from insulite.engine.config.common import Command
from insulite.errors import InputError
from insulite.files import write_whole

CONFIG = "config.yaml"
MODEL = "model.safetensors"
METRICS = "metrics.json"
CHECKPOINT = "checkpoint.safetensors"
HISTORY = "history.json"


def is_used(folder: Path) -> bool:
    return folder.exists() and (not folder.is_dir() or any(path.suffix != ".partial" for path in folder.iterdir()))


def _reserve(command: str) -> Path:
    """Creating the folder claims its name against a command started at the same moment."""
    for number in itertools.count(1):
        folder = Path("runs", command + (f"-{number}" if number > 1 else "")).absolute()
        with contextlib.suppress(FileExistsError):
            folder.mkdir(parents=True)
            break
        folder.parent.mkdir(exist_ok=True)  # raises if what stood in the way is a file called runs
    atexit.register(_remove_if_empty, folder)
    return folder


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()


def choose(config: Command, command: str) -> Path:
    """Where the results go. A command that fails on its input leaves nothing behind."""
    out, resume = config.out, getattr(config, "resume", None)
    if resume is not None and (out is None or out.resolve() == resume.resolve()):
        return resume
    if out is None:
        return _reserve(command)
    if is_used(out):
        resumable = "resume" in type(config).model_fields and (out / CONFIG).is_file()
        raise InputError(f"{out}: already holds files; choose another --out" + ", or --resume it" * resumable)
    if resume is not None:
        shutil.copytree(resume, out, dirs_exist_ok=True)
    return out


def create(config: Command, command: str) -> Path:
    folder = choose(config, command)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def saved_settings(config: Command) -> dict[str, Any]:
    """Without its folder, so that the file also starts a new run. Of an architecture, only the changes count."""
    values = config.model_dump(mode="json", exclude={"out", "resume", "architecture"})
    if changes := config.model_dump(mode="json", exclude_unset=True).get("architecture"):
        values["architecture"] = changes
    return values


def save_config(config: Command, folder: Path, fresh: bool = False) -> None:
    if fresh and is_used(folder):
        raise InputError(f"{folder}: another command has started to write here; choose another --out")
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / CONFIG, yaml.safe_dump(saved_settings(config), sort_keys=False, allow_unicode=True).encode())
