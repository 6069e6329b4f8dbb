"""What a run leaves on disk as it goes: TensorBoard's log, the history, and the checkpoint to resume from."""

import json
from concurrent.futures import Future
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from insulite.detectors import checkpoint
from insulite.detectors.detector import Detector
from insulite.engine import distributed
from insulite.engine.run_folder import CHECKPOINT
from insulite.engine.training.step import TrainStep
from insulite.threads import workers

POSITION = "position"


def read_checkpoint(folder: Path) -> tuple[Detector, dict[str, Tensor], dict[str, Any]] | None:
    """The averaged model, the step's state and the run's position, if `folder` has a checkpoint."""
    if not distributed.agree((folder / CHECKPOINT).is_file()):
        return None
    model, state = checkpoint.load_with_extra(folder / CHECKPOINT)
    return model, state, json.loads(state.pop(POSITION).numpy().tobytes())


class Journal:
    """Only the first process writes."""

    def __init__(self, folder: Path, history: list[dict[str, Any]], step: int) -> None:
        self.folder, self.history = folder, history
        self._saver, self._saving = workers(1), list[Future[None]]()
        self._board = None
        if distributed.is_writer():
            from torch.utils.tensorboard import SummaryWriter

            # Whatever a killed run logged after its last checkpoint is about to happen again.
            self._board = SummaryWriter(folder / "tensorboard", purge_step=step + 1 if step else None)

    def log(self, step: int, row: dict[str, Any], observed: dict[str, Tensor]) -> None:
        if observed:
            histograms = {name: np.histogram(x.cpu().numpy(), 50, (0, float(x.max()))) for name, x in observed.items()}
            row["histograms"] = {name: [part.tolist() for part in pair] for name, pair in histograms.items()}
        self.history.append(row)
        if self._board is not None:
            for group in ("loss", "val", "schedule"):
                mark = "-leaked" if group == "val" and row.get("leaked") else ""
                for name, value in row.get(group, {}).items():
                    self._board.add_scalar(f"{group}{mark}/{name}", value, step)
            for name, values in observed.items():
                self._board.add_histogram(name, values, step)

    def save(self, step: TrainStep, position: dict[str, Any]) -> None:
        """The checkpoint is a model file too. It reaches the disk while training goes on."""
        if distributed.is_writer():
            self._wait()
            state = {name: tensor.to("cpu", copy=True) for name, tensor in step.state().items()}
            text = bytearray(json.dumps(position | {"history": self.history}).encode())
            extra = state | {POSITION: torch.frombuffer(text, dtype=torch.uint8)}
            model, path = step.objective.model, self.folder / CHECKPOINT
            self._saving.append(self._saver.submit(checkpoint.save, model, path, step.averages_in(state), extra))

    def _wait(self) -> None:
        while self._saving:
            self._saving.pop().result()

    def close(self) -> None:
        try:
            self._wait()
        finally:
            self._saver.shutdown()
            if self._board is not None:
                self._board.close()
