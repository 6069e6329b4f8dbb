"""Concatenation along the channels."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor


class _WithDenseGradients(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, *maps: Tensor) -> Tensor:
        context.widths = [x.shape[1] for x in maps]
        return torch.cat(maps, 1)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, ...]:
        return tuple(
            part.contiguous(memory_format=torch.channels_last) for part in gradients[0].split(context.widths, 1)
        )


def concatenate(maps: Sequence[Tensor]) -> Tensor:
    """`torch.cat(maps, 1)`. In bf16 on a CPU the gradient's slices are copied: kernels are slow on such views."""
    if maps[0].is_cpu and maps[0].requires_grad and maps[0].dtype == torch.bfloat16:
        return _WithDenseGradients.apply(*maps)
    return torch.cat(list(maps), 1)
