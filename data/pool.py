"""The training pixels on the device: all of them if they fit, else a window that moves over the shuffled photos."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import lru_cache

import cv2
import numpy as np
import torch
from tqdm import tqdm

from insulite.data.closeups import cut_window
from insulite.data.images import read_image
from insulite.data.letterbox import GREY
from insulite.data.photometric import Photometric
from insulite.data.pictures import Pictures
from insulite.data.records import Record
from insulite.data.upload import upload
from insulite.errors import InputError
from insulite.threads import workers

MIN_SLOTS = 4


@lru_cache(maxsize=4)
def _shuffled(count: int, seed: int, turn: int) -> np.ndarray:
    return np.random.default_rng((seed, turn, 1)).permutation(count)


class Pool:
    """Pixels are packed RGBX words, and pictures have a grey border: one gather reads a colour, and needs no mask.

    Photos arrive in an endless shuffled order, of which process `rank` takes every `world`-th. What the pool holds
    depends only on the position in that order, so a resumed run sees the same pictures.
    """

    def __init__(
        self,
        records: Sequence[Record],
        pictures: Pictures,
        device: torch.device,
        capacity: int,
        seed: int,
        photometric: Photometric | None = None,
        rank: int = 0,
        world: int = 1,
    ) -> None:
        self.records, self.pictures, self.photometric = records, pictures.by_photo, photometric
        self.seed, self.rank, self.world, words = seed, rank, world, pictures.words
        # Photometric transforms act as a photo loads, so it has to load again to look different.
        self.streams = photometric is not None or 4 * int(words.sum()) > capacity
        if self.streams:
            slots = min(len(records), capacity // (4 * int(words.max())))
            if slots < min(len(records), MIN_SLOTS):
                needed = 4 * MIN_SLOTS * words.max() / 2**30
                raise InputError(f"cache_gb is too small for these photos; it needs to be at least {needed:.2g}")
            words = np.full(slots, words.max())
        self.offsets = np.cumsum(words) - words
        self.held = np.full(len(words), -1)  # each slot's photo
        if device.type == "cpu":  # NumPy asks for huge pages, which are several times quicker to fill
            self.pixels = torch.from_numpy(np.empty(words.sum(), np.int32))
        else:
            self.pixels = torch.empty(int(words.sum()), dtype=torch.int32, device=device)
        self._positions = np.full(len(words), -1)
        self._workers = workers()
        self._pending: dict[int, Future[torch.Tensor]] = {}

    def advance(self, start: int, count: int) -> np.ndarray:
        """Makes the `count` photos from position `start` of the order present, and returns their slots."""
        slots = len(self.held)
        positions = np.arange(start, start + count)
        if not self.streams:
            if self.held[-1] < 0:
                self._load(range(slots), 0)
            return np.array([self._photo(position) for position in positions.tolist()])
        self._pending = {position: future for position, future in self._pending.items() if position >= start}
        window = np.arange(start, start + slots)
        self._load(window[self._positions[window % slots] != window].tolist(), ahead=2 * count)
        return positions % slots

    def _photo(self, position: int) -> int:
        turn, index = divmod(position * self.world + self.rank, len(self.records))
        return int(_shuffled(len(self.records), self.seed, turn)[index])

    def _load(self, positions: Sequence[int], ahead: int) -> None:
        """Decodes on threads, never far ahead of what has been stored, so that memory stays flat."""
        if not positions:
            return
        wanted = [*positions, *range(positions[-1] + 1, positions[-1] + 1 + ahead)]
        photo_at = self._photo if self.streams else int
        submitted = 0
        for index, position in enumerate(tqdm(positions, "Loading photos", leave=False, delay=2, disable=None)):
            for coming in wanted[submitted : index + max(8, ahead) + 1]:
                submitted += 1
                if coming not in self._pending:
                    self._pending[coming] = self._workers.submit(self._packed, photo_at(coming), coming)
            words, slot = self._pending.pop(position).result(), position % len(self.held)
            upload(self.pixels[self.offsets[slot] : self.offsets[slot] + len(words)], words)
            self.held[slot], self._positions[slot] = photo_at(position), position

    def _packed(self, photo: int, position: int) -> torch.Tensor:
        record, pictures, packed = self.records[photo], self.pictures[photo], []
        scale = max(picture.size[0] / (picture.window[2] - picture.window[0]) for picture in pictures)
        source, size = read_image(record.path, round(scale * max(record.width, record.height)))
        whole = np.asarray(source)
        for picture in pictures:
            pixels = cut_window(whole, size, picture.window, picture.size)
            if self.photometric is not None:
                seed = np.random.SeedSequence((self.seed, position, self.rank)).generate_state(1)[0]
                pixels = self.photometric(pixels.copy(), int(seed))
            framed = cv2.copyMakeBorder(pixels, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(GREY,) * 3)
            packed.append(cv2.cvtColor(framed, cv2.COLOR_RGB2RGBA).view(np.int32).ravel())
        return torch.from_numpy(np.concatenate(packed))
