"""What runs a network on padded pixels: PyTorch here, exported files in runtimes.py."""

import logging
from collections.abc import Callable
from functools import cached_property
from typing import Protocol

import numpy as np
import torch
from torch import Tensor

from insulite.detectors.blocks.conv import Unit
from insulite.detectors.card import Card
from insulite.detectors.cost import Cost
from insulite.detectors.detector import Detector
from insulite.detectors.fuse import fold
from insulite.engine.hardware import keep_freed_memory
from insulite.engine.training.fast_step import record

log = logging.getLogger("insulite")
MAX_GRAPHS = 16


class Runner(Protocol):
    card: Card
    seen: np.ndarray | None
    batch_size: int  # that runs best
    one_batch_a_core: bool  # several threads may call it at once, which beats sharing each layer among them

    @property
    def parameters(self) -> int: ...

    def gflops(self, height: int, width: int) -> float: ...

    def __call__(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        """From RGB bytes [B, H, W, 3] to boxes [B, A, 4] and scores [B, A, C], on any device."""
        ...


class TorchRunner:
    """A folded copy of the model: fp32 on a CPU, and on a GPU fp16 with a CUDA graph for each shape."""

    def __init__(self, model: Detector, device: torch.device) -> None:
        self.model, self.card, self.seen, self.device = model, model.card, model.seen, device
        self.capture = device.type == "cuda"
        self.one_batch_a_core = not self.capture
        self.batch_size = 32 if self.capture else max(1, 2**18 // (model.card.canvas[0] * model.card.canvas[1]))
        self._dtype = torch.float16 if self.capture else torch.float32
        self._folded = fold(model).to(device).to(memory_format=torch.channels_last)
        for layer in self._folded.modules():
            if isinstance(layer, Unit) and hasattr(layer.activation, "inplace"):
                layer.activation.inplace = True  # type: ignore[assignment]
        for parameter in self._folded.parameters():  # anchors, a buffer, stay exact
            parameter.data = parameter.data.to(self._dtype)
        keep_freed_memory(device)
        self._graphs: dict[tuple[int, ...], tuple[Tensor, Callable[[], None], tuple[Tensor, Tensor]]] = {}

    @cached_property
    def _cost(self) -> Cost:
        return Cost(self.model)

    @property
    def parameters(self) -> int:
        return self._cost.parameters

    def gflops(self, height: int, width: int) -> float:
        return self._cost.gflops(height, width)

    def _forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        predictions = self._folded(pixels.permute(0, 3, 1, 2).to(self._dtype).div_(255))
        return predictions.boxes, predictions.scores()

    @torch.no_grad()
    def __call__(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        count = len(pixels)
        shape = (1 << (count - 1).bit_length(), *pixels.shape[1:])
        if self.capture and shape not in self._graphs and len(self._graphs) < MAX_GRAPHS:
            static = torch.zeros(shape, dtype=torch.uint8, device=self.device)
            try:
                self._graphs[shape] = static, *record(lambda: self._forward(static))
            except RuntimeError as error:
                log.warning("Capturing failed (%s); going on without it", str(error).partition("\n")[0])
                self.capture = False
        if shape not in self._graphs:
            return self._forward(pixels.to(self.device))
        static, replay, (boxes, scores) = self._graphs[shape]
        static[:count].copy_(pixels)
        replay()
        return boxes[:count], scores[:count]
