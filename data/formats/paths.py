"""Finding files in any letter case, and what a path says about its split."""

import os
import re
import unicodedata
from collections.abc import Iterable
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


def written_parts(text: str) -> list[str]:
    """The parts of a path as a file on any system spells it."""
    return [part for part in re.split(r"[\\/]", text) if part not in ("", ".")]


def is_image(path: Path) -> bool:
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


def with_suffix(files: Iterable[Path], *suffixes: str) -> list[Path]:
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
        """Sorted (files, folders), without hidden ones and the litter of macOS archives."""
        if folder not in self._listings:
            try:
                with os.scandir(folder) as found:
                    entries = sorted((entry.name, entry.is_dir()) for entry in found)
            except FileNotFoundError, NotADirectoryError:
                entries = []
            except OSError as error:
                raise Fault(folder, None, f"cannot list the folder: {error.strerror}") from None
            entries = [entry for entry in entries if entry[0][0] != "." and entry[0] not in ("__MACOSX", "lost+found")]
            self._listings[folder] = (
                [folder / name for name, is_folder in entries if not is_folder],
                [folder / name for name, is_folder in entries if is_folder],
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
        if os.path.lexists(exact := base.joinpath(*parts)):
            return absolute(exact)
        for part in parts:
            if os.path.lexists(base / part):
                base = absolute(base / part)
                continue
            if base not in self._names:
                readable = self.listing(base) if os.access(base, os.R_OK) else ()
                self._names[base] = {fold(path.name): path for paths in readable for path in paths}
            if fold(part) not in self._names[base]:
                return None
            base = self._names[base][fold(part)]
        return base

    def locate(self, text: str, bases: Iterable[Path]) -> Path | None:
        """What a path in a list or data.yaml means, from any of `bases`, even if the set has been moved since."""
        parts, bases = written_parts(os.path.expanduser(text)), list(bases)  # noqa: PTH111
        if text.startswith(("/", "~")) or Path(text).is_absolute():
            attempts = [(Path(Path(text).anchor or "/"), parts)]
        else:
            # Roboflow writes ../train/images for the folder beside the file.
            inside = parts[1:] if parts[:1] == [".."] and len(parts) > 2 else parts
            attempts = [(base, tail) for tail in (inside, parts) for base in bases]
        # A last part on its own, such as `images`, would match too easily.
        attempts += [(base, parts[start:]) for start in range(len(parts) - 1) for base in bases]
        return next(filter(None, (self.find(base, tail) for base, tail in attempts)), None)
