"""Fits a model's layers to given tensors. Their shapes are all that records a pruning."""

import copy
from collections import OrderedDict
from collections.abc import Mapping
from typing import Any

from torch import Tensor, nn
from torch.nn.modules.batchnorm import _NormBase


def tensors_of(model: nn.Module) -> dict[str, Tensor]:
    """The parameters and stored buffers themselves, by their names in the state dict."""
    return {name: x for name, x in model.state_dict(keep_vars=True).items() if isinstance(x, Tensor)}


def with_tensors[Model: nn.Module](model: Model, tensors: Mapping[str, Tensor]) -> Model:
    """A deep copy of `model` that holds `tensors`, whatever their shapes, in place of its own of those names."""
    # Each layer has a dozen empty tables of hooks, which would take most of deepcopy's time.
    tables = (x for layer in model.modules() for x in vars(layer).values() if type(x) in (OrderedDict, dict, set))
    replacements: dict[int, Any] = {id(table): type(table)() for table in tables if not table}
    for name, old in tensors_of(model).items():
        if name in tensors or id(old) not in replacements:  # a shared tensor has several names
            new = tensors.get(name, old).detach()
            new = new.to(new.device if old.is_meta else old.device, old.dtype, copy=True)
            replacements[id(old)] = nn.Parameter(new, old.requires_grad) if isinstance(old, nn.Parameter) else new
    model = copy.deepcopy(model, replacements)
    if tensors:
        for layer in model.modules():
            _restate_sizes(layer)
    return model


def _restate_sizes(layer: nn.Module) -> None:
    """Grouped layers lose whole groups, so the size of a group tells how many are left."""
    if isinstance(layer, nn.Conv1d | nn.Conv2d | nn.Conv3d):
        if layer.groups > 1:
            layer.groups = max(1, len(layer.weight) * layer.groups // layer.out_channels)
        layer.out_channels, layer.in_channels = len(layer.weight), layer.weight.shape[1] * layer.groups
    elif isinstance(layer, nn.ConvTranspose1d | nn.ConvTranspose2d | nn.ConvTranspose3d):
        layer.in_channels, layer.out_channels = len(layer.weight), layer.weight.shape[1] * layer.groups
    elif isinstance(layer, nn.Linear):
        layer.out_features, layer.in_features = layer.weight.shape
    elif isinstance(layer, _NormBase) and (stored := layer.weight if layer.affine else layer.running_mean) is not None:
        layer.num_features = len(stored)
    elif isinstance(layer, nn.GroupNorm) and layer.affine:
        layer.num_groups = len(layer.weight) * layer.num_groups // layer.num_channels
        layer.num_channels = len(layer.weight)
    elif isinstance(layer, nn.PReLU):
        layer.num_parameters = len(layer.weight)
