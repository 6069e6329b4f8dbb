"""The random draws behind a view, and where they take the boxes. The pixels follow in render.py."""

import math
from typing import NamedTuple

import numpy as np

from insulite.data.settings import AugmentSettings

MIN_SIDE = 2.0
FOCUS_REGION = 0.7


class Warp(NamedTuple):
    """output = linear @ source + shift for each of N tiles, seen only inside its region."""

    linear: np.ndarray  # [N, 2, 2]
    shift: np.ndarray  # [N, 2]
    regions: np.ndarray  # [N, 4], xyxy


def linear_maps(
    random: np.random.Generator, zoom: np.ndarray, rotation: float, partial: np.ndarray, settings: AugmentSettings
) -> np.ndarray:
    """Only `partial` views get quarter turns: a whole photo on its side would leave much of the canvas empty."""
    count = len(zoom)
    stretch = np.exp(random.uniform(-0.5, 0.5, count) * math.log1p(settings.aspect))
    flips = np.where(random.random((count, 2)) < (settings.flip_horizontal, settings.flip_vertical), -1, 1)
    angle = np.radians(random.uniform(-1, 1, count) * rotation)
    angle += (partial & (random.random(count) < settings.quarter_turn)) * math.pi / 2
    turn = np.stack([np.cos(angle), -np.sin(angle), np.sin(angle), np.cos(angle)], 1).reshape(-1, 2, 2)
    return turn * (zoom[:, None] * flips * np.stack([stretch, 1 / stretch], 1))[:, None, :]


def _apply(linear: np.ndarray, points: np.ndarray) -> np.ndarray:
    return (linear * points[:, None, :]).sum(2)


def place(
    random: np.random.Generator, linear: np.ndarray, sizes: np.ndarray, regions: np.ndarray, focus: np.ndarray
) -> np.ndarray:
    """Shifts that fill each region as far as its photo can, with the point `focus` near the middle unless it is NaN."""
    middle, extent = (regions[:, :2] + regions[:, 2:]) / 2, regions[:, 2:] - regions[:, :2]
    slack = np.abs(_apply(np.abs(linear), sizes) - extent) / 2
    draw = random.uniform(-1, 1, sizes.shape)
    aimed = draw * extent * FOCUS_REGION / 2 - _apply(linear, focus - sizes / 2)
    offset = np.where(np.isnan(focus), draw * slack, aimed.clip(-slack, slack))
    return middle + offset - _apply(linear, sizes / 2)


def warp_boxes(boxes: np.ndarray, warp: Warp) -> tuple[np.ndarray, np.ndarray]:
    """Boxes [N, 4], each through its own warp and clipped to its region, and the share of each that shows."""
    centre = _apply(warp.linear, (boxes[:, :2] + boxes[:, 2:]) / 2) + warp.shift
    # The extent of the inscribed ellipse: rotating the corners instead would inflate the box.
    size = np.sqrt(_apply(warp.linear**2, (boxes[:, 2:] - boxes[:, :2]) ** 2))
    low, high = np.maximum(centre - size / 2, warp.regions[:, :2]), np.minimum(centre + size / 2, warp.regions[:, 2:])
    visible = (high - low).clip(min=0)
    # A box that was always thin, such as a crack, stays; only slivers left by clipping go.
    wide_enough = (visible > np.minimum(MIN_SIDE, size * 0.99)).all(1)
    return np.concatenate([low, high], 1), wide_enough * visible.prod(1) / size.prod(1).clip(min=1e-12)


def inverse_maps(warp: Warp) -> np.ndarray:
    """[N, 6]: from output pixel indices to those of the source with its one-pixel border."""
    inverse = np.linalg.inv(warp.linear)
    shift = _apply(inverse, 0.5 - warp.shift) + 0.5
    return np.concatenate([inverse, shift[:, :, None]], 2).reshape(-1, 6)


def colour_maps(random: np.random.Generator, count: int, settings: AugmentSettings) -> tuple[np.ndarray, np.ndarray]:
    """Matrices that turn the hue about the grey axis and scale the value, and the saturation gains."""
    hue, saturation, value = (random.uniform(-1, 1, (count, 3)) * (settings.hue, settings.saturation, settings.value)).T
    angle = 2 * math.pi * hue[:, None, None]
    across = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]) / math.sqrt(3)
    turn = np.cos(angle) * np.eye(3) + np.sin(angle) * across + (1 - np.cos(angle)) / 3
    return turn * (1 + value[:, None, None]) / 255, 1 + saturation
