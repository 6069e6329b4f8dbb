"""Scoring a model again and again while it trains."""

import statistics
import time
from collections.abc import Sequence

import torch

from insulite.data.leaks import count_seen
from insulite.data.records import Record
from insulite.detectors.card import Card
from insulite.detectors.detector import Detector
from insulite.engine.evaluation import evaluator
from insulite.engine.evaluation.metrics import Scores
from insulite.engine.inference.input_settings import usual_passes
from insulite.engine.inference.predictor import Predictor
from insulite.engine.inference.torch_backend import TorchRunner


class Validator:
    """Scores models of one shape on `records`. It keeps one runner, so that a card captures its graphs only once."""

    def __init__(self, records: Sequence[Record], device: torch.device, precision: str) -> None:
        self.records, self.device, self.precision = records, device, precision
        self.scores: Scores | None = None
        self.seconds = 0.0  # of all validations so far
        self._runner: TorchRunner | None = None
        self._latest_seconds: float | None = None
        self._views: float | None = None

    def predictor(self, model: Detector) -> Predictor:
        """For `model`, until the next call."""
        if self._runner is None:
            self._runner = TorchRunner(model, self.device, self.precision)
        else:
            self._runner.update(model)
        return Predictor(self._runner)

    def score(self, model: Detector) -> Scores:
        """Also kept as `scores`."""
        began = time.monotonic()
        self.scores = evaluator.score(self.predictor(model), self.records)
        self._latest_seconds = time.monotonic() - began
        self.seconds += self._latest_seconds
        return self.scores

    def leaked(self, model: Detector) -> int:
        """How many of the photos `model` or its teachers have trained on."""
        return 0 if model.seen is None else count_seen(model.seen, self.records)

    def calibrated(self, model: Detector, train: Sequence[Record]) -> Card:
        """`model`'s card with the threshold and figures of its validation, which is not repeated if it was the last."""
        scores = self.scores if self.scores and self._holds(model) else self.score(model)
        return evaluator.calibrated(model.card, scores, train, self.leaked(model))

    def _holds(self, model: Detector) -> bool:
        assert self._runner is not None
        pairs = zip(self._runner.model.state_dict().values(), model.state_dict().values(), strict=True)
        return self._runner.model is not model and all(torch.equal(one.cpu(), other.cpu()) for one, other in pairs)

    def expected_seconds(self, card: Card, seconds_a_canvas: float) -> float:
        """Of the next validation. Before the first: a forward pass is a quarter of a step, and decoding takes more."""
        if self._views is None:
            self._views = len(self.records) * statistics.fmean(map(len, usual_passes(card, self.records)))
        return self._latest_seconds or self._views * (seconds_a_canvas / 4 + 0.003)
