"""YOLOv7's layer aggregation and its downsampling."""

from torch import Tensor, nn

from insulite.detectors.blocks.concat import concatenate
from insulite.detectors.blocks.conv import Activation, conv_bn_act, leaky, strided


class ELAN(nn.Module):
    """Two 1×1 units of width `hidden`, a chain of 3×3 units on the second, and a 1×1 unit over them all.

    Every `tap`-th map of the chain is read. The defaults give YOLOv7-tiny's block.
    """

    def __init__(
        self,
        inputs: int,
        outputs: int,
        hidden: int | None = None,
        chain: tuple[int, ...] | None = None,
        tap: int = 1,
        activation: Activation = leaky,
    ) -> None:
        super().__init__()
        hidden = hidden or outputs // 2
        chain = chain or (hidden, hidden)
        self.bypass = conv_bn_act(inputs, hidden, activation=activation)
        self.entry = conv_bn_act(inputs, hidden, activation=activation)
        self.chain = nn.ModuleList(
            conv_bn_act(before, after, 3, activation=activation)
            for before, after in zip((hidden, *chain), chain, strict=False)
        )
        self.tap = tap
        self.merge = conv_bn_act(2 * hidden + sum(chain[tap - 1 :: tap]), outputs, activation=activation)

    def forward(self, x: Tensor) -> Tensor:
        maps = [self.entry(x)]
        for link in self.chain:
            maps.append(link(maps[-1]))
        return self.merge(concatenate([self.bypass(x), *maps[:: self.tap]]))


class PoolDown(nn.Module):
    """YOLOv7's MP: half the outputs come from a strided convolution, half from a max pool."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.strided = nn.Sequential(conv_bn_act(inputs, outputs // 2), strided(outputs // 2, outputs // 2))
        self.pooled = nn.Sequential(nn.MaxPool2d(2), conv_bn_act(inputs, outputs // 2))

    def forward(self, x: Tensor) -> Tensor:
        return concatenate([self.strided(x), self.pooled(x)])
