"""FasterNet's stage, built on the partial convolution (OD eq. 1–5)."""

import torch
from torch import Tensor, nn

from insulite.detectors.blocks.conv import ConvBNAct, conv_bn_act


class FasterBlock(nn.Module):
    """A residual block: a 3×3 partial convolution on a quarter of the channels, then two 1×1 convolutions."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.partial = nn.Conv2d(channels // 4, channels // 4, 3, padding=1, bias=False)
        self.expand = conv_bn_act(channels, 2 * channels, activation=nn.ReLU)
        self.project = nn.Conv2d(2 * channels, channels, 1, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        read = self.partial.in_channels
        parts = torch.split(x, [read, x.shape[1] - read], 1)
        return x + self.project(self.expand(torch.cat([self.partial(parts[0]), parts[1]], 1)))


def faster_stage(inputs: int, outputs: int, repeats: int = 2, stride: int = 2) -> nn.Sequential:
    """Patch merging, which divides H and W by `stride`, then `repeats` FasterBlocks."""
    patches = ConvBNAct(nn.Conv2d(inputs, outputs, stride, stride, bias=False), outputs, nn.Identity)
    return nn.Sequential(patches, *(FasterBlock(outputs) for _ in range(repeats)))
