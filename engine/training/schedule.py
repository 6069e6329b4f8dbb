"""How far along a run is, by steps or by the wall clock, and the learning rate there."""

import math
import statistics
import time
from collections import deque
from collections.abc import Callable

from insulite.engine.config.training import OptimizerSettings

WARMING_STEPS = 3  # these pay for start-up, and say nothing of the pace


def learning_rate(settings: OptimizerSettings, progress: float) -> float:
    """At `progress` from 0 to 1: a linear warm-up times a linear or cosine decay."""
    assert settings.lr is not None
    left = 1 - progress if settings.schedule == "linear" else (1 + math.cos(math.pi * progress)) / 2
    warm = min(1.0, progress / settings.warmup) if settings.warmup else 1.0
    return settings.lr * warm * (settings.final_lr + (1 - settings.final_lr) * left)


class Clock:
    """Ends after `steps`, or else `reserve(seconds a step)` seconds before `deadline` on time.monotonic's scale."""

    def __init__(
        self, steps: int | None, deadline: float = 0.0, reserve: Callable[[float], float] = lambda _: 0
    ) -> None:
        self.steps, self.deadline, self.reserve = steps, deadline, reserve
        self.step, self.progress = 0, 0.0
        self.queued = 0  # steps that a card may not have finished yet
        self._paces: deque[float] = deque(maxlen=41)
        self._caught_up = time.monotonic()

    @property
    def finished(self) -> bool:
        """Whether the last step has been taken."""
        return self.progress >= 1 if self.steps is None else self.step >= self.steps

    @property
    def knows_pace(self) -> bool:
        """Whether enough steps have been timed for `step_seconds` to mean something."""
        return len(self._paces) >= WARMING_STEPS

    @property
    def step_seconds(self) -> float:
        """The median, which ignores compilation, validation and saving."""
        return statistics.median(self._paces) if self._paces else 0.0

    def next_progress(self) -> float:
        """Where the coming step ends. By the clock, what is left of the schedule is spread over the time left."""
        if self.steps is not None:
            return (self.step + 1) / self.steps
        left = self.deadline - max(time.monotonic(), self._caught_up + self.queued * self.step_seconds)
        if not self.knows_pace:
            return self.progress + 1e-4 if left > 0 else 1.0
        steps_left = (left - self.reserve(self.step_seconds)) / max(self.step_seconds, 1e-6)
        return self.progress + (1 - self.progress) / steps_left if steps_left > 1 else 1.0

    def tick(self, progress: float) -> None:
        """A step that ends at `progress` has been handed to the device."""
        self.step, self.progress, self.queued = self.step + 1, progress, self.queued + 1

    def catch_up(self) -> None:
        """The device has finished every step so far, which tells their pace."""
        now = time.monotonic()
        self._paces.append((now - self._caught_up) / self.queued)
        self._caught_up, self.queued = now, 0
