"""Several processes under torchrun. With one process, everything here does nothing."""

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, distributed

from insulite.errors import InputError


@contextmanager
def joined() -> Iterator[None]:
    """Inside, this process is part of the group that torchrun started, if it did."""
    starts = int(os.environ.get("WORLD_SIZE", "1")) > 1 and not distributed.is_initialized()
    if starts:
        distributed.init_process_group("cpu:gloo,cuda:nccl" if torch.cuda.is_available() else "gloo")
    yield
    if starts:
        # A worker thread that still held tensors while Python exits would abort the process.
        gc.collect()
        distributed.barrier()
        distributed.destroy_process_group()


def rank() -> int:
    return distributed.get_rank() if distributed.is_initialized() else 0


def world() -> int:
    return distributed.get_world_size() if distributed.is_initialized() else 1


def is_writer() -> bool:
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
    """Runs `work` once, and hands its result or its fault to every process."""
    outcome: Any = None
    if is_writer():
        try:
            outcome = work()
        except (InputError, OSError) as error:
            outcome = error
    if isinstance(outcome := agree(outcome), Exception):
        raise outcome
    return outcome


def wait() -> None:
    gather(None)


def average(tensor: Tensor) -> None:
    if world() > 1:
        distributed.all_reduce(tensor)
        tensor /= world()
