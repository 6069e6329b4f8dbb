"""What the machine offers: the device, the precision, and room for photos."""

import contextlib
import ctypes
import os
import platform

import psutil
import torch

from insulite.errors import InputError

MOST_CPU_CACHE = 4.0
DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


def choose_device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if name == "cpu":
        return torch.device("cpu")
    if name == "cuda":
        name = os.environ.get("LOCAL_RANK", "0")
    index = name.removeprefix("cuda:")
    if not index.isdecimal():
        raise InputError(f"device '{name}' is unknown; choose auto, cpu, cuda or cuda:N")
    if int(index) >= torch.cuda.device_count():
        raise InputError(f"device cuda:{index} does not exist; torch sees {torch.cuda.device_count()} GPUs here")
    torch.cuda.set_device(int(index))
    return torch.device("cuda", int(index))


def choose_precision(name: str, device: torch.device) -> str:
    """Half precision only where the hardware has it: emulated, it is far slower than fp32."""
    if name != "auto":
        return name
    if device.type == "cuda":
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    return "bf16" if torch.cpu.get_capabilities().get("avx512_bf16") else "fp32"


def autocast(device: torch.device, precision: str) -> contextlib.AbstractContextManager[object]:
    if precision == "fp32":
        return contextlib.nullcontext()
    # A cached cast would outlive the graph that made it.
    return torch.autocast(device.type, DTYPES[precision], cache_enabled=False)


def cache_gigabytes(device: torch.device) -> float:
    """A third of the free memory. A CPU gets no more than it gains from: its steps are slow enough to stream for."""
    if device.type == "cuda":
        return round(torch.cuda.mem_get_info(device)[0] / 3 / 2**30, 2)
    free = psutil.virtual_memory().available / int(os.environ.get("LOCAL_WORLD_SIZE", "1"))
    return min(round(free / 3 / 2**30, 2), MOST_CPU_CACHE)


def tune_for_training(device: torch.device) -> None:
    # Setting the count also fixes how the maths library shares work out. Scoring sets it, so without this a run's bits
    # would depend on when it first validated.
    torch.set_num_threads(torch.get_num_threads())
    torch.set_float32_matmul_precision("highest")  # Muon's iteration is unstable in less
    if device.type == "cuda":
        torch.backends.cudnn.benchmark = True
    keep_freed_memory(device)


def keep_freed_memory(device: torch.device) -> None:
    """By default every large tensor is mapped and faulted in anew at each pass."""
    if device.type == "cpu" and platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        ctypes.CDLL(None).mallopt(trim_threshold, 2**31 - 1)
        ctypes.CDLL(None).mallopt(mmap_threshold, 2**30)
