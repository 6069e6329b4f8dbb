"""What both sides of the benchmark share. It imports nothing of the project."""

import itertools
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image


def photos_as_arrays(folder: Path, count: int) -> list[np.ndarray]:
    paths = itertools.islice(itertools.cycle(sorted(folder.iterdir())), count)
    return [np.array(Image.open(path).convert("RGB")) for path in paths]


def time_calls(call: Callable[[], object], warm_up: int = 2, seconds: float = 2.0) -> dict[str, float]:
    """The median of at least three calls."""
    durations: list[float] = []
    while len(durations) < warm_up + 3 or sum(durations[warm_up:]) < seconds:
        began = time.perf_counter()
        call()
        durations.append(time.perf_counter() - began)
    return {"working_seconds": statistics.median(durations[warm_up:])}
