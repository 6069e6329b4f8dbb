"""From photos to detections, the same way for every kind of model file and for scoring."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image

from insulite.data.images import image_size, read_image, to_rgb
from insulite.data.letterbox import on_grid, size_of
from insulite.detectors import checkpoint
from insulite.detectors.card import Card
from insulite.detectors.detector import Detector
from insulite.detectors.nms import suppress
from insulite.detectors.structures import Detections
from insulite.engine.config.common import ModelInput
from insulite.engine.hardware import choose_device
from insulite.engine.inference import tiling
from insulite.engine.inference.torch_backend import Runner, TorchRunner
from insulite.errors import InputError
from insulite.threads import ahead

Photo = str | Path | Image.Image | np.ndarray | torch.Tensor
EXPORT_SUFFIXES = (".onnx", ".xml")


@dataclass
class Outcome:
    photo: Photo
    size: tuple[int, int] = (0, 0)  # upright width and height
    detections: Detections | None = None
    error: InputError | None = None  # instead of detections
    planned: list[tiling.View] = field(default_factory=list)
    found: dict[int, Detections] = field(default_factory=dict)  # by view, as they run


def as_picture(photo: Image.Image | np.ndarray | torch.Tensor) -> Image.Image | np.ndarray:
    """Upright RGB. Arrays are [H, W] or [H, W, C] and tensors [C, H, W]; floats run from 0 to 1."""
    if isinstance(photo, Image.Image):
        return to_rgb(photo)
    if isinstance(photo, torch.Tensor):
        photo = photo.detach().cpu()
        photo = (photo.movedim(0, -1) if photo.dim() == 3 and len(photo) <= 4 else photo).numpy()
    if not isinstance(photo, np.ndarray):
        raise InputError(f"a photo is a path, a PIL image, an array or a tensor, not a {type(photo).__name__}")
    if photo.ndim not in (2, 3) or photo.size == 0 or (photo.ndim == 3 and photo.shape[2] > 4):
        raise InputError(f"an image array is [height, width] or [height, width, channels], not {list(photo.shape)}")
    if photo.dtype.kind == "f":
        if not (photo.min() >= 0 and photo.max() <= 1):
            raise InputError("an image of floats must run from 0 to 1")
        photo = np.rint(photo * 255).astype(np.uint8)
    if photo.dtype != np.uint8:
        raise InputError(f"an image array holds uint8 or floats, not {photo.dtype}")
    # RGB bytes stay as they are: a frame of the right size then reaches the model without a conversion.
    return (
        photo
        if photo.shape[2:] == (3,)
        else to_rgb(Image.fromarray(photo.reshape(photo.shape[:2]) if photo.shape[2:] == (1,) else photo))
    )


def with_input(card: Card, settings: ModelInput) -> Card:
    """`card` with the size, tile and NMS that `settings` give."""
    changes: dict[str, Any] = settings.model_dump(include={"nms_iou", "vote"}, exclude_none=True)
    if isinstance(size := settings.image_size, tuple):
        changes |= {"canvas": size, "fixed_canvas": True}
    elif size is not None:
        changes |= {
            "canvas": tuple(on_grid(side * size / max(card.canvas)) for side in card.canvas),
            "fixed_canvas": False,
        }
    if settings.tile is True:
        changes["tile"] = card.tile or max(changes.get("canvas", card.canvas))
    elif settings.tile is not None:
        changes["tile"] = int(settings.tile)
    return card.model_copy(update=changes)


class Predictor:
    """Call it on a path, a PIL image, an array or a tensor for that photo's Detections, or on a list of them."""

    def __init__(self, runner: Runner, card: Card | None = None, batch_size: int | None = None) -> None:
        self.runner, self.card, self.batch_size = runner, card or runner.card, batch_size or runner.batch_size

    @classmethod
    def open(cls, path: Path, settings: ModelInput, batch_size: int | None = None) -> Predictor:
        if path.suffix.lower() not in EXPORT_SUFFIXES:
            model = checkpoint.load(path)
            model.card = with_input(model.card, settings)
            return cls(TorchRunner(model, choose_device(settings.device)), batch_size=batch_size)
        from insulite.engine.inference.export_backends import open_export

        runner = open_export(path)
        card = with_input(runner.card, settings)
        if card.canvas != runner.card.canvas:
            raise InputError(
                f"{path}: was exported for {runner.card.canvas[0]}×{runner.card.canvas[1]}; export it at this size"
            )
        return cls(runner, card.model_copy(update={"fixed_canvas": True}), batch_size)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.card.classes

    @property
    def model(self) -> Detector:
        """The torch module, unless this runs an export."""
        if not isinstance(self.runner, TorchRunner):
            raise AttributeError("an exported file has no torch model")
        return self.runner.model

    def __call__(self, photos: Any, threshold: float | None = None) -> Any:
        several = isinstance(photos, list | tuple) or getattr(photos, "ndim", 0) == 4
        results = []
        for outcome in self.stream(photos if several else [photos], threshold):
            if outcome.error is not None:
                raise outcome.error
            results.append(outcome.detections)
        return results if several else results[0]

    def stream(self, photos: Iterable[Photo], threshold: float | None = None) -> Iterator[Outcome]:
        """An outcome for each photo, in order."""
        least, rest = self.card.threshold if threshold is None else threshold, iter(photos)
        first = list(islice(rest, 2))
        photos = chain(first, rest)
        if len(first) < 2:
            yield from self._run(map(self._prepare, photos), least)
        elif self.runner.one_batch_a_core:
            batches = iter(lambda: list(islice(photos, self.batch_size)), [])
            yield from chain.from_iterable(
                ahead(lambda batch: list(self._run(map(self._prepare, batch), least)), batches)
            )
        else:
            yield from self._run(ahead(self._prepare, photos, 1 if self.card.tile else self.batch_size), least)

    def _run(self, prepared: Iterable[tuple[Outcome, list[np.ndarray]]], least: float) -> Iterator[Outcome]:
        """Batches views of equal shape, across photos."""
        waiting: deque[Outcome] = deque()
        batches: dict[tuple[int, ...], list[tuple[Outcome, int, np.ndarray]]] = {}

        def run(shape: tuple[int, ...]) -> None:
            batch = batches.pop(shape)
            boxes, scores = self.runner(torch.from_numpy(np.stack([pixels for _, _, pixels in batch])))
            for (outcome, index, _), *candidates in zip(batch, boxes.cpu(), scores.cpu(), strict=True):
                outcome.found[index] = suppress(candidates[0], candidates[1], least, self.card.nms_iou, self.card.vote)

        def finished(everything: bool) -> Iterator[Outcome]:
            for shape in list(batches) if everything else ():
                run(shape)
            while waiting and len(waiting[0].found) == len(waiting[0].planned):
                outcome = waiting.popleft()
                if outcome.error is None:
                    found = [outcome.found[index] for index in range(len(outcome.planned))]
                    outcome.detections = tiling.gather(outcome.size, outcome.planned, found)
                yield outcome

        for outcome, windows in prepared:
            waiting.append(outcome)
            for index, pixels in enumerate(windows):
                batches.setdefault(pixels.shape, []).append((outcome, index, pixels))
                if len(batches[pixels.shape]) == self.batch_size:
                    run(pixels.shape)
            # One photo of a rare shape must not hold up all that follow it.
            yield from finished(len(waiting) > 2 * self.batch_size)
        yield from finished(True)

    def _prepare(self, photo: Photo) -> tuple[Outcome, list[np.ndarray]]:
        picture: Image.Image | np.ndarray
        try:
            if isinstance(photo, str | Path):
                size = image_size(Path(photo))
                planned = tiling.plan(size, self.card)
                picture, _ = read_image(Path(photo), max(max(view.scaled) for view in planned))
            else:
                picture = as_picture(photo)
                size = size_of(picture)
                planned = tiling.plan(size, self.card)
        except InputError as error:
            return Outcome(photo, error=error), []
        return Outcome(photo, size, planned=planned), tiling.cut(picture, planned)
