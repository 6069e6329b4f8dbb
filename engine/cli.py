"""The command line, shared by the installed `insulite` and the scripts in tools/."""

import errno
import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path

import insulite
from insulite.engine.config.flags import read_flags
from insulite.engine.config.jobs import JOBS
from insulite.engine.dispatch import run_command
from insulite.errors import InputError, suggestion

SYNONYMS = {"val": "evaluate"}


def _overview() -> str:
    lines = [f"  {name:10}{(job.settings.__doc__ or '').splitlines()[0]}" for name, job in JOBS.items()]
    return "\n".join(["usage: insulite COMMAND [--cfg FILE] [--SETTING VALUE ...] [--help] [--version]", "", *lines])


def _import_plugin(name: str) -> None:
    """Only a flag names plugins, never a config or model file, so that opening somebody's file runs no code."""
    path = Path(name).expanduser()
    spec = importlib.util.spec_from_file_location(f"insulite_plugin_{path.stem}", path)
    if not (path.is_file() and spec and spec.loader):
        raise InputError(f"{name}: no such Python file")
    sys.path.append(str(path.absolute().parent))  # for its own imports
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)


def main(command: str | None = None, arguments: Sequence[str] | None = None) -> int:
    """Runs `command`, by default the first argument. Returns 0, 1 if a check or the disk failed, or 2 for bad input."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if "--version" in arguments:
        print(f"insulite {insulite.__version__}")
        return 0
    if command is None and (not arguments or arguments[0] in ("-h", "--help", "help")):
        print(_overview())
        return 0
    command = command or arguments.pop(0)
    command = SYNONYMS.get(command, command)
    try:
        if command not in JOBS:
            raise InputError(f"'{command}' is not a command; {suggestion(command, JOBS)}")
        files, plugins, settings = read_flags(command, arguments)
        for plugin in plugins:
            _import_plugin(plugin)
        return int(run_command(command, files, settings).get("passed") is False)
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        print(f"error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}", file=sys.stderr)
        return 1 if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO) else 2
    except KeyboardInterrupt as interrupt:
        print("; ".join(["interrupted", *getattr(interrupt, "__notes__", [])[-1:]]), file=sys.stderr)
        return 130
