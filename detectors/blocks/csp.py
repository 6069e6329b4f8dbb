"""YOLOv8's C2f."""

from collections.abc import Sequence

from torch import Tensor, nn

from insulite.detectors.blocks.concat import concatenate
from insulite.detectors.blocks.conv import conv_bn_act


class Bottleneck(nn.Module):
    """Two 3×3 convolutions, with a shortcut if `residual`."""

    def __init__(self, channels: int, residual: bool) -> None:
        super().__init__()
        self.first = conv_bn_act(channels, channels, 3)
        self.second = conv_bn_act(channels, channels, 3)
        self.residual = residual

    def forward(self, x: Tensor) -> Tensor:
        y = self.second(self.first(x))
        return x + y if self.residual else y


class C2f(nn.Module):
    """Two convolutions stand for the usual one with a chunk, whose halves would have to stay equal when pruned."""

    def __init__(self, inputs: int, outputs: int, blocks: Sequence[nn.Module]) -> None:
        super().__init__()
        self.bypass = conv_bn_act(inputs, outputs // 2)
        self.entry = conv_bn_act(inputs, outputs // 2)
        self.blocks = nn.ModuleList(blocks)
        self.merge = conv_bn_act((2 + len(blocks)) * (outputs // 2), outputs)

    def forward(self, x: Tensor) -> Tensor:
        pieces = [self.bypass(x), self.entry(x)]
        for block in self.blocks:
            pieces.append(block(pieces[-1]))
        return self.merge(concatenate(pieces))


def c2f(inputs: int, outputs: int, repeats: int = 2, residual: bool = True, **_: int) -> C2f:
    """C2f with `repeats` bottlenecks, from `inputs` to `outputs` channels."""
    return C2f(inputs, outputs, [Bottleneck(outputs // 2, residual) for _index in range(repeats)])
