"""Tensors moved into one buffer, so that the optimiser, the EMA and a snapshot each take a few large operations."""

from collections.abc import Mapping

import torch
from torch import Tensor

ALIGNMENT = 4  # numbers; in fp16, cuDNN's batch norm reads its vectors 16 bytes at a time and crashes on any others


def _as_stored(tensor: Tensor) -> Tensor:
    """Convolution kernels are stored channels last."""
    return tensor.permute(0, 2, 3, 1) if tensor.dim() == 4 else tensor


class FlatBuffer:
    """Afterwards each of `tensors` is a view of `values`. Zeros before a vector align it; others follow directly."""

    def __init__(self, tensors: Mapping[str, Tensor]) -> None:
        self.tensors, self._sizes = dict(tensors), list[int]()  # a gap's size, then its tensor's
        for tensor in tensors.values():
            self._sizes += [-sum(self._sizes) % ALIGNMENT * (tensor.dim() < 2), tensor.numel()]
        self._zeros = next(iter(tensors.values())).new_zeros(ALIGNMENT)
        self._is_used = (torch.arange(len(self._sizes)) % 2 == 1).repeat_interleave(torch.tensor(self._sizes))
        self.values = self._joined([tensor.detach() for tensor in tensors.values()])
        for tensor, view in zip(tensors.values(), self.views(self.values).values(), strict=True):
            tensor.data = view

    def _joined(self, tensors: list[Tensor]) -> Tensor:
        parts = []
        for gap, tensor in zip(self._sizes[::2], tensors, strict=True):
            parts += [self._zeros[:gap]] if gap else []
            parts.append(_as_stored(tensor).flatten())
        return torch.cat(parts)

    def views(self, values: Tensor) -> dict[str, Tensor]:
        """Any buffer of this layout, by name and in the tensors' shapes."""
        views = {}
        for (name, tensor), part in zip(self.tensors.items(), values.split(self._sizes)[1::2], strict=True):
            view = part.view(_as_stored(tensor).shape)
            views[name] = view.permute(0, 3, 1, 2) if tensor.dim() == 4 else view
        return views

    def take_gradient(self) -> Tensor:
        """The gradients in this layout. The tensors' own are cleared."""
        gradient = self._joined([torch.zeros_like(x) if x.grad is None else x.grad for x in self.tensors.values()])
        for tensor in self.tensors.values():
            tensor.grad = None
        return gradient

    def used(self, length: int) -> Tensor:
        """bool [length], on the CPU: which of the layout's last `length` numbers are not gaps."""
        return self._is_used[len(self._is_used) - length :]
