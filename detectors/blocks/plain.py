"""A stage of few, wide convolutions, which spends less time on BN, activations and copies than C2f at equal FLOPs."""

from torch import Tensor, nn

from insulite.detectors.blocks.conv import conv_bn_act


class Residual(nn.Module):
    """x plus one 3×3 Conv-BN-SiLU of x."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = conv_bn_act(channels, channels, 3)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.branch(x)


def plain(inputs: int, outputs: int, repeats: int = 2, **_: int) -> nn.Sequential:
    """A 1×1 Conv-BN-SiLU if the width changes, then `repeats` Residuals."""
    entry = [] if inputs == outputs else [conv_bn_act(inputs, outputs)]
    return nn.Sequential(*entry, *(Residual(outputs) for _index in range(repeats)))
