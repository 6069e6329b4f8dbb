"""A command's output folder. It has one owner at a time, and earlier results are never overwritten."""

import contextlib
import itertools
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import filelock
import yaml

from insulite.data.formats.paths import OUTPUT_MARKER
from insulite.engine.config.common import Command
from insulite.engine.config.load import CONFIG, saved_command
from insulite.errors import InputError
from insulite.files import write_whole

MODEL = "model.safetensors"
METRICS = "metrics.json"
CHECKPOINT = "checkpoint.safetensors"
HISTORY = "history.json"
LOCK = ".insulite-lock"
SERIES = ("pipeline", "sweep")  # the same command again continues these


def _contents(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if path.name not in (LOCK, OUTPUT_MARKER) and path.suffix != ".partial"]


def has_progress(folder: Path) -> bool:
    """Whether a run has got as far as a checkpoint or a result. One that has not may simply be started again."""
    return (folder / METRICS).exists() or any(folder.rglob("*.safetensors"))


def mark(folder: Path) -> None:
    """Creates `folder` if need be, and keeps the pictures that will be drawn there from being read as photos."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / OUTPUT_MARKER).touch()


def _reserve(command: str) -> Path:
    """Creating the folder claims its name against a command started at the same moment."""
    Path("runs").mkdir(exist_ok=True)
    for number in itertools.count(1):
        folder = Path("runs", command + (f"-{number}" if number > 1 else "")).absolute()
        with contextlib.suppress(FileExistsError):
            folder.mkdir()
            break
    return folder


def _check_free(folder: Path, command: str, is_copy: bool) -> None:
    owner = saved_command(folder)
    if not _contents(folder) or (owner == command and not is_copy and (command in SERIES or not has_progress(folder))):
        return
    resumable = owner not in (None, "export") and not (folder / METRICS).exists()
    advice = f", or continue it with `insulite {owner} --resume`" * resumable
    raise InputError(f"{folder}: already holds files; choose another --out{advice}")


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The system releases the lock however its process ends."""
    try:
        lock = filelock.FileLock(folder / LOCK, blocking=False).acquire()
    except filelock.Timeout:
        raise InputError(f"{folder}: another command is writing here; wait for it, or choose another --out") from None
    with lock:
        try:
            yield
        finally:
            with contextlib.suppress(OSError):  # Windows removes it on release instead
                (folder / LOCK).unlink()


@contextlib.contextmanager
def open_run(config: Command, command: str) -> Iterator[Path]:
    """Inside, this call alone owns the folder for `command`'s results: a new or empty one, or the one it resumes.

    A command that ends without writing anything leaves nothing behind.
    """
    out, resume = config.out, getattr(config, "resume", None)
    resumes_in_place = resume is not None and (out is None or out.resolve() == resume.resolve())
    if resumes_in_place and command not in SERIES and (resume / METRICS).is_file():  # type: ignore[operator]
        yield resume  # type: ignore[misc]
        return  # it is finished, and only read
    folder: Path = resume if resumes_in_place else out or _reserve(command)  # type: ignore[assignment]
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file, not a folder; choose another --out")
    created = [path for path in (folder, *folder.parents) if not path.exists() or (path is folder and out is None)]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with _locked(folder):
            if not resumes_in_place:
                _check_free(folder, command, is_copy=resume is not None)
            if resume is not None and not resumes_in_place:
                shutil.copytree(resume, folder, ignore=shutil.ignore_patterns(LOCK), dirs_exist_ok=True)
            if command != "split":  # it draws nothing
                mark(folder)
            try:
                yield folder
            except KeyboardInterrupt as interrupt:
                if saved_command(folder) == command != "export":
                    interrupt.add_note(f"continue with `insulite {command} --resume {shlex.quote(str(folder))}`")
                raise
            finally:
                if not _contents(folder):
                    (folder / OUTPUT_MARKER).unlink(missing_ok=True)
    finally:
        with contextlib.suppress(OSError):
            for path in created:
                path.rmdir()


def saved_settings(config: Command) -> dict[str, Any]:
    """Without its folder, so that the file also starts a new run. Of an architecture, only the changes count."""
    values = config.model_dump(mode="json", exclude={"out", "resume", "architecture"})
    if changes := config.model_dump(mode="json", exclude_unset=True).get("architecture"):
        values["architecture"] = changes
    return values


def save_config(config: Command, folder: Path) -> None:
    """Writes config.yaml."""
    write_whole(folder / CONFIG, yaml.safe_dump(saved_settings(config), sort_keys=False, allow_unicode=True).encode())


def choose(config: Command, command: str) -> Path:
    with open_run(config, command) as folder:
        return folder


def create(config: Command, command: str) -> Path:
    (folder := choose(config, command)).mkdir(parents=True, exist_ok=True)
    return folder
