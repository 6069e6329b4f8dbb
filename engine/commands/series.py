"""What pipeline and sweep share: a folder that the same command continues, and runs that are made only once."""

import shutil
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from insulite.engine import run_folder
from insulite.engine.config.jobs import JOBS
from insulite.engine.config.resolve import resolve
from insulite.engine.config.validate import INCIDENTAL, MOVABLE
from insulite.files import read_json
from insulite.settings import imported


def run_once(command: str, settings: Mapping[str, Any], out: Path) -> dict[str, Any]:
    """Runs `command` in `out`, or continues it there, or returns its metrics if it has finished."""
    if (out / run_folder.METRICS).is_file():
        return read_json(out / run_folder.METRICS)
    if "resume" in JOBS[command].settings.model_fields and (out / run_folder.CONFIG).is_file():
        settings = {key: value for key, value in settings.items() if key in INCIDENTAL | MOVABLE} | {"resume": out}
    elif command == "export" and (out / run_folder.CONFIG).is_file():
        shutil.rmtree(out)  # a kill left this stage's own files half moved
    return imported(JOBS[command].body)(resolve(command, [], {**settings, "out": out}), time.monotonic())
