"""A store of derived bytes in the user's cache folder. If it cannot be used, the work is simply done again."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

# Raise the number whenever thumbnails, fingerprints or the meaning of "twin" change.
_FILE_NAME = "twins-2.sqlite"
_MAX_BYTES = 4 << 30


def folder() -> Path:
    """Insulite's cache folder, made if need be."""
    path = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "insulite"
    path.mkdir(mode=0o700, parents=True, exist_ok=True)  # private: it holds thumbnails
    return path


def fetch(keys: Iterable[bytes]) -> dict[bytes, bytes]:
    """The entries that are stored under any of these keys."""
    found: dict[bytes, bytes] = {}
    with suppress(OSError, RuntimeError, sqlite3.Error), _connected() as connection:
        for key in keys:
            found.update(connection.execute("SELECT key, value FROM entries WHERE key = ?", (key,)))
    return found


def store(entries: Mapping[bytes, bytes]) -> None:
    """One transaction, so a killed process or a full disk leaves the store as it was."""
    if entries:
        with suppress(OSError, RuntimeError, sqlite3.Error), _connected() as connection:
            connection.executemany("REPLACE INTO entries VALUES (?, ?)", entries.items())


def remember(key: bytes, compute: Callable[[], bytes]) -> bytes:
    """What is stored under `key`, computed and stored first if nothing is."""
    value = fetch([key]).get(key)
    if value is None:
        value = compute()
        store({key: value})
    return value


@contextmanager
def _connected() -> Iterator[sqlite3.Connection]:
    path = folder() / _FILE_NAME
    if path.exists() and path.stat().st_size > _MAX_BYTES:
        path.unlink()
    try:
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB)")
            yield connection
    except sqlite3.DatabaseError as error:
        if not isinstance(error, sqlite3.OperationalError):  # damaged, rather than locked or read-only
            path.unlink()
        raise
