"""SGD, Adam, AdamW and Muon on one flat buffer."""

import math
from itertools import groupby

import torch
from torch import Tensor, nn

from insulite.engine.config.training import OptimizerSettings
from insulite.engine.training.flat_buffer import FlatBuffer
from insulite.engine.training.muon import orthogonalised

SECOND_BETA = 0.999
EPSILON = 1e-8


def _is_hidden(layer: nn.Module) -> bool:
    """Muon suits dense convolutions between hidden maps: not the stem, and not the predictors, which have a bias."""
    return type(layer) is nn.Conv2d and layer.groups == 1 and layer.bias is None and layer.in_channels > 3


class Optimizer:
    """Plain tensor arithmetic with no host read, so a step can be captured, and skipped on the device.

    The buffer holds Muon's matrices by shape, then the other decayed weights, then biases and scales.
    """

    def __init__(self, module: nn.Module, settings: OptimizerSettings, precision: str = "fp32") -> None:
        self.settings = settings.resolved()
        self._muon_dtype = torch.bfloat16 if precision == "bf16" else torch.float32
        named = {name: tensor for name, tensor in module.named_parameters() if tensor.requires_grad}
        hidden = {id(layer.weight) for layer in module.modules() if _is_hidden(layer) and settings.name == "muon"}
        shapes = {name: (len(x), x[0].numel()) for name, x in named.items() if id(x) in hidden}
        order = sorted(named, key=lambda name: (name not in shapes, shapes.get(name, ()), named[name].dim() < 2))
        self.weights = FlatBuffer({name: named[name] for name in order})
        self.stacks = [(len(list(same)), *shape) for shape, same in groupby(sorted(shapes.values()))]
        self.matrices = sum(map(math.prod, self.stacks))
        self.decayed = sum(tensor.numel() for tensor in named.values() if tensor.dim() > 1)
        values = self.weights.values
        self.momentum = torch.zeros_like(values)
        self.variance = values.new_zeros(0 if settings.name == "sgd" else len(values) - self.matrices)
        self.updates = values.new_zeros(())

    def state(self) -> dict[str, Tensor]:
        """The live tensors that a checkpoint has to hold."""
        return {"momentum": self.momentum, "variance": self.variance, "updates": self.updates}

    def step(self, gradient: Tensor, lr: Tensor, active: Tensor) -> None:
        """Uses up `gradient`. Where the scalar `active` is 0 rather than 1, nothing changes."""
        name, beta, decay = self.settings.name, self.settings.momentum, self.settings.weight_decay or 0.0
        values, decayed = self.weights.values, slice(self.decayed)
        rate = lr * active
        self.updates += active
        if name in ("sgd", "adam"):
            gradient[decayed].add_(values[decayed], alpha=decay)
        else:
            values[decayed].mul_(1 - rate * decay)
        self.momentum.lerp_(gradient, (1 - beta) * active)
        if name == "sgd":
            # The buffer is a mean, where the textbook's is a sum.
            values.addcmul_(gradient.add_(self.momentum, alpha=beta / (1 - beta)), rate, value=-1)
            return
        self._muon(gradient[: self.matrices].lerp_(self.momentum[: self.matrices], beta), rate)
        rest = slice(self.matrices, None)
        self.variance.lerp_(gradient[rest].square_(), (1 - SECOND_BETA) * active)
        count = self.updates.clamp(min=1)
        spread = (self.variance / (1 - torch.pow(SECOND_BETA, count))).sqrt_().add_(EPSILON)
        values[rest].addcmul_(self.momentum[rest] / spread, rate / (1 - torch.pow(beta, count)), value=-1)

    def _muon(self, direction: Tensor, rate: Tensor) -> None:
        sizes = [math.prod(shape) for shape in self.stacks]
        directions, weights = (
            [part.view(shape) for part, shape in zip(buffer.split(sizes), self.stacks, strict=True)]
            for buffer in (direction, self.weights.values[: self.matrices])
        )
        for stack, update in zip(weights, orthogonalised(directions, self._muon_dtype), strict=True):
            # This scale gives the update AdamW's usual size, so that one rate serves both.
            stack.addcmul_(update, rate, value=-0.2 * math.sqrt(max(stack.shape[1:])))
