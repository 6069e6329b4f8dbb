"""One list of detections for a photo, from those of all its views and close-ups."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from insulite.data.boxes import area, intersection, iou
from insulite.data.closeups import Closeup
from insulite.data.views import View
from insulite.detectors.card import Parts

EDGE = 0.01  # of the window: a box this near an edge inside the photo may be cut by it
SAME_OBJECT = 0.5
COVERED = 0.7
SEEN_WHOLE = 0.9
TRUSTED = 0.5  # a whole box replaces a piece only if it has this share of the piece's score
MERGED_A_DETECTION = 10  # candidates that are considered under a limit
SAME_IN_PASSES = 0.5  # IoU
LEAST_VOICE = 0.01  # a pass's confidence that counts in a surer object's mean, which is then the same at any threshold
ON_PART = 0.5  # of a defect's area
OFF_PART = 0.3  # of its score is left to a defect that lies on none of a photo's parts


class Found(NamedTuple):
    """Detections as arrays."""

    boxes: np.ndarray  # [N, 4] float32, xyxy
    scores: np.ndarray  # [N] float32, descending
    labels: np.ndarray  # [N] int64

    def only(self, chosen: np.ndarray | Sequence[int]) -> Found:
        """Those that a mask or indices choose."""
        return Found(*(field[chosen] for field in self))


def _joined(parts: Sequence[Found]) -> Found:
    boxes, scores, labels = (np.concatenate(fields) for fields in zip(*parts, strict=True))
    return Found(boxes.astype(np.float32), scores, labels)


def _clipped(boxes: np.ndarray, windows: np.ndarray) -> np.ndarray:
    return np.minimum(np.maximum(boxes, windows[..., [0, 1, 0, 1]]), windows[..., [2, 3, 2, 3]])


def _hull(box: np.ndarray, others: np.ndarray) -> np.ndarray:
    return np.concatenate([np.minimum(box[:2], others[:, :2].min(0)), np.maximum(box[2:], others[:, 2:].max(0))])


def gather(size: tuple[int, int], views: Sequence[View], found: Sequence[Found], limit: int | None = None) -> Found:
    """One list for the photo of `size` (width, height), from each view's own; of windows, the best `limit`."""
    parts, pieces, windows = [], [], []
    for ((height, width), scaled, (x, y)), own in zip(views, found, strict=True):
        window = np.array([x, y, min(x + width, scaled[0]), min(y + height, scaled[1])], np.float32)
        moved = _clipped(own.boxes + window[[0, 1, 0, 1]], window)
        pieces.append(((np.abs(moved - window) < EDGE * max(height, width)) & (window != (0, 0, *scaled))).any(1))
        factor = np.array([size[0] / scaled[0], size[1] / scaled[1]] * 2, np.float32)
        parts.append(own._replace(boxes=np.minimum(moved * factor, size * 2)))
        windows.append(np.broadcast_to(window * factor, moved.shape))
    joined = _joined(parts)
    real = area(joined.boxes) > 0  # boxes in the padding have none
    if len(views) == 1:
        return joined.only(real)
    return _merge(joined.only(real), np.concatenate(pieces)[real], np.concatenate(windows)[real], limit)


