"""Size as the papers count it: BN folded, PKI's kernels apart, two FLOPs a multiply-accumulate."""

import torch
from torch import Tensor, nn

from insulite.detectors.blocks.depthwise import PolyKernel
from insulite.detectors.blocks.odconv import ODConv
from insulite.detectors.detector import Detector
from insulite.detectors.fuse import fold

PROBE = 32  # every map's area is proportional to the image's, so the smallest image tells all


class Cost:
    def __init__(self, model: Detector) -> None:
        folded = fold(model, as_published=True)
        self.parameters = sum(parameter.numel() for parameter in folded.parameters())
        self._per_probe = self._per_image = 0
        for layer in folded.modules():
            layer.register_forward_hook(self._count)
        with torch.no_grad():
            folded.outputs(next(folded.parameters()).new_zeros(1, 3, PROBE, PROBE))

    def _count(self, layer: nn.Module, _: object, output: Tensor) -> None:
        if isinstance(layer, nn.Conv2d | PolyKernel):
            taps = sum(weight.numel() for weight in layer.parameters() if weight.dim() == 4)
            self._per_probe += taps * output[0, 0].numel()
        elif isinstance(layer, ODConv):
            self._per_probe += layer.weight[..., 0].numel() * output[0, 0].numel()
            self._per_image += layer.weight.numel()
        elif isinstance(layer, nn.Linear):
            self._per_image += layer.weight.numel()

    def gflops(self, height: int = 640, width: int = 640) -> float:
        return 2 * (self._per_probe * height * width / PROBE**2 + self._per_image) / 1e9
