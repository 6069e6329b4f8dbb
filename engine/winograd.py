"""3×3 convolutions by Winograd's F(4×4, 3×3), which needs a quarter of the multiplications (Lavin and Gray, 2016).

Each 6×6 tile of the input and each kernel go to a basis in which the convolution is 36 matrix products over the
channels. PyTorch's own CPU kernels are direct, and with AVX2 their weight gradient runs at half speed besides.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

TILE = 4
# The least of inputs × outputs / (inputs + outputs) at which the products save more than the changes of basis cost.
LEAST_WIDTH = 16
LEAST_TILES = 16  # below this, reading 36 weights where there were 9 takes longer than multiplying
MOST_PADDING = 1.5
# With infinity, the points at which the polynomials are evaluated. These round less than the usual 0, ±1 and ±2.
POINTS = (0, 1, -1, 0.5, -2)


def _evaluation(coefficients: int) -> Tensor:
    finite = torch.tensor(POINTS, dtype=torch.float64)[:, None] ** torch.arange(coefficients)
    return torch.cat([finite, torch.eye(coefficients)[-1:]])


_DATA = _evaluation(6).inverse().T.float().contiguous()
_KERNELS = torch.kron(_evaluation(3), _evaluation(3)).float()
_RESULTS = torch.kron(_evaluation(TILE), _evaluation(TILE)).T.float().contiguous()


def _tiles(x: Tensor) -> tuple[int, int]:
    return -(-x.shape[2] // TILE), -(-x.shape[3] // TILE)


def _cut(x: Tensor, border: int) -> Tensor:
    """[B, C, H, W] as tiles with a border: [rows of a tile, the rest], a row's columns first and channels last."""
    below, right = (-side % TILE + border for side in x.shape[2:])
    x, size = x.permute(0, 2, 3, 1), TILE + 2 * border
    if below or right:
        x = functional.pad(x, (0, 0, border, right, border, below))
    return x.unfold(1, size, TILE).unfold(2, size, TILE).permute(4, 5, 0, 1, 2, 3).reshape(size, -1)


def _data(x: Tensor) -> Tensor:
    """[36, tiles, channels]"""
    return (_DATA @ (_DATA @ _cut(x, 1)).view(6, 6, -1)).view(36, -1, x.shape[1])


def _kernels(weight: Tensor) -> Tensor:
    """[36, outputs, inputs]"""
    return (_KERNELS @ weight.permute(2, 3, 0, 1).reshape(9, -1)).view(36, *weight.shape[:2])


def _result(products: Tensor, like: Tensor) -> Tensor:
    """From [36, tiles, channels] to a map as large as `like`, channels last."""
    (batch, _, height, width), (rows, columns) = like.shape, _tiles(like)
    tiles = (_RESULTS @ products.flatten(1)).view(TILE, TILE, batch, rows, columns, -1)
    joined = tiles.permute(2, 3, 0, 4, 1, 5).reshape(batch, rows * TILE, columns * TILE, -1)
    return joined[:, :height, :width].contiguous().permute(0, 3, 1, 2)


class Convolution(torch.autograd.Function):
    """Equals conv2d(x, weight, padding=1) to within 2e-5 of the output's spread."""

    @staticmethod
    def forward(context: Any, x: Tensor, weight: Tensor) -> Tensor:
        data = _data(x)
        context.save_for_backward(data, weight)
        return _result(data @ _kernels(weight).mT, x).detach()  # no longer a view, so it may be changed in place

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor]:
        data, weight = context.saved_tensors
        by_product = (_RESULTS.T @ _cut(gradient, 0).view(TILE**2, -1)).view(36, -1, len(weight))
        by_weight = (_KERNELS.T @ (by_product.mT @ data).flatten(1)).view(3, 3, *weight.shape[:2])
        return _result(_data(gradient) @ _kernels(weight.flip(2, 3)), gradient), by_weight.permute(2, 3, 0, 1)


def _gains(x: Tensor, weight: Tensor, *geometry: Any) -> bool:
    """Only with a backward pass to come: the forward pass alone gains next to nothing."""
    outputs, inputs, *kernel = weight.shape
    if (kernel, *geometry) != ([3, 3], (1, 1), (1, 1), (1, 1), 1) or not x.requires_grad or x.dtype != torch.float32:
        return False
    tiles = math.prod(_tiles(x))
    return (
        inputs * outputs >= LEAST_WIDTH * (inputs + outputs)
        and len(x) * tiles >= LEAST_TILES
        and tiles * TILE**2 <= MOST_PADDING * x.shape[2] * x.shape[3]
    )


class WhereFaster(TorchFunctionMode):
    """Within it, the convolutions that gain take this way. The model itself stays plain, for tracing and export."""

    def __torch_function__(
        self, function: Callable[..., Any], _: Any, args: Sequence[Any] = (), kwargs: Mapping[str, Any] | None = None
    ) -> Any:
        is_plain = function is torch.conv2d and len(args) == 7 and args[2] is None
        if is_plain and not torch.compiler.is_compiling() and _gains(*args[:2], *args[3:]):
            return Convolution.apply(*args[:2])
        return function(*args, **(kwargs or {}))
