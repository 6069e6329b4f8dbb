"""The convolution units that all blocks are made of.

A block never stores a channel count: pruning changes tensor shapes only, so a split size is read from the layer that
consumes it.
"""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn

from insulite.detectors.blocks.depthwise import Depthwise

Activation = Callable[[], nn.Module]
leaky: Activation = partial(nn.LeakyReLU, 0.1, inplace=True)
BATCH_NORM = {"eps": 1e-3, "momentum": 0.03}


def batch_norm(channels: int) -> nn.BatchNorm2d:
    """BN with YOLO's epsilon and momentum."""
    return nn.BatchNorm2d(channels, BATCH_NORM["eps"], BATCH_NORM["momentum"])


class ConvBNAct(nn.Module):
    """A bias-free layer, BN and an activation."""

    def __init__(self, conv: nn.Module, outputs: int, activation: Activation) -> None:
        super().__init__()
        self.conv = conv
        self.norm: nn.Module = batch_norm(outputs)
        self.activation = activation()

    @property
    def inputs(self) -> int:
        """The number of input channels, which pruning may have changed."""
        assert isinstance(self.conv, nn.Conv2d)
        return self.conv.in_channels

    def forward(self, x: Tensor) -> Tensor:
        return self.activation(self.norm(self.conv(x)))


def conv_bn_act(
    inputs: int, outputs: int, kernel: int = 1, stride: int = 1, activation: Activation = nn.SiLU
) -> ConvBNAct:
    """Conv-BN-activation from `inputs` to `outputs` channels, padded so that only the stride changes the size."""
    return ConvBNAct(nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False), outputs, activation)


def depthwise_bn_act(channels: int, kernel: int, activation: Activation) -> ConvBNAct:
    """A depthwise convolution with BN and an activation."""
    return ConvBNAct(Depthwise(channels, (kernel, kernel), bias=False), channels, activation)


def strided(inputs: int, outputs: int, activation: Activation = nn.SiLU) -> ConvBNAct:
    """A 3×3 Conv-BN-activation that halves height and width."""
    return conv_bn_act(inputs, outputs, 3, 2, activation)


class RepConv(nn.Module):
    """A 3×3 and a 1×1 branch that fold into one convolution."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.square = conv_bn_act(inputs, outputs, 3, activation=nn.Identity)
        self.point = conv_bn_act(inputs, outputs, 1, activation=nn.Identity)
        self.activation = nn.SiLU()

    def forward(self, x: Tensor) -> Tensor:
        return self.activation(self.square(x) + self.point(x))


class ImplicitConv(nn.Conv2d):
    """YOLOv7's predictor: gain ⊙ (W(x + offset) + b)."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs, 1)
        self.offset = nn.Parameter(torch.randn(inputs) * 0.02)
        self.gain = nn.Parameter(1 + torch.randn(outputs) * 0.02)

    def effective(self) -> tuple[Tensor, Tensor]:
        """The weight and bias of the equal plain convolution. Forming them costs less than two passes over the map."""
        assert self.bias is not None
        shift = (self.weight.flatten(1) * self.offset).sum(1)
        return self.weight * self.gain[:, None, None, None], self.gain * (self.bias + shift)

    def forward(self, x: Tensor) -> Tensor:
        return nn.functional.conv2d(x, *self.effective())
