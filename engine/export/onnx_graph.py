"""A folded model as an ONNX graph of standard operators."""

import logging
import warnings
from typing import Any

import torch
from torch import Tensor, nn

from insulite.detectors.detector import Detector
from insulite.detectors.fuse import fold
from insulite.engine.inference.export_backends import describe, optional

OPSET = 18


class _Decoded(nn.Module):
    def __init__(self, model: Detector) -> None:
        super().__init__()
        self.model = fold(model).cpu()

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        predictions = self.model(images)
        return predictions.boxes, predictions.scores()


def to_onnx(model: Detector, batch_size: int | None) -> Any:
    """A ModelProto from `images` on the model's canvas to `boxes` [B, A, 4] and `scores` [B, A, C]."""
    optional("onnxscript")
    example = torch.zeros(batch_size or 2, 3, *model.card.canvas)
    for name in ("torch.onnx", "onnxscript", "onnx_ir"):
        logging.getLogger(name).setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):  # the exporter warns of its own internals
        program = torch.onnx.export(
            _Decoded(model).eval(),
            (example,),
            input_names=["images"],
            output_names=["boxes", "scores"],
            opset_version=OPSET,
            dynamo=True,
            dynamic_shapes=None if batch_size else {"images": {0: "batch"}},
            verbose=False,
        )
    assert program is not None
    graph = program.model_proto
    for entry in (graph.graph, *graph.graph.node):
        del entry.metadata_props[:]  # stack traces, with this machine's paths
    return labelled(graph, model, batch_size, nms=False)


def labelled(graph: Any, model: Detector, batch_size: int | None, nms: bool) -> Any:
    optional("onnx.helper").set_model_props(graph, describe(model, batch_size, nms))
    return graph
