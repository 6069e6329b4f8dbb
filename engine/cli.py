"""The command line, shared by the installed `insulite` and the scripts in tools/."""

import argparse
import errno
import logging
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn, get_origin

from pydantic.fields import FieldInfo

from insulite.engine.config.jobs import JOBS, STAGES
from insulite.engine.config.load import parse
from insulite.engine.config.resolve import resolve
from insulite.engine.config.validate import section_of
from insulite.errors import InputError, suggestion
from insulite.settings import Settings, imported

log = logging.getLogger("insulite")


def call(command: str, files: Any, settings: Mapping[str, Any], **options: Any) -> dict[str, Any]:
    """Runs a command. Settings are checked before its module, and with it torch, is imported."""
    started = time.monotonic()
    config = resolve(command, files or [], settings)
    if not log.handlers:
        log.addHandler(logging.StreamHandler())
        log.setLevel(log.level or logging.INFO)
        log.propagate = False
    return imported(JOBS[command].body)(config, started, **options)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def _fields(kind: type[Settings], prefix: str = "") -> dict[str, FieldInfo]:
    fields: dict[str, FieldInfo] = {}
    for key, field in kind.model_fields.items():
        section = section_of(kind, key)
        fields |= {prefix + key: field} if section is None else _fields(section, f"{prefix}{key}.")
    return fields


def _value(name: str, field: FieldInfo | None, words: list[str]) -> Any:
    """Text stays text for the settings to convert, unless the setting is a list or mapping written as YAML."""
    origin = get_origin(field.annotation) if field else None
    if not words:
        return True
    if origin in (tuple, dict) and words[0].startswith(("[", "{")) and name != "source":
        return parse(" ".join(words), Path(f"--{name}"))
    if origin is tuple:
        return words if name in ("source", "runs") else [part for word in words for part in word.split(",")]
    return None if words == ["null"] else words[0] if len(words) == 1 else words


def _parse(command: str, arguments: Sequence[str]) -> tuple[list[str], dict[str, Any]]:
    kind = JOBS[command].settings
    shown = {name: field for name, field in _fields(kind).items() if name not in STAGES}
    fields = dict(shown)
    if command in ("pipeline", "sweep"):
        for stage, stage_kind in STAGES.items():
            fields = _fields(stage_kind) | _fields(stage_kind, f"{stage}.") | fields
    parser = _Parser(
        f"insulite {command}", "%(prog)s [--cfg FILE] [--SETTING VALUE ...]", kind.__doc__, allow_abbrev=False
    )
    parser.add_argument(
        "--cfg", action="append", default=[], metavar="FILE", help="YAML settings or a recipe's name; repeatable"
    )
    # A misspelt flag passes here, so that it gets the same hint as in a file.
    given = {word[2:].partition("=")[0] for word in arguments if word.startswith("--")} - {"cfg", "help", ""}
    for name in dict.fromkeys([*shown, *given]):
        text = ""
        if field := shown.get(name):
            default = "required" if field.is_required() else field.default
            text = (field.description or "") + ("" if default in (None, (), {}) else f" [{default}]")
        parser.add_argument(f"--{name}", dest=name, nargs="*", default=argparse.SUPPRESS, metavar="", help=text.strip())
    parser.formatter_class = _Help
    flags = vars(parser.parse_args(arguments))
    files = flags.pop("cfg")
    names = {name: name.replace("-", "_") for name in flags}
    return files, {names[name]: _value(names[name], fields.get(names[name]), words) for name, words in flags.items()}


class _Help(argparse.HelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, max_help_position=32)

    def _format_args(self, action: argparse.Action, default_metavar: str) -> str:
        return str(action.metavar or "")


def _overview() -> str:
    lines = [f"  {name:10}{(job.settings.__doc__ or '').splitlines()[0]}" for name, job in JOBS.items()]
    return "\n".join(["usage: insulite COMMAND [--cfg FILE] [--SETTING VALUE ...] [--help]", "", *lines])


def main(command: str | None = None, arguments: Sequence[str] | None = None) -> int:
    """The exit status: 0, 1 if a check failed or the disk did, 2 for bad input."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if command is None:
            if not arguments or arguments[0] in ("-h", "--help"):
                print(_overview())
                return 0
            command = arguments.pop(0)
        if command not in JOBS:
            raise InputError(f"'{command}' is not a command; {suggestion(command, JOBS)}")
        return int(call(command, *_parse(command, arguments)).get("passed") is False)
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        print(f"error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}", file=sys.stderr)
        return 1 if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO) else 2
    except KeyboardInterrupt:
        print("interrupted; a training run continues with --resume and its folder", file=sys.stderr)
        return 130
