"""Recording CUDA graphs, for training steps and for inference."""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any

import torch

WARM_UP_RUNS = 3
# A process can capture only one graph at a time, and graphs that share memory must not be replayed at once.
exclusive = threading.RLock()


@cache
def _stream(device: int) -> torch.cuda.Stream:
    """One for all captures on a card: the allocator reuses memory only within a stream."""
    return torch.cuda.Stream(device)


def record[Result](function: Callable[[], Result], pool: Any) -> tuple[Callable[[], None], Result]:
    """Captures `function` on the current card. Returns what replays it, and the tensors that a replay refills.

    Graphs with one `pool` overwrite each other's results. A graph keeps no reference to the tensors it reads: the
    caller must keep them alive.
    """
    with exclusive:
        stream = _stream(torch.cuda.current_device())
        stream.wait_stream(torch.cuda.current_stream())
        try:
            with torch.cuda.stream(stream):
                for _ in range(WARM_UP_RUNS):
                    function()
        finally:
            torch.cuda.current_stream().wait_stream(stream)
        graph = torch.cuda.CUDAGraph()
        # Thread-local, because other threads decode photos and write checkpoints meanwhile.
        with torch.cuda.graph(graph, pool, stream, capture_error_mode="thread_local"):
            result = function()
    return graph.replay, result
