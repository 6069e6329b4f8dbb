"""Copies to a card for which the host does not wait."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor

ALIGNMENT = 16  # compiled kernels assume it


def staging(shape: Sequence[int], dtype: torch.dtype, device: torch.device) -> Tensor:
    """An empty host tensor from which `device` can copy by itself. torch reuses it only once that copy has ended."""
    try:
        return torch.empty(tuple(shape), dtype=dtype, pin_memory=device.type == "cuda")
    except RuntimeError:  # WSL and some containers ration pinned memory; the copy is then merely slower
        return torch.empty(tuple(shape), dtype=dtype)


def upload(target: Tensor, source: Tensor) -> None:
    """Copies the host's `source` into `target`, in order with the device's other work."""
    if target.is_cpu:  # on one thread, since the others are decoding photos
        target.numpy()[...] = source.numpy()
        return
    staged = staging(source.shape, source.dtype, target.device)
    staged.numpy()[...] = source.numpy()
    target.copy_(staged, non_blocking=target.is_cuda)


class Parcel:
    """`tensors` on `device`, shaped like `examples` and laid out in one buffer, so that one copy fills them all."""

    def __init__(self, examples: Sequence[Tensor], device: torch.device) -> None:
        self._sizes = [ALIGNMENT * math.ceil(example.nbytes / ALIGNMENT) for example in examples]
        self._buffer = torch.zeros(sum(self._sizes), dtype=torch.uint8, device=device)
        self.tensors = self._views(self._buffer, examples)

    def _views(self, buffer: Tensor, examples: Sequence[Tensor]) -> list[Tensor]:
        parts = zip(buffer.split(self._sizes), examples, strict=True)
        return [part[: example.nbytes].view(example.dtype).view(example.shape) for part, example in parts]

    def fill(self, sources: Sequence[Tensor]) -> None:
        """Replaces the values of `tensors` by those of the host's `sources`."""
        packed = staging(self._buffer.shape, torch.uint8, self._buffer.device)
        for view, source in zip(self._views(packed, sources), sources, strict=True):
            view.copy_(source)
        self._buffer.copy_(packed, non_blocking=self._buffer.is_cuda)
