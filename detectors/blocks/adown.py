"""ADown: halves the resolution with about a quarter of a strided convolution's weights."""

import torch
from torch import Tensor, nn

from insulite.detectors.blocks.conv import conv_bn_act, strided


class ADown(nn.Module):
    """Half the channels go through a strided convolution, half through a max pool. Gives [B, outputs, H / 2, W / 2]."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.average = nn.AvgPool2d(2, 1)
        self.strided = strided(inputs // 2, outputs // 2)
        self.peak = nn.MaxPool2d(3, 2, 1)
        self.pointwise = conv_bn_act(inputs // 2, outputs // 2)

    def forward(self, x: Tensor) -> Tensor:
        parts = torch.split(self.average(x), [self.strided.inputs, self.pointwise.inputs], 1)
        return torch.cat([self.strided(parts[0]), self.pointwise(self.peak(parts[1]))], 1)
