"""Tensors moved into one buffer, so that the optimiser, the average and a snapshot each take a few large operations."""

from collections.abc import Mapping

import torch
from torch import Tensor


def _as_stored(tensor: Tensor) -> Tensor:
    """Convolution kernels are stored channels last."""
    return tensor.permute(0, 2, 3, 1) if tensor.dim() == 4 else tensor


class Flat:
    """Afterwards each of `tensors` is a view of `values`."""

    def __init__(self, tensors: Mapping[str, Tensor]) -> None:
        self.tensors = dict(tensors)
        self.values = torch.cat([_as_stored(tensor.detach()).flatten() for tensor in tensors.values()])
        for tensor, view in zip(tensors.values(), self.views(self.values).values(), strict=True):
            tensor.data = view

    def views(self, values: Tensor) -> dict[str, Tensor]:
        """Any buffer of this layout, by name and in the tensors' shapes."""
        views = {}
        parts = values.split([tensor.numel() for tensor in self.tensors.values()])
        for (name, tensor), part in zip(self.tensors.items(), parts, strict=True):
            view = part.view(_as_stored(tensor).shape)
            views[name] = view.permute(0, 3, 1, 2) if tensor.dim() == 4 else view
        return views

    def take_gradient(self) -> Tensor:
        """The gradients in this layout. The tensors' own are cleared."""
        parts = []
        for tensor in self.tensors.values():
            parts.append(_as_stored(torch.zeros_like(tensor) if tensor.grad is None else tensor.grad).flatten())
            tensor.grad = None
        return torch.cat(parts)
