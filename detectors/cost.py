"""Size as the papers count it: BN folded, PKI's kernels apart, two FLOPs a multiply-accumulate."""

import torch
from torch import Tensor, nn

from insulite.detectors.blocks.depthwise import PolyKernel
from insulite.detectors.blocks.odconv import ODConv
from insulite.detectors.detector import Detector
from insulite.detectors.fuse import fold

PROBE = 32  # in the shipped parts every map's area is proportional to the image's, so the smallest image tells all


class Cost:
    """A detector's `parameters` at inference, and the FLOPs of its convolutions and linear layers."""

    def __init__(self, model: Detector) -> None:
        self._folded = fold(model, as_published=True)
        self.parameters = sum(parameter.numel() for parameter in self._folded.parameters())
        self._on_maps = self._on_vectors = 0
        for layer in self._folded.modules():
            layer.register_forward_hook(self._count)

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

    @torch.no_grad()
    def gflops(self, height: int = 640, width: int = 640) -> float:
        """For one image of that many pixels."""
        # A user's part may pool its maps, as squeeze-and-excitation does, so it is counted at the real size.
        rows, columns = (height, width) if self._folded.architecture.registered_parts() else (PROBE, PROBE)
        self._on_maps = self._on_vectors = 0
        self._folded.outputs(next(self._folded.parameters()).new_zeros(1, 3, rows, columns))
        return 2 * (self._on_maps * height * width / (rows * columns) + self._on_vectors) / 1e9
