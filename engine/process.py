"""Settings of the whole process that speed needs. A library must hand them back as it found them."""

import contextlib
import ctypes
import platform
import threading
from collections.abc import Iterator

import cv2
import torch

from insulite.engine import hardware
from insulite.threads import limited_to

# glibc raises its two thresholds to these by itself, once a program has freed a block of that size.
USUAL_MMAP_THRESHOLD, USUAL_TRIM_THRESHOLD = 2**25, 2**26
_lock, _seeding = threading.Lock(), threading.RLock()
_runs = 0
_undo = contextlib.ExitStack()


def reuse_medium_blocks() -> None:
    """Lets glibc keep a forward pass's tensors for the next, as any freed block of this size would."""
    torch.empty(USUAL_MMAP_THRESHOLD - 2**20, dtype=torch.uint8, device="cpu")


def _set_thresholds(mmap: int, trim: int) -> None:
    library, trim_threshold, mmap_threshold = ctypes.CDLL(None), -1, -3
    library.mallopt(trim_threshold, trim)
    library.mallopt(mmap_threshold, mmap)
    library.malloc_trim(0)


def _tune() -> None:
    _undo.callback(setattr, torch.backends.cudnn, "benchmark", torch.backends.cudnn.benchmark)
    torch.backends.cudnn.benchmark = True
    _undo.callback(cv2.setNumThreads, cv2.getNumThreads())
    cv2.setNumThreads(0)  # after each call its threads spin for work, on the cores that torch's need
    if platform.libc_ver()[0] == "glibc":  # by default every step's activations are mapped and faulted in anew
        _undo.callback(_set_thresholds, USUAL_MMAP_THRESHOLD, USUAL_TRIM_THRESHOLD)
        _set_thresholds(2**30, 2**31 - 1)


@contextlib.contextmanager
def set_for_training(device: torch.device) -> Iterator[None]:
    """Inside, gradients are on and the process is tuned for steps on `device`, until the last such run has ended."""
    global _runs
    with _lock:
        _runs += 1
        if _runs == 1:
            _tune()
    try:
        with (
            # Setting the count also fixes how the maths library shares work out. Starting a worker thread sets it, so
            # without this a run's bits would depend on when it first validated.
            limited_to(torch.get_num_threads()),
            hardware.current(device),
            hardware.autocast(device, "fp32"),
            # Only if need be, since leaving it also resets the caller's other autograd settings.
            torch.inference_mode(False) if torch.is_inference_mode_enabled() else contextlib.nullcontext(),
            torch.enable_grad(),
        ):
            yield
    finally:
        with _lock:
            _runs -= 1
            if _runs == 0:
                _undo.close()


@contextlib.contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Inside, new layers draw their weights from `seed`. Afterwards the caller's random numbers go on unchanged."""
    with _seeding, torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        yield
