"""Descriptors that propose twins: the low cosine frequencies of a thumbnail, seen whole, cropped or rotated.

A warp is a 2x3 matrix from a view's coordinates to its source's, both running from -0.5 to 0.5.
"""

import itertools
import math
from functools import lru_cache

import cv2
import numpy as np

GRID = 32  # descriptors are taken from grey pictures of this side
WHOLE = np.eye(2, 3)


@lru_cache(maxsize=32)
def warps(aspect: float) -> np.ndarray:
    """The crops and rotations to try on a photo of this width over height, [V, 2, 3]."""
    found = [WHOLE]
    for width, height in ((0.9, 0.9), (0.8, 0.8), (0.8, 1), (1, 0.8)):
        xs, ys = (np.linspace(side - 1, 1 - side, {1: 1, 0.9: 3, 0.8: 4}[side]) / 2 for side in (width, height))
        found += [np.array([[width, 0, x], [0, height, y]]) for x, y in itertools.product(xs, ys)]
    for degrees in (-14, -9, -4, 4, 9, 14):
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        rotation = np.array([[cos, -sin / aspect, 0], [sin * aspect, cos, 0]])
        grown = np.array([cos + abs(sin) / aspect, cos + abs(sin) * aspect, 1])
        # The canvas as it was, grown to hold the corners, and cut down to leave no empty ones.
        found += [rotation, rotation * grown, rotation / grown.max()]
    return np.array(found)


def without_fill(grey: np.ndarray) -> np.ndarray | None:
    """The picture with the plain corners that a rotation leaves set to its mean, or None if it has none."""
    corners = [(x, y) for x in (0, GRID - 1) for y in (0, GRID - 1)]
    if np.ptp([int(grey[y, x]) for x, y in corners]) > 4:
        return None
    mask = np.zeros((GRID + 2, GRID + 2), np.uint8)
    for corner in corners:
        cv2.floodFill(grey, mask, corner, (0,), (4,), (4,), cv2.FLOODFILL_MASK_ONLY | cv2.FLOODFILL_FIXED_RANGE)
    fill = cv2.dilate(mask[1:-1, 1:-1], np.ones((3, 3), np.uint8)) > 0
    return np.where(fill, np.uint8(grey[~fill].mean()), grey) if fill.mean() < 0.6 else None


def describe(greys: np.ndarray, warp: np.ndarray, frequencies: int) -> np.ndarray:
    """ConvBNAct vectors [N, V, F, F] for pictures [N, GRID, GRID] and warps [V, 2, 3]; zero for a flat picture."""
    basis = _basis(warp.tobytes(), frequencies)
    spectra = (greys.reshape(len(greys), GRID**2).astype(np.float32) @ basis.T).reshape(len(greys), len(warp), -1)
    length = np.linalg.norm(spectra, axis=2, keepdims=True)
    spectra *= (length > 1) / np.maximum(length, 1)
    return spectra.reshape(len(greys), len(warp), frequencies, frequencies)


@lru_cache(maxsize=8)
def _basis(warp_bytes: bytes, frequencies: int) -> np.ndarray:
    """The cosines of each view as its source sees them, [V * F * F, GRID * GRID]: the pictures are never warped."""
    axis = (np.arange(GRID) + 0.5) / GRID - 0.5
    points = np.stack(np.meshgrid(axis, axis)).reshape(2, -1)
    orders = np.arange(frequencies)
    # Photos have most of their energy at the lowest frequencies, where they are also most alike.
    whitening = np.hypot(orders[:, None], orders).reshape(-1, 1)
    views = []
    for warp in np.frombuffer(warp_bytes).reshape(-1, 2, 3):
        x, y = np.linalg.solve(warp[:, :2], points - warp[:, 2:])
        # Fading towards the edges hides the corners that a rotation fills in.
        window = np.sqrt(np.clip(1 - 4 * x**2, 0, 1) * np.clip(1 - 4 * y**2, 0, 1)) ** 1.5
        across, down = (np.cos(np.pi * orders[:, None] * (place + 0.5)) for place in (x, y))
        waves = (down[:, None] * across).reshape(frequencies**2, -1)
        waves -= (waves @ window)[:, None] / window.sum()  # blind to the mean brightness
        views.append((waves * window * whitening).astype(np.float32))
    return np.concatenate(views)
