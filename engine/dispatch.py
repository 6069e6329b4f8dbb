"""Runs a command by name, for the command line, the library, pipelines and sweeps alike."""

import logging
import sys
import time
from collections.abc import Mapping
from typing import Any

from insulite.engine.config.jobs import JOBS
from insulite.engine.config.resolve import resolve
from insulite.settings import imported

log = logging.getLogger("insulite")


def show_progress() -> None:
    """Sends insulite's log to standard error, unless the caller has given its logger a handler."""
    if not log.handlers:
        log.addHandler(_HANDLER)
        log.setLevel(log.level or logging.INFO)
        log.propagate = False


class _ToStandardError(logging.StreamHandler):
    """Looks the stream up each time, since notebooks and test runners replace it."""

    def emit(self, record: logging.LogRecord) -> None:
        self.stream = sys.stderr
        super().emit(record)


_HANDLER = _ToStandardError()


def run_command(command: str, files: Any, settings: Mapping[str, Any], **options: Any) -> dict[str, Any]:
    """Its settings, from config `files` and then `settings`, are checked before its module imports torch."""
    started = time.monotonic()
    config = resolve(command, files or [], settings)
    show_progress()
    return imported(f"insulite.engine.commands.{JOBS[command].module or command}:{command}")(config, started, **options)
