"""The passes over one photo. Whoever runs the network hands each step's detections to the next step."""

from collections.abc import Callable, Sequence

import numpy as np

from insulite.data.closeups import Closeup, closeup_of, cut_closeups, packed
from insulite.data.views import cut_views, first_views
from insulite.detectors.card import Card
from insulite.engine.inference.fusion import LEAST_VOICE, Found, fuse, gather

WORTH_A_LOOK = 0.25  # a part's confidence in the first pass


class Passes:
    """For a photo of `size` (width, height). `read(long_side)` gives its RGB bytes, reduced to no less than that.

    Detections are kept from `threshold`, or the best `limit` of them. The network's own must reach down to `least`.
    """

    def __init__(
        self,
        size: tuple[int, int],
        read: Callable[[int], np.ndarray],
        card: Card,
        threshold: float,
        limit: int | None = None,
    ) -> None:
        self.size, self.read, self.card, self.threshold, self.limit = size, read, card, threshold, limit
        self.views = first_views(size, card)
        self._closeups: list[Closeup] = []
        self._photo: np.ndarray | None = None

    @staticmethod
    def least(card: Card, threshold: float) -> float:
        """The confidence from which each canvas's detections are needed."""
        return min(threshold, LEAST_VOICE) if card.zoom else threshold

    def first(self) -> list[np.ndarray]:
        """The canvases of the first pass."""
        photo = self.read(max(self.views[-1].scaled + self.views[0].scaled))
        self._photo = photo if self.card.zoom else None
        return cut_views(photo, self.views)

    def closer(self, found: Sequence[Found]) -> list[np.ndarray]:
        """The canvases of the magnified passes, if any, from what was `found` on those of the first."""
        self._first = first = gather(self.size, self.views, found, self.limit)
        card, photo, self._photo = self.card, self._photo, None
        if photo is None or card.parts is None:
            return []
        boxes = first.boxes[np.isin(first.labels, card.parts.classes) & (first.scores >= WORTH_A_LOOK)]
        looks = [
            closeup_of(box, self.size, card.canvas, card.parts, turn) for box in boxes for turn in range(card.zoom)
        ]
        self._closeups = packed(looks, card.canvas)
        needed = round(max(self.size) * min(1.0, max((closeup.scale for closeup in self._closeups), default=0)))
        photo = self.read(needed) if needed > max(photo.shape[:2]) else photo
        return cut_closeups(photo, self.size, self._closeups, card.canvas)

    def result(self, found: Sequence[Found]) -> Found:
        """The photo's detections, given what was `found` on the canvases of the magnified passes."""
        fused = self._first
        if self._closeups and self.card.parts:
            scale = max(view.scaled[0] for view in self.views) / self.size[0]
            fused = fuse(self.size, fused, scale, self._closeups, found, self.card.parts)
        return fused.only(np.flatnonzero(fused.scores >= self.threshold)[: self.limit])
