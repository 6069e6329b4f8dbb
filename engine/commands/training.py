"""What train, prune and distill share: opening a run, its length, and scoring and saving its model."""

import gc
import logging
import time
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from insulite.detectors import checkpoint
from insulite.detectors.detector import Detector
from insulite.engine import distributed, run_folder
from insulite.engine.config.training import FitConfig
from insulite.engine.evaluation import evaluator
from insulite.engine.reports import plots
from insulite.engine.training.setup import Session
from insulite.engine.training.trainer import Fitted, Length
from insulite.files import read_json, write_json

log = logging.getLogger("insulite")
Result = dict[str, Any]


def result_in(out: Path) -> Result:
    return read_json(out / run_folder.METRICS) | {"out": out, "weights": out / run_folder.MODEL}


def training_command[Config: FitConfig](
    body: Callable[[Config, Path, float], None],
) -> Callable[[Config, float], Result]:
    """Gives `body` its folder and the other processes. A run that has finished is not run again."""

    @wraps(body)
    def command(config: Config, started: float) -> Result:
        with distributed.joined():
            log.addFilter(_from_writer)
            try:
                out = distributed.on_writer(lambda: run_folder.choose(config, body.__name__))
                if not distributed.agree((out / run_folder.METRICS).is_file()):
                    body(config, out, started)
                    log.info("Saved %s", out / run_folder.MODEL)
            finally:
                log.removeFilter(_from_writer)
                gc.collect()  # the photos and graphs of this run, before a pipeline's next one takes their room
            return distributed.on_writer(lambda: result_in(out))

    return command


def _from_writer(_: logging.LogRecord) -> bool:
    return distributed.is_writer()


def resumed_or(out: Path, start: Callable[[], Detector]) -> Detector:
    """The model to train. A checkpoint has its shape, so the file that a run began from may be gone."""
    return checkpoint.load(out / run_folder.CHECKPOINT) if (out / run_folder.CHECKPOINT).is_file() else start()


def begin(session: Session, out: Path) -> None:
    """The input is sound: the run gets its folder."""
    session.loader.batch(0)  # a photo that cannot be decoded shows here at the latest
    distributed.on_writer(lambda: run_folder.save_config(session.config, out, fresh=session.config.resume is None))


def length_of(config: FitConfig, started: float) -> Length:
    return Length(config.epochs, started + 60 * (config.minutes or 0))


def finish(fitted: Fitted, session: Session, out: Path, event: str, started: float, **more: Any) -> None:
    """Writes the model, with the threshold that validation chose, and then its metrics, which mark the run finished."""
    model, scores = fitted.model, fitted.scores or session.score(fitted.model)
    model.record(f"{event}; {fitted.steps} steps on {len(session.train)} photos")
    model.card = evaluator.calibrated(model.card, scores, session.train, session.leaked)
    split = "test" if model.card.picked_on_validation and session.dataset.splits.get("test") else "val"
    if split == "test":
        scores = session.score(model, split)
    if distributed.is_writer():
        checkpoint.save(model, out / run_folder.MODEL)
        metrics = evaluator.metrics_of(session.predictor(model), scores, split, session.train) | more
        evaluator.report(metrics, scores, out)
        if fitted.history:
            plots.curves(fitted.history, evaluator.caveats(metrics), out / "curves.png")
        write_json(out / run_folder.HISTORY, {"epochs": fitted.history, "precisions": scores.mean_precisions()})
        effort = {"steps": fitted.steps, "seconds": time.monotonic() - started, "seconds_in_steps": fitted.seconds}
        write_json(out / run_folder.METRICS, metrics | effort)
