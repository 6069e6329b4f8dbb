"""Backbones. Each builder returns the module and the widths of C3, C4 and C5."""

from collections.abc import Mapping, Sequence
from functools import partial

from torch import Tensor, nn

from insulite.detectors.blocks.conv import batch_norm, conv_bn_act, leaky, strided
from insulite.detectors.blocks.elan import ELAN, PoolDown
from insulite.detectors.blocks.fasternet import faster_stage
from insulite.detectors.blocks.resnet import BasicBlock, adopted
from insulite.detectors.plugins import named_block
from insulite.detectors.spec import Architecture

Widths = tuple[int, ...]


class Backbone(nn.Module):
    """Four stages, ending at strides 4 to 32. The last three reach the neck through `outlets`."""

    def __init__(self, stages: Sequence[nn.Module], outlets: Sequence[nn.Module] = ()) -> None:
        super().__init__()
        self.stages = nn.ModuleList(stages)
        self.outlets = nn.ModuleList(outlets or [nn.Identity() for _ in range(3)])

    def forward(self, images: Tensor) -> list[Tensor]:
        """From images [B, 3, H, W] to C3, C4 and C5, at strides 8, 16 and 32."""
        maps = [images]
        for stage in self.stages:
            maps.append(stage(maps[-1]))
        return [outlet(x) for outlet, x in zip(self.outlets, maps[2:], strict=True)]


def csp_stage(architecture: Architecture, index: int, inputs: int, outputs: int) -> nn.Module:
    """Stage `index` of the eight that `architecture.blocks` names. Only the backbone's four are residual."""
    options = {"repeats": architecture.depths[index], "residual": index < 4, "strip_growth": architecture.strip_growth}
    return named_block(architecture.blocks[index], inputs, outputs, 1, **options)


def downsampling(architecture: Architecture, inputs: int, outputs: int) -> nn.Module:
    """The block that halves the height and width between two stages."""
    return named_block(architecture.downsampling, inputs, outputs, 2)


def csp(architecture: Architecture) -> tuple[Backbone, Widths]:
    """YOLOv8's layout, with the architecture's widths, blocks and downsampling."""
    widths = architecture.widths
    down = partial(downsampling, architecture)
    stem = [strided(3, widths[0]), strided(widths[0], widths[1])]
    stages = [nn.Sequential(*stem, csp_stage(architecture, 0, widths[1], widths[1]))]
    for index in (1, 2, 3):
        width = widths[index + 1]
        stages.append(nn.Sequential(down(widths[index], width), csp_stage(architecture, index, width, width)))
    return Backbone(stages), widths[2:]


def elan_tiny(_: Architecture) -> tuple[Backbone, Widths]:
    """YOLOv7-tiny's backbone."""
    widths = (128, 256, 512)
    first = nn.Sequential(strided(3, 32, leaky), strided(32, 64, leaky), ELAN(64, 64))
    return Backbone([first, *(nn.Sequential(nn.MaxPool2d(2), ELAN(width // 2, width)) for width in widths)]), widths


def fasternet(_: Architecture) -> tuple[Backbone, Widths]:
    """FasterNet-T0."""
    widths = (80, 160, 320)
    stages = [faster_stage(3, 40, 1, 4), faster_stage(40, 80, 2), faster_stage(80, 160, 8), faster_stage(160, 320, 2)]
    return Backbone(stages, [batch_norm(width) for width in widths]), widths


def elan(_: Architecture) -> tuple[Backbone, Widths]:
    """YOLOv7's backbone."""

    def block(inputs: int, hidden: int, outputs: int) -> ELAN:
        return ELAN(inputs, outputs, hidden, (hidden,) * 4, tap=2, activation=nn.SiLU)

    stages = [
        nn.Sequential(
            conv_bn_act(3, 32, 3), strided(32, 64), conv_bn_act(64, 64, 3), strided(64, 128), block(128, 64, 256)
        ),
        nn.Sequential(PoolDown(256, 256), block(256, 128, 512)),
        nn.Sequential(PoolDown(512, 512), block(512, 256, 1024)),
        nn.Sequential(PoolDown(1024, 1024), block(1024, 256, 1024)),
    ]
    return Backbone(stages), (512, 1024, 1024)


def resnet18(_: Architecture, tensors: Mapping[str, Tensor] | None = None) -> tuple[Backbone, Widths]:
    """torchvision's ResNet-18, started from `tensors` under torchvision's names if they are given."""
    from torchvision import models

    network = models.resnet18()
    network.fc = nn.Identity()
    if tensors is not None:
        network.load_state_dict({name: x for name, x in tensors.items() if not name.startswith("fc.")})
    stages = [nn.Sequential(*map(BasicBlock, getattr(network, f"layer{index}"))) for index in (1, 2, 3, 4)]
    stages[0] = nn.Sequential(adopted(network.conv1, network.bn1), network.maxpool, *stages[0])
    return Backbone(stages), (128, 256, 512)
