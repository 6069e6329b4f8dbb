"""Measured time of a model's forward pass, from canvas pixels to decoded boxes."""

import statistics
import time

import torch

from insulite.detectors.detector import Detector
from insulite.engine.inference.export_backends import runner_for
from insulite.engine.inference.torch_backend import Runner, TorchRunner
from insulite.threads import limited_to

LEAST_RUNS, MOST_RUNS = 3, 60
SECONDS = 1.0


def time_runner(runner: Runner, threads: int, batch_size: int = 1, patience: float = 1.0) -> float:
    """The median milliseconds an image, after a run to warm up. `patience` scales how long it measures."""
    pixels = torch.randint(256, (batch_size, *runner.card.canvas, 3), dtype=torch.uint8, generator=torch.Generator())
    durations: list[float] = []
    with limited_to(threads):
        while len(durations) < LEAST_RUNS or (sum(durations[1:]) < patience * SECONDS and len(durations) < MOST_RUNS):
            began = time.perf_counter()
            runner(pixels)[1].cpu()
            durations.append(time.perf_counter() - began)
    return 1000 * statistics.median(durations[1:]) / batch_size


def runner_in(
    model: Detector,
    runtime: str,
    device: torch.device,
    threads: int,
    batch_size: int | None = 1,
    precision: str = "auto",
) -> Runner:
    """`device` and `precision` concern PyTorch alone; the other runtimes use the CPU and fp32."""
    if runtime == "torch":
        return TorchRunner(model, device, precision)
    from insulite.engine.export.onnx_graph import to_onnx

    return runner_for(to_onnx(model, batch_size).SerializeToString(), runtime, threads)


def latency_ms(model: Detector, runtime: str, device: torch.device, threads: int, precision: str = "auto") -> float:
    """The median milliseconds for one image of the model's input size."""
    return time_runner(runner_in(model, runtime, device, threads, precision=precision), threads)