def _merge(found: Found, pieces: np.ndarray, windows: np.ndarray, limit: int | None) -> Found:
    """Gives each object one box, although several windows saw it and some only in part. Classes never mix.

    Two boxes from different windows are one object if they agree where both windows could see. The best whole box then
    stands for it; pieces alone are joined.
    """
    order = np.argsort(-found.scores, kind="stable")[: limit and MERGED_A_DETECTION * limit]
    boxes, scores, labels, pieces, windows = (field[order] for field in (*found, pieces, windows))
    open_ = np.ones(len(boxes), bool)
    kept: list[int] = []
    while open_.any() and len(kept) != limit:
        best = int(open_.argmax())
        open_[best] = False
        box, window, is_piece = boxes[best], windows[best], bool(pieces[best])
        while len(rivals := np.flatnonzero(open_ & (labels == labels[best]) & (intersection(boxes, box) > 0))):
            theirs, ours = _clipped(boxes[rivals], window), _clipped(box, windows[rivals])
            same = (iou(theirs, ours) > SAME_OBJECT) & (windows[rivals] != window).any(1)
            # A window that shows only part of an object may box that part short of its edge.
            partial = pieces[rivals] | (area(ours) < SEEN_WHOLE * area(box))
            same |= partial & (intersection(boxes[rivals], box) > COVERED * area(boxes[rivals]))
            rivals = rivals[same]
            trusted = rivals[scores[rivals] >= TRUSTED * scores[best]]
            if not is_piece or len(trusted) == 0:
                # A weak whole box is no duplicate of a piece: it may be the only right one.
                open_[rivals[pieces[rivals]] if is_piece else rivals] = False
                break
            if len(whole := trusted[~pieces[trusted]]):
                trusted, is_piece = whole[:1], False
                box, window = boxes[whole[0]], windows[whole[0]]
            else:
                box, window = _hull(box, boxes[trusted]), _hull(window, windows[trusted])
            open_[trusted] = False
        kept.append(best)
        boxes[best] = box
    return Found(boxes, scores, labels).only(kept)


def _seen_in(closeup: Closeup, found: Found) -> Found:
    """Those of a canvas's detections that belong to `closeup`, in the photo's pixels."""
    boxes = closeup.in_photo(found.boxes)
    inside = _clipped(boxes, np.array(closeup.window))
    return found._replace(boxes=inside).only(area(inside) > 0.5 * area(boxes))


def fuse(
    size: tuple[int, int], first: Found, scale: float, closeups: Sequence[Closeup], found: Sequence[Found], parts: Parts
) -> Found:
    """The `first` pass, at `scale`, joined with what was `found` on each canvas of `closeups`.

    An object's score is its mean over the passes that could see it, and its box their mean by score. For a defect the
    first pass counts the less, the smaller it showed it, and the score is multiplied by that of its part.
    """
    lists = [first, *(_seen_in(closeup, found[closeup.canvas]) for closeup in closeups)]
    passes = np.repeat(np.arange(len(lists)), [len(own.scores) for own in lists])
    order = np.argsort(-(joined := _joined(lists)).scores, kind="stable")
    (boxes, scores, labels), passes = joined.only(order), passes[order]
    windows = np.array([(0, 0, *size), *(closeup.window for closeup in closeups)], np.float32)
    scales = np.array([scale, *(closeup.scale for closeup in closeups)])
    could_see = (intersection(boxes[:, None], windows) >= 0.999 * area(boxes)[:, None]).astype(np.float32)
    sharpness = (scale / (could_see * scales).max(1, initial=scale)) ** 2
    could_see[:, 0] = np.where(np.isin(labels, parts.classes), 1, sharpness)
    open_, kept = np.ones(len(boxes), bool), []
    while open_.any():
        best = int(open_.argmax())
        same = np.flatnonzero(open_ & (labels == labels[best]))
        same = np.union1d(same[iou(boxes[same], boxes[best]) > SAME_IN_PASSES], [best])
        open_[same] = False
        same = same[scores[same] >= LEAST_VOICE * (scores[best] >= LEAST_VOICE)]
        same = same[np.unique(passes[same], return_index=True)[1]]  # each pass has one voice
        weights = could_see[best]
        weights[passes[same]] += weights[passes[same]] == 0
        votes = weights[passes[same]] * scores[same]
        boxes[best] += votes @ (boxes[same] - boxes[best]) / max(votes.sum(), 1e-30)
        scores[best] = votes.sum() / weights.sum()
        kept.append(best)
    return _weighed_by_parts(Found(boxes, scores, labels).only(kept), parts)


def _weighed_by_parts(found: Found, parts: Parts) -> Found:
    """A magnified pass is apt to see a defect in whatever it is shown, so one counts only as much as its part does."""
    carriers, boxes = found.only(np.isin(found.labels, parts.classes)), found.boxes[:, None]
    support = (carriers.scores * (intersection(boxes, carriers.boxes) > ON_PART * area(boxes))).max(1, initial=OFF_PART)
    scores = np.where(np.isin(found.labels, parts.defects), found.scores * support, found.scores)
    return found._replace(scores=scores).only(np.argsort(-scores, kind="stable"))
