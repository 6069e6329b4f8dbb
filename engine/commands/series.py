"""What pipeline and sweep share: a folder that the same command continues, and runs that are made only once."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from insulite.engine import distributed, provenance, run_folder
from insulite.engine.config.common import Command
from insulite.engine.config.load import CONFIG
from insulite.engine.config.resolve import resolve
from insulite.engine.config.validate import INCIDENTAL, MOVABLE
from insulite.engine.dispatch import run_command
from insulite.files import read_json


class Series:
    """The runs below `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # All must validate on the same photos, also if release 0.1 began the series with its own automatic split.
        saved = [path.parent for pattern in ("*/", "*/*/") for path in folder.glob(pattern + CONFIG)]
        saved = list(filter(run_folder.has_progress, saved))
        self._shared = {"by_place": False} if saved and not any(map(provenance.splits_by_place, saved)) else {}

    def run_once(self, command: str, settings: Mapping[str, Any], out: Path) -> dict[str, Any]:
        """Runs `command` in `out`, or continues it there, or returns its metrics if it has finished."""
        settings = {**self._shared, **settings, "out": out}
        if (out / run_folder.METRICS).is_file():
            provenance.check(resolve(command, [], settings), out)
            return read_json(out / run_folder.METRICS)
        if run_folder.has_progress(out):
            settings = {key: value for key, value in settings.items() if key in INCIDENTAL | MOVABLE} | {"resume": out}
        return run_command(command, [], settings)


@contextmanager
def open_series(config: Command, command: str) -> Iterator[Series]:
    """Inside, the pipeline or sweep owns its folder, and has joined torchrun's other processes."""
    with distributed.joined(), distributed.held_by_writer(run_folder.open_run(config, command)) as folder:
        yield distributed.on_writer(lambda: Series(folder))
