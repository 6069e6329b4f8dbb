"""Work spread over the cores, a whole item to each."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import torch

MOST_WORKERS = 16


def _use_one_core() -> None:
    torch.get_num_threads()  # a thread's first call resets its count, so it has to come before
    torch.set_num_threads(1)


def ahead[Value, Result](work: Callable[[Value], Result], values: Iterable[Value], spare: int = 1) -> Iterator[Result]:
    """Like map, on threads. Beyond an item for each, at most `spare` wait for the consumer, so memory stays flat."""
    threads = torch.get_num_threads()
    count = min(threads, MOST_WORKERS)
    try:
        with ThreadPoolExecutor(count, initializer=_use_one_core) as workers:
            pending: deque[Future[Result]] = deque()
            for value in values:
                pending.append(workers.submit(work, value))
                if len(pending) > count + spare:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
    finally:
        torch.set_num_threads(threads)  # the count that new threads start with
