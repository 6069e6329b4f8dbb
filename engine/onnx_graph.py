"""A folded model as an ONNX graph of standard operators."""

import logging
import warnings
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from detectors.detector import Detector
from detectors.fuse import fold
from detectors.nms import MAX_DETECTIONS
from engine.runtimes import describe, optional
from engine.scoring import LEAST_SCORE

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


def append_nms(graph: Any, iou: float) -> None:
    """Replaces the outputs by `detections` [N, 7]: image in the batch, x0, y0, x1, y1, score, class."""
    onnx = optional("onnx")
    constants = {
        "most": np.array([MAX_DETECTIONS]),
        "iou": np.array([iou], np.float32),
        "least": np.array([LEAST_SCORE], np.float32),
        **{name: np.array(columns) for name, columns in {"0": [0], "1": [1], "0,2": [0, 2]}.items()},
    }
    steps: list[tuple[str, list[str], str, dict[str, Any]]] = [
        ("Transpose", ["scores"], "by_class", {"perm": [0, 2, 1]}),
        ("NonMaxSuppression", ["boxes", "by_class", "most", "iou", "least"], "kept", {}),  # image, class, candidate
        ("Gather", ["kept", "0,2"], "places", {"axis": 1}),
        ("GatherND", ["boxes", "places"], "corners", {}),
        ("GatherND", ["by_class", "kept"], "flat_scores", {}),
        ("Unsqueeze", ["flat_scores", "1"], "kept_scores", {}),
        ("Cast", ["kept"], "numbers", {"to": onnx.TensorProto.FLOAT}),
        ("Gather", ["numbers", "0"], "image", {"axis": 1}),
        ("Gather", ["numbers", "1"], "class", {"axis": 1}),
        ("Concat", ["image", "corners", "kept_scores", "class"], "detections", {"axis": 1}),
    ]

    def named(name: str) -> str:
        return name if name in ("boxes", "scores", "detections") else f"nms/{name}"

    graph.graph.initializer.extend(
        onnx.numpy_helper.from_array(value, named(name)) for name, value in constants.items()
    )
    for kind, inputs, output, attributes in steps:
        node = onnx.helper.make_node(
            kind, list(map(named, inputs)), [named(output)], f"nms/{output}/node", **attributes
        )
        graph.graph.node.append(node)
    del graph.graph.output[:]
    graph.graph.output.append(onnx.helper.make_tensor_value_info("detections", onnx.TensorProto.FLOAT, ["count", 7]))
