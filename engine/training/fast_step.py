"""The fast path: compiled pieces, and the whole step replayed as a CUDA graph."""

import logging
from collections.abc import Callable

import torch

from insulite.data.render import Batch
from insulite.engine.training.step import TrainStep

log = logging.getLogger("insulite")
WARM_UP_RUNS = 3


def record[Result](function: Callable[[], Result], pool: object = None) -> tuple[Callable[[], None], Result]:
    """Captures `function` after warming it up. Returns what replays it, and the tensors that a replay refills.

    A graph keeps no reference to the tensors it reads: the caller must keep them alive.
    """
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(WARM_UP_RUNS):
            function()
    torch.cuda.current_stream().wait_stream(stream)
    graph = torch.cuda.CUDAGraph()
    current = torch.cuda.current_stream()
    try:
        # Thread-local, because other threads decode photos and write checkpoints meanwhile.
        with torch.cuda.graph(graph, pool, stream, capture_error_mode="thread_local"):  # type: ignore[arg-type]
            result = function()
    finally:
        torch.cuda.set_stream(current)  # a failed capture leaves its own stream current
    return graph.replay, result


class FastStep:
    """Runs `step` compiled, captured, or both. If either fails it warns, and goes on without from unchanged weights."""

    def __init__(self, step: TrainStep, compile_level: str, capture: bool) -> None:
        self.step, self.capture, self.compiled = step, capture, compile_level != "none"
        self._plain = step.render, step.objective.loss, step.objective.network
        self._ready: dict[object, tuple[Batch, Callable[[], None]] | None] = {}
        self._pool = torch.cuda.graph_pool_handle() if capture and step.device.type == "cuda" else None
        if self.compiled:
            step.render = torch.compile(step.render, dynamic=False)
            # On a CPU the number of box slots changes with every batch.
            step.objective.loss = torch.compile(step.objective.loss, dynamic=False if capture else None)
        if compile_level == "all":
            step.objective.network = torch.compile(step.objective.network, dynamic=False)

    def __call__(self, batch: Batch) -> None:
        key = (batch.shape, *(tensor.shape for tensor in batch.tensors()))
        while (self.capture or self.compiled) and key not in self._ready:
            self._prepare(key, batch)
        if (graph := self._ready.get(key)) is None:
            self.step(batch)
            return
        static, replay = graph
        for target, source in zip(static.tensors(), batch.tensors(), strict=True):
            target.copy_(source)
        replay()

    def _prepare(self, key: object, batch: Batch) -> None:
        """Compiles and captures for one shape of batch. The trial steps that this takes are undone."""
        step, static = self.step, batch.to(self.step.device)
        saved = {name: tensor.clone() for name, tensor in step.state().items()}
        try:
            if self.capture:
                self._ready[key] = static, record(lambda: step(static), self._pool)[0]
            else:
                step(static)
                self._ready[key] = None
        except Exception as error:  # whatever the compiler or the driver raises, the eager step still works
            reason = (str(error).strip().splitlines() or [type(error).__name__])[0]
            log.warning("%s failed (%s); going on without it", "Compiling" if self.compiled else "Capturing", reason)
            if self.compiled:
                step.render, step.objective.loss, step.objective.network = self._plain
                self.compiled = False
            else:
                self.capture = False
        finally:
            step.restore(saved)
