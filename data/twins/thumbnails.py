"""The small square copy of each photo from which twins are judged, cached by the file's content."""

import hashlib
import os
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import cv2
import numpy as np

from insulite.data.images import read_image
from insulite.data.twins import cache
from insulite.errors import InputError
from insulite.threads import workers

SIDE = 128


def in_parallel[Item, Result](function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Threads suffice, since Pillow, OpenCV and hashlib release the interpreter's lock."""
    with workers() as pool:
        return list(pool.map(function, items))


def digests(paths: Sequence[Path]) -> list[bytes]:
    """Each file's SHA-256. A file is read again whenever its size, inode or either of its times has changed."""
    try:
        states = [path.stat() for path in paths]
        keys = [
            os.fsencode(f"file {path} {state.st_ino} {state.st_size} {state.st_mtime_ns} {state.st_ctime_ns}")
            for path, state in zip(paths, states, strict=True)
        ]
        known = cache.fetch(keys)
        # A second edit within the clock's resolution would leave a fresh file's times as they are.
        settled = {key for key, state in zip(keys, states, strict=True) if time.time() - state.st_ctime > 2}
        missing = {key: path for key, path in zip(keys, paths, strict=True) if key not in known}
        known.update(zip(missing, in_parallel(_digest, missing.values()), strict=True))
    except OSError as error:
        raise InputError(f"{error.filename}: cannot read the image: {error.strerror}") from None
    cache.store({key: known[key] for key in missing if key in settled})
    return [known[key] for key in keys]


def _digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def thumbnails(paths: Sequence[Path], on_error: Callable[[Path, InputError], None] | None = None) -> list[bytes]:
    """JPEG-encoded, about 10 kB each. Every image is decoded to its end once, so a damaged one shows here.

    With `on_error`, a damaged image is reported to it and gives empty bytes; without, it raises.
    """

    def make(path: Path) -> bytes:
        try:
            # Reduced decoding rounds the size up, which shifts the far edge unless the reduced picture is large.
            image, _ = read_image(path, 2 * SIDE)
        except InputError as error:
            if on_error is None:
                raise
            on_error(path, error)
            return b""
        square = cv2.resize(np.asarray(image), (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        sampling = (cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444)
        return cv2.imencode(".jpg", square[..., ::-1], (cv2.IMWRITE_JPEG_QUALITY, 95, *sampling))[1].tobytes()

    keys = [b"thumbnail " + digest for digest in digests(paths)]
    known = cache.fetch(keys)
    missing = [(key, path) for key, path in zip(keys, paths, strict=True) if key not in known]
    for start in range(0, len(missing), 2048):  # an interrupted run keeps what it has done
        batch = missing[start : start + 2048]
        made = dict(zip((key for key, _ in batch), in_parallel(make, (path for _, path in batch)), strict=True))
        cache.store({key: encoded for key, encoded in made.items() if encoded})
        known |= made
    return [known[key] for key in keys]


def decode(thumbnail: bytes, grey: bool = False) -> np.ndarray:
    """uint8, [SIDE, SIDE, 3] or [SIDE, SIDE]."""
    return np.asarray(
        cv2.imdecode(np.frombuffer(thumbnail, np.uint8), cv2.IMREAD_GRAYSCALE if grey else cv2.IMREAD_COLOR)
    )


def shrink(pixels: np.ndarray, side: int) -> np.ndarray:
    """[side, side] or [side, side, C], by averaging."""
    return cv2.resize(pixels, (side, side), interpolation=cv2.INTER_AREA)


def turn(pixels: np.ndarray, symmetry: int) -> np.ndarray:
    """One of the square's 8 symmetries: bit 0 mirrors, bit 1 turns upside down, and then bit 2 transposes."""
    if symmetry & 3:
        pixels = cv2.flip(pixels, (1, 0, -1)[(symmetry & 3) - 1])
    return cv2.transpose(pixels) if symmetry & 4 else pixels


def turn_spectra(spectra: np.ndarray) -> np.ndarray:
    """What `turn` does to cosine coefficients: [N, K, K] -> [N, 8, K * K]."""
    odd = np.where(np.arange(spectra.shape[-1]) % 2, -1, 1).astype(spectra.dtype)
    flipped = np.stack([spectra, spectra * odd, spectra * odd[:, None], spectra * odd * odd[:, None]], axis=1)
    return np.concatenate([flipped, flipped.swapaxes(2, 3)], axis=1).reshape(len(spectra), 8, odd.size**2)
