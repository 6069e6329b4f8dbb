"""Draws a batch on the device: mosaic, warp, colour and mixup as one inverse mapping with one bilinear read."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from insulite.detectors.structures import Targets


class Views(NamedTuple):
    """The random draws for B views. Each has T = 1 tile, or T = 4 that meet at `splits`, in reading order."""

    warps: Tensor  # [B, T, 8]: a 2×3 map from output pixel indices to the bordered source's, its width and height
    offsets: Tensor  # [B, T], where each source starts in the pool
    splits: Tensor  # [B, 2], x and y
    colours: Tensor  # [B, 3, 3], the hue rotation, times the value gain, over 255
    saturations: Tensor  # [B]
    blends: Tensor | None  # [B], the share of the view before this one, if the run uses mixup


class Batch(NamedTuple):
    shape: tuple[int, int]  # height, width
    views: Views
    targets: Targets

    def tensors(self) -> list[Tensor]:
        return [tensor for tensor in (*self.views, *self.targets) if tensor is not None]

    def to(self, device: torch.device) -> Batch:
        views = Views(*(None if tensor is None else tensor.to(device) for tensor in self.views))  # type: ignore[arg-type]
        return Batch(self.shape, views, Targets(*(tensor.to(device) for tensor in self.targets)))


def render(pixels: Tensor, views: Views, shape: tuple[int, int]) -> Tensor:
    """Images [B, 3, H, W] in 0..1, channels last, from the pool's `pixels`."""
    device = pixels.device
    rows = torch.arange(shape[0], device=device, dtype=torch.float32)[:, None]
    columns = torch.arange(shape[1], device=device, dtype=torch.float32)
    right, below = columns >= views.splits[:, 0, None, None], rows >= views.splits[:, 1, None, None]

    def per_pixel(values: Tensor) -> Tensor:
        """From each tile's values [B, T, 1, 1 or W]."""
        if values.shape[1] == 1:
            return values[:, 0]
        upper, lower = (torch.where(right, values[:, left + 1], values[:, left]) for left in (0, 2))
        return torch.where(below, lower, upper)

    warps = views.warps[..., None, None].unbind(2)

    def source(mapping: Sequence[Tensor], length: Tensor) -> tuple[Tensor, Tensor]:
        by_column, by_row, shift = mapping
        position = torch.addcmul(per_pixel(by_column * columns + shift), per_pixel(by_row), rows).clamp(min=0)
        low = torch.minimum(position.floor(), length)
        return low.int(), (position - low).clamp(max=1)

    width = per_pixel(warps[6])
    (x, across), (y, down) = source(warps[0:3], width), source(warps[3:6], per_pixel(warps[7]))
    stride = width.int() + 2
    index = per_pixel(views.offsets[..., None, None]) + (y * stride + x)

    def colours_at(at: Tensor) -> list[Tensor]:
        words = pixels.index_select(0, at.flatten()).view_as(at)
        return [(words & 255).float(), (words >> 8 & 255).float(), (words >> 16 & 255).float()]

    def between(firsts: list[Tensor], seconds: list[Tensor], share: Tensor) -> list[Tensor]:
        return [first.lerp_(second, share) for first, second in zip(firsts, seconds, strict=True)]

    def along_row(left: Tensor) -> list[Tensor]:
        return between(colours_at(left), colours_at(left + 1), across)

    images = torch.stack(between(along_row(index), along_row(index + stride), down), 1)
    # In HSV, scaling the saturation moves each channel along its line from the brightest one.
    images = torch.lerp(images.amax(1, keepdim=True), images, views.saturations[:, None, None, None]).clamp(min=0)
    images = (images.flatten(2).mT @ views.colours.mT).clamp(0, 1).unflatten(1, shape).permute(0, 3, 1, 2)
    if views.blends is not None:
        images = torch.lerp(images, images.roll(1, 0), views.blends[:, None, None, None])
    return images
