"""Exact rewrites for inference: BN, RepConv, the implicit vectors and PKI's kernels disappear into convolutions."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from insulite.detectors.blank import without_weights
from insulite.detectors.blocks.conv import ConvBNAct, ImplicitConv, RepConv
from insulite.detectors.blocks.depthwise import Depthwise, PolyKernel
from insulite.detectors.blocks.odconv import ODConv
from insulite.detectors.detector import Detector
from insulite.detectors.resize import with_tensors


def _is_plain_norm(norm: nn.Module) -> bool:
    return (
        type(norm) in (nn.BatchNorm1d, nn.BatchNorm2d) and {"weight", "bias", "running_var"} <= norm.state_dict().keys()
    )


def _affine(norm: nn.Module) -> tuple[Tensor, Tensor]:
    """The scale and shift that a BN applies in evaluation."""
    assert isinstance(norm, nn.BatchNorm1d | nn.BatchNorm2d)
    assert norm.running_var is not None and norm.running_mean is not None
    scale = norm.weight / (norm.running_var + norm.eps).sqrt()
    return scale, norm.bias - scale * norm.running_mean


def _holding(layer: nn.Module, weight: Tensor, bias: Tensor) -> nn.Module:
    layer.weight, layer.bias = nn.Parameter(weight), nn.Parameter(bias)
    return layer


def _absorb(layer: nn.Module, norm: nn.Module) -> nn.Module:
    """Moves `norm` into the `layer` before it where that is exact, and returns what takes its place."""
    # A user's layer, or subclass, may do anything with its weight.
    if type(layer) not in (nn.Conv2d, nn.Linear, Depthwise, ODConv) or not _is_plain_norm(norm):
        return norm
    scale, shift = _affine(norm)
    weight, bias = layer.get_parameter("weight"), layer.bias
    shift = shift + scale * bias if isinstance(bias, Tensor) else shift
    _holding(layer, weight * scale.view(-1, *[1] * (weight.dim() - 1)), shift)
    return nn.Identity()


def _rewritten(module: nn.Module, merge_kernels: bool) -> nn.Module:
    if isinstance(module, PolyKernel) and merge_kernels:
        weight, bias = module.effective()
        with without_weights():
            merged = Depthwise(len(weight), (weight.shape[2], weight.shape[3]))
        return _holding(merged, weight, bias)
    if isinstance(module, ImplicitConv):
        with without_weights():
            plain = nn.Conv2d(module.in_channels, module.out_channels, 1)
        return _holding(plain, *module.effective())
    for name, child in module.named_children():
        setattr(module, name, _rewritten(child, merge_kernels))
    if isinstance(module, ConvBNAct) and type(module).forward is ConvBNAct.forward:
        module.norm = _absorb(module.conv, module.norm)
    elif isinstance(module, ODConv):
        module.norm = _absorb(module.squeeze, module.norm)
    elif type(module) is RepConv:
        square, point = dict(module.square.conv.named_parameters()), dict(module.point.conv.named_parameters())
        weight = square["weight"] + functional.pad(point["weight"], [1] * 4)
        return nn.Sequential(_holding(module.square.conv, weight, square["bias"] + point["bias"]), module.activation)
    return module


def _fold_outlets(model: Detector) -> None:
    """Moves FasterNet's output BNs into the columns of the neck's 1×1 convolutions, where only those read them."""
    neck, outlets = model.neck, model.backbone.outlets
    for index, reader in enumerate((neck.lateral3, neck.lateral4, neck.pyramid)):
        if isinstance(outlets[index], nn.Identity) or isinstance(reader, nn.Identity):
            continue
        scale, shift = _affine(outlets[index])
        for branch in (reader.main, reader.bypass) if hasattr(reader, "bypass") else (reader,):
            first = next(layer for layer in branch.modules() if isinstance(layer, nn.Conv2d))
            bias = first.get_parameter("bias") + first.weight.flatten(1) @ shift
            _holding(first, first.weight * scale[:, None, None], bias)
        outlets[index] = nn.Identity()


@torch.no_grad()
def fold[Model: nn.Module](model: Model, as_published: bool = False) -> Model:
    """A copy for inference only, with equal outputs.

    `as_published` stops where the papers count: PKI's kernels stay apart and the backbone's maps keep their values.
    """
    folded = _rewritten(with_tensors(model, {}), merge_kernels=not as_published)
    if isinstance(folded, Detector) and folded.architecture.backbone == "fasternet" and not as_published:
        _fold_outlets(folded)
    return folded.eval().requires_grad_(False)  # type: ignore[return-value]


def cast_weights[Model: nn.Module](model: Model, dtype: torch.dtype) -> Model:
    """`model`, changed in place. Anchors, a buffer, stay exact, so that boxes are decoded in fp32."""
    for parameter in model.parameters():
        parameter.data = parameter.data.to(dtype)
    return model
