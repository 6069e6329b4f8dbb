"""A stage of few, wide convolutions, which spends less time on BN, activations and copies than C2f at equal FLOPs."""

from torch import Tensor, nn

from insulite.detectors.blocks.conv import unit


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = unit(channels, channels, 3)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.branch(x)


def plain(inputs: int, outputs: int, repeats: int = 2, **_: int) -> nn.Sequential:
    entry = [] if inputs == outputs else [unit(inputs, outputs)]
    return nn.Sequential(*entry, *(Residual(outputs) for _index in range(repeats)))
