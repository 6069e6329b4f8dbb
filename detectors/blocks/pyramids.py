"""Spatial pyramid pooling, in YOLOv8's, YOLOv7-tiny's and YOLOv7's form."""

import torch
from torch import Tensor, nn

from insulite.detectors.blocks.conv import leaky, unit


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
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(unit(inputs, outputs // 2), Pyramid(), unit(outputs // 2 * 4, outputs))


class CrossStage(nn.Module):
    def __init__(self, main: nn.Module, bypass: nn.Module, merge: nn.Module) -> None:
        super().__init__()
        self.main, self.bypass, self.merge = main, bypass, merge

    def forward(self, x: Tensor) -> Tensor:
        return self.merge(torch.cat([self.main(x), self.bypass(x)], 1))


class SPPTiny(CrossStage):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(
            nn.Sequential(
                unit(inputs, outputs, activation=leaky), Pyramid(), unit(4 * outputs, outputs, activation=leaky)
            ),
            unit(inputs, outputs, activation=leaky),
            unit(2 * outputs, outputs, activation=leaky),
        )


class SPPCSPC(CrossStage):
    def __init__(self, inputs: int, outputs: int) -> None:
        before = [unit(inputs, outputs), unit(outputs, outputs, 3), unit(outputs, outputs)]
        after = [unit(4 * outputs, outputs), unit(outputs, outputs, 3)]
        super().__init__(nn.Sequential(*before, Pyramid(), *after), unit(inputs, outputs), unit(2 * outputs, outputs))
