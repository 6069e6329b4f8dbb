"""Depthwise layers, and the fastest exact way to run them on each device."""

import torch
from torch import Tensor, nn
from torch.nn import functional

DENSE_FROM_TAPS, DENSE_UP_TO_CHANNELS = 81, 64


def as_dense(weight: Tensor) -> Tensor:
    """The ordinary kernel, zero off its diagonal, that equals a depthwise one."""
    return weight * torch.eye(len(weight), dtype=weight.dtype, device=weight.device)[:, :, None, None]


def depthwise(x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """A size-preserving depthwise convolution."""
    channels, _, rows, columns = weight.shape
    padding = (rows // 2, columns // 2)
    if x.is_cuda and weight.requires_grad and max(rows, columns) > 7:
        # cuDNN's backward pass is slow for large depthwise kernels on channels-last maps. The tensor cores get through
        # a narrow dense kernel sooner, and for the rest a change of layout pays for itself.
        if rows * columns >= DENSE_FROM_TAPS and channels <= DENSE_UP_TO_CHANNELS:
            return functional.conv2d(x, as_dense(weight), bias, 1, padding)
        plain = weight.clone(memory_format=torch.contiguous_format)
        y = functional.conv2d(x.contiguous(), plain, bias, 1, padding, 1, channels)
        return y.contiguous(memory_format=torch.channels_last)
    if x.is_cpu and x.dtype == torch.bfloat16 and weight.requires_grad and max(rows, columns) > 3:
        # These go through one small matrix product for each channel, which half precision cannot speed up.
        with torch.autocast("cpu", enabled=False):
            return depthwise(x.float(), weight, bias).to(x.dtype)
    return functional.conv2d(x, weight, bias, 1, padding, 1, channels)


class Depthwise(nn.Conv2d):
    """A size-preserving depthwise convolution. `kernel` is its odd height and width."""

    def __init__(self, channels: int, kernel: tuple[int, int], bias: bool = True) -> None:
        super().__init__(channels, channels, kernel, 1, (kernel[0] // 2, kernel[1] // 2), groups=channels, bias=bias)

    def forward(self, x: Tensor) -> Tensor:
        return depthwise(x, self.weight, self.bias)


class PolyKernel(nn.Module):
    """x plus depthwise convolutions of x of several sizes (PAL eq. 2), run as one convolution with their sum."""

    def __init__(self, channels: int, kernels: tuple[int, ...] = (5, 7, 9, 11)) -> None:
        super().__init__()
        self.branches = nn.ModuleList(Depthwise(channels, (kernel, kernel)) for kernel in kernels)

    def effective(self) -> tuple[Tensor, Tensor]:
        """The weight [C, 1, K, K] and bias [C] of the one equal convolution."""
        weights: list[Tensor] = [branch.get_parameter("weight") for branch in self.branches]
        weights.append(torch.ones_like(weights[0][..., :1, :1]))
        size = max(weight.shape[-1] for weight in weights)
        padded = [functional.pad(weight, [(size - weight.shape[-1]) // 2] * 4) for weight in weights]
        return torch.stack(padded).sum(0), torch.stack([branch.get_parameter("bias") for branch in self.branches]).sum(
            0
        )

    def forward(self, x: Tensor) -> Tensor:
        return depthwise(x, *self.effective())


class BoxBlur(nn.Module):
    """A stride-1 average pool that counts its padding. As a convolution it is several times faster than avg_pool2d."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.size = size

    def forward(self, x: Tensor) -> Tensor:
        return depthwise(x, x.new_full((x.shape[1], 1, self.size, self.size), 1 / self.size**2), None)
