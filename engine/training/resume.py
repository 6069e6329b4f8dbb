"""The checkpoint from which a stopped run continues. It is a model file too, with the EMA as its weights."""

import json
from collections.abc import Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor

from insulite.detectors import checkpoint
from insulite.engine import distributed
from insulite.engine.run_folder import CHECKPOINT
from insulite.engine.training.step import FIRST_LOSS_SCALE, TrainStep
from insulite.errors import InputError
from insulite.threads import workers

POSITION = "position"


class Position(NamedTuple):
    """How far a run has come."""

    step: int
    progress: float  # from 0 to 1
    seconds_left: float  # of a run by the clock
    best: float  # mAP50-95 of the best epoch, if that is picked
    history: list[dict[str, Any]]


def has_checkpoint(folder: Path) -> bool:
    """The same answer in every process."""
    return distributed.agree((folder / CHECKPOINT).is_file())


def restore(step: TrainStep, folder: Path, steps: int | None) -> Position:
    """Puts `step` back where the checkpoint in `folder` left a run that was to have `steps` in all."""
    path = folder / CHECKPOINT
    _, stored = checkpoint.load_with_extra(path)
    state = {name: tensor.to("cpu", copy=True) for name, tensor in step.state().items()}
    for name, tensor in state.items():
        places = step.stored_places(name)
        if name not in stored or stored[name].shape != (tensor if places is None else tensor[places]).shape:
            raise InputError(f"{path}: was saved with another model, teacher or optimiser; resume with the run's own")
        tensor[... if places is None else places] = stored[name]
    position = Position(**json.loads(stored[POSITION].numpy().tobytes()))
    if steps is not None and abs(position.progress * steps - position.step) > 0.01:
        raise InputError(f"{path}: was saved with another number of photos or epochs; resume with the run's own")
    # The precision may have changed with the machine.
    if step.objective.precision != "fp16":
        state["loss_scale"].fill_(1)
    elif state["loss_scale"] == 1:
        state["loss_scale"].fill_(FIRST_LOSS_SCALE)
    step.restore(state)
    return position


class CheckpointWriter:
    """Saves while training goes on. Without a `folder` it does nothing."""

    def __init__(self, step: TrainStep, folder: Path | None) -> None:
        self._step, self._folder = step, folder
        self._thread, self._saving = workers(1), list[Future[None]]()

    def save(self, position: Position) -> None:
        """Replaces the checkpoint. A failure shows at the next call, or in `close`."""
        if self._folder is not None:
            self._wait()
            state = {name: tensor.to("cpu", copy=True) for name, tensor in self._step.state().items()}
            text = json.dumps(position._asdict())
            self._saving.append(self._thread.submit(self._write, self._folder / CHECKPOINT, state, text))

    def _write(self, path: Path, state: Mapping[str, Tensor], position: str) -> None:
        extra = {POSITION: torch.frombuffer(bytearray(position.encode()), dtype=torch.uint8)}
        for name, tensor in state.items():
            places = self._step.stored_places(name)
            extra[name] = tensor if places is None else torch.from_numpy(tensor.numpy()[places.numpy()])
        checkpoint.save(self._step.objective.model, path, self._step.ema_in(state), extra)

    def _wait(self) -> None:
        while self._saving:
            self._saving.pop().result()

    def close(self) -> None:
        """Returns once the last checkpoint is on the disk."""
        with self._thread:
            self._wait()
