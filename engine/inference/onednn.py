"""Convolution and activation as one oneDNN kernel, which saves a CPU a third of a bf16 forward pass.

These are the operators that torch.compile would choose, without its minutes of start-up and its need for a compiler.
"""

import torch
from torch import Tensor, nn

from insulite.detectors.blocks.conv import ConvBNAct

MOST_SHAPES = 4
_ACTIVATIONS = {nn.SiLU: "swish", nn.ReLU: "relu", nn.LeakyReLU: "leaky_relu", nn.Identity: "none"}


class FusedConv(nn.Module):
    """A folded ConvBNAct. It keeps its weights in the order in which the kernel for each shape of input reads them."""

    def __init__(self, conv: nn.Conv2d, activation: nn.Module) -> None:
        super().__init__()
        self.inputs, self._weight, self._bias = conv.in_channels, conv.weight, conv.bias
        self._geometry = conv.padding, conv.stride, conv.dilation, conv.groups
        slopes = [activation.negative_slope] if isinstance(activation, nn.LeakyReLU) else []
        self._activation = _ACTIVATIONS[type(activation)], slopes, ""
        self._packed: dict[torch.Size, Tensor] = {}

    def forward(self, x: Tensor) -> Tensor:
        # Never weights packed for another shape: converting those can take ten times as long as the convolution.
        if (weight := self._packed.get(x.shape)) is None:
            weight = self._weight
            if len(self._packed) < MOST_SHAPES:
                weight = torch.ops.mkldnn._reorder_convolution_weight(weight, *self._geometry, list(x.shape))
                self._packed[x.shape] = weight
        return torch.ops.mkldnn._convolution_pointwise.default(
            x, weight, self._bias, *self._geometry, *self._activation
        )


def is_usable(dtype: torch.dtype) -> bool:
    """Whether this processor has the kernels. They were timed on x86 only."""
    abilities = torch.cpu.get_capabilities()
    needed = {torch.float32: "avx2", torch.bfloat16: "avx512_bf16"}.get(dtype)
    return torch.backends.mkldnn.is_available() and bool(needed and abilities.get(needed))


def fuse(module: nn.Module) -> None:
    """Replaces the plain ConvBNActs of a folded model. Afterwards it can only run, not be copied, moved or saved."""
    for name, child in module.named_children():
        if (
            type(child) is ConvBNAct
            and type(child.conv) is nn.Conv2d
            and child.conv.padding_mode == "zeros"
            and not isinstance(child.conv.padding, str)
            and type(child.norm) is nn.Identity
            and type(child.activation) in _ACTIVATIONS
        ):
            setattr(module, name, FusedConv(child.conv, child.activation))
        else:
            fuse(child)
