"""Plans each batch from (seed, step) alone: which photos, how they are warped, and the boxes that result."""

import itertools
import math
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import torch

from insulite.data import augment
from insulite.data.letterbox import GRID, on_grid
from insulite.data.photometric import Photometric
from insulite.data.pictures import Pictures
from insulite.data.pool import Pool
from insulite.data.records import Record
from insulite.data.render import Batch, Views, render
from insulite.data.scale import Scale, canvas_for, choose_scale, usual_long_side
from insulite.data.settings import AugmentSettings
from insulite.detectors.card import Parts
from insulite.detectors.structures import Targets
from insulite.errors import InputError

LEAST_SHOWN = 0.15
LARGE_PIECE = 1 / 8  # of the canvas; such a piece is learnt, or objects that fill the frame would be lost in mosaics
USUAL_CROP_SHARE = 0.55
FINAL_CROP_FACTOR = 0.6
GOLDEN = (math.sqrt(5) - 1) / 2


def usual_batch_size(canvas: tuple[int, int], photos: int, device: torch.device) -> int:
    """Small enough to give a short run many updates, large enough to keep the device busy."""
    pixels, most = (2**22, 32) if device.type == "cuda" else (3 * 2**18, 8)
    return max(2, min(round(pixels / math.prod(canvas)), most, photos))


def fit_to_boxes(settings: AugmentSettings, pictures: Pictures, canvas: tuple[int, int]) -> AugmentSettings:
    """Fills in what was left unset. Crops give way to whole canvases as small boxes grow rare."""
    size = settings.crop_size or max(3 * GRID, on_grid(max(canvas) / 5))
    share = settings.crop_share
    if share is None:
        labels, is_small = (column[~pictures.ignored] for column in (pictures.labels, pictures.small))
        small = [is_small[labels == label].mean() for label in np.unique(labels)]
        worthwhile = len(small) > 0 and 2 * size**2 <= canvas[0] * canvas[1]
        share = round(USUAL_CROP_SHARE * min(1.0, 2 * float(np.mean(small))), 2) if worthwhile else 0.0
    ignore_below = 0.5 if settings.ignore_below is None else settings.ignore_below
    return settings.model_copy(update={"crop_size": size, "crop_share": share, "ignore_below": ignore_below})


