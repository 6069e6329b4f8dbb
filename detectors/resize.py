"""Fits a model's layers to given tensors. Their shapes are all that records a pruning."""

import copy
from collections.abc import Mapping

from torch import Tensor, nn

from insulite.detectors.blocks.depthwise import Depthwise


def with_tensors[Model: nn.Module](model: Model, tensors: Mapping[str, Tensor]) -> Model:
    """A copy of `model` that holds `tensors`, whatever their shapes, in place of its own of those names."""
    replacements: dict[int, Tensor] = {}
    for name, old in model.state_dict(keep_vars=True).items():
        new = tensors.get(name, old).detach().to(old.device, old.dtype, copy=True)
        replacements[id(old)] = nn.Parameter(new, old.requires_grad) if isinstance(old, nn.Parameter) else new
    model = copy.deepcopy(model, replacements)
    for layer in model.modules():
        if isinstance(layer, Depthwise):
            layer.in_channels = layer.out_channels = layer.groups = len(layer.weight)
        elif isinstance(layer, nn.Conv2d):
            layer.out_channels, layer.in_channels = len(layer.weight), layer.weight.shape[1] * layer.groups
        elif isinstance(layer, nn.Linear):
            layer.out_features, layer.in_features = layer.weight.shape
        elif isinstance(layer, nn.BatchNorm2d):
            layer.num_features = len(layer.weight)
    return model
