"""A folded model as an ONNX graph of standard operators."""

import io
import logging
import threading
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from insulite.detectors.detector import Detector
from insulite.detectors.fuse import cast_weights, fold
from insulite.detectors.spec import STRIDES
from insulite.engine.inference.export_backends import describe, optional

OPSET = 18
FLOAT = 1  # ONNX's number for the type
Axes = Mapping[str, Mapping[int, str]]
_converting = threading.RLock()


class _Decoded(nn.Module):
    def __init__(self, model: Detector, dtype: torch.dtype) -> None:
        super().__init__()
        self.model, self.dtype = cast_weights(fold(model).cpu(), dtype), dtype

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        predictions = self.model(images if self.dtype == images.dtype else images.to(self.dtype))
        return predictions.boxes, predictions.scores()


@contextmanager
def quietly() -> Iterator[None]:
    """For the converters, which keep global state, warn of their own internals, and set up the root logger."""
    with _converting, warnings.catch_warnings(action="ignore"):
        disabled, handlers = logging.root.manager.disable, list(logging.root.handlers)
        logging.disable(logging.WARNING)
        try:
            yield
        finally:
            logging.disable(disabled)
            logging.root.handlers[:] = handlers


def traced(module: nn.Module, examples: Mapping[str, Tensor], outputs: list[str], free: Axes) -> Any:
    """`module` as a ModelProto with the inputs `examples`. `free` names the axes of those whose size may vary."""
    onnx, arguments = optional("onnx"), (module.eval(), tuple(examples.values()))
    options: dict[str, Any] = {"input_names": list(examples), "output_names": outputs, "opset_version": OPSET}
    with quietly():
        try:  # the tracing exporter takes a tenth of the time, but is frozen: it lacks new operators, and may go
            torch.onnx.export(*arguments, file := io.BytesIO(), dynamo=False, dynamic_axes=free, **options)  # type: ignore[arg-type]
            graph = onnx.load_from_string(file.getvalue())
        except RuntimeError, TypeError:
            optional("onnxscript")
            shapes = [free.get(name) for name in examples]
            program = torch.onnx.export(*arguments, dynamic_shapes=shapes, verbose=False, **options)
            assert program is not None
            graph = program.model_proto
    for entry in (graph.graph, *graph.graph.node):
        entry.ClearField("metadata_props")  # stack traces, with this machine's paths
    for value in (*graph.graph.input, *graph.graph.output, *graph.graph.value_info):
        value.ClearField("metadata_props")
    graph.ir_version = onnx.helper.find_min_ir_version_for(graph.opset_import)  # older runtimes refuse any higher
    return graph


def to_onnx(model: Detector, batch_size: int | None, fp16: bool = False) -> Any:
    """A ModelProto from `images` of the model's input size to `boxes` [B, A, 4] and `scores` [B, A, C]."""
    decoded = _Decoded(model, torch.float16 if fp16 else torch.float32)
    example = torch.zeros(batch_size or 2, 3, *model.card.canvas)
    graph = traced(decoded, {"images": example}, ["boxes", "scores"], {} if batch_size else {"images": {0: "batch"}})
    # The exporter leaves constants to be worked out at every start, and with them the outputs' sizes.
    candidates = sum(model.head.per_cell * example[0, 0].numel() // stride**2 for stride in STRIDES)
    for output, width in zip(graph.graph.output, (4, len(model.card.classes)), strict=True):
        shape = [batch_size or "batch", candidates, width]
        output.CopyFrom(optional("onnx").helper.make_tensor_value_info(output.name, FLOAT, shape))
    return labelled(graph, model, batch_size, nms=False)


def labelled(graph: Any, model: Detector, batch_size: int | None, nms: bool) -> Any:
    """`graph`, with the metadata by which `predict` and `evaluate` take it like a model file."""
    optional("onnx").helper.set_model_props(graph, describe(model, batch_size, nms))
    return graph