class Loader:
    """Augmented batches of `records`: `batch_size` whole images, or as many pixels in crops.

    `image_size` is the long side or (height, width), in multiples of 32. What is unset is fitted to the photos, as in
    `train`: with neither a size nor a `tile`, that includes `parts` to magnify and the `search` for them. Up to
    `cache_gb` GiB of pixels are held on `device`, and the rest stream from disk. Of `world` processes, this is number
    `rank`. Iterating gives one epoch of images [B, 3, H, W] in 0..1 with their Targets.
    """

    def __init__(
        self,
        records: Sequence[Record],
        image_size: int | tuple[int, int] | None = None,
        batch_size: int | None = None,
        augment: AugmentSettings | Mapping[str, Any] | None = None,
        *,
        tile: int | None = None,
        parts: Parts | None = None,
        search: int = 3,
        device: torch.device | str = "cpu",
        cache_gb: float | None = 4.0,
        seed: int = 0,
        rank: int = 0,
        world: int = 1,
    ) -> None:
        if not records:
            raise InputError("a loader needs at least one photo")
        settings = AugmentSettings.model_validate(augment or {})
        size = image_size or usual_long_side(records)
        canvas = canvas_for(records, size) if isinstance(size, int) else (size[0], size[1])
        if any(side % GRID or side <= 0 for side in canvas):
            raise InputError(f"image_size {size}: sides must be multiples of {GRID}")
        is_open = image_size is None and tile is None and parts is None
        self.scale = choose_scale(records, settings) if is_open else Scale(canvas, tile or 0, parts, search)
        self.records, self.canvas, self.fixed_canvas = records, self.scale.canvas, not isinstance(size, int)
        self.batch_size = batch_size or usual_batch_size(self.canvas, len(records), torch.device(device))
        self.steps_per_epoch = math.ceil(len(records) / (self.batch_size * world))
        self.pictures = Pictures(records, self.scale, self.fixed_canvas, settings)
        self.settings = fit_to_boxes(settings, self.pictures, self.canvas)
        photometric = Photometric(settings.photometric) if settings.photometric else None
        capacity = int(cache_gb * 2**30) if cache_gb else sys.maxsize
        self.pool = Pool(records, self.pictures, torch.device(device), capacity, seed, photometric, rank, world)
        self.device = self.pool.pixels.device
        self._aims: tuple[np.ndarray, np.ndarray, np.ndarray] | None = None
        self._steps = itertools.count()

    def __len__(self) -> int:
        return self.steps_per_epoch

    def __iter__(self) -> Iterator[tuple[torch.Tensor, Targets]]:
        for step in itertools.islice(self._steps, len(self)):
            batch = self.batch(step)
            yield self.images(batch), batch.to(self.device).targets

    def images(self, batch: Batch) -> torch.Tensor:
        """The pixels of the latest `batch`, [B, 3, H, W] in 0..1 on the device."""
        return render(self.pool.pixels, batch.to(self.device).views, batch.shape)

    def batch(self, step: int, progress: float = 0.0) -> Batch:
        """The random draws and targets of `step`, on the host, at `progress` from 0 to 1 through the run."""
        settings, pool, table = self.settings, self.pool, self.pictures
        assert settings.crop_size is not None and settings.crop_share is not None
        random = np.random.default_rng((pool.seed, step, pool.rank, 2))
        due = pool.advance(step * self.batch_size, self.batch_size)
        final = progress >= 1 - settings.final_share
        # An even spread of the two kinds keeps the BN statistics steadier than coin flips would.
        crops = (step * GOLDEN) % 1 >= 1 - settings.crop_share * (FINAL_CROP_FACTOR if final else 1)
        if crops:
            height = width = settings.crop_size
            count, tiles = max(2, round(self.batch_size * math.prod(self.canvas) / height**2 * 0.9)), 1
            least, most = np.log(sorted(settings.crop_scale))
            zoom = np.exp(random.uniform(least, most, count))
        else:
            (height, width), count, tiles = self.canvas, self.batch_size, 4 if settings.mosaic else 1
            zoom = 1 + random.uniform(-1, 1, count * tiles) * settings.scale
        mosaic = random.random(count) < (0 if crops or final else settings.mosaic)
        splits = np.where(mosaic[:, None], random.uniform(0.25, 0.75, (count, 2)), 1) * (width, height)
        splits = splits.round()
        edges = np.stack([np.zeros_like(splits), splits, np.broadcast_to((width, height), splits.shape)], 1)
        regions = np.stack(
            [edges[:, (x, y, x + 1, y + 1), (0, 1, 0, 1)] for y in (0, 1) for x in (0, 1)][:tiles], 1
        ).reshape(-1, 4)

        slots = random.integers(len(pool.held), size=count * tiles)
        if not crops:
            slots[::tiles] = due  # so that every photo is seen in its turn
        items, is_piece = table.draw(random, pool.held[slots]), crops | np.repeat(mosaic, tiles)
        # A small picture alone on a canvas would waste it.
        items = np.where(~is_piece & (table.kinds[items] == "distant"), table.firsts[pool.held[slots]], items)
        is_alone = ~is_piece & (table.kinds[items] == "part")
        partial = is_piece | (~is_alone & (table.sizes[items].max(1) > max(self.canvas)))
        focus = self._aim(random, slots, items, partial & (random.random(len(slots)) < settings.focus))
        zoom, sizes = zoom * table.enlargings[items], table.sizes[items]
        linear = augment.linear_maps(
            random, zoom, settings.crop_rotation if crops else settings.rotation, partial, settings
        )
        if settings.quarter_turn:  # a part lies along the canvas, as in a magnified pass
            stands = is_alone & ((sizes[:, 1] - sizes[:, 0]) * (width - height) > 0)
            linear[stands] = np.array([[0, -1], [1, 0]]) @ linear[stands]
        shift = augment.place(random, linear, sizes, regions, focus)
        shift += ~partial[:, None] * random.uniform(-1, 1, shift.shape) * settings.translate * (width, height)
        warp = augment.Warp(linear, shift, regions)

        blends = (random.random(count) < (0 if final or count < 2 else settings.mixup)) * random.beta(8, 8, count)
        colours, saturations = augment.colour_maps(random, count, settings)
        warps = np.concatenate([augment.inverse_maps(warp), sizes], 1)
        views = Views(
            _floats(warps.reshape(count, tiles, 8)),
            torch.from_numpy((pool.offsets[slots] + table.offsets[items]).reshape(count, tiles)),
            _floats(splits),
            _floats(colours),
            _floats(saturations),
            _floats(blends) if settings.mixup else None,
        )
        return Batch((height, width), views, self._targets(items, warp, tiles, blends > 0, crops))

    def _aim(self, random: np.random.Generator, slots: np.ndarray, items: np.ndarray, chosen: np.ndarray) -> np.ndarray:
        """Points the `chosen` of `slots` and their pictures at small boxes, rare classes as often as common ones.

        Returns the centres.
        """
        table = self.pictures
        if self._aims is None or self.pool.streams:
            held, places = table.of(self.pool.held)
            rows, owners = table.boxes_of(held)
            labels, small = table.labels[rows], table.small[rows]
            # Over all of a class's boxes, or the few small ones of a large class would be shown again and again.
            weights = table.shares[held[owners]] * ~table.ignored[rows]
            weights = weights[small] / np.bincount(labels, weights)[labels[small]]
            self._aims = rows[small], places[owners[small]], np.cumsum(weights)
        rows, owners, cumulative = self._aims
        focus = np.full((len(slots), 2), np.nan)
        if len(rows):
            picks = np.searchsorted(cumulative, random.random(chosen.sum()) * cumulative[-1])
            slots[chosen], items[chosen] = owners[picks], table.owners[rows[picks]]
            focus[chosen] = table.corners[rows[picks]].reshape(-1, 2, 2).mean(1)
        return focus

    def _targets(self, items: np.ndarray, warp: augment.Warp, tiles: int, blended: np.ndarray, crops: bool) -> Targets:
        table = self.pictures
        rows, owners = table.boxes_of(items)
        corners, shown = augment.warp_boxes(table.corners[rows], augment.Warp(*(part[owners] for part in warp)))
        shown *= table.shown[rows] * np.where(table.ignored[rows], LEAST_SHOWN / 2, 1)
        large = (corners[:, 2:] - corners[:, :2]).prod(1) > LARGE_PIECE * math.prod(self.canvas)
        doubtful = (shown > 0) & (shown < (self.settings.ignore_below or 0))
        learnt = (shown > LEAST_SHOWN) & (large | ~doubtful)
        kept = learnt | doubtful
        sources, views = np.flatnonzero(kept), owners[kept] // tiles
        following = (views + 1) % len(blended)
        shared = blended[following]
        sources, views = np.concatenate([sources, sources[shared]]), np.concatenate([views, following[shared]])
        order = np.argsort(views, kind="stable")
        sources, views = sources[order], views[order]
        places = np.arange(len(views)) - np.searchsorted(views, views)
        shape = (len(blended), self._slots_for(int(places.max(initial=0)) + 1, crops))
        # Padding holds a real box's shape, so that no loss meets a division by zero.
        boxes, labels, valid = np.tile((0.0, 0, 1, 1), (*shape, 1)), np.zeros(shape, np.int64), np.zeros(shape, bool)
        boxes[views, places], labels[views, places] = corners[sources], table.labels[rows[sources]]
        valid[views, places] = learnt[sources]
        return Targets(_floats(boxes), torch.from_numpy(labels), torch.from_numpy(valid))

    def _slots_for(self, boxes: int, crops: bool) -> int:
        """Every box gets a slot. A GPU keeps a graph for each shape, so there the count grows in large steps."""
        slots = boxes if self.pool.pixels.device.type == "cpu" else 16 if crops else 64
        while slots < boxes:
            slots *= 4
        return slots


def _floats(values: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(values.astype(np.float32))
