"""Size as the papers count it: BN folded, PKI's kernels apart, two FLOPs a multiply-accumulate."""

import torch
from torch import Tensor, nn

from insulite.detectors.blocks.depthwise import PolyKernel
from insulite.detectors.blocks.odconv import ODConv
from insulite.detectors.detector import Detector
from insulite.detectors.fuse import fold
from insulite.detectors.spec import SMALLEST_IMAGE

PROBE = 32  # in the shipped parts every map's area is proportional to the image's, so the smallest image tells all


class Cost:
    """A detector's `parameters` at inference, and the FLOPs of its convolutions and linear layers."""

    def __init__(self, model: Detector) -> None:
        folded = fold(model, as_published=True)
        self.parameters = sum(parameter.numel() for parameter in folded.parameters())
        for layer in folded.modules():
            layer.register_forward_hook(self._count)
        if model.architecture.registered_parts():
            # These may convolve a pooled map, as squeeze-and-excitation does. Two sizes show what grows with the image.
            small, large = (sum(self._probe(folded, side)) for side in (SMALLEST_IMAGE, 2 * SMALLEST_IMAGE))
            self._per_pixel = (large - small) / (3 * SMALLEST_IMAGE**2)
            self._per_image = small - self._per_pixel * SMALLEST_IMAGE**2
        else:
            on_maps, self._per_image = self._probe(folded, PROBE)
            self._per_pixel = on_maps / PROBE**2

    @torch.no_grad()
    def _probe(self, folded: Detector, side: int) -> tuple[int, int]:
        """The multiply-accumulates for one square image: of convolutions, and of the rest."""
        self._on_maps = self._on_vectors = 0
        folded.outputs(next(folded.parameters()).new_zeros(1, 3, side, side))
        return self._on_maps, self._on_vectors

    def _count(self, layer: nn.Module, inputs: tuple[Tensor, ...], output: Tensor) -> None:
        if isinstance(layer, nn.Conv1d | nn.Conv2d | PolyKernel | nn.ConvTranspose2d):
            taps = sum(weight.numel() for weight in layer.parameters() if weight.dim() > 2)
            swept = inputs[0] if isinstance(layer, nn.ConvTranspose2d) else output
            self._on_maps += taps * swept[:, 0].numel()
        elif isinstance(layer, ODConv):
            self._on_maps += layer.weight[..., 0].numel() * output[0, 0].numel()
            self._on_vectors += layer.weight.numel()
        elif isinstance(layer, nn.Linear):
            self._on_vectors += layer.weight.numel() * output[..., 0].numel()

    def gflops(self, height: int = 640, width: int = 640) -> float:
        """For one image of that many pixels."""
        return 2 * (self._per_pixel * height * width + self._per_image) / 1e9
