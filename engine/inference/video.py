"""A video's frames, read on past any damage, with an account of those that are lost."""

import contextlib
import io
import itertools
from collections.abc import Container, Iterator
from pathlib import Path

import cv2
import numpy as np

FEWEST_TRIES, MOST_TRIES = 100, 100_000  # failed reads in a row, before the video counts as ended
# These list every frame. Other containers only give a duration, from which OpenCV estimates the count.
INDEXED = (".mp4", ".mov", ".m4v", ".3gp", ".avi")
UNEVEN = 0.1  # the share of steps that may not last one frame, if the frame rate is to count as constant
USUAL_RATE = 25  # frames a second, for a bare stream that does not say


class _Stream(io.BufferedReader):
    """OpenCV crashes on a name that is not UTF-8, so it gets an open file. An exception there would crash it too."""

    def read(self, size: int | None = -1, /) -> bytes:
        with contextlib.suppress(OSError):
            return super().read(size)
        return b""

    def seek(self, offset: int, whence: int = 0, /) -> int:
        with contextlib.suppress(OSError, ValueError):
            return super().seek(offset, whence)
        return -1


@contextlib.contextmanager
def _opened(path: Path, *settings: int) -> Iterator[cv2.VideoCapture]:
    with _Stream(io.FileIO(path)) as stream:
        video = cv2.VideoCapture(stream, cv2.CAP_FFMPEG, list(settings))  # type: ignore[call-overload]
        try:
            yield video
        finally:
            video.release()


def _numbered(video: cv2.VideoCapture, rate: float, declared: int, indexed: bool) -> Iterator[tuple[int, float]]:
    """Grabs each frame, and yields its number and seconds. The numbers of lost frames are left out.

    Frames can vanish without a failed read, and then only the clock tells. At a varying frame rate it tells nothing.
    """
    used: set[int] = set()
    highest, before, failures, uneven, has_failed, steady = -1, 0.0, 0, 0, False, True
    while failures <= min(max(FEWEST_TRIES, declared - highest), MOST_TRIES):
        if not video.grab():
            failures, has_failed = failures + 1, True
            continue
        seconds = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if used and not has_failed:
            steady = uneven <= UNEVEN * len(used)
            uneven += abs((seconds - before) * rate - 1) > 0.25
        number = round(seconds * rate)
        if not steady:
            number = highest + 1 + failures
        elif (not has_failed and (indexed or len(used) < 1 / UNEVEN)) or number in used or number < 0:
            number = highest + 1
        if used and not seconds:  # some containers give their last frames no time
            seconds = before + 1 / rate
        used.add(number)
        highest, before, failures = max(highest, number), seconds, 0
        yield number, seconds


def _packets(path: Path) -> int:
    """How many frames the file holds, counted without decoding them."""
    with _opened(path, cv2.CAP_PROP_FORMAT, -1) as video:
        return sum(1 for _ in iter(video.grab, False))


def _runs(numbers: list[int], rate: float) -> Iterator[str]:
    """The gaps among the frame `numbers` that were read."""
    for before, after in itertools.pairwise([-1, *sorted(numbers)]):
        if after - before == 2:
            yield f"frame {before + 1} (at {(before + 1) / rate:.1f} s)"
        elif after - before > 2:
            yield f"frames {before + 1} to {after - 1} ({(before + 1) / rate:.1f} to {after / rate:.1f} s)"


def frame_rate(path: Path) -> float:
    """Frames a second."""
    with _opened(path) as video:
        return video.get(cv2.CAP_PROP_FPS) or USUAL_RATE


def frames(path: Path, wanted: Container[int], lost: list[str]) -> Iterator[tuple[int, float, np.ndarray]]:
    """Each frame whose number is `wanted`: that number, the seconds into the video, and RGB bytes [H, W, 3].

    Each run of frames that cannot be read is added to `lost`, with the file's name and the cause.
    """
    indexed, read, latest = path.suffix.lower() in INDEXED, list[int](), 0.0
    try:
        with _opened(path) as video:
            rate, declared = video.get(cv2.CAP_PROP_FPS) or USUAL_RATE, int(video.get(cv2.CAP_PROP_FRAME_COUNT))
            for number, seconds in _numbered(video, rate, declared, indexed):
                if not read:  # trimming without encoding again keeps, and counts, frames from before the start
                    is_trimmed = number == 0 and video.get(cv2.CAP_PROP_FRAME_TYPE) in (ord("P"), ord("B"))
                if number in wanted:
                    if (pixels := video.retrieve()[1]) is None:
                        continue
                    yield number, round(seconds, 3), cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)
                read.append(number)
                latest = max(latest, seconds)
        if not read:
            raise OSError(0, "it is damaged, unfinished or of an unknown kind")
        lost += [f"{path}: {run}: damaged or missing; the next few may be smeared" for run in _runs(read, rate)]
        missing, early = declared - max(read) - 1, declared / rate - latest
        if path.suffix.lower() == ".avi":  # which may count empty frames
            is_short = early > 1.5 / rate
        elif indexed:
            is_short = not is_trimmed or _packets(path) < declared
        else:  # the sound may last a little longer than the pictures
            is_short = early > 1
        if missing > 0 and is_short:
            cause = f"the file is cut short or damaged, and the last that was read is frame {max(read)}"
            lost.append(f"{path}: {missing} of its {declared} frames were not found: {cause}")
    except OSError as error:
        lost.append(f"{path}: cannot read the video: {error.strerror}")
