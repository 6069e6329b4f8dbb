"""Result files that grow during a long job, and are whole and valid whenever it is killed."""

import json
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from insulite.files import replacing


class Spool:
    """Text that gathers in a nameless file in `folder`, so that memory stays flat. `files` closes it."""

    def __init__(self, files: ExitStack, folder: Path) -> None:
        self.file = files.enter_context(tempfile.TemporaryFile(dir=folder))  # noqa: SIM115
        self.count = 0  # of JSON entries

    def write(self, text: str) -> None:
        """Bytes of a file name that are not UTF-8 become escapes."""
        self.file.write(text.encode(errors="backslashreplace"))

    def add(self, entry: Any) -> None:
        """One more entry of a JSON list, on a line of its own."""
        self.write(("," if self.count else "") + "\n" + json.dumps(entry, allow_nan=False))
        self.count += 1


def publish(path: Path, *pieces: str | Spool) -> None:
    """Replaces `path` with these pieces, the spools as far as they have come."""
    with replacing(path) as file:
        for piece in pieces:
            if isinstance(piece, str):
                file.write(piece.encode())
            else:
                piece.file.seek(0)
                shutil.copyfileobj(piece.file, file)
