"""Runs a network on letterboxed pixels in PyTorch. Exported files run in export_backends.py."""

import logging
from collections.abc import Callable
from functools import cached_property
from typing import Protocol

import numpy as np
import torch
from torch import Tensor

from insulite.data.upload import upload
from insulite.detectors.card import Card
from insulite.detectors.cost import Cost
from insulite.detectors.detector import Detector
from insulite.detectors.fuse import cast_weights, fold
from insulite.engine import cuda_graphs, hardware, process
from insulite.engine.inference import onednn

log = logging.getLogger("insulite")
MAX_GRAPHS = 16
GPU_PIXELS_A_BATCH, CPU_PIXELS_A_BATCH = 32 * 640 * 640, 2**18


class Runner(Protocol):
    """A network in some runtime."""

    card: Card
    seen: np.ndarray | None  # fingerprints of its training photos
    batch_size: int  # that runs best
    one_batch_a_core: bool  # several threads may call it at once, which beats sharing each layer among them

    @property
    def parameters(self) -> int:
        """With BN folded."""
        ...

    def gflops(self, height: int, width: int) -> float:
        """Of one pass over that many pixels."""
        ...

    def __call__(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        """From RGB bytes [B, H, W, 3] to fp32 boxes [B, A, 4] and scores [B, A, C], on any device."""
        ...


class TorchRunner:
    """A folded copy of `model`: with fused kernels on a CPU, and with a CUDA graph for each shape on a card."""

    def __init__(self, model: Detector, device: torch.device, precision: str = "auto") -> None:
        self.device, self.precision = device, hardware.choose_precision(precision, device, training=False)
        self.capture, self.one_batch_a_core = device.type == "cuda", device.type == "cpu"
        pixels = CPU_PIXELS_A_BATCH if device.type == "cpu" else GPU_PIXELS_A_BATCH
        self.batch_size = min(32, max(1, pixels // (model.card.canvas[0] * model.card.canvas[1])))
        self._graphs: dict[tuple[int, ...], tuple[Tensor, Callable[[], None], tuple[Tensor, Tensor]]] = {}
        self._pool = torch.cuda.graph_pool_handle() if self.capture else None
        self._is_live = False
        self.update(model)
        process.reuse_medium_blocks()

    @torch.inference_mode(False)
    def update(self, model: Detector) -> None:
        """Runs `model` from now on, which has the shapes of the one before. The graphs stay."""
        self.model, self.card, self.seen = model, model.card, model.seen
        dtype = hardware.DTYPES[self.precision]
        folded = cast_weights(fold(model).to(self.device).to(memory_format=torch.channels_last), dtype)
        if self._graphs:
            self._folded.load_state_dict(folded.state_dict())
            return
        if self.device.type == "cpu" and onednn.is_usable(dtype):
            onednn.fuse(folded)
        self._folded: Detector = folded

    def hand_out(self) -> Detector:
        """The model, to inspect or change. From now on it runs itself in place of the faster copy, so edits count."""
        self._is_live, self.one_batch_a_core = True, False
        return self.model

    @cached_property
    def _cost(self) -> Cost:
        return Cost(self.model)

    @property
    def parameters(self) -> int:
        return self._cost.parameters

    def gflops(self, height: int, width: int) -> float:
        return self._cost.gflops(height, width)

    def _forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        network = self.model.eval().to(self.device) if self._is_live else self._folded
        images = pixels.permute(0, 3, 1, 2).to(next(network.parameters()).dtype).div_(255)
        with hardware.autocast(self.device, self.precision if self._is_live else "fp32"):
            predictions = network(images)
        return predictions.boxes.float(), predictions.scores().float()

    # Outside inference mode, whose tensors a later call without it could not refill.
    @torch.inference_mode(False)
    @torch.no_grad()
    def __call__(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        if self.device.type != "cuda" or self._is_live:
            return self._forward(pixels.to(self.device))
        count = len(pixels)
        shape = (1 << (count - 1).bit_length(), *pixels.shape[1:])
        with cuda_graphs.exclusive, hardware.current(self.device):
            if self.capture and shape not in self._graphs and len(self._graphs) < MAX_GRAPHS:
                self._record(shape)
            if shape not in self._graphs:
                return self._forward(pixels.to(self.device))
            static, replay, (boxes, scores) = self._graphs[shape]
            upload(static[:count], pixels)
            replay()
            return boxes[:count].clone(), scores[:count].clone()

    def _record(self, shape: tuple[int, ...]) -> None:
        static = torch.zeros(shape, dtype=torch.uint8, device=self.device)
        try:
            self._graphs[shape] = static, *cuda_graphs.record(lambda: self._forward(static), self._pool)
        except RuntimeError as error:
            if hardware.is_out_of_memory(error):
                raise
            log.warning("Capturing failed (%s); going on without it", hardware.first_line(error))
            self.capture = False
