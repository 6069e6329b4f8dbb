"""Background threads. All of them start here, so that none gets an OpenMP team of its own.

With a second team the threads outnumber the cores, and from then on the main team sleeps between operations instead of
spinning, which costs a training step a third of its speed.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

MOST_WORKERS = 16
_starting = threading.Lock()


def cores() -> int:
    """How many threads the caller may keep busy. The data commands never import torch."""
    torch = sys.modules.get("torch")
    return min(MOST_WORKERS, torch.get_num_threads() if torch else os.process_cpu_count() or 1)


def _use_one_core() -> None:
    if torch := sys.modules.get("torch"):
        with _starting:
            usual = torch.get_num_threads()  # a thread's first call resets its count, so it has to come before
            torch.set_num_threads(1)
            # That also set the count with which the process's new threads start. Another thread puts it back.
            restorer = threading.Thread(target=torch.set_num_threads, args=(usual,))
            restorer.start()
            restorer.join()


def workers(count: int | None = None) -> ThreadPoolExecutor:
    """`count` threads, by default one for each core, on which torch uses a single core."""
    return ThreadPoolExecutor(count or cores(), "insulite", _use_one_core)


def ahead[Value, Result](work: Callable[[Value], Result], values: Iterable[Value], spare: int = 1) -> Iterator[Result]:
    """Like map, on threads. Beyond an item for each, at most `spare` wait for the consumer, so memory stays flat."""
    with workers(count := cores()) as pool:
        yield from pool.map(work, values, buffersize=count + spare)
