"""The files under a folder or a pattern. Whatever might be a photo is found, or named with the reason why not."""

import fnmatch
import itertools
import os
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from insulite.data.formats.paths import OUTPUT_MARKER, holds_drawings
from insulite.engine.inference.media import is_media, pictures_in
from insulite.errors import InputError

_THUMBNAILS = ("@eadir", ".@__thumb", "@__thumb", ".thumbnails", "__macosx", ".appledouble")
_BINS = ("#recycle", "@recycle", "$recycle.bin", ".trash", ".trashes", "#snapshot", "@recently-snapshot", ".snapshot")
_DRAWN = "insulite's own output, whose pictures have boxes drawn in; give the original photos"


class File(NamedTuple):
    """A file to inspect."""

    path: Path
    place: Path  # below the folder that was named
    pages: int | None  # None for a video


def _holds_media(folder: Path) -> bool:
    return any(is_media(Path(name)) for _, _, names in folder.walk() for name in names)


def _is_drawn(folder: Path) -> bool:
    """Whether the pictures right inside it are ours. Copies of result files, put beside photos, do not make them so."""
    return holds_drawings(folder) and ((folder / OUTPUT_MARKER).exists() or not (folder / "detections.json").exists())


class Listing:
    """Lists a job's sources. `unreadable` and `skipped` gather what is left out, as 'name: cause'."""

    def __init__(self) -> None:
        self.unreadable: list[str] = []
        self.skipped: list[str] = []  # thumbnails, waste bins and drawn pictures
        self._met: set[Path] = set()  # so that overlapping sources and links give each file once

    def expand(self, source: str | Path) -> list[File]:
        """The pictures and videos that a file, a folder or a glob pattern names, sorted."""
        path = Path(source).expanduser()
        before = len(self.unreadable), len(self.skipped)
        if path.is_dir():
            # A shell's * names such folders too.
            if path.name.casefold() in _THUMBNAILS + _BINS and not self._may_enter(path, path):
                return []
            root, paths = path, sorted(self._search(path, ("**",)))
        elif os.path.lexists(path):
            if _is_drawn(path.parent):
                self.skipped.append(f"{path}: {_DRAWN}")
                return []
            self._met.add(path.parent.resolve() / path.name)
            return self._files([path], path.parent)
        else:
            fixed = len(list(itertools.takewhile(lambda part: not set(part) & set("*?["), path.parts)))
            root = Path(*path.parts[:fixed])
            paths = sorted(self._search(root, path.parts[fixed:])) if root.is_dir() else []
            root = Path(os.path.commonpath([match.parent for match in paths if is_media(match)] or [root]))
        new = [match for match in paths if self._is_new(match)]
        files = self._files(new, root)
        is_explained = len(self.unreadable) > before[0] or (path.is_dir() and len(self.skipped) > before[1])
        if not files and len(new) == len(paths) and not is_explained:
            fault = "holds no photos or videos" if path.is_dir() else "no such file, and no match as a pattern"
            raise InputError(f"{source}: {fault}")
        return files

    def _is_new(self, path: Path) -> bool:
        real = path.parent.resolve() / path.name
        is_new = real not in self._met
        self._met.add(real)
        return is_new

    def _files(self, paths: list[Path], root: Path) -> list[File]:
        files = []
        for path in paths:
            try:
                if (pages := pictures_in(path)) != 0:
                    files.append(
                        File(path, path.relative_to(root) if path.is_relative_to(root) else Path(path.name), pages)
                    )
            except InputError as error:
                self.unreadable.append(str(error))
            except OSError as error:
                what = "follow the link" if path.is_symlink() else "read it"
                self.unreadable.append(f"{path}: cannot {what}: {error.strerror}")
        return [file._replace(place=Path(*(part for part in file.place.parts if part != ".."))) for file in files]

    def _search(self, root: Path, pattern: tuple[str, ...]) -> Iterator[Path]:
        """The files that `pattern`'s parts match below `root`. A folder that matches stands for all that it holds."""
        queue, visited = deque([(root, pattern)]), set[tuple[Path, tuple[str, ...]]]()
        while queue:
            folder, parts = queue.popleft()
            if (state := (folder.resolve(), parts)) in visited:
                continue
            visited.add(state)
            head, rest = parts[0], parts[1:]
            if head == "..":
                queue.appendleft((folder / head, rest or ("**",)))
                continue
            if head == "**" and rest:
                queue.appendleft((folder, rest))
            for path in self._entries(folder):
                if head != "**" and not fnmatch.fnmatch(path.name, head):
                    continue
                if not path.is_dir():
                    # What cannot be looked at may be a folder of matches, such as a link to a card that was pulled.
                    if not rest or not path.exists():
                        yield path
                elif path.name == head or self._may_enter(path, root):
                    # Links wait, so that a folder that is also reached directly goes by its own name.
                    add = queue.append if path.is_symlink() else queue.appendleft
                    add((path, parts if head == "**" else rest or ("**",)))

    def _entries(self, folder: Path) -> list[Path]:
        try:
            paths = sorted(folder.iterdir())
        except OSError as error:
            _note(self.unreadable, f"{folder}: cannot open the folder: {error.strerror}")
            return []
        if os.access(folder, os.X_OK) and _is_drawn(folder):
            if _holds_media(folder):
                _note(self.skipped, f"{folder}: {_DRAWN}")
            return []
        return paths

    def _may_enter(self, folder: Path, root: Path) -> bool:
        name = folder.name.casefold()
        if name in _THUMBNAILS or name in _BINS or name.startswith(".trash-"):
            notes, cause = self.skipped, "a folder of thumbnails" if name in _THUMBNAILS else "deleted or older files"
        elif name.startswith("."):
            notes, cause = self.unreadable, "a hidden folder with pictures; to inspect them, give it as a source"
        elif folder.resolve() in root.resolve().parents:
            notes, cause = self.skipped, "a link back to a folder above the source"
        else:
            return True
        if _holds_media(folder):
            _note(notes, f"{folder}: {cause}")
        return False


def _note(notes: list[str], message: str) -> None:
    if message not in notes:  # a pattern may come to a folder by several ways
        notes.append(message)
