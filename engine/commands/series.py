"""What pipeline and sweep share: a folder that the same command continues, and runs that are made only once."""

import shutil
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from detectors.files import read_json
from detectors.settings import imported
from engine import folder
from engine.checking import INCIDENTAL, MOVABLE
from engine.jobs import JOBS
from engine.resolve import resolve


def run_once(command: str, settings: Mapping[str, Any], out: Path) -> dict[str, Any]:
    """Runs `command` in `out`, or continues it there, or returns its metrics if it has finished."""
    if (out / folder.METRICS).is_file():
        return read_json(out / folder.METRICS)
    if "resume" in JOBS[command].settings.model_fields and (out / folder.CONFIG).is_file():
        settings = {key: value for key, value in settings.items() if key in INCIDENTAL | MOVABLE} | {"resume": out}
    elif command == "export" and (out / folder.CONFIG).is_file():
        shutil.rmtree(out)  # a kill left this stage's own files half moved
    return imported(JOBS[command].body)(resolve(command, [], {**settings, "out": out}), time.monotonic())
