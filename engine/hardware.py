"""What the machine offers: the device, the precision, and room for photos."""

import contextlib
import logging
import os
from collections.abc import Iterator

import psutil
import torch

from insulite.errors import InputError

log = logging.getLogger("insulite")
MOST_CPU_CACHE = 4.0
DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


def choose_device(name: str) -> torch.device:
    """The device that `name` stands for. "auto" is a CUDA card that works, or else the CPU."""
    if name == "auto":
        try:
            return choose_device("cuda" if torch.cuda.is_available() else "cpu")
        except InputError as error:
            log.warning("warning: %s. Using the CPU", error)
            name = "cpu"
    if name == "mps" and not torch.backends.mps.is_available():
        raise InputError("device mps needs a Mac with Apple silicon, and torch sees none here")
    if name in ("cpu", "mps"):
        return torch.device(name)
    index = os.environ.get("LOCAL_RANK", "0") if name == "cuda" else name.removeprefix("cuda:")
    if not index.isdecimal():
        raise InputError(f"device '{name}' is unknown; choose auto, cpu, cuda, cuda:N or mps")
    if int(index) >= torch.cuda.device_count():
        raise InputError(f"device cuda:{index} does not exist; torch sees {torch.cuda.device_count()} GPUs here")
    device = torch.device("cuda", int(index))
    try:
        torch.ones(1, device=device).add(1).item()  # torch lists cards that it has no kernels for, too
    except RuntimeError as error:
        raise InputError(f"this torch cannot run on {device}: {first_line(error)}") from None
    return device


def first_line(error: BaseException) -> str:
    """The cause in torch's long messages."""
    return str(error).strip().partition("\n")[0] or type(error).__name__


def device_name(device: torch.device) -> str:
    """The make of a card or processor."""
    if device.type == "cuda":
        return torch.cuda.get_device_properties(device).name
    return f"{device.type} {torch.cpu.get_capabilities().get('cpu_name', '')} {choose_precision('auto', device)}"


def choose_precision(name: str, device: torch.device, training: bool = True) -> str:
    """`name`, or for "auto" half precision where the hardware has it: emulated, it is far slower than fp32."""
    if name != "auto":
        return name
    if device.type == "cuda":
        with current(device):  # only gradients need bf16's range; fp16 has three more bits
            return "bf16" if training and torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    return "bf16" if device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16") else "fp32"


def autocast(device: torch.device, precision: str) -> contextlib.AbstractContextManager[object]:
    """Mixed precision, or for fp32 none, whatever the caller has set."""
    if not torch.amp.is_autocast_available(device.type):
        return contextlib.nullcontext()
    if precision == "fp32":
        return torch.autocast(device.type, enabled=False)
    # A cached cast would outlive the graph that made it.
    return torch.autocast(device.type, DTYPES[precision], cache_enabled=False)


def current(device: torch.device) -> contextlib.AbstractContextManager[object]:
    """Inside, a card is this thread's current one. Graphs and streams belong to that, not to their tensors' device."""
    return torch.cuda.device(device) if device.type == "cuda" else contextlib.nullcontext()


def cache_gigabytes(device: torch.device) -> float:
    """A third of the free memory. A CPU gets no more than it gains from: its steps are slow enough to stream for."""
    if device.type == "cuda":
        torch.cuda.empty_cache()  # or what an earlier stage has freed would count as taken
        return max(0.01, round(torch.cuda.mem_get_info(device)[0] / 3 / 2**30, 2))
    free = psutil.virtual_memory().available / int(os.environ.get("LOCAL_WORLD_SIZE", "1"))
    return min(round(free / 3 / 2**30, 2), MOST_CPU_CACHE)


def is_out_of_memory(error: BaseException) -> bool:
    """Only CUDA's allocator has an exception of its own; the others and the CUDA libraries differ by their words."""
    signs = ("out of memory", "can't allocate memory", "not enough memory", "bad_alloc", "ALLOC_FAILED")
    return isinstance(error, torch.OutOfMemoryError | MemoryError) or any(sign in str(error) for sign in signs)


@contextlib.contextmanager
def memory_advice(remedy: str) -> Iterator[None]:
    """Inside, running out of memory is an InputError that ends with `remedy`."""
    try:
        yield
    except (RuntimeError, MemoryError) as error:
        if not is_out_of_memory(error):
            raise
        raise InputError(f"out of memory; {remedy}") from None
