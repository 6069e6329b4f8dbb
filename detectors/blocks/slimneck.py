"""Slim-neck's GSConv and VoVGSCSP."""

import torch
from torch import Tensor, nn

from insulite.detectors.blocks.conv import Activation, conv_bn_act, depthwise_bn_act, leaky


class GSConv(nn.Module):
    """Half dense, half depthwise. No channel shuffle: every consumer is dense, so it would only reorder weights."""

    def __init__(self, inputs: int, outputs: int, kernel: int = 1, activation: Activation = leaky) -> None:
        super().__init__()
        self.dense = conv_bn_act(inputs, outputs // 2, kernel, activation=activation)
        self.cheap = depthwise_bn_act(outputs // 2, 5, activation)

    def forward(self, x: Tensor) -> Tensor:
        x = self.dense(x)
        return torch.cat([x, self.cheap(x)], 1)


class VoVGSCSP(nn.Module):
    """A cross-stage block whose bottleneck is two GSConvs."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        hidden = outputs // 2
        self.entry = conv_bn_act(inputs, hidden, activation=leaky)
        self.bypass = conv_bn_act(inputs, hidden, activation=leaky)
        self.bottleneck = nn.Sequential(GSConv(hidden, hidden), GSConv(hidden, hidden, 3, nn.Identity))
        self.shortcut = conv_bn_act(hidden, hidden, activation=nn.Identity)
        self.merge = conv_bn_act(2 * hidden, outputs, activation=leaky)

    def forward(self, x: Tensor) -> Tensor:
        inner = self.entry(x)
        return self.merge(torch.cat([self.bypass(x), self.bottleneck(inner) + self.shortcut(inner)], 1))
