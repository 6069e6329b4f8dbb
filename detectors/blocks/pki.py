"""The poly-kernel inception block with context anchor attention (PAL eq. 1–9)."""

from torch import Tensor, nn

from insulite.detectors.blocks.conv import conv_bn_act
from insulite.detectors.blocks.csp import C2f
from insulite.detectors.blocks.depthwise import BoxBlur, Depthwise, PolyKernel


def context_anchor_attention(channels: int, strip: int) -> nn.Sequential:
    """PAL eq. 4–7."""
    return nn.Sequential(
        BoxBlur(7),
        conv_bn_act(channels, channels),
        Depthwise(channels, (1, strip)),
        Depthwise(channels, (strip, 1)),
        conv_bn_act(channels, channels),
        nn.Sigmoid(),
    )


class PKIBlock(nn.Module):
    """Depthwise kernels of five sizes, gated by attention over strips `strip` cells long. It keeps the width."""

    def __init__(self, channels: int, strip: int) -> None:
        super().__init__()
        self.entry = conv_bn_act(channels, channels)
        self.inception = nn.Sequential(
            Depthwise(channels, (3, 3)), PolyKernel(channels), conv_bn_act(channels, channels)
        )
        self.attention = context_anchor_attention(channels, strip)
        self.exit = conv_bn_act(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        x = self.entry(x)
        local = self.inception(x)
        return self.exit(local + local * self.attention(x))


def c2f_pki(inputs: int, outputs: int, repeats: int = 2, strip_growth: int = 0, **_: bool) -> C2f:
    """C2f with PKI blocks for bottlenecks. Block j has strips of 11 + `strip_growth` × j."""
    return C2f(inputs, outputs, [PKIBlock(outputs // 2, 11 + strip_growth * index) for index in range(repeats)])
