"""Draws a batch on the device: mosaic, warp, colour and mixup as one inverse mapping with one bilinear read."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor

from insulite.data.letterbox import GREY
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
    """One step's input, before its pixels are drawn."""

    shape: tuple[int, int]  # height, width
    views: Views
    targets: Targets

    def tensors(self) -> list[Tensor]:
        """All that it holds."""
        return [tensor for tensor in (*self.views, *self.targets) if tensor is not None]

    def holding(self, tensors: Sequence[Tensor]) -> Batch:
        """The same batch with `tensors` in place of its own."""
        rest = iter(tensors)
        views = Views(*(None if tensor is None else next(rest) for tensor in self.views))  # type: ignore[arg-type]
        return Batch(self.shape, views, Targets(*rest))

    def to(self, device: torch.device) -> Batch:
        """A copy on `device`."""
        return self.holding([tensor.to(device) for tensor in self.tensors()])


def render(pixels: Tensor, views: Views, shape: tuple[int, int]) -> Tensor:
    """Images [B, 3, H, W] in 0..1, channels last, from the pool's `pixels`."""
    images = (_with_opencv if pixels.is_cpu else _with_tensors)(pixels, views, shape)
    if views.blends is not None:
        images = torch.lerp(images, images.roll(1, 0), views.blends[:, None, None, None])
    return images


def _with_opencv(pixels: Tensor, views: Views, shape: tuple[int, int]) -> Tensor:
    """On a CPU, tensor operations would pass over the batch some fifty times, and take a fifth of the step."""
    pool, (height, width) = pixels.numpy().view(np.uint8).reshape(-1, 4), shape
    images, canvas = np.empty((len(views.warps), *shape, 3), np.uint8), np.empty((*shape, 4), np.uint8)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    for image, warps, offsets, (x, y), colour, saturation in zip(images, *(x.numpy() for x in views[:5]), strict=True):
        regions = np.array([(0, 0, x, y), (x, 0, width, y), (0, y, x, height), (x, y, width, height)], int)
        for warp, offset, (left, top, right, bottom) in zip(warps.astype(float), offsets, regions, strict=False):
            if left < right and top < bottom:
                rows, columns, mapping = int(warp[7]) + 2, int(warp[6]) + 2, warp[:6].reshape(2, 3)
                mapping[:, 2] = mapping @ (left, top, 1)
                source, target = (
                    pool[offset:][: rows * columns].reshape(rows, columns, 4),
                    canvas[top:bottom, left:right],
                )
                cv2.warpAffine(source, mapping, target.shape[1::-1], target, flags, cv2.BORDER_CONSTANT, (GREY,) * 4)
        red, green, blue, _ = cv2.split(canvas)
        brightest = cv2.merge([cv2.max(cv2.max(red, green), blue)] * 3)
        saturated = cv2.addWeighted(cv2.merge([red, green, blue]), saturation, brightest, 1 - saturation, 0)
        cv2.transform(saturated, colour * 255, image)
    return torch.from_numpy(images).permute(0, 3, 1, 2).float().div_(255)


def _with_tensors(pixels: Tensor, views: Views, shape: tuple[int, int]) -> Tensor:
    """Free of host reads, so that it can be captured, and compiled to a single kernel."""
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
    return (images.flatten(2).mT @ views.colours.mT).clamp(0, 1).unflatten(1, shape).permute(0, 3, 1, 2)
