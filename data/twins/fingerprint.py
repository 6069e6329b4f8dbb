"""32 bytes that recognise a photo again: the signs of 256 fixed random projections of its fine detail.

Stored in model files, so any change here makes the fingerprints of older models useless.
"""

import hashlib
from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from insulite.data.twins.confirm import same_in_place
from insulite.data.twins.thumbnails import decode, shrink, turn

BYTES = 32
_SIDE = 48
_MIN_AGREEMENT = 0.87
_RIVAL_MARGIN = 0.25
_RIVALS_CHECKED = 16
_BATCH = 256


def fingerprint(pictures: Sequence[bytes]) -> np.ndarray:
    """uint8 [N, BYTES] for N thumbnails; all zero for one without detail."""
    prints = np.zeros((len(pictures), BYTES), np.uint8)
    for start in range(0, len(pictures), _BATCH):
        prints[start : start + _BATCH] = np.packbits(_project(pictures[start : start + _BATCH], 1)[:, 0] > 0, axis=1)
    return prints


def recognise(seen: np.ndarray, pictures: Sequence[bytes]) -> np.ndarray:
    """bool [N]: which thumbnails are copies of a photo among the fingerprints `seen`."""
    seen = seen[seen.any(axis=1)]
    own = fingerprint(pictures)
    found = np.zeros(len(pictures), bool)
    for start in range(0, len(pictures), _BATCH):
        projections = _project(pictures[start : start + _BATCH], 8)
        best = np.zeros(len(projections))
        for first in range(0, len(seen), 4096):
            best = np.maximum(best, _agreement(projections, seen[first : first + 4096]).max(axis=(1, 2)))
        for row in np.flatnonzero(best >= _MIN_AGREEMENT).tolist():
            # Where photos share a layout or a background, a fair agreement is normal. The seen photo's pixels are
            # gone, so the photo must resemble it far more than it resembles the others of its own set.
            rival = _rival(pictures, start + row, _agreement(projections[row], own))
            found[start + row] = 1 - best[row] <= _RIVAL_MARGIN * (1 - rival) + 1e-5
    return found


def _rival(pictures: Sequence[bytes], number: int, agreement: np.ndarray) -> float:
    """The best `agreement` [8, N] of one picture with another that is not its twin."""
    picture = decode(pictures[number])
    for other in np.argsort(-agreement.max(axis=0))[:_RIVALS_CHECKED]:
        symmetry = int(agreement[:, other].argmax())
        if other != number and not same_in_place(turn(picture, symmetry), decode(pictures[other])):
            return float(agreement[symmetry, other])
    return 0


def _agreement(projections: np.ndarray, prints: np.ndarray) -> np.ndarray:
    """From -1 to 1, [..., P]. A bit counts by the size of its projection, since noise flips only the small ones."""
    signs = np.unpackbits(prints, axis=1).astype(np.float32) * 2 - 1
    return (projections.reshape(-1, 8 * BYTES) @ signs.T).reshape(*projections.shape[:-1], -1)


def _project(pictures: Sequence[bytes], symmetries: int) -> np.ndarray:
    """[N, symmetries, 8 * BYTES], with magnitudes that sum to 1."""
    details = np.stack([turn(detail, symmetry) for detail in map(_detail, pictures) for symmetry in range(symmetries)])
    projections = (details.reshape(len(details), -1) @ _directions()).reshape(len(pictures), symmetries, -1)
    return projections / np.maximum(np.abs(projections).sum(axis=2, keepdims=True), 1e-9)


def _detail(picture: bytes) -> np.ndarray:
    """The mixed derivative responds to spots and corners, not to gradients or the straight tracks that boards share."""
    grey = cv2.GaussianBlur(shrink(decode(picture, grey=True).astype(np.float32), _SIDE), (0, 0), 1)
    detail = cv2.Sobel(grey, -1, 2, 2)
    return np.sign(detail) * np.abs(detail) ** 0.6 * (np.abs(detail).max() > 0.2)


@cache
def _directions() -> np.ndarray:
    """From a hash function, since NumPy's generators may change between versions."""
    bits = np.unpackbits(np.frombuffer(hashlib.shake_256(b"insulite").digest(_SIDE**2 * BYTES), np.uint8))
    return bits.reshape(_SIDE**2, 8 * BYTES).astype(np.float32) * 2 - 1
