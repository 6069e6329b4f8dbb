"""Magnified passes: each part cut from the photo, enlarged to one size, and packed with the others onto canvases."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from insulite.data.letterbox import GREY, resized, scaled
from insulite.detectors.card import Parts

MARGIN = 0.1  # on every side, of the root of the part's area
BLOCK = 8  # pixels. A JPEG is decoded at up to this many times less, and a window must still fall on whole pixels
GAP = 8  # pixels of grey between two close-ups
SHRINKING = (1.0, 0.93, 0.86, 0.8, 0.74, 0.68)  # is tried, to spare a canvas
WORTH_OF_SIZE = 1.8  # just under the area's exponent, so that shrinking pays only where it fills a gap
# The passes in turn: the share of the part size, whether it is mirrored, and whether it is upside down.
PASSES = ((1.0, True, False), (0.8, False, True), (1.15, True, True), (0.9, False, False))


class Closeup(NamedTuple):
    """One look at one part."""

    window: tuple[int, int, int, int]  # xyxy in the photo's pixels
    size: tuple[int, int]  # the window's width and height as it is shown, before it is transposed
    mirrored: bool
    upside_down: bool
    transposed: bool  # so that a standing part lies along the canvas
    canvas: int = 0  # which of the photo's
    origin: tuple[int, int] = (0, 0)  # x and y on that

    @property
    def extent(self) -> tuple[int, int]:
        """The width and height that it takes on the canvas."""
        return self.size[::-1] if self.transposed else self.size

    @property
    def scale(self) -> float:
        """Of the network's pixels to one of the photo's."""
        return self.size[0] / (self.window[2] - self.window[0])

    def in_photo(self, boxes: np.ndarray) -> np.ndarray:
        """xyxy `boxes` [N, 4] on the canvas, in the photo's pixels."""
        shares = (boxes.reshape(-1, 2, 2) - self.origin) / self.extent
        shares = shares[..., ::-1] if self.transposed else shares
        shares = np.sort(np.where((self.mirrored, self.upside_down), 1 - shares, shares), 1)
        low, high = np.reshape(self.window, (2, 2))
        return (low + shares * (high - low)).reshape(-1, 4)


def window_around(box: np.ndarray, margin: float, size: tuple[int, int]) -> tuple[int, int, int, int]:
    """Whole blocks of a photo of `size` (width, height) that hold `box`, with `margin` times the root of its area."""
    reach = margin * math.sqrt((box[2] - box[0]) * (box[3] - box[1]))
    left, top = (max(0, int(min(box[axis] - reach, size[axis] - 1) // BLOCK * BLOCK)) for axis in (0, 1))
    right, bottom = (min(int((box[2 + axis] + reach) // BLOCK + 1) * BLOCK, size[axis]) for axis in (0, 1))
    return left, top, right, bottom


def closeup_of(box: np.ndarray, size: tuple[int, int], canvas: tuple[int, int], parts: Parts, turn: int = 0) -> Closeup:
    """The look number `turn` at the part in `box` of a photo of `size`: at the parts' size, if `canvas` holds that."""
    window, (share, mirrored, upside_down) = window_around(box, MARGIN, size), PASSES[turn % len(PASSES)]
    width, height = window[2] - window[0], window[3] - window[1]
    transposed = parts.turns and parts.mirrors and (height - width) * (canvas[1] - canvas[0]) > 0
    room = canvas if transposed else canvas[::-1]
    scale = parts.size / max(1.0, math.sqrt((box[2] - box[0]) * (box[3] - box[1])))
    scale = min(share * scale, min(share, 1) * min(room[0] / width, room[1] / height)) * 0.93 ** (turn // len(PASSES))
    shown = scaled((width, height), scale)
    return Closeup(window, shown, mirrored and parts.mirrors, upside_down and parts.flips, transposed)


def _pack(closeups: Sequence[Closeup], canvas: tuple[int, int]) -> list[Closeup]:
    """First fit, largest first. What is left beside and below a close-up stays free for later ones."""
    free: list[tuple[int, int, int, int, int]] = []  # the canvas, x, y, width and height
    placed: list[Closeup] = []
    for closeup in sorted(closeups, key=lambda closeup: -math.prod(closeup.size)):
        wide, high = closeup.extent
        if not any(wide <= space[3] and high <= space[4] for space in free):
            free.append((canvases_of(placed), 0, 0, canvas[1], canvas[0]))
        free.remove(space := next(space for space in free if wide <= space[3] and high <= space[4]))
        number, x, y, width, height = space
        placed.append(closeup._replace(canvas=number, origin=(x, y)))
        wide, high = wide + GAP, high + GAP
        runs_down = (width - wide) * height > width * (height - high)  # the larger rest stays in one piece
        free.append((number, x + wide, y, width - wide, height if runs_down else high - GAP))
        free.append((number, x, y + high, wide - GAP if runs_down else width, height - high))
    return placed


def canvases_of(closeups: Sequence[Closeup]) -> int:
    """How many the packed `closeups` take."""
    return max((closeup.canvas + 1 for closeup in closeups), default=0)


def packed(closeups: Sequence[Closeup], canvas: tuple[int, int]) -> list[Closeup]:
    """`closeups` with their places on canvases. They shrink only where that saves more than it takes from them."""
    trials = {
        share: _pack([one._replace(size=scaled(one.size, share)) for one in closeups], canvas) for share in SHRINKING
    }
    return trials[min(trials, key=lambda share: canvases_of(trials[share]) / share**WORTH_OF_SIZE)]


def cut_window(photo: np.ndarray, size: tuple[int, int], window: Sequence[int], shown: tuple[int, int]) -> np.ndarray:
    """The xyxy `window` of a photo of `size` at the (width, height) `shown`. The pixels of `photo` may be reduced."""
    step = round(max(size) / max(photo.shape[:2]))
    left, top, right, bottom = (math.ceil(edge / step) for edge in window)
    return resized(photo[top:bottom, left:right], shown)


def cut_closeups(
    photo: np.ndarray, size: tuple[int, int], closeups: Sequence[Closeup], canvas: tuple[int, int]
) -> list[np.ndarray]:
    """The RGB bytes [height, width, 3] of each canvas, from a `photo` of `size` whose pixels may be reduced."""
    canvases = np.full((canvases_of(closeups), *canvas, 3), GREY, np.uint8)
    for closeup in closeups:
        pixels = cut_window(photo, size, closeup.window, closeup.size)
        for is_flipped, axis in ((closeup.mirrored, 1), (closeup.upside_down, 0)):
            pixels = cv2.flip(pixels, axis) if is_flipped else pixels
        (x, y), (width, height) = closeup.origin, closeup.extent
        canvases[closeup.canvas, y : y + height, x : x + width] = (
            cv2.transpose(pixels) if closeup.transposed else pixels
        )
    return list(canvases)
