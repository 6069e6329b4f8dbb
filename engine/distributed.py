"""Several processes under torchrun. With one process, everything here does nothing."""

import gc
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

import torch
from torch import Tensor, distributed

from insulite.errors import InputError

log = logging.getLogger("insulite")
_is_alone = ContextVar("is_alone", default=False)


@contextmanager
def joined() -> Iterator[None]:
    """Inside, this process is part of the group that torchrun started, if it did. Only the writer logs then."""
    if int(os.environ.get("WORLD_SIZE", "1")) == 1 or distributed.is_initialized():
        yield
        return
    has_nccl = torch.cuda.is_available() and distributed.is_nccl_available()  # Windows has none
    distributed.init_process_group("cpu:gloo,cuda:nccl" if has_nccl else "gloo")
    log.addFilter(from_writer := lambda _: is_writer())
    try:
        yield
    finally:
        log.removeFilter(from_writer)
    # A worker thread that still held tensors while Python exits would abort the process.
    gc.collect()
    wait()
    distributed.destroy_process_group()


@contextmanager
def held_by_writer[Value](context: AbstractContextManager[Value]) -> Iterator[Value]:
    """Only the writer enters `context`; all get its value."""
    with ExitStack() as stack:
        yield on_writer(lambda: stack.enter_context(context))


def rank() -> int:
    """This process's number, from 0."""
    return distributed.get_rank() if distributed.is_initialized() else 0


def world() -> int:
    """How many processes there are."""
    return distributed.get_world_size() if distributed.is_initialized() and not _is_alone.get() else 1


def is_writer() -> bool:
    """Whether this is the one process that writes files."""
    return rank() == 0


def gather[Value](value: Value) -> list[Value]:
    """Every process's `value`, in every process."""
    values: list[Any] = [value] * world()
    if world() > 1:
        distributed.all_gather_object(values, value)
    return values


def agree[Value](value: Value) -> Value:
    """The writer's `value`, for decisions that depend on a clock or on the disk."""
    return gather(value)[0]


def on_writer[Value](work: Callable[[], Value]) -> Value:
    """Runs `work` once, as if there were no other processes, and hands its result or its fault to all of them."""
    outcome: Any = None
    if is_writer():
        try:
            with _is_alone.set(True):
                outcome = work()
        except (InputError, OSError) as error:
            outcome = error
    if isinstance(outcome := agree(outcome), Exception):
        raise outcome
    return outcome


def wait() -> None:
    """Returns once every process has come here."""
    gather(None)


def average(tensor: Tensor) -> None:
    """Replaces `tensor` by its mean over the processes."""
    if world() > 1:
        distributed.all_reduce(tensor)
        tensor /= world()
