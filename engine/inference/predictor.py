"""From photos to detections, the same way for every kind of model file and for scoring."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import batched, chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image

from insulite.data.images import image_size, read_image
from insulite.data.letterbox import on_grid, size_of
from insulite.detectors import checkpoint
from insulite.detectors.card import Card
from insulite.detectors.detector import Detector
from insulite.detectors.nms import non_max_suppression
from insulite.detectors.structures import Detections
from insulite.engine import hardware
from insulite.engine.config.common import LoadSettings, ModelInput
from insulite.engine.inference import tiling
from insulite.engine.inference.photos import Photo, as_picture
from insulite.engine.inference.result import Result
from insulite.engine.inference.torch_backend import Runner, TorchRunner
from insulite.errors import InputError
from insulite.threads import ahead

EXPORT_SUFFIXES = (".onnx", ".xml")


@dataclass
class Outcome:
    """What became of one photo."""

    photo: Photo
    size: tuple[int, int] = (0, 0)  # upright width and height
    detections: Detections | None = None
    error: InputError | None = None  # instead of detections
    planned: list[tiling.View] = field(default_factory=list)
    found: dict[int, Detections] = field(default_factory=dict)  # by view, as they run


def with_input(card: Card, settings: ModelInput) -> Card:
    """`card` with the size, tile and NMS that `settings` give."""
    changes: dict[str, Any] = settings.model_dump(include={"nms_iou", "vote"}, exclude_none=True)
    if isinstance(settings, LoadSettings) and settings.threshold is not None:
        changes["threshold"] = settings.threshold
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
    """Call it on a path, a PIL image, an array or a tensor for that photo's Result, or on a list of them."""

    def __init__(self, runner: Runner, card: Card | None = None, batch_size: int | None = None) -> None:
        self.runner, self.card, self.batch_size = runner, card or runner.card, batch_size or runner.batch_size

    @classmethod
    def open(cls, path: Path, settings: ModelInput, batch_size: int | None = None) -> Predictor:
        """For a model file or an export, with what `settings` change in its card."""
        if path.suffix.lower() not in EXPORT_SUFFIXES:
            with torch.inference_mode(False):  # or the model could never be trained or edited
                model = checkpoint.load(path)
            model.card = with_input(model.card, settings)
            device = hardware.choose_device(settings.device)
            return cls(TorchRunner(model, device, settings.precision), batch_size=batch_size)
        from insulite.engine.inference.export_backends import open_export

        if settings.precision not in ("auto", "fp32"):
            raise InputError(f"{path}: an export runs as it was written, not in {settings.precision}")
        runner = open_export(path)
        card = with_input(runner.card, settings)
        if card.canvas != runner.card.canvas:
            raise InputError(
                f"{path}: was exported for {runner.card.canvas[0]}×{runner.card.canvas[1]}; export it at this size"
            )
        return cls(runner, card.model_copy(update={"fixed_canvas": True}), batch_size)

    @property
    def classes(self) -> tuple[str, ...]:
        """The names that `labels` index."""
        return self.card.classes

    @property
    def model(self) -> Detector:
        """The torch module. Once it has been asked for, it runs in place of the faster folded copy, so edits count."""
        if not isinstance(self.runner, TorchRunner):
            raise AttributeError("an exported file has no torch model")
        return self.runner.hand_out()

    def __call__(self, photos: Any, threshold: float | None = None, *, conf: float | None = None) -> Any:
        """A Result for a photo, or a list of them for several. `threshold`, or `conf`, is the least confidence."""
        several = isinstance(photos, list | tuple) or getattr(photos, "ndim", 0) == 4
        results = []
        for outcome in self.stream(photos if several else [photos], conf if threshold is None else threshold):
            if outcome.error is not None:
                raise outcome.error
            assert outcome.detections is not None
            results.append(Result.of(outcome.detections, self.classes, outcome.photo))
        return results if several else results[0]

    def stream(
        self, photos: Iterable[Photo], threshold: float | None = None, limit: int | None = None
    ) -> Iterator[Outcome]:
        """An outcome for each photo, in order, with all detections from `threshold`, or the best `limit` of them."""
        least, rest = self.card.threshold if threshold is None else threshold, iter(photos)
        if not 0 <= least <= 1:
            raise InputError(f"a confidence threshold lies between 0 and 1, not at {least}")
        first = list(islice(rest, 2))
        photos = chain(first, rest)
        if len(first) < 2:
            yield from self._run(map(self._prepare, photos), least, limit)
        elif self.runner.one_batch_a_core:
            batches = batched(photos, self.batch_size, strict=False)
            yield from chain.from_iterable(
                ahead(lambda batch: list(self._run(map(self._prepare, batch), least, limit)), batches)
            )
        else:
            yield from self._run(ahead(self._prepare, photos, 1 if self.card.tile else self.batch_size), least, limit)

    def _detect(self, views: list[np.ndarray], least: float, limit: int | None) -> list[Detections]:
        with hardware.memory_advice("lower --batch_size or --image_size"):
            boxes, scores = self.runner(torch.from_numpy(np.stack(views)))
            if not (boxes.sum() + scores.sum()).isfinite():  # NaN passes no threshold, and would look like all clear
                remedy = "try --precision fp32, or " * (getattr(self.runner, "precision", "") == "fp16")
                raise InputError(f"the model's outputs are not finite; {remedy}train it again at a lower optimizer.lr")
            return non_max_suppression(boxes, scores, least, self.card.nms_iou, self.card.vote, limit)

    def _run(
        self, prepared: Iterable[tuple[Outcome, list[np.ndarray]]], least: float, limit: int | None
    ) -> Iterator[Outcome]:
        """Batches views of equal shape, across photos."""
        waiting: deque[Outcome] = deque()
        batches: dict[tuple[int, ...], list[tuple[Outcome, int, np.ndarray]]] = {}

        def run(shape: tuple[int, ...]) -> None:
            batch = batches.pop(shape)
            found = self._detect([pixels for _, _, pixels in batch], least, limit)
            for (outcome, index, _), detections in zip(batch, found, strict=True):
                outcome.found[index] = detections

        def finished(everything: bool) -> Iterator[Outcome]:
            for shape in list(batches) if everything else ():
                run(shape)
            while waiting and len(waiting[0].found) == len(waiting[0].planned):
                outcome = waiting.popleft()
                if outcome.error is None:
                    found = [outcome.found[index] for index in range(len(outcome.planned))]
                    outcome.detections = tiling.gather(outcome.size, outcome.planned, found, limit)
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
