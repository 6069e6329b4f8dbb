"""From the words of a command line to config files and settings, and the text of --help."""

import argparse
import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, get_origin

from pydantic.fields import FieldInfo

from insulite.engine.config.jobs import JOBS, STAGES
from insulite.engine.config.load import ALIASES, parse
from insulite.engine.config.validate import settings_of
from insulite.errors import InputError


class Flags(NamedTuple):
    """A command line, taken apart."""

    files: list[str]
    plugins: list[str]
    settings: dict[str, Any]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


class _Help(argparse.HelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, max_help_position=32)

    def _format_args(self, action: argparse.Action, default_metavar: str) -> str:
        return str(action.metavar or "")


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


def _described(name: str, field: FieldInfo) -> str:
    default = "required" if field.is_required() else field.default
    is_shown = default not in (None, (), {}) and not name.startswith("architecture.")  # those follow the model
    notes = [field.description, f"[{default}]" * is_shown, *(f"(or --{a})" for a in ALIASES if ALIASES[a] == name)]
    return " ".join(filter(None, notes)).replace("%", "%%")


def _as_flags(first: str, arguments: Sequence[str]) -> list[str]:
    """Words before the first flag are values of the setting `first`, or else `key=value`, as YOLO users write it."""
    leading = list(takewhile(lambda word: not word.startswith("-"), arguments))
    pairs = [word for word in leading if re.match(r"[a-z_.]+=", word) and not Path(word).exists()]
    values = [word for word in leading if word not in pairs]
    if values and any(word.partition("=")[0] == f"--{first}" for word in arguments):
        raise InputError(f"'{values[0]}' stands for --{first}, which is given as well")
    return [*([f"--{first}", *values] if values else []), *(f"--{pair}" for pair in pairs), *arguments[len(leading) :]]


def read_flags(command: str, arguments: Sequence[str]) -> Flags:
    """Prints the help and exits if that is asked for. The settings are not checked yet."""
    job = JOBS[command]
    fields = {name: field for name, field in settings_of(job.settings).items() if name not in STAGES}
    shown = dict(fields)
    if command in ("pipeline", "sweep"):
        for stage, kind in STAGES.items():
            fields = settings_of(kind) | settings_of(kind, f"{stage}.") | fields
    usage = f"%(prog)s [{job.main[0].upper()}] [--cfg FILE] [--SETTING VALUE ...]"
    parser = _Parser(f"insulite {command}", usage, job.settings.__doc__, allow_abbrev=False, add_help=False)
    groups = {"": parser.add_argument_group("main settings"), "more": parser.add_argument_group("more settings")}
    arguments = _as_flags(job.main[0], arguments)
    # A misspelt flag passes here, so that it gets the same hint as in a file.
    given = {word[2:].partition("=")[0] for word in arguments if word.startswith("--")} - {"cfg", "plugins", "help", ""}
    for name in dict.fromkeys([*job.main, *shown, *given]):
        title = "" if name in job.main else name.rpartition(".")[0] if "." in name and name in shown else "more"
        if title not in groups:
            groups[title] = parser.add_argument_group(title)
        text = _described(name, fields[name]) if name in shown or name in job.main else argparse.SUPPRESS
        groups[title].add_argument(f"--{name}", dest=name, nargs="*", default=argparse.SUPPRESS, metavar="", help=text)
    groups[""].add_argument(
        "--cfg", action="append", default=[], metavar="FILE", help="YAML settings or a recipe's name; repeatable"
    )
    groups["more"].add_argument(
        "--plugins",
        action="extend",
        nargs="+",
        default=[],
        metavar="FILE",
        help="Python files that register your parts",
    )
    groups["more"].add_argument("-h", "--help", action="help", help="show this text")
    parser.formatter_class = _Help
    flags = vars(parser.parse_args(arguments))
    files, plugins = flags.pop("cfg"), flags.pop("plugins")
    names = {name: name.replace("-", "_") for name in flags}
    settings = {names[name]: _value(names[name], fields.get(names[name]), words) for name, words in flags.items()}
    return Flags(files, plugins, settings)
