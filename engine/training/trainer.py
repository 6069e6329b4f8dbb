"""The one training loop. It minimises what an Objective returns, and does not know which job it runs."""

import logging
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from insulite.data.render import render
from insulite.detectors import checkpoint
from insulite.detectors.detector import Detector
from insulite.detectors.terms import Term
from insulite.engine import distributed
from insulite.engine.evaluation.metrics import Scores
from insulite.engine.reports.pictures import batch_sheet
from insulite.engine.training.fast_step import FastStep
from insulite.engine.training.objective import Objective
from insulite.engine.training.optim import learning_rate
from insulite.engine.training.run_log import Journal, read_checkpoint
from insulite.engine.training.schedule import Clock
from insulite.engine.training.setup import Session
from insulite.engine.training.step import TrainStep
from insulite.errors import InputError

log = logging.getLogger("insulite")
BEST = "best.safetensors"
MAX_FAILURES = 25
VALIDATION_SHARE = 0.04
SAVE_SECONDS = 300  # within a long epoch
FINISH_SECONDS = 3.0  # for the plots and files after the last step
# Steps after which compiling has paid for itself on a GPU, which takes about as many as these in a minute.
COMPILE_AFTER = {"all": 20_000, "loss": 2_000}
GPU_STEPS_A_MINUTE = 5_000


class Length(NamedTuple):
    """Either `epochs`, or until `deadline` on time.monotonic's scale."""

    epochs: float | None
    deadline: float = 0.0


class Fitted(NamedTuple):
    model: Detector
    history: list[dict[str, Any]]
    steps: int
    seconds: float = 0.0  # spent in steps, since the last resume
    scores: Scores | None = None  # of `model` on validation, if the loop has them


def compile_level(session: Session, length: Length) -> str:
    if session.config.compile != "auto" or session.device.type == "cpu" or distributed.world() > 1:
        return session.config.compile.replace("auto", "none")
    by_clock = (length.deadline - time.monotonic()) / 60 * GPU_STEPS_A_MINUTE
    steps = by_clock if length.epochs is None else session.steps_in(length.epochs)
    return next((level for level, least in COMPILE_AFTER.items() if steps >= least), "none")


def fit(model: Detector, terms: Sequence[Term], session: Session, length: Length, folder: Path) -> Fitted:
    """Trains `model` and returns its average. If `folder` holds a checkpoint, the run continues from it."""
    if length.epochs == 0:
        return Fitted(model.eval(), [], 0)
    return _Loop(model, terms, session, length, folder).run()


