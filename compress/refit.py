"""After a cut, each convolution is refitted by least squares, to give from what is left what it gave from all."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from insulite.compress.graph import kept_masks
from insulite.compress.pruning import Cut
from insulite.detectors.blocks.conv import ImplicitConv

ROWS = 12_000  # places of a map that enter one layer's fit
RIDGE = 0.01  # pulls towards the weights that the cut left, relative to each input's energy

Hook = Callable[[str, nn.Conv2d, tuple[Tensor, ...], Tensor], Tensor | None]


def _run_with(model: nn.Module, images: Tensor, hook: Hook) -> None:
    with ExitStack() as hooks:
        for name, layer in model.named_modules():
            if type(layer) in (nn.Conv2d, ImplicitConv) and layer.groups == 1 and not isinstance(layer.padding, str):
                hooks.enter_context(layer.register_forward_hook(partial(hook, name)))
        model.eval()(images)


def _patches(layer: nn.Conv2d, x: Tensor, places: tuple[Tensor, ...]) -> Tensor:
    """What the kernel sees at each of `places` (image, row, column) of the output: [N, inputs × height × width]."""
    (above, beside), (image, row, column) = map(int, layer.padding), places
    x = nn.functional.pad(x, (beside, beside, above, above))
    taps = [
        x[
            image,
            :,
            row * layer.stride[0] + down * layer.dilation[0],
            column * layer.stride[1] + across * layer.dilation[1],
        ]
        for down in range(layer.kernel_size[0])
        for across in range(layer.kernel_size[1])
    ]
    return torch.stack(taps, 2).flatten(1)


@torch.no_grad()
def refit(cut: Cut[Any], whole: nn.Module, images: Tensor, seed: int = 0) -> None:
    """Changes the convolutions of `cut` in place, first to last, so that on `images` they follow those of `whole`.

    BN's statistics therefore stay right.
    """
    kept = kept_masks(whole.state_dict(), cut.graph.groups, cut.removed)
    generator, wanted = torch.Generator().manual_seed(seed), dict[str, tuple[tuple[Tensor, ...], Tensor]]()

    def record(name: str, _: nn.Conv2d, inputs: tuple[Tensor, ...], output: Tensor) -> None:
        shape = (len(output), *output.shape[2:])
        chosen = torch.randperm(output[:, 0].numel(), generator=generator)[:ROWS].to(output.device)
        image, row, column = places = torch.unravel_index(chosen, shape)
        wanted[name] = places, output[image, :, row, column][:, kept.get((f"{name}.weight", 0), slice(None))]

    def fit(name: str, layer: nn.Conv2d, inputs: tuple[Tensor, ...], output: Tensor) -> Tensor | None:
        if name not in wanted:  # a layer that runs twice is fitted once
            return None
        (image, row, column), target = wanted.pop(name)
        patches = _patches(layer, inputs[0], (image, row, column))
        missing = target - output[image, :, row, column]
        if isinstance(layer, ImplicitConv):
            patches, missing = patches + layer.offset, missing / layer.gain
        gram, pull = (patches.T @ patches).double(), (patches.T @ missing).double()
        energy = gram.diagonal()
        energy += RIDGE * (energy + 0.01 * energy.mean()) + 1e-12
        layer.weight += torch.linalg.solve(gram, pull).T.reshape(layer.weight.shape).to(layer.weight.dtype)
        return layer.forward(inputs[0])

    _run_with(whole, images, record)
    _run_with(cut.model, images, fit)
