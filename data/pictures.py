"""What training keeps of a photo: pictures of it at each scale at which it will be predicted, and their boxes."""

import zlib
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from insulite.data.boxes import intersection, roots
from insulite.data.closeups import MARGIN, closeup_of, window_around
from insulite.data.letterbox import fitted, scaled
from insulite.data.records import Record
from insulite.data.scale import Scale
from insulite.data.settings import AugmentSettings
from insulite.data.views import FINDABLE, searched_size, tiled_size

SMALL = 1 / 8  # of the long side, for the root of a box's area
SURROUNDINGS = 0.35  # kept on every side of a part, of the root of its area
MOST_PARTS = 16  # of one photo, so that a crowded one does not take the cache
DECOYS = 0.25  # of the enlarged views
DISTANCE = 3.5
VISIBLE = 6  # pixels: a smaller defect is left to the magnified passes


class Picture(NamedTuple):
    """A window of a photo at one scale."""

    kind: Literal["whole", "tiled", "part", "distant"]
    window: tuple[int, int, int, int]  # xyxy in the photo's pixels
    size: tuple[int, int]  # width and height as it is stored
    share: float = 1.0  # of the views of its photo
    enlarging: float = 1.0  # from there to the network's pixels; storing that would add nothing


def _decoys(record: Record, parts: np.ndarray) -> np.ndarray:
    """Boxes shaped like the photo's `parts`, but beside them.

    Without these every close-up in training would hold a part, and the model would confirm whatever it is shown.
    """
    random, size = np.random.default_rng(zlib.crc32(record.boxes.tobytes())), np.array([record.width, record.height])
    shapes = parts[:, 2:] - parts[:, :2] if len(parts) else size[None] / 3
    sides = np.minimum(random.choice(shapes, 24) * random.uniform(0.6, 1.8, (24, 2)), size)
    corners = random.random((24, 2)) * (size - sides)
    boxes = np.hstack([corners, corners + sides])
    return boxes[~intersection(boxes[:, None], parts).any(1)][: min(len(shapes), MOST_PARTS // 4)]


def pictures_of(record: Record, scale: Scale, fixed_canvas: bool, settings: AugmentSettings) -> list[Picture]:
    """The whole photo first; then at the scale of tiles or of the search, from afar, and each of its parts."""
    size, (canvas, tile, parts, search) = (record.width, record.height), scale
    wholes = [Picture("whole", (0, 0, *size), fitted(size, canvas, fixed_canvas))]
    if tiled := tiled_size(size, tile, canvas) or (parts and searched_size(size, canvas, parts.least, search)):
        wholes.append(Picture("tiled", (0, 0, *size), tiled))
    boxes, others = record.boxes[np.isin(record.labels, parts.classes if parts else ())], []
    if parts:
        if settings.distant and roots(boxes).max(initial=0) * wholes[0].size[0] / size[0] > DISTANCE * FINDABLE:
            others.append(Picture("distant", (0, 0, *size), scaled(wholes[0].size, 1 / DISTANCE), settings.distant))
        defects = record.boxes[np.isin(record.labels, parts.defects)].reshape(-1, 2, 2).mean(1)
        is_damaged = ((defects > boxes[:, None, :2]) & (defects < boxes[:, None, 2:])).all(2).any(1)
        shown = boxes[np.argsort(~is_damaged, kind="stable")[:MOST_PARTS]]
        for chosen, share, margin in ((shown, 1 - DECOYS, SURROUNDINGS), (_decoys(record, boxes), DECOYS, MARGIN)):
            for box in chosen if settings.magnified else ():
                window, wanted = window_around(box, margin, size), closeup_of(box, size, canvas, parts).scale
                stored = scaled((window[2] - window[0], window[3] - window[1]), min(1.0, wanted))
                others.append(
                    Picture("part", window, stored, share * settings.magnified / len(chosen), max(1.0, wanted))
                )
    rest = max(0.01, 1 - sum(picture.share for picture in others)) / len(wholes)
    return [picture._replace(share=rest) for picture in wholes] + others


class Pictures:
    """The pictures of all photos in one table, and their boxes in another, as stored."""

    def __init__(self, records: Sequence[Record], scale: Scale, fixed_canvas: bool, settings: AugmentSettings) -> None:
        self.by_photo = [pictures_of(record, scale, fixed_canvas, settings) for record in records]
        everything = [picture for own in self.by_photo for picture in own]
        kinds, windows, sizes, shares, enlargings = (np.array(column) for column in zip(*everything, strict=True))
        self.kinds, self.sizes, self.enlargings = kinds, sizes.astype(float), enlargings
        self.photos = np.repeat(np.arange(len(records)), [len(own) for own in self.by_photo])
        self.firsts = np.searchsorted(self.photos, np.arange(len(records) + 1))
        self.shares = shares / np.bincount(self.photos, shares)[self.photos]
        self._cumulative = np.cumsum(self.shares)
        words = (sizes + 2).prod(1)  # each has a border of one pixel
        self.words = np.bincount(self.photos, words).astype(np.int64)  # of each photo
        self.offsets = np.cumsum(words) - words - (np.cumsum(self.words) - self.words)[self.photos]  # in its photo's

        rows = []
        for photo, window, size in zip(self.photos.tolist(), windows, sizes, strict=True):
            record = records[photo]
            boxes = (record.boxes - window[[0, 1, 0, 1]]) * np.tile(size / (window[2:] - window[:2]), 2)
            inside = boxes.clip(0, np.tile(size, 2))
            shown = (roots(inside) / roots(boxes).clip(min=1e-9)) ** 2
            rows.append([column[shown > 0] for column in (inside, record.labels, shown, record.crowd)])
        self.corners, self.labels, self.shown, crowd = (np.concatenate(column) for column in zip(*rows, strict=True))
        self.counts = np.array([len(labels) for _, labels, *_ in rows])
        self.starts = np.cumsum(self.counts) - self.counts
        self.owners = np.repeat(np.arange(len(everything)), self.counts)
        self.box_sizes = (self.corners[:, 2:] - self.corners[:, :2]) * enlargings[self.owners, None]  # as seen
        seen, is_part = np.sqrt(self.box_sizes.prod(1)), kinds[self.owners] == "part"
        is_defect = np.isin(self.labels, scale.parts.defects if scale.parts else ())
        self.ignored = crowd | (is_defect & ~is_part & (seen < VISIBLE))  # neither objects nor background
        self.small = ((seen < SMALL * max(scale.canvas)) | (is_defect & is_part)) & ~self.ignored & (self.shown > 0.5)

    def draw(self, random: np.random.Generator, photos: np.ndarray) -> np.ndarray:
        """One picture of each of `photos`, by their shares."""
        if len(self.photos) == len(self.by_photo):
            return photos.copy()
        drawn = np.searchsorted(self._cumulative, photos + random.random(len(photos)))
        return drawn.clip(self.firsts[photos], self.firsts[photos + 1] - 1)

    def of(self, photos: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """All pictures of `photos`, and for each its place in `photos`."""
        return _runs(self.firsts[photos], np.diff(self.firsts)[photos])

    def boxes_of(self, pictures: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows of all boxes of `pictures`, and for each its place in `pictures`."""
        return _runs(self.starts[pictures], self.counts[pictures])


def _runs(starts: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    owners = np.repeat(np.arange(len(counts)), counts)
    return (starts - np.cumsum(counts) + counts)[owners] + np.arange(len(owners)), owners
