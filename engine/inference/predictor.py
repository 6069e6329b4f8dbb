"""From photos to detections, the same way for every kind of model file and for scoring."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import batched, chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import torch

from insulite.detectors import checkpoint
from insulite.detectors.card import Card
from insulite.detectors.detector import Detector
from insulite.detectors.nms import non_max_suppression
from insulite.detectors.structures import Detections
from insulite.engine import hardware
from insulite.engine.config.common import ModelInput
from insulite.engine.inference.fusion import Found
from insulite.engine.inference.input_settings import with_input
from insulite.engine.inference.passes import Passes
from insulite.engine.inference.photos import Photo, opened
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
    canvases: list[tuple[int, int]] = field(default_factory=list)  # height and width of each input that it took


# A photo on its way through the passes, with the canvases that wait for the network or what was found on them.
type Job[Content] = tuple[Outcome, Passes | None, list[Content]]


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
            yield from self._inspect(photos, least, limit, map)
        elif self.runner.one_batch_a_core:
            batches = batched(photos, self.batch_size, strict=False)
            yield from chain.from_iterable(ahead(lambda batch: list(self._inspect(batch, least, limit, map)), batches))
        else:
            spare = 1 if self.card.tile or self.card.zoom else self.batch_size
            yield from self._inspect(photos, least, limit, partial(ahead, spare=spare))

    def _inspect(
        self, photos: Iterable[Photo], threshold: float, limit: int | None, mapped: Callable[..., Iterator[Any]]
    ) -> Iterator[Outcome]:
        """`mapped` is like map, and does the work on pixels."""
        least = Passes.least(self.card, threshold)
        jobs = self._run(mapped(partial(self._open, threshold=threshold, limit=limit), photos), least, limit)
        jobs = self._run(mapped(_closer, jobs), least, limit) if self.card.zoom else map(_closer, jobs)
        for outcome, passes, found in jobs:
            if passes is not None:
                outcome.detections = Detections(*map(torch.from_numpy, passes.result(found)))
            yield outcome

    def _detect(self, views: list[np.ndarray], least: float, limit: int | None) -> list[Found]:
        with hardware.memory_advice("lower --batch_size or --image_size"):
            boxes, scores = self.runner(torch.from_numpy(np.stack(views)))
            if not (boxes.sum() + scores.sum()).isfinite():  # NaN passes no threshold, and would look like all clear
                remedy = "try --precision fp32, or " * (getattr(self.runner, "precision", "") == "fp16")
                raise InputError(f"the model's outputs are not finite; {remedy}train it again at a lower optimizer.lr")
            kept = non_max_suppression(boxes, scores, least, self.card.nms_iou, self.card.vote, limit)
        return [Found(*(values.numpy() for values in detections)) for detections in kept]

    def _run(self, jobs: Iterable[Job[Any]], least: float, limit: int | None) -> Iterator[Job[Any]]:
        """Replaces each job's canvases by what is found on them. Those of one shape are batched, across photos."""
        waiting: deque[Job[Any]] = deque()
        batches: dict[tuple[int, ...], list[tuple[list[Any], int]]] = {}

        def run(shape: tuple[int, ...]) -> None:
            batch = batches.pop(shape)
            found = self._detect([contents[index] for contents, index in batch], least, limit)
            for (contents, index), own in zip(batch, found, strict=True):
                contents[index] = own

        def finished(everything: bool) -> Iterator[Job[Any]]:
            for shape in list(batches) if everything else ():
                run(shape)
            while waiting and all(isinstance(content, Found) for content in waiting[0][2]):
                yield waiting.popleft()

        for job in jobs:
            waiting.append(job)
            outcome, _, contents = job
            for index, shape in enumerate([pixels.shape for pixels in contents]):
                outcome.canvases.append(shape[:2])
                batches.setdefault(shape, []).append((contents, index))
                if len(batches[shape]) == self.batch_size:
                    run(shape)
            # One photo of a rare shape must not hold up all that follow it.
            yield from finished(len(waiting) > 2 * self.batch_size)
        yield from finished(True)

    def _open(self, photo: Photo, threshold: float, limit: int | None) -> Job[np.ndarray]:
        try:
            passes = Passes(*opened(photo), self.card, threshold, limit)
            return Outcome(photo, passes.size), passes, passes.first()
        except InputError as error:
            return Outcome(photo, error=error), None, []


def _closer(job: Job[Found]) -> Job[Any]:
    outcome, passes, found = job
    try:
        return outcome, passes, passes.closer(found) if passes else []
    except InputError as error:  # a file may have gone since the first pass
        outcome.error = error
        return outcome, None, []
