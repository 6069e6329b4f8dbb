"""The one training loop. It minimises a model's detection loss plus any terms, and does not know which job it runs."""

import gc
import logging
import math
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from insulite.data.leaks import fingerprints
from insulite.data.loader import Loader
from insulite.data.records import Record
from insulite.data.render import Batch
from insulite.detectors import checkpoint
from insulite.detectors.detector import Detector
from insulite.detectors.terms import Term
from insulite.engine import distributed, hardware, process, run_folder
from insulite.engine.config.training import TrainerSettings
from insulite.engine.config.validate import from_keywords
from insulite.engine.dispatch import show_progress
from insulite.engine.evaluation.metrics import Scores
from insulite.engine.reports.pictures import batch_sheet, save_jpeg
from insulite.engine.training.fast_step import GPU_SECONDS_A_PIXEL, FastStep, worthwhile_compiling
from insulite.engine.training.objective import Objective
from insulite.engine.training.plan import augment_for, with_scale
from insulite.engine.training.resume import CheckpointWriter, Position, has_checkpoint, restore
from insulite.engine.training.run_log import RunLog
from insulite.engine.training.schedule import Clock, learning_rate
from insulite.engine.training.step import TrainStep
from insulite.engine.training.validation import Validator
from insulite.errors import InputError

log = logging.getLogger("insulite")
BEST = "best.safetensors"
MAX_FAILURES = 25
VALIDATION_SHARE = 0.04
SAVE_SECONDS = 300  # within a long epoch
FINISH_SECONDS = 2.0  # for the plots and files after the last step
MOST_QUEUED = 32  # steps by which the host may run ahead of a card
MEMORY_ADVICE = "lower --batch_size, --image_size or --cache_gb"


