"""Users' own blocks and backbones. Once registered, they work by name wherever the shipped ones do."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from insulite.detectors.resize import with_tensors
from insulite.detectors.spec import BACKBONES, BLOCKS, SMALLEST_IMAGE, STRIDES, Architecture
from insulite.errors import InputError
from insulite.registry import Part, accepted


def register_block[Block: Part](name: str) -> Callable[[Block], Block]:
    """A decorator for a module class, or a function that returns a module, taking `(in_channels, out_channels)`.

    In `architecture.blocks` it maps [B, in_channels, H, W] to [B, out_channels, H, W], and is also given `repeats`,
    `residual` and `strip_growth` if it has parameters of those names. As `architecture.downsampling` it halves H and W.
    """
    return BLOCKS.register(name)


def register_backbone[Backbone: Part](name: str) -> Callable[[Backbone], Backbone]:
    """A decorator for a module class, or a function that returns a module, for `architecture.backbone`.

    The module maps RGB images [B, 3, H, W] in 0..1 to a list of three maps, of any widths, at strides 8, 16 and 32.
    It is built without arguments, or with `architecture` if it has a parameter of that name.
    """

    def measured(make: Part) -> Part:
        def builder(architecture: Architecture) -> tuple[nn.Module, tuple[int, ...]]:
            backbone = make(**accepted(make, architecture=architecture))
            maps = _tried(backbone, 3, SMALLEST_IMAGE)
            shapes = [tuple(x.shape[1:]) for x in (maps if isinstance(maps, list | tuple) else [maps])]
            if [shape[1:] for shape in shapes] != [(SMALLEST_IMAGE // stride,) * 2 for stride in STRIDES]:
                raise InputError(
                    f"the backbone '{name}' must return three maps at strides 8, 16 and 32, but for an image of "
                    f"{SMALLEST_IMAGE}×{SMALLEST_IMAGE} it gave {shapes}"
                )
            return backbone, tuple(shape[0] for shape in shapes)

        return builder

    return BACKBONES.register(name, measured)


def named_block(name: str, inputs: int, outputs: int, stride: int, **options: Any) -> nn.Module:
    """The block of that name, given the `options` that it takes. A user's is checked for its width and `stride`."""
    block = BLOCKS[name](inputs, outputs, **accepted(BLOCKS[name], **options))
    if name in BLOCKS.registered:
        side = 16
        found, wanted = tuple(_tried(block, inputs, side).shape[1:]), (outputs, side // stride, side // stride)
        if found != wanted:
            place = "architecture.blocks" if stride == 1 else "architecture.downsampling"
            raise InputError(
                f"in {place}, '{name}' must turn a map of {(inputs, side, side)} into {wanted}, not {found}"
            )
    return block


@torch.no_grad()
def _tried(module: nn.Module, channels: int, side: int) -> Tensor:
    return with_tensors(module, {}).eval()(torch.zeros(1, channels, side, side))
