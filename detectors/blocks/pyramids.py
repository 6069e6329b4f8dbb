"""Spatial pyramid pooling, in YOLOv8's, YOLOv7-tiny's and YOLOv7's form."""

import torch
from torch import Tensor, nn

from insulite.detectors.blocks.conv import conv_bn_act, leaky


class Pyramid(nn.Module):
    """A map with its 5, 9 and 13 wide max pools. The larger two are exactly the first, repeated."""

    def __init__(self) -> None:
        super().__init__()
        self.pool = nn.MaxPool2d(5, 1, 2)

    def forward(self, x: Tensor) -> Tensor:
        maps = [x]
        for _ in range(3):
            maps.append(self.pool(maps[-1]))
        return torch.cat(maps, 1)


class SPPF(nn.Sequential):
    """YOLOv8's fast spatial pyramid pooling."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(conv_bn_act(inputs, outputs // 2), Pyramid(), conv_bn_act(outputs // 2 * 4, outputs))


class CrossStage(nn.Module):
    """A main branch and a bypass, concatenated and merged."""

    def __init__(self, main: nn.Module, bypass: nn.Module, merge: nn.Module) -> None:
        super().__init__()
        self.main, self.bypass, self.merge = main, bypass, merge

    def forward(self, x: Tensor) -> Tensor:
        return self.merge(torch.cat([self.main(x), self.bypass(x)], 1))


class SPPTiny(CrossStage):
    """YOLOv7-tiny's spatial pyramid pooling."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(
            nn.Sequential(
                conv_bn_act(inputs, outputs, activation=leaky),
                Pyramid(),
                conv_bn_act(4 * outputs, outputs, activation=leaky),
            ),
            conv_bn_act(inputs, outputs, activation=leaky),
            conv_bn_act(2 * outputs, outputs, activation=leaky),
        )


class SPPCSPC(CrossStage):
    """YOLOv7's spatial pyramid pooling."""

    def __init__(self, inputs: int, outputs: int) -> None:
        before = [conv_bn_act(inputs, outputs), conv_bn_act(outputs, outputs, 3), conv_bn_act(outputs, outputs)]
        after = [conv_bn_act(4 * outputs, outputs), conv_bn_act(outputs, outputs, 3)]
        super().__init__(
            nn.Sequential(*before, Pyramid(), *after), conv_bn_act(inputs, outputs), conv_bn_act(2 * outputs, outputs)
        )
