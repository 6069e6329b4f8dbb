"""Background threads. All of them start here, so that none gets an OpenMP team of its own.

With a second team the threads outnumber the cores, and from then on the main team sleeps between operations instead of
spinning, which costs a training step a third of its speed.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

MOST_WORKERS = 16
_setting = threading.Lock()


def cores() -> int:
    """How many threads the caller may keep busy. The data commands never import torch."""
    torch = sys.modules.get("torch")
    return min(MOST_WORKERS, torch.get_num_threads() if torch else os.process_cpu_count() or 1)


def _use_cores(count: int) -> None:
    """Sets torch's thread count for the calling thread alone."""
    if torch := sys.modules.get("torch"):
        torch.get_num_threads()  # a thread's first call resets its count, so it has to come before
        # set_num_threads also sets the count with which new threads start. A new thread can read and restore that.
        with _setting, ThreadPoolExecutor(1) as other:
            usual = other.submit(torch.get_num_threads).result()
            torch.set_num_threads(count)
            other.submit(torch.set_num_threads, usual).result()


@contextmanager
def limited_to(count: int) -> Iterator[None]:
    """Inside, torch uses `count` cores for the calling thread."""
    before = sys.modules["torch"].get_num_threads()
    _use_cores(count)
    try:
        yield
    finally:
        _use_cores(before)


def workers(count: int | None = None) -> ThreadPoolExecutor:
    """`count` threads, by default one for each core, on which torch uses a single core."""
    return ThreadPoolExecutor(count or cores(), "insulite", _use_cores, (1,))


def ahead[Value, Result](work: Callable[[Value], Result], values: Iterable[Value], spare: int = 1) -> Iterator[Result]:
    """Like map, on threads. Beyond an item for each, at most `spare` wait for the consumer, so memory stays flat."""
    with workers(count := cores()) as pool:
        yield from pool.map(work, values, buffersize=count + spare)
