"""Label and index files as text, JSON or YAML, with faults that carry their file and line."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from insulite.data.limits import MAX_JSON_BYTES, MAX_TEXT_BYTES
from insulite.data.records import Problem
from insulite.errors import InputError


class Fault(InputError):
    """An error that a reader can record as a problem before it goes on to the next row or file."""

    def __init__(self, file: Path, line: int | None, message: str) -> None:
        self.problem = Problem(file, line, message)
        super().__init__(str(self.problem))

    @classmethod
    def of_image(cls, path: Path, error: InputError) -> Fault:
        """From an error of the image reader, which already names the file."""
        return cls(path, None, str(error).removeprefix(f"{path}: "))


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    """The content of a file of at most `limit` bytes."""
    try:
        if path.stat().st_size > limit:
            raise Fault(path, None, f"the file is too large; the limit for its kind is {limit >> 20} MiB")
        return path.read_bytes()
    except OSError as error:
        raise Fault(path, None, f"cannot read the file: {error.strerror}") from None


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """The same as UTF-8 text, with or without a byte order mark."""
    content = read_bytes(path, limit)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Fault(path, content.count(b"\n", 0, error.start) + 1, "not UTF-8 text; save it as UTF-8") from None


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """(line number, stripped text) of each line that is not blank."""
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if line.strip():
            yield number, line.strip()


def to_number(value: object, file: Path, line: int | None, what: str) -> float:
    """`value` as a number; `what` names it in the error."""
    try:
        return float(str(value))
    except ValueError:
        cause = "is missing" if value is None else f"is {str(value)[:40]!r}, which is not a number"
        raise Fault(file, line, f"{what} {cause}") from None


class JsonFile:
    """A JSON file that holds one object."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = read_text(path, MAX_JSON_BYTES)
        try:
            self.content = json.loads(self._text)
        except json.JSONDecodeError as error:
            raise Fault(path, error.lineno, f"not valid JSON: {error.msg}") from None
        except RecursionError, ValueError:
            raise Fault(path, None, "the JSON is nested too deeply or holds an overlong number") from None
        if not isinstance(self.content, dict):
            raise Fault(path, None, "expected a JSON object, not a list or a single value")

    def entries(self, section: str, key: str) -> list[tuple[int | None, dict[str, Any]]]:
        """The objects listed under `section`, each with the line of its `key` where that can be told."""
        entries = self.content.get(section)
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            raise Fault(self.path, None, f"expected a list of objects under '{section}'")
        lines, line, position = [], 1, 0
        for match in re.finditer(rf'"{key}"\s*:', self._text):
            line += self._text.count("\n", position, match.start())
            position = match.start()
            lines.append(line)
        known = iter(lines if len(lines) == sum(key in entry for entry in entries) else [])
        return [(next(known, None) if key in entry else None, entry) for entry in entries]
