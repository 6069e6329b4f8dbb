"""Exported files, run by ONNX Runtime or OpenVINO behind the same interface as a torch model."""

import base64
import importlib
import importlib.util
import json
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import torch
from torch import Tensor

from insulite.detectors.card import Card
from insulite.detectors.checkpoint import HEADER
from insulite.detectors.cost import Cost
from insulite.detectors.detector import Detector
from insulite.errors import InputError

EXPORT_VERSION = 1
NEEDED = {"onnx": ("onnx", "onnxscript", "onnxruntime"), "openvino": ("onnx", "onnxscript", "onnxruntime", "openvino")}
INSTALL = "install insulite with its export extra, on Python 3.14: pip install '.[export]'"
PREPROCESSING = (
    "Upright RGB, resized with antialiasing to fit the canvas at its own aspect, placed at the top left, padded with "
    "114, divided by 255, as float32 [batch, 3, height, width]. Boxes are xyxy in canvas pixels."
)
Infer = Callable[[np.ndarray], list[np.ndarray]]


def is_installed(format_name: str) -> bool:
    """Whether the packages for this format are there."""
    return all(importlib.util.find_spec(name) for name in NEEDED[format_name])


def require(format_name: str) -> None:
    """Says what to install, unless the packages for this format are there."""
    for name in NEEDED[format_name]:
        if not importlib.util.find_spec(name):
            raise InputError(f"{name} is missing; {INSTALL}")


def optional(name: str) -> ModuleType:
    """Imports a package of the export extra, with its telemetry off."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    # OpenVINO has no switch but a file in the user's home; without this package it uses a silent stub.
    sys.modules.setdefault("openvino_telemetry", None)  # type: ignore[arg-type]
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        raise InputError(f"{error.name} is missing; {INSTALL}") from None


def describe(model: Detector, batch_size: int | None, nms: bool) -> dict[str, str]:
    """An export's metadata. `batch_size` is None for a dynamic one."""
    cost = Cost(model)
    header = {
        "format_version": EXPORT_VERSION,
        "card": model.card.model_dump(),
        "batch_size": batch_size,
        "nms": nms,
        "parameters": cost.parameters,
        "gflops": [cost.gflops(0, 0), cost.gflops(1, 1) - cost.gflops(0, 0)],  # for an image, and for each pixel
        "seen": None if model.seen is None else [model.seen.shape[1], base64.b64encode(model.seen.tobytes()).decode()],
    }
    return {HEADER: json.dumps(header), "classes": json.dumps(model.card.classes), "preprocessing": PREPROCESSING}


class ExportRunner:
    """A Runner around a runtime's `infer`, which maps float images [B, 3, H, W] to the graph's outputs."""

    one_batch_a_core = False

    def __init__(self, infer: Infer, header: dict[str, Any]) -> None:
        self.infer, self._header = infer, header
        self.card, self.parameters = Card(**header["card"]), header["parameters"]
        if header["nms"]:  # what is left has been suppressed and voted on already
            self.card = self.card.model_copy(update={"nms_iou": 1.0, "vote": False})
        self.batch_size: int = header["batch_size"] or 1
        self.seen: np.ndarray | None = None
        if header["seen"]:
            self.seen = np.frombuffer(base64.b64decode(header["seen"][1]), np.uint8).reshape(-1, header["seen"][0])

    def gflops(self, height: int, width: int) -> float:
        return self._header["gflops"][0] + self._header["gflops"][1] * height * width

    def __call__(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        size, outputs = self._header["batch_size"] or len(pixels), []
        for part in pixels.split(size):
            images = np.zeros((size, 3, *pixels.shape[1:3]), np.float32)
            np.divide(part.numpy().transpose(0, 3, 1, 2), np.float32(255), out=images[: len(part)])
            outputs.append([torch.from_numpy(output) for output in self.infer(images)])
        if self._header["nms"]:
            rows = [found[found[:, 0] == image] for (found,) in outputs for image in range(size)][: len(pixels)]
            padded = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
            is_class = padded[..., 6:] == torch.arange(len(self.card.classes))
            return padded[..., 1:5], torch.where(is_class, padded[..., 5:6], -1)
        boxes, scores = (torch.cat(parts)[: len(pixels)] for parts in zip(*outputs, strict=True))
        return boxes, scores


def onnx_runtime(model: Path | bytes, threads: int) -> tuple[Infer, str]:
    """What runs `model` in ONNX Runtime, and its header."""
    runtime = optional("onnxruntime")
    options = runtime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = threads, 3
    # Idle workers would take the cores from the threads that decode photos.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # As bytes, because neither runtime opens a path that is not UTF-8.
    session = runtime.InferenceSession(
        model.read_bytes() if isinstance(model, Path) else model, options, providers=["CPUExecutionProvider"]
    )
    return lambda images: session.run(None, {"images": images}), session.get_modelmeta().custom_metadata_map[HEADER]


def openvino_runtime(model: Path | bytes, threads: int) -> tuple[Infer, str]:
    """What runs `model` in OpenVINO, and its header."""
    core = optional("openvino").Core()
    parts = [model.read_bytes(), model.with_suffix(".bin").read_bytes()] if isinstance(model, Path) else [model]
    network = core.read_model(*parts)
    # OpenVINO would choose bf16 by itself on a processor that has it.
    options = {"INFERENCE_PRECISION_HINT": "f32", "PERFORMANCE_HINT": "LATENCY", "INFERENCE_NUM_THREADS": threads}
    request, lock = core.compile_model(network, "CPU", options).create_infer_request(), threading.Lock()

    def infer(images: np.ndarray) -> list[np.ndarray]:
        with lock:  # a request serves one thread at a time
            return list(request.infer([images], True).values())

    return infer, network.get_rt_info(["framework", HEADER]).astype(str)


def runner_for(model: Path | bytes, format_name: str, threads: int | None = None) -> ExportRunner:
    """For a file, or the bytes of an ONNX graph, in the runtime "onnx" or "openvino"."""
    start = onnx_runtime if format_name == "onnx" else openvino_runtime
    infer, text = start(model, threads or torch.get_num_threads())
    header = json.loads(text)
    if header["format_version"] > EXPORT_VERSION:
        raise InputError(f"{model!s}: was written by a newer insulite; upgrade it")
    return ExportRunner(infer, header)


def open_export(path: Path) -> ExportRunner:
    """The runner of an exported .onnx or .xml."""
    try:
        return runner_for(path, "onnx" if path.suffix.lower() == ".onnx" else "openvino")
    except InputError:
        raise
    except FileNotFoundError as error:
        raise InputError(f"{error.filename}: no such model file") from None
    except OSError as error:
        raise InputError(f"{error.filename}: cannot read the model file: {error.strerror}") from None
    except Exception as error:  # the runtimes' own exceptions share no other base
        cause = str(error).strip().rpartition("\n")[2][:200]
        raise InputError(f"{path}: not a file that insulite exported, or a damaged one ({cause})") from error
