"""A run's history, kept as rows and written for TensorBoard."""

import time
from pathlib import Path
from typing import Any

import numpy as np
from tensorboard.compat.proto.event_pb2 import Event, SessionLog
from tensorboard.summary.writer.record_writer import RecordWriter
from torch import Tensor


class RunLog:
    """Continues `history` after `step`. Events go to `folder`, if there is one.

    They are written here and not by SummaryWriter, whose own thread would meet a full disk with a traceback.
    """

    def __init__(self, folder: Path | None, history: list[dict[str, Any]], step: int) -> None:
        self.history = history
        self._path = folder and folder / "tensorboard" / f"events.out.tfevents.{time.time_ns()}"
        # The second event makes TensorBoard forget what a killed run logged after its last checkpoint.
        restart = Event(step=step + 1, session_log=SessionLog(status=SessionLog.START))
        self._write(Event(file_version="brain.Event:2"), restart)

    def add(self, step: int, row: dict[str, Any], observed: dict[str, Tensor]) -> None:
        """Logs an epoch's `row` of grouped figures, and a histogram of each of `observed`."""
        event = Event(step=step)
        for group in ("loss", "val", "schedule", "speed"):
            mark = "-leaked" if group == "val" and row.get("leaked") else ""
            for name, value in row.get(group, {}).items():
                event.summary.value.add(tag=f"{group}{mark}/{name}", simple_value=value)
        for name, tensor in observed.items():
            values = tensor.detach().float().cpu().numpy()
            counts, edges = (part.tolist() for part in np.histogram(values, 50, (min(0, values.min()), values.max())))
            row.setdefault("histograms", {})[name] = [counts, edges]
            shape = {"min": edges[0], "max": edges[-1], "num": values.size, "bucket_limit": edges[1:], "bucket": counts}
            event.summary.value.add(tag=name, histo=shape)
        self.history.append(row)
        self._write(event)

    def _write(self, *events: Event) -> None:
        if self._path is not None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as file:
                for event in events:
                    event.wall_time = time.time()
                    RecordWriter(file).write(event.SerializeToString())
