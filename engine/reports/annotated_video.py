"""A video with its boxes drawn in."""

import errno
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from insulite.data.letterbox import resized


class AnnotatedVideo:
    """An MP4 at `path`, of `rate` frames a second. It gets its name once it is complete."""

    def __init__(self, path: Path, rate: float, size: tuple[int, int]) -> None:
        self.path, self._size = path, (size[0] + size[0] % 2, size[1] + size[1] % 2)  # the codec needs even sides
        path.parent.mkdir(parents=True, exist_ok=True)
        self._partial = path.with_name(".partial.mp4")
        # As bytes, since OpenCV crashes on a name that is not UTF-8. MPEG-4 is the codec that all its builds have.
        self._writer = cv2.VideoWriter(
            bytes(self._partial), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"mp4v"), rate, self._size
        )  # type: ignore[call-overload]
        if not self._writer.isOpened():
            raise OSError(errno.EIO, "cannot write the video; --draw false leaves it out", str(path))

    def add(self, frame: Image.Image) -> None:
        """The next frame."""
        self._writer.write(cv2.cvtColor(resized(np.asarray(frame), self._size), cv2.COLOR_RGB2BGR))

    def close(self) -> None:
        """Finishes the file."""
        self._writer.release()
        self._partial.replace(self.path)
