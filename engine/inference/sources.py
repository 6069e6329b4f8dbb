"""What `--source` names, as a stream of photos: files, folders, glob patterns, videos, and images in memory."""

import itertools
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from insulite.data.exif import Origin, origin_of
from insulite.data.images import read_image
from insulite.data.srt import FlightLog
from insulite.engine.inference.listing import File, Listing
from insulite.engine.inference.photos import Photo, as_image, as_picture
from insulite.engine.inference.video import frames
from insulite.errors import InputError

LONGEST_STEM = 220  # bytes, which leaves room for a number and suffixes in a file name


class Source(NamedTuple):
    """One picture to inspect: a photo, a frame of a video, or a page of a TIFF or GIF."""

    photo: Photo
    name: str  # as the results call it
    stem: Path  # for files written about it, below the output folder
    file: Path | None = None  # None for a picture in memory
    frame: int | None = None  # or page, from 0
    seconds: float | None = None  # into the video
    logged: Origin = Origin()  # by the drone, for a frame

    def origin(self) -> Origin:
        """When and where it was taken."""
        return origin_of(self.photo) if isinstance(self.photo, Path) else self.logged

    def picture(self, long_side: int) -> Image.Image:
        """At `long_side` or more, if the photo is that large."""
        return (
            read_image(Path(self.photo), long_side)[0]
            if isinstance(self.photo, str | Path)
            else as_image(as_picture(self.photo))
        )


def _key(stem: Path) -> str:
    return str(stem).casefold()  # as Windows and macOS compare names


def _stems(files: Sequence[File]) -> list[Path]:
    """A different stem for each file. Namesakes are told apart by their folders, then suffixes, then by a number."""
    paths = [Path(os.path.normpath(file.path.absolute())) for file in files]
    root = Path(os.path.commonpath([path.parent for path in paths])) if len({p.anchor for p in paths}) == 1 else None
    choices = []
    for file, path in zip(files, paths, strict=True):
        whole = path.relative_to(root or path.anchor)
        stems = (file.place.with_name(file.place.stem), whole.with_name(whole.stem), whole)
        choices.append([stem.with_name(os.fsdecode(os.fsencode(stem.name)[:LONGEST_STEM])) for stem in stems])
    chosen: dict[int, Path] = {}
    taken: set[str] = set()
    for level in range(3):
        waiting = {index: stems[level] for index, stems in enumerate(choices) if index not in chosen}
        counts = Counter(map(_key, waiting.values()))
        # Frames go into a folder of their video's stem, which must hold nothing else.
        folders = {_key(stem.parent) for stem in (*waiting.values(), *chosen.values())}
        for index, stem in waiting.items():
            if (
                counts[_key(stem)] == 1
                and _key(stem) not in taken
                and (files[index].pages == 1 or _key(stem) not in folders)
            ):
                chosen[index] = stem
        taken = set(map(_key, chosen.values()))
    for index, (*_, stem) in enumerate(choices):
        if index not in chosen:
            numbered = (stem.with_name(f"{stem.name}-{number}") for number in itertools.count(1))
            chosen[index] = next(stem for stem in numbered if _key(stem) not in taken)
            taken.add(_key(chosen[index]))
    return [chosen[index] for index in range(len(files))]


class Sources:
    """Files are listed at once, so that a wrong path is refused before any work; their pixels come one by one.

    `unreadable` gathers what cannot be inspected and `skipped` what should not be, each as a name and a cause.
    """

    def __init__(self, given: Sequence[Any], frame_step: int = 1) -> None:
        self._frame_step, listing = frame_step, Listing()
        self._files: list[File] = []
        self._in_memory: dict[int, Photo] = {}
        for number, source in enumerate(given):
            if isinstance(source, str | Path):
                self._files += listing.expand(source)
            else:
                self._in_memory[len(self._files)] = source
                self._files.append(File(Path(f"image-{number}"), Path(f"image-{number}"), 1))
        self.unreadable, self.skipped = listing.unreadable, listing.skipped
        pages = [file.pages for file in self._files]
        self.count = None if None in pages else sum(filter(None, pages))  # of pictures; unknown with a video

    def __iter__(self) -> Iterator[Source]:
        for index, ((path, _, pages), stem) in enumerate(zip(self._files, _stems(self._files), strict=True)):
            if pages == 1:
                yield Source(
                    self._in_memory.get(index, path), str(path), stem, None if index in self._in_memory else path
                )
            elif pages is None:
                flight = FlightLog(path)
                for number, seconds, pixels in frames(path, range(0, sys.maxsize, self._frame_step), self.unreadable):
                    yield Source(pixels, str(path), stem / f"{number:06}", path, number, seconds, flight.at(seconds))
            else:
                for page in range(pages):
                    try:
                        yield Source(read_image(path, page=page)[0], str(path), stem / f"{page:06}", path, page)
                    except InputError as error:
                        self.unreadable.append(f"{error} (frame {page})")
