"""What train, prune and distill share: from a run's folder and settings to a Trainer, and then to its result files."""

import gc
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from insulite.data import inputs
from insulite.data.classes import match_classes
from insulite.data.leaks import count_seen, fingerprints
from insulite.data.loader import Loader
from insulite.data.records import Dataset
from insulite.detectors import checkpoint
from insulite.detectors.cost import Cost
from insulite.detectors.detector import Detector
from insulite.detectors.terms import Term
from insulite.engine import distributed, hardware, process, provenance, run_folder
from insulite.engine.config.training import FitConfig, TrainerSettings
from insulite.engine.evaluation import evaluator
from insulite.engine.inference.input_settings import described, usual_passes
from insulite.engine.reports import plots
from insulite.engine.training.plan import Plan, plan_training, scale_of
from insulite.engine.training.resume import has_checkpoint
from insulite.engine.training.trainer import MEMORY_ADVICE, Trainer
from insulite.files import read_json, write_json

log = logging.getLogger("insulite")


class TrainingRun[Config: FitConfig]:
    """One command's work in its folder: `start` settles the plan, and `fit` trains and writes the results."""

    plan: Plan[Config]
    loader: Loader

    def __init__(self, config: Config, folder: Path, started: float) -> None:
        self.folder, self.started, self.device = folder, started, hardware.choose_device(config.device)
        self.config = distributed.on_writer(lambda: provenance.adapted(config, folder, self._machine))
        self.is_finished = distributed.agree((folder / run_folder.METRICS).is_file())
        self._is_saved = False

    @property
    def _machine(self) -> str:
        return hardware.device_name(self.device)

    @cached_property
    def dataset(self) -> Dataset:
        """With its own classes, and a validation split."""
        return inputs.read(self.config.data, self.config.classes, by_place=self.config.by_place)

    def resumed_or(self, first: Callable[[], Detector]) -> Detector:
        """The model to train. A checkpoint has its shape, so the file that a run began from may be gone."""
        return checkpoint.load(self.folder / run_folder.CHECKPOINT) if has_checkpoint(self.folder) else first()

    def start(self, model: Detector, /, **chosen: Any) -> None:
        """Settles the plan for `model`, gives it its card, and loads the photos. `chosen` are settings to record."""
        distributed.on_writer(lambda: provenance.check(self.config, self.folder, self.dataset))
        dataset = match_classes(self.dataset, model.card.classes)
        self.plan = plan = plan_training(self.config.model_copy(update=chosen), dataset, model, self.device)
        config, model.card, world = plan.config, plan.card, distributed.world()
        assert config.batch_size is not None and config.image_size is not None
        self.loader = Loader(
            plan.train,
            config.image_size,
            config.batch_size // world,
            config.augment,
            tile=plan.card.tile,
            parts=scale_of(plan.card).parts,
            search=plan.card.search,
            device=self.device,
            cache_gb=config.cache_gb,
            seed=config.seed,
            rank=distributed.rank(),
            world=world,
        )
        # This also decodes the held-out photos, so that a broken one stops the run now rather than at its end.
        seen = np.concatenate([fingerprints(plan.train), *([] if model.seen is None else [model.seen])])
        if leaked := count_seen(seen, plan.val) + count_seen(seen, plan.test):
            log.warning("warning: the model trains or has trained on %d held-out photos; its scores are marked", leaked)
        log.info(
            "%s on %s in %s: %d training and %d validation photos, canvas %d×%d, batch %d%s",
            *(plan.card.name, self.device, config.precision, len(plan.train), len(plan.val), *plan.card.canvas),
            *(config.batch_size, ", streamed from disk" * self.loader.pool.streams),
        )
        passes = usual_passes(plan.card, plan.train)
        cost = Cost(model)
        gflops = sum(cost.gflops(*canvas) for photo in passes for canvas in photo) / len(passes)
        log.info("%s. A photo will cost about %.1f GFLOPs", described(plan.card), gflops)
        self.loader.batch(0)  # a photo that cannot be decoded shows here at the latest

    def save_settings(self) -> None:
        """The input is sound, so from here on the folder is a run that can be resumed."""
        if not self._is_saved:
            distributed.on_writer(lambda: provenance.record(self.config, self.folder, self.dataset, self._machine))
            distributed.on_writer(lambda: run_folder.save_config(self.plan.config, self.folder))
        self._is_saved = True

    def trainer(self, model: Detector, terms: Sequence[Term] = (), **changes: Any) -> Trainer:
        """With the plan's photos and settings, except for `changes`."""
        settings = {name: getattr(self.plan.config, name) for name in TrainerSettings.model_fields}
        return Trainer(model, self.loader, terms, val=self.plan.val, **settings | {"out": self.folder} | changes)

    def minutes_left(self, share: float = 1.0) -> float | None:
        """Until `share` of the command's minutes has passed. None for a length in epochs."""
        minutes = self.plan.config.minutes
        return minutes and share * minutes - (time.monotonic() - self.started) / 60

    def fit(self, model: Detector, terms: Sequence[Term], event: str, **more: Any) -> None:
        """Trains, then writes the model with `event` in its history, and its metrics with `more`."""
        self.save_settings()
        trainer, plan, folder = self.trainer(model, terms), self.plan, self.folder
        model = trainer.fit(plan.config.epochs, self.minutes_left(), resume=True)
        model.add_history(f"{event}; {trainer.steps} steps on {len(plan.train)} photos")
        predictor, scores = trainer.validator.predictor(model), trainer.scores
        assert scores is not None
        if (split := "test" if model.card.picked_on_validation and plan.test else "val") == "test":
            scores = evaluator.score(predictor, plan.test)
        if not distributed.is_writer():
            return
        checkpoint.save(model, folder / run_folder.MODEL)
        metrics = evaluator.metrics_of(predictor, scores, split, plan.train, twins_left_out=not plan.config.allow_leaks)
        metrics |= {"learnt": model.card.has_learnt} | more
        evaluator.report(metrics, scores, folder)
        if trainer.history:
            plots.curves(trainer.history, evaluator.caveats(metrics), folder / "curves.png")
        write_json(folder / run_folder.HISTORY, {"epochs": trainer.history, "precisions": scores.mean_precisions()})
        seconds = {"seconds": time.monotonic() - self.started, "seconds_in_steps": trainer.seconds_in_steps}
        write_json(folder / run_folder.METRICS, metrics | {"steps": trainer.steps} | seconds)  # which marks it finished
        log.info("Saved %s", folder / run_folder.MODEL)
        if model.card.has_learnt is False:
            log.warning(
                "warning: this model has learnt nothing in %d steps: it finds no more than chance would, and cannot "
                "clear a photo. Train for more --minutes or --epochs, or at a lower optimizer.lr if the loss rose",
                trainer.steps,
            )

    def result(self) -> dict[str, Any]:
        """The content of metrics.json, with the folder and the model file."""
        metrics = distributed.on_writer(lambda: read_json(self.folder / run_folder.METRICS))
        return metrics | {"out": self.folder, "weights": self.folder / run_folder.MODEL}


@contextmanager
def open_training[Config: FitConfig](config: Config, command: str, started: float) -> Iterator[TrainingRun[Config]]:
    """Inside, the run owns its folder, has joined torchrun's other processes, and has the machine set for training."""
    with distributed.joined(), distributed.held_by_writer(run_folder.open_run(config, command)) as folder:
        run = TrainingRun(config, folder, started)
        if run.is_finished:
            distributed.on_writer(lambda: provenance.check(run.config, folder))
        with process.set_for_training(run.device), hardware.memory_advice(MEMORY_ADVICE):
            try:
                yield run
            finally:  # the photos and graphs go before a pipeline's next run takes their room
                vars(run).pop("loader", None)
                if run.device.type == "cuda":
                    gc.collect()