class Trainer:
    """Trains `model` on the batches of `loader`, on the loader's device, with its detection loss and any `terms`.

    `val` are photos to score it on. `out` is a folder for checkpoints and TensorBoard's log. `settings` are
    `optimizer`, `loss`, `precision`, `capture`, `compile`, `validate_every` and `pick`, as `train` takes them. After
    `fit`, `history` has a row for each epoch, and `scores` the result on `val`.
    """

    def __init__(
        self,
        model: Detector,
        loader: Loader,
        terms: Sequence[Term] = (),
        *,
        val: Sequence[Record] = (),
        out: str | Path | None = None,
        **settings: Any,
    ) -> None:
        show_progress()
        self.model, self.loader, self.terms, self.device = model, loader, terms, loader.device
        self.out, self.settings = None if out is None else Path(out), from_keywords(TrainerSettings, settings)
        self.precision = hardware.choose_precision(self.settings.precision, self.device)
        if self.settings.pick == "best" and not (val and self.out):
            raise InputError("pick: best needs photos in `val` and a folder in `out`")
        if max(loader.pictures.labels, default=0) >= len(model.card.classes):
            raise InputError(f"the photos have more classes than the model's {', '.join(model.card.classes)}")
        self.validator = Validator(val, self.device, self.precision)
        self.history: list[dict[str, Any]] = []
        self.steps, self.seconds_in_steps = 0, 0.0  # the second counts from the last resume

    @property
    def scores(self) -> Scores | None:
        """The latest validation's Scores; `scores.summary()` has mAP and the other figures of metrics.json."""
        return self.validator.scores

    def fit(self, epochs: float | None = None, minutes: float | None = None, resume: bool = False) -> Detector:
        """Trains for `epochs` or for `minutes`, and returns a copy of the model with the EMA of its weights.

        With `resume`, the run continues from the checkpoint in `out`, if there is one.
        """
        if (epochs is None) == (minutes is None) or (epochs or 0) < 0:
            raise InputError("give a length: epochs or minutes, not both")
        resumes = self.out is not None and has_checkpoint(self.out)
        if resumes and not resume:
            raise InputError(f"{self.out}: holds a run; choose another folder, or pass resume=True")
        deadline, loader, model = time.monotonic() + 60 * (minutes or 0), self.loader, self.model
        steps = None if epochs is None else math.ceil(epochs * loader.steps_per_epoch)
        model.card = with_scale(model.card, loader.scale).model_copy(update={"fixed_canvas": loader.fixed_canvas})
        loader.settings = augment_for(model, self.settings.loss, loader.settings)
        with process.set_for_training(self.device), hardware.memory_advice(MEMORY_ADVICE):
            if steps != 0:
                model.card = model.card.uncalibrated()
                model.add_seen(fingerprints(loader.records))
                model = self._train(Clock(steps, deadline, self._closing_seconds), resumes)
            if self.validator.records:
                model.card = self.validator.calibrated(model.eval(), loader.records)
        return model.eval()

    def _closing_seconds(self, step_seconds: float) -> float:
        return self.validator.expected_seconds(self.model.card, step_seconds / self.loader.batch_size) + FINISH_SECONDS

    def _compile_level(self, clock: Clock) -> str:
        if self.settings.compile != "auto" or self.device.type != "cuda" or distributed.world() > 1:
            return self.settings.compile.replace("auto", "none")
        seconds = clock.deadline - time.monotonic()
        if clock.steps is not None:
            pixels = self.loader.batch_size * math.prod(self.loader.canvas)
            seconds = (clock.steps - clock.step) * pixels * GPU_SECONDS_A_PIXEL
        return worthwhile_compiling(seconds, 1 + bool(self.loader.settings.crop_share))

    def _train(self, clock: Clock, resumes: bool) -> Detector:
        if self.device.type == "cuda":
            gc.collect()  # an earlier run's graphs must not be freed while these are captured
        settings, folder = self.settings, self.out if distributed.is_writer() else None
        objective = Objective(self.model, settings.loss, self.terms, self.precision)
        step = TrainStep(objective, settings.optimizer, self.loader.pool.pixels)
        self.history, self._best = [], -1.0
        if resumes and self.out:
            clock.step, clock.progress, left, self._best, self.history = restore(step, self.out, clock.steps)
            clock.deadline = time.monotonic() + left
            log.info("Resuming after step %d", clock.step)
        elif folder:
            run_folder.mark(folder)
        captures = settings.capture and self.device.type == "cuda" and distributed.world() == 1
        self._loop(FastStep(step, self._compile_level(clock), captures), clock, folder)
        self.steps = clock.step
        distributed.wait()
        if settings.pick == "last" or self.out is None:
            return step.ema_model()
        model = checkpoint.load(self.out / BEST)
        model.update_card(picked_on_validation=True)
        return model

    def _loop(self, fast: FastStep, clock: Clock, folder: Path | None) -> None:
        step, loader, optimizer = fast.step, self.loader, fast.step.optimizer.settings
        run_log, drawn = RunLog(folder, self.history, clock.step), set[tuple[int, int]]()
        layout = "{desc}{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
        quiet = None if distributed.is_writer() else True
        started = saved_at = time.monotonic()
        epoch_start = clock.step, self.seconds_in_steps
        with (
            closing(CheckpointWriter(step, folder)) as writer,
            tqdm(total=1, initial=clock.progress, bar_format=layout, disable=quiet) as bar,
        ):
            while not clock.finished:
                began, before, after = time.monotonic(), clock.progress, distributed.agree(clock.next_progress())
                batch, lr = loader.batch(clock.step, before), learning_rate(optimizer, (before + after) / 2)
                if folder and batch.shape not in drawn:
                    drawn.add(batch.shape)
                    self._draw(batch, folder)
                fast(batch, torch.tensor([lr, before, after - before, 1 / (1 + clock.step * optimizer.ema_span)]))
                clock.tick(after)
                epoch, epoch_ends = math.ceil(clock.step / loader.steps_per_epoch), self._epoch_ends(clock)
                if epoch_ends or self.device.type != "cuda" or clock.queued == MOST_QUEUED or not clock.knows_pace:
                    self._check(step, clock)
                    bar.set_description_str(f"Epoch {epoch} ", refresh=False)
                    bar.set_postfix_str(_listed(step.mean_losses()), refresh=False)
                    bar.update(clock.progress - bar.n)
                self.seconds_in_steps += time.monotonic() - began
                if epoch_ends:
                    pace = 1000 * (self.seconds_in_steps - epoch_start[1]) / (clock.step - epoch_start[0])
                    row = {"epoch": epoch, "loss": step.mean_losses(), "schedule": {"lr": lr}, "speed": {"ms": pace}}
                    self._end_epoch(step, clock, row, self._validation_is_due(clock, epoch, started), run_log)
                    epoch_start = clock.step, self.seconds_in_steps
                    if bar.disable:  # a log file gets no progress bar
                        _log_epoch(self.history[-1], clock.progress)
                if epoch_ends or distributed.agree(time.monotonic() - saved_at > SAVE_SECONDS):
                    saved_at = time.monotonic()
                    writer.save(Position(clock.step, after, clock.deadline - saved_at, self._best, self.history))

    def _epoch_ends(self, clock: Clock) -> bool:
        return clock.step % self.loader.steps_per_epoch == 0 or clock.finished

    def _draw(self, batch: Batch, folder: Path) -> None:
        name = "batch.jpg" if batch.shape == self.loader.canvas else "batch_crops.jpg"
        save_jpeg(batch_sheet(self.loader.images(batch), batch.targets, self.model.card.classes), folder / name)

    def _check(self, step: TrainStep, clock: Clock) -> None:
        """Waits for the device, and stops a run that has diverged."""
        failures = int(step.failures)
        clock.catch_up()
        # fp16 skips a few steps now and then, while it looks for its loss scale.
        ends_badly = clock.finished and failures > (10 if self.precision == "fp16" else 2)
        if failures >= MAX_FAILURES or ends_badly or (clock.finished and step.optimizer.updates == 0):
            raise InputError(
                f"training diverged: the loss was not finite for the last {failures} steps. Start a new run with a "
                "lower optimizer.lr" + ", or with precision fp32" * (self.precision != "fp32")
            )

    def _validation_is_due(self, clock: Clock, epoch: int, started: float) -> bool:
        every = self.settings.validate_every
        if not self.validator.records:
            return False
        if clock.finished or (every is None and self.settings.pick == "best"):
            return True
        if every is not None:
            return every != 0 and epoch % every == 0
        needed = self.validator.seconds + self._closing_seconds(clock.step_seconds) - FINISH_SECONDS
        return distributed.agree(needed < VALIDATION_SHARE * (time.monotonic() - started))

    def _end_epoch(self, step: TrainStep, clock: Clock, row: dict[str, Any], validates: bool, run_log: RunLog) -> None:
        step.totals.zero_()
        if validates:
            summary = self.validator.score(model := step.ema_model()).summary()
            row |= {"val": {key: summary[key] for key in ("map50", "map50_95")}, "leaked": self.validator.leaked(model)}
            if self.settings.pick == "best" and summary["map50_95"] > self._best:
                self._best = summary["map50_95"]
                if self.out and distributed.is_writer():
                    checkpoint.save(model, self.out / BEST)
        run_log.add(clock.step, row, {name: x for term in self.terms for name, x in term.observe(self.model).items()})


def _listed(values: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:.3f}" for name, value in values.items())


def _log_epoch(row: dict[str, Any], progress: float) -> None:
    figures = _listed(row["loss"] | row.get("val", {})) + " (LEAKED)" * bool(row.get("leaked"))
    log.info("Epoch %d (%.0f%%, %.0f ms a step): %s", row["epoch"], 100 * progress, row["speed"]["ms"], figures)
