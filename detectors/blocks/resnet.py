"""torchvision's ResNet layers as our units, which fold and prune."""

from typing import Any

from torch import Tensor, nn

from insulite.detectors.blocks.conv import BATCH_NORM, Activation, ConvBNAct


def adopted(conv: nn.Module, norm: nn.BatchNorm2d, activation: Activation = nn.ReLU) -> ConvBNAct:
    """A Conv-BN-activation unit made of existing layers."""
    layer = ConvBNAct(conv, norm.num_features, activation)
    layer.norm, norm.momentum = norm, BATCH_NORM["momentum"]
    return layer


class BasicBlock(nn.Module):
    """ResNet's two 3×3 convolutions and shortcut, with the layers of torchvision's `block`."""

    def __init__(self, block: Any) -> None:
        super().__init__()
        self.branch = nn.Sequential(adopted(block.conv1, block.bn1), adopted(block.conv2, block.bn2, nn.Identity))
        self.shortcut = (
            adopted(block.downsample[0], block.downsample[1], nn.Identity) if block.downsample else nn.Identity()
        )
        self.activation = nn.ReLU()

    def forward(self, x: Tensor) -> Tensor:
        return self.activation(self.branch(x) + self.shortcut(x))
