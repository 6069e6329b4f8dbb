"""Follows defects through a video, so that each is one finding.

A small box may not overlap itself from one frame to the next, and the model may miss it for a while. So boxes are moved
along with the pixels around them, and only then matched with the detections.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from insulite.data.boxes import intersection
from insulite.data.letterbox import resized, scaled

SIDE = 480  # pixels, at which motion is measured
MEMORY_SECONDS = 5  # for which a defect may go undetected and still be the same one
REACH = 0.7  # of a box's size: how far its centre may be from where it was expected
SAME_PLACE = 0.35  # nearer than this, two detections of one frame are one defect, whatever their classes
_GRID = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)], np.float32)


@dataclass(eq=False)
class Track:
    """One defect."""

    box: np.ndarray  # xyxy in the latest frame, detected or not
    seen: float  # seconds into the video, of its last detection
    is_lost: bool = False  # the pixels around it have changed, as at a cut


def _distances(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """[N, M] between the centres, in the sides of the larger box. Boxes of very unlike sizes are never near."""
    (centres, sides), (theirs, their_sides) = (
        ((x[:, :2] + x[:, 2:]) / 2, x[:, 2:] - x[:, :2] + 1) for x in (boxes, others)
    )
    ratios = sides.prod(1)[:, None] / their_sides.prod(1)
    apart = np.linalg.norm((centres[:, None] - theirs) / np.maximum(sides[:, None], their_sides), axis=2)
    # The model may box now all of a defect, and now one end of it.
    within = intersection(boxes[:, None], others) / np.minimum(sides.prod(1)[:, None], their_sides.prod(1))
    apart = np.where(within > 0.5, np.minimum(apart, 0.9 * SAME_PLACE), apart)
    return np.where((ratios > 1 / 12) & (ratios < 12), apart, np.inf)


class Tracker:
    """For the frames of one video, in order. `tracks` are the defects that it remembers."""

    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self._grey: np.ndarray | None = None

    def update(self, pixels: np.ndarray, seconds: float, boxes: np.ndarray) -> list[Track]:
        """The track of each of the xyxy `boxes` [N, 4], surest first, that were detected in this frame."""
        self.tracks = [track for track in self.tracks if seconds - track.seen <= MEMORY_SECONDS]
        if not self.tracks and not len(boxes):
            return []
        scale = min(1.0, SIDE / max(pixels.shape[:2]))
        grey = cv2.cvtColor(resized(pixels, scaled((pixels.shape[1], pixels.shape[0]), scale)), cv2.COLOR_RGB2GRAY)
        if self.tracks and self._grey is not None and self._grey.shape == grey.shape:
            self._move(self._grey, grey, scale)
        self._grey = grey
        apart = _distances(boxes, np.reshape([track.box for track in self.tracks], (-1, 4)))
        owners: dict[int, Track] = {}
        for box, track in sorted(np.argwhere(apart < REACH).tolist(), key=lambda pair: apart[*pair]):
            if box not in owners and self.tracks[track] not in owners.values():
                owners[box] = self.tracks[track]
        for index, near in enumerate(_distances(boxes, boxes) < SAME_PLACE):
            if index not in owners:
                twin = next((owners[other] for other in np.flatnonzero(near).tolist() if other in owners), None)
                owners[index] = twin or Track(boxes[index], seconds)
                self.tracks += [] if twin else [owners[index]]
        for index in reversed(range(len(boxes))):
            owners[index].box, owners[index].seen, owners[index].is_lost = boxes[index], seconds, False
        return [owners[index] for index in range(len(boxes))]

    def _move(self, before: np.ndarray, after: np.ndarray, scale: float) -> None:
        """By optical flow, which starts from the camera's pan. A box that has left the frame goes with that pan."""
        pan = np.array(cv2.phaseCorrelate(before.astype(np.float32), after.astype(np.float32))[0], np.float32)
        boxes = np.array([track.box for track in self.tracks], np.float32).reshape(-1, 2, 2) * scale
        points = (boxes.mean(1)[:, None] + _GRID * np.ptp(boxes, axis=1)[:, None] / 2).reshape(-1, 2)

        def flow(source: np.ndarray, target: np.ndarray, starts: np.ndarray, shift: np.ndarray) -> np.ndarray:
            flags = cv2.OPTFLOW_USE_INITIAL_FLOW
            ends, found, _ = cv2.calcOpticalFlowPyrLK(source, target, starts, starts + shift, flags=flags)
            return np.where(found, ends, -1e6).astype(np.float32)

        ends = flow(before, after, points, pan)
        returns = np.linalg.norm(flow(after, before, ends, -pan) - points, axis=1) < 1
        shifts, agreed = (ends - points).reshape(len(boxes), -1, 2), returns.reshape(len(boxes), -1)
        for track, own, good in zip(self.tracks, shifts, agreed, strict=True):
            track.is_lost |= good.sum() < 3
            track.box = track.box + np.tile(np.median(own[good], 0) if good.sum() >= 3 else pan, 2) / scale
        if not self._is_one_scene(before, after, pan):
            self.tracks = []

    @staticmethod
    def _is_one_scene(before: np.ndarray, after: np.ndarray, pan: np.ndarray) -> bool:
        """False at a cut, after which a defect at the same place is another one."""
        shift = np.array([[1, 0, pan[0]], [0, 1, pan[1]]], np.float32)
        moved = cv2.warpAffine(before, shift, after.shape[::-1], after.copy(), borderMode=cv2.BORDER_TRANSPARENT)
        small = [cv2.resize(grey, (32, 24), interpolation=cv2.INTER_AREA) for grey in (before, moved, after)]
        likeness = [cv2.matchTemplate(earlier, small[2], cv2.TM_CCOEFF_NORMED).item() for earlier in small[:2]]
        return max(likeness) > 0.7
