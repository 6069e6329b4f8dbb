"""Necks. All are wired as a PAN; each builder returns the module and the widths of N3, N4 and N5."""

from collections.abc import Callable
from functools import partial

from torch import Tensor, nn

from insulite.detectors.backbones import Widths, csp_stage, downsampling
from insulite.detectors.blocks.concat import concatenate
from insulite.detectors.blocks.conv import conv_bn_act, leaky, strided
from insulite.detectors.blocks.elan import ELAN, PoolDown
from insulite.detectors.blocks.odconv import odconv_bn_act
from insulite.detectors.blocks.pyramids import SPPCSPC, SPPF, SPPTiny
from insulite.detectors.blocks.slimneck import GSConv, VoVGSCSP
from insulite.detectors.spec import Architecture

Builder = Callable[[int, int], nn.Module]


class Neck(nn.Module):
    """A PAN: top-down from the pooled C5 to stride 8, then bottom-up again. Digits name the level."""

    def __init__(
        self,
        *,
        pyramid: nn.Module,
        top_down4: nn.Module,
        out3: nn.Module,
        down3: nn.Module,
        out4: nn.Module,
        down4: nn.Module,
        out5: nn.Module,
        reduce5: nn.Module | None = None,
        lateral4: nn.Module | None = None,
        reduce4: nn.Module | None = None,
        lateral3: nn.Module | None = None,
    ) -> None:
        super().__init__()
        self.upsample = nn.Upsample(scale_factor=2)
        self.pyramid, self.top_down4 = pyramid, top_down4
        self.reduce5, self.lateral4 = reduce5 or nn.Identity(), lateral4 or nn.Identity()
        self.reduce4, self.lateral3 = reduce4 or nn.Identity(), lateral3 or nn.Identity()
        self.out3, self.down3, self.out4, self.down4, self.out5 = out3, down3, out4, down4, out5

    def forward(self, c3: Tensor, c4: Tensor, c5: Tensor) -> list[Tensor]:
        """From the backbone's maps to N3, N4 and N5, at the same strides."""
        top = self.pyramid(c5)
        middle = self.top_down4(concatenate([self.upsample(self.reduce5(top)), self.lateral4(c4)]))
        n3 = self.out3(concatenate([self.upsample(self.reduce4(middle)), self.lateral3(c3)]))
        n4 = self.out4(concatenate([self.down3(n3), middle]))
        n5 = self.out5(concatenate([self.down4(n4), top]))
        return [n3, n4, n5]


def csp(architecture: Architecture, inputs: Widths) -> tuple[Neck, Widths]:
    """YOLOv8's neck, with the architecture's widths, blocks and downsampling."""
    narrow, middle, wide = architecture.widths[2:]
    down, stage = partial(downsampling, architecture), partial(csp_stage, architecture)
    neck = Neck(
        pyramid=SPPF(inputs[2], wide),
        top_down4=stage(4, wide + inputs[1], middle),
        out3=stage(5, middle + inputs[0], narrow),
        down3=down(narrow, narrow),
        out4=stage(6, narrow + middle, middle),
        down4=down(middle, middle),
        out5=stage(7, middle + wide, wide),
    )
    return neck, (narrow, middle, wide)


def _yolov7(
    inputs: Widths, width: int, pyramid: Builder, reduce: Builder, stage: Builder, down: Builder
) -> tuple[Neck, Widths]:
    neck = Neck(
        pyramid=pyramid(inputs[2], 4 * width),
        reduce5=reduce(4 * width, 2 * width),
        lateral4=reduce(inputs[1], 2 * width),
        top_down4=stage(4 * width, 2 * width),
        reduce4=reduce(2 * width, width),
        lateral3=reduce(inputs[0], width),
        out3=stage(2 * width, width),
        down3=down(width, 2 * width),
        out4=stage(4 * width, 2 * width),
        down4=down(2 * width, 4 * width),
        out5=stage(8 * width, 4 * width),
    )
    return neck, (width, 2 * width, 4 * width)


def elan_tiny(_: Architecture, inputs: Widths) -> tuple[Neck, Widths]:
    """YOLOv7-tiny's neck."""
    return _yolov7(
        inputs, 64, SPPTiny, partial(conv_bn_act, activation=leaky), ELAN, partial(strided, activation=leaky)
    )


def od_slim(_: Architecture, inputs: Widths) -> tuple[Neck, Widths]:
    """The OD paper's neck: Slim-neck's GSConv and VoVGSCSP, with ODConv."""

    def reduce(before: int, after: int) -> nn.Module:
        return nn.Sequential(GSConv(before, after), odconv_bn_act(after, after))

    return _yolov7(inputs, 64, SPPTiny, reduce, VoVGSCSP, partial(strided, activation=leaky))


def elan(_: Architecture, inputs: Widths) -> tuple[Neck, Widths]:
    """YOLOv7's neck."""

    def stage(before: int, after: int) -> nn.Module:
        return ELAN(before, after, after, (after // 2,) * 4, activation=nn.SiLU)

    return _yolov7(inputs, 128, SPPCSPC, conv_bn_act, stage, PoolDown)
