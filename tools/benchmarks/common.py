"""What both sides of the benchmark share. It imports nothing of the project."""

import fcntl
import itertools
import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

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


def accuracy_figures(metrics: dict[str, Any]) -> dict[str, float]:
    classes = {f"AP50 {name}": row["map50"] for name, row in metrics["per_class"].items() if row["boxes"]}
    figures = {"mAP50": metrics["map50"], "mAP50-95": metrics["map50_95"]} | classes
    return {name: 100 * value for name, value in figures.items()}


def take_turn(task: dict[str, Any], side: str) -> None:
    """Waits until all sides have compiled, and then until the one before has left. Later calls return at once."""
    if "meeting" in task and not (arrived := Path(task["meeting"], side)).exists():
        arrived.touch()
        while not all(arrived.with_name(other).exists() for other in task["sides"]):
            time.sleep(0.1)
        fcntl.flock(os.open(task["meeting"], os.O_RDONLY), fcntl.LOCK_EX)  # held until the process ends