class _Loop:
    def __init__(self, model: Detector, terms: Sequence[Term], session: Session, length: Length, folder: Path) -> None:
        self.session, self.config, self.folder = session, session.config, folder
        config = self.config
        model.remember(session.fingerprints)
        objective = Objective(model, config.loss, terms, config.precision)
        self.step = TrainStep(objective, config.optimizer, session.loader.pool.pixels)
        captures = config.capture and session.device.type == "cuda" and distributed.world() == 1
        self.fast = FastStep(self.step, compile_level(session, length), captures)
        steps = None if length.epochs is None else session.steps_in(length.epochs)
        self.clock = Clock(steps, length.deadline, lambda pace: session.validation_seconds(pace) + FINISH_SECONDS)
        position: dict[str, Any] = {"history": [], "best": -1.0}
        if saved := read_checkpoint(folder):
            _, state, position = saved
            self.step.restore(state)
            self.clock.step, self.clock.progress = position["step"], position["progress"]
            self.clock.deadline = time.monotonic() + position["seconds_left"]
            log.info("Resuming after step %d", self.clock.step)
        self.best = position["best"]
        self.journal = Journal(folder, position["history"], self.clock.step)
        self.started = self.saved_at = self.shown_at = time.monotonic()
        self.validating = self.stepping = 0.0
        self.scores: Scores | None = None
        self.drawn: set[tuple[int, int]] = set()

    def run(self) -> Fitted:
        clock, session = self.clock, self.session
        layout = "{desc}{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
        quiet = None if distributed.is_writer() else True
        with closing(self.journal), tqdm(total=1, initial=clock.progress, bar_format=layout, disable=quiet) as bar:
            while not clock.finished:
                began, rate = time.monotonic(), self._advance()
                self.stepping += time.monotonic() - began
                epoch_ends = clock.step % session.steps_per_epoch == 0 or clock.finished
                now = distributed.agree(time.monotonic())
                if epoch_ends or now - self.shown_at > 1:
                    self._show(bar, now)
                if epoch_ends:
                    self._end_epoch(rate, as_lines=bool(bar.disable))
                if epoch_ends or now - self.saved_at > SAVE_SECONDS:
                    self.saved_at, left = now, clock.deadline - time.monotonic()
                    position = {"step": clock.step, "progress": clock.progress, "seconds_left": left, "best": self.best}
                    self.journal.save(self.step, position)
        distributed.wait()
        if self.config.pick == "last":
            return Fitted(self.step.averaged(), self.journal.history, clock.step, self.stepping, self.scores)
        model = checkpoint.load(self.folder / BEST)
        model.amend(picked_on_validation=True)
        return Fitted(model, self.journal.history, clock.step, self.stepping)

    def _advance(self) -> float:
        """Takes one step, and returns its learning rate."""
        clock, settings, loader = self.clock, self.config.optimizer, self.session.loader
        before, after = clock.progress, distributed.agree(clock.next_progress())
        batch = loader.batch(clock.step, before)
        if batch.shape not in self.drawn and distributed.is_writer():
            self.drawn.add(batch.shape)
            images = render(loader.pool.pixels, batch.to(self.session.device).views, batch.shape)
            name = "batch.jpg" if batch.shape == loader.canvas else "batch_crops.jpg"
            batch_sheet(images, batch.targets, self.session.card.classes).save(self.folder / name, quality=90)
        rate = learning_rate(settings, (before + after) / 2)
        self.step.control(rate, before, after - before, 1 / (1 + clock.step * settings.ema_span))
        self.fast(batch)
        clock.tick(after)
        return rate

    def _show(self, bar: tqdm[Any], now: float) -> None:
        self.shown_at, failures = now, int(self.step.failures)
        if failures >= MAX_FAILURES or (self.clock.finished and self.step.optimizer.updates == 0):
            raise InputError(
                f"the loss was not finite for {failures} steps in a row; lower optimizer.lr or use precision fp32. "
                "The weights and the last checkpoint are unharmed"
            )
        bar.set_description_str(f"Epoch {(self.clock.step - 1) // self.session.steps_per_epoch + 1} ", refresh=False)
        bar.set_postfix_str(_listed(self.step.mean_losses()), refresh=False)
        bar.update(self.clock.progress - bar.n)

    def _validation_is_due(self, epoch: int) -> bool:
        every = 1 if self.config.pick == "best" and self.config.validate_every is None else self.config.validate_every
        if self.clock.finished or every is not None:
            return self.clock.finished or (every != 0 and epoch % (every or 1) == 0)
        needed = self.validating + self.session.validation_seconds(self.clock.step_seconds)
        return distributed.agree(needed < VALIDATION_SHARE * (time.monotonic() - self.started))

    def _end_epoch(self, rate: float, as_lines: bool) -> None:
        epoch = -(-self.clock.step // self.session.steps_per_epoch)
        row: dict[str, Any] = {"epoch": epoch, "loss": self.step.mean_losses(), "schedule": {"lr": rate}}
        self.step.totals.zero_()
        if self._validation_is_due(epoch):
            began, model = time.monotonic(), self.step.averaged()
            self.scores = self.session.score(model)
            summary, row["leaked"] = self.scores.summary(), self.session.leaked
            row["val"] = {key: summary[key] for key in ("map50", "map50_95")}
            if self.config.pick == "best" and summary["map50_95"] > self.best:
                self.best = summary["map50_95"]
                if distributed.is_writer():
                    checkpoint.save(model, self.folder / BEST)
            self.validating += time.monotonic() - began
        objective = self.step.objective
        observed = {name: x for term in objective.terms for name, x in term.observe(objective.model).items()}
        self.journal.log(self.clock.step, row, observed)
        if as_lines:  # a log file gets no progress bar
            figures = _listed(row["loss"] | row.get("val", {})) + " (LEAKED)" * bool(row.get("leaked"))
            log.info("Epoch %d (%.0f%%): %s", epoch, 100 * self.clock.progress, figures)


def _listed(values: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:.3f}" for name, value in values.items())
