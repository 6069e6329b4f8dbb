"""What `--source` names, as a stream of photos: files, folders, glob patterns, videos, and images in memory."""

import glob
import itertools
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from insulite.data.images import IMAGE_SUFFIXES, read_image
from insulite.data.letterbox import as_image
from insulite.engine.inference.predictor import Photo, as_picture
from insulite.errors import InputError

VIDEO_SUFFIXES = frozenset({".mp4", ".mov", ".m4v", ".avi", ".mkv", ".webm", ".mts", ".mpg", ".mpeg"})


class Source(NamedTuple):
    photo: Photo
    name: str  # as the results call it
    stem: Path  # for files written about it, below the output folder
    frame: int | None = None
    seconds: float | None = None  # into the video

    def picture(self, long_side: int) -> Image.Image:
        """At `long_side` or more, if the photo is that large."""
        return (
            read_image(Path(self.photo), long_side)[0]
            if isinstance(self.photo, str | Path)
            else as_image(as_picture(self.photo))
        )


def _is_media(path: Path) -> bool:
    return path.suffix.lower() in IMAGE_SUFFIXES | VIDEO_SUFFIXES and not path.name.startswith(".")


def _walk(root: Path) -> list[Path]:
    """Hidden folders and the pictures that an earlier prediction drew are not photos to inspect."""
    found = []
    for place, folders, files in os.walk(root):
        is_result = {"detections.json", "detections.csv"} <= set(files)
        folders[:] = [name for name in folders if not name.startswith(".") and not (is_result and name == "images")]
        found += [Path(place, name) for name in files]
    return found


def expand(source: str | Path) -> list[tuple[Path, Path]]:
    """Each file, with its place below the folder that was named."""
    path = Path(source).expanduser()
    if path.is_file():
        return [(path, Path(path.name))]
    found = _walk(path) if path.is_dir() else [Path(match) for match in glob.glob(str(path), recursive=True)]  # noqa: PTH207
    files = sorted(file for file in found if _is_media(file) and not file.is_dir())
    if not files:
        raise InputError(
            f"{source}: {'holds no photos or videos' if path.is_dir() else 'no such file, and no match as a pattern'}"
        )
    root = path if path.is_dir() else Path(os.path.commonpath([file.parent for file in files]))
    return [(file, file.relative_to(root)) for file in files]


def _frames(path: Path, step: int) -> Iterator[tuple[int, float, np.ndarray]]:
    import cv2

    video = cv2.VideoCapture(str(path.absolute()))
    try:
        for number in itertools.takewhile(lambda _: video.grab(), itertools.count()):
            if number % step == 0 and (frame := video.retrieve()[1]) is not None:
                yield number, video.get(cv2.CAP_PROP_POS_MSEC) / 1000, cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)
    finally:
        video.release()


class Sources:
    """Files are listed at once, so that a wrong path is refused before any work; their pixels come one by one."""

    def __init__(self, given: Sequence[Any], frame_step: int = 1) -> None:
        self.frame_step = frame_step
        self.unreadable: list[str] = []
        self.entries: list[tuple[Any, Path]] = []
        for number, source in enumerate(given):
            self.entries += expand(source) if isinstance(source, str | Path) else [(source, Path(f"image-{number}"))]
        videos = any(isinstance(photo, Path) and photo.suffix.lower() in VIDEO_SUFFIXES for photo, _ in self.entries)
        self.count = None if videos else len(self.entries)

    def __iter__(self) -> Iterator[Source]:
        taken: set[str] = set()
        for photo, place in self.entries:
            # a.jpg and a.png, or two folders' a.jpg, must not share their output files.
            stems = (
                place.with_name(place.stem + (f"-{number}" if number > 1 else "")) for number in itertools.count(1)
            )
            stem = next(stem for stem in stems if str(stem).lower() not in taken)
            taken.add(str(stem).lower())
            if not (isinstance(photo, Path) and photo.suffix.lower() in VIDEO_SUFFIXES):
                yield Source(photo, str(photo if isinstance(photo, Path) else place), stem)
                continue
            number = None
            for number, seconds, pixels in _frames(photo, self.frame_step):
                yield Source(pixels, str(photo), stem / f"{number:06}", number, seconds)
            if number is None:
                self.unreadable.append(f"{photo}: cannot read the video")
