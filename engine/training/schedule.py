"""How far along a run is: by steps, or by the wall clock."""

import statistics
import time
from collections import deque
from collections.abc import Callable


class Clock:
    """Ends after `steps`, or else `reserve(seconds a step)` seconds before `deadline` on time.monotonic's scale."""

    def __init__(
        self, steps: int | None, deadline: float = 0.0, reserve: Callable[[float], float] = lambda _: 0
    ) -> None:
        self.steps, self.deadline, self.reserve = steps, deadline, reserve
        self.step, self.progress = 0, 0.0
        self._durations: deque[float] = deque(maxlen=41)
        self._last: float | None = None

    @property
    def finished(self) -> bool:
        return self.progress >= 1 if self.steps is None else self.step >= self.steps

    @property
    def step_seconds(self) -> float:
        """The median, which ignores compilation, validation and saving."""
        return statistics.median(self._durations) if self._durations else 0.0

    def next_progress(self) -> float:
        """Where the coming step ends. By the clock, what is left of the schedule is spread over the time left."""
        now = time.monotonic()
        if self._last is not None:
            self._durations.append(now - self._last)
        self._last = now
        if self.steps is not None:
            return (self.step + 1) / self.steps
        left = self.deadline - now
        if len(self._durations) < 3:  # the first steps pay for warming up, and say nothing of the pace
            return self.progress + 1e-4 if left > 0 else 1.0
        steps_left = (left - self.reserve(self.step_seconds)) / max(self.step_seconds, 1e-6)
        return self.progress + (1 - self.progress) / steps_left if steps_left > 1 else 1.0

    def tick(self, progress: float) -> None:
        self.step, self.progress = self.step + 1, progress
