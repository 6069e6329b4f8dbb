"""Finding files in any letter case, and what a path says about its split."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from insulite.data.formats.text import Fault
from insulite.data.images import IMAGE_SUFFIXES
from insulite.data.limits import MAX_NESTING

SPLITS = ("train", "val", "test")
SPLIT_WORDS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("val", "valid", "validation"), "val"),
    **dict.fromkeys(("test", "testing"), "test"),
}
OUTPUT_MARKER = ".insulite-output"  # an empty file in each folder in which insulite draws pictures
DRAWN = "insulite drew boxes on these pictures, so they are not photos; label the originals with `predict --labels`"
# What archivers, Windows and the file servers of Synology and QNAP leave among photos, thumbnails included.
LITTER = frozenset(
    {"__MACOSX", "lost+found", "$RECYCLE.BIN", "System Volume Information"}
    | {"@eaDir", "#recycle", "#snapshot", "@Recycle", "@Recently-Snapshot", "@__thumb"}
)
_FILLER_WORDS = {"images", "image", "img", "imgs", "labels", "annotations", "set", "data", "obj", "coco"}


def fold(name: str) -> str:
    """A name as Windows and macOS compare it, whatever its letter case and however its accents are composed."""
    return name.lower() if name.isascii() else unicodedata.normalize("NFC", as_text(name)).casefold()


def as_text(name: str) -> str:
    """A file's name as a UTF-8 file would spell it. Under an ASCII locale, Python lists it as escaped bytes."""
    with suppress(UnicodeError):
        return name.encode("utf-8", "surrogateescape").decode("utf-8")
    return name


def absolute(path: Path) -> Path:
    """Links stay unresolved, since a linked photo's labels lie beside the link."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def exists(path: Path) -> bool:
    """Unlike `Path.exists`, this does not call a thing missing because a folder above it may not be entered."""
    try:
        path.lstat()
    except PermissionError as error:
        raise Fault(path, None, f"cannot be reached: {error.strerror}") from None
    except OSError, ValueError:
        return False
    return True


def is_absolute(text: str) -> bool:
    """Whether a written path is absolute on the system that wrote it."""
    return bool(re.match(r"[/\\]|~[/\\]|[A-Za-z]:[/\\]", text))


def written_parts(text: str) -> list[str]:
    """The parts of a path as a file on any system spells it."""
    return [part for part in re.split(r"[\\/]", text) if part not in ("", ".")]


def is_image(path: Path) -> bool:
    """Whether the suffix is that of a supported picture format."""
    return path.suffix.lower() in IMAGE_SUFFIXES


def is_output(folder: Path) -> bool:
    """Whether insulite wrote this folder. The first release left no marker, so its folders are known by their files."""
    signs = (
        (OUTPUT_MARKER,),
        ("detections.json", "detections.csv"),
        ("config.yaml", "batch.jpg"),
        ("config.yaml", "batch_crops.jpg"),
        ("config.yaml", "predictions.jpg"),
    )
    return any(all(os.path.lexists(folder / name) for name in names) for names in signs)


def holds_drawings(folder: Path) -> bool:
    """Whether insulite drew the pictures in this folder, as in an output folder's `images` but not `frames`."""
    real = Path(os.path.realpath(folder))
    for place in filter(is_output, (real, *real.parents)):
        inner = real.relative_to(place).parts[:1]
        # Result files that were merely copied to a folder above the user's photos must not condemn those.
        return inner != ("frames",) if os.path.lexists(place / OUTPUT_MARKER) else inner in ((), ("images",))
    return False


def _is_own_image(path: Path) -> bool:
    """A link among drawings may lead to an original."""
    return is_image(path) and not path.is_symlink()


def with_suffix(files: Iterable[Path], *suffixes: str) -> list[Path]:
    """The files with one of these lower-case suffixes, in any letter case."""
    return [file for file in files if file.suffix.lower() in suffixes]


def split_named(name: str, *, alone: bool = True) -> str | None:
    """The split in `val2017` or `Train_images`; in `test_flight` only if the word need not stand `alone`."""
    words = set(re.findall(r"[^\W\d_]+", name.lower())) - _FILLER_WORDS
    splits = {SPLIT_WORDS[word] for word in words if word in SPLIT_WORDS}
    return splits.pop() if len(splits) == 1 and (len(words) == 1 or not alone) else None


def split_of(folder: Path, root: Path) -> str | None:
    """The split named by the innermost folder between `root` and `folder` that names one."""
    parts = folder.relative_to(root).parts if folder.is_relative_to(root) else ()
    return next(filter(None, map(split_named, reversed(parts))), None)


class Finder:
    """Folder listings for one reading of a data set."""

    def __init__(self) -> None:
        self._listings: dict[Path, tuple[list[Path], list[Path]]] = {}
        self._names: dict[Path, dict[str, Path]] = {}

    def listing(self, folder: Path) -> tuple[list[Path], list[Path]]:
        """Sorted (files, folders), without hidden ones, litter, and insulite's own output folders and drawings."""
        if folder not in self._listings:
            try:
                with os.scandir(folder) as found:
                    entries = sorted((entry.name, entry.is_dir()) for entry in found)
            except FileNotFoundError, NotADirectoryError:
                entries = []
            except OSError as error:
                raise Fault(folder, None, f"cannot list the folder: {error.strerror}") from None
            entries = [entry for entry in entries if entry[0][0] != "." and entry[0] not in LITTER]
            drawn = holds_drawings(folder)
            self._listings[folder] = (
                [
                    folder / name
                    for name, is_folder in entries
                    if not is_folder and not (drawn and _is_own_image(folder / name))
                ],
                [folder / name for name, is_folder in entries if is_folder and not is_output(folder / name)],
            )
        return self._listings[folder]

    def walk(self, folder: Path, _above: tuple[Path, ...] = ()) -> list[Path]:
        """Every file below `folder`. Links are followed, but not in circles."""
        real = folder.resolve()
        if real in _above:
            return []
        if len(_above) > MAX_NESTING:
            raise Fault(folder, None, f"folders are nested deeper than the limit of {MAX_NESTING}")
        files, folders = self.listing(folder)
        return files + [file for inner in folders for file in self.walk(inner, (*_above, real))]

    def find(self, base: Path, parts: Iterable[str]) -> Path | None:
        """`base` joined with `parts` as spelt, or else in another letter case; None if there is no such thing."""
        parts = list(parts)
        if exists(exact := base.joinpath(*parts)):
            return absolute(exact)
        for part in parts:
            if exists(base / part):
                base = absolute(base / part)
                continue
            if base not in self._names:
                readable = self.listing(base) if os.access(base, os.R_OK) else ()
                self._names[base] = {fold(path.name): path for paths in readable for path in paths}
            if fold(part) not in self._names[base]:
                return None
            base = self._names[base][fold(part)]
        return base

    def locate(self, text: str, start: Path) -> Path | None:
        """What a path written in a file means, if relative ones begin at `start`; None if there is no such thing."""
        if not is_absolute(text):
            return self.find(start, written_parts(text))
        text = os.path.expanduser(text)  # noqa: PTH111
        return self.find(Path(Path(text).anchor or "/"), written_parts(text))

    def start_of(self, texts: Sequence[str], starts: Sequence[Path]) -> Path:
        """The first of `starts` from which most of these paths exist. One serves all, so no gap finds a namesake."""
        relative, starts = [text for text in texts if not is_absolute(text)], list(dict.fromkeys(starts))
        if len(starts) == 1:
            return starts[0]
        return max(starts, key=lambda start: sum(bool(self.locate(text, start)) for text in relative))
