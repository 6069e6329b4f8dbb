"""The fast path: a batch in one upload, compiled pieces, and the whole step replayed as a CUDA graph."""

import logging
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor

from insulite.data.render import Batch
from insulite.data.upload import Parcel
from insulite.detectors.terms import Controls
from insulite.engine import cuda_graphs, hardware
from insulite.engine.training.step import TrainStep

log = logging.getLogger("insulite")
# Of each level, on an H100: the seconds that compiling takes for one shape of batch, and the share of a step left.
COMPILING = {"none": (0, 1.0), "loss": (25, 0.6), "all": (95, 0.49)}
GPU_SECONDS_A_PIXEL = 2.5e-9


def worthwhile_compiling(seconds: float, shapes: int) -> str:
    """The level that soonest gets through steps that would take `seconds` on a GPU, with `shapes` shapes of batch."""
    return min(COMPILING, key=lambda level: shapes * COMPILING[level][0] + seconds * COMPILING[level][1])


class FastStep:
    """Runs `step` compiled, captured, or both. If either fails it warns, and goes on without from unchanged weights."""

    def __init__(self, step: TrainStep, compile_level: str, capture: bool) -> None:
        self.step, self.capture, self.compile_level = step, capture, compile_level
        self._plain = step.render, step.objective.loss, step.objective.network
        self._parcels: dict[object, Parcel] = {}
        self._replays: dict[object, Callable[[], None] | None] = {}
        self._pool = torch.cuda.graph_pool_handle() if capture else None

    def __call__(self, batch: Batch, controls: Tensor) -> None:
        """Takes a step on the host's `batch` and `controls` [4], without waiting for a card."""
        tensors = [controls, *batch.tensors()]
        key = (batch.shape, *(tensor.shape for tensor in tensors))
        if self.step.device.type == "cuda":
            if key not in self._parcels:
                self._parcels[key] = Parcel(tensors, self.step.device)
            self._parcels[key].fill(tensors)
            tensors = self._parcels[key].tensors
        else:
            tensors = [tensor.to(self.step.device) for tensor in tensors]
        eager = partial(self.step, batch.holding(tensors[1:]), Controls(*tensors[0]))
        while (self.capture or self.compile_level != "none") and key not in self._replays:
            self._prepare(key, eager)
        (self._replays.get(key) or eager)()

    def _compile(self) -> None:
        step = self.step
        # Isolated, or a sweep's later models would find the limit of recompilations used up, and run uncompiled.
        compiled = partial(torch.compile, dynamic=False, isolate_recompiles=True)
        if step.device.type != "cpu":
            step.render = compiled(step.render)
        # On a CPU the number of box slots changes with every batch.
        step.objective.loss = compiled(step.objective.loss, dynamic=None if step.device.type == "cpu" else False)
        if self.compile_level == "all":
            step.objective.network = compiled(step.objective.network)

    def _prepare(self, key: object, eager: Callable[[], None]) -> None:
        """Compiles and captures for one shape of batch. The trial steps that this takes are undone."""
        step, compiles = self.step, self.compile_level != "none"
        saved = {name: tensor.clone() for name, tensor in step.state().items()}
        try:
            if compiles and step.objective.loss is self._plain[1]:
                self._compile()
            if self.capture:
                self._replays[key] = cuda_graphs.record(eager, self._pool)[0]
            else:
                eager()
                self._replays[key] = None
        except Exception as error:  # whatever else the compiler or the driver raises, the eager step still works
            if hardware.is_out_of_memory(error):
                raise
            stage = "Compiling" if compiles else "Capturing"
            log.warning("%s failed (%s); going on without it", stage, hardware.first_line(error))
            if compiles:
                step.render, step.objective.loss, step.objective.network = self._plain
                self.compile_level = "none"
            else:
                self.capture = False
        step.restore(saved)
