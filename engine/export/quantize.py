"""INT8: calibrated on training photos, with decoding in float, and sensitive layers too if measurement asks for it."""

import copy
import logging
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from insulite.data.closeups import closeup_of, cut_closeups, packed
from insulite.data.records import Record
from insulite.data.views import cut_views, first_views
from insulite.detectors.card import Card
from insulite.engine.evaluation.evaluator import score
from insulite.engine.export.onnx_graph import quietly
from insulite.engine.inference.export_backends import ExportRunner, optional, runner_for
from insulite.engine.inference.photos import opened
from insulite.engine.inference.predictor import Predictor

log = logging.getLogger("insulite")
CALIBRATION_PHOTOS = 64
TRIAL_PHOTOS = 128
PROBE_PHOTOS = 8
SECTIONS = 8


def sample_pixels(records: Sequence[Record], card: Card, random: np.random.Generator) -> Tensor:
    """One input of each photo as the network gets it, [N, H, W, 3]. The labels stand in for the first pass."""
    pixels = []
    for record in records:
        size, read = opened(record.path)
        views, boxes = (
            first_views(size, card),
            record.boxes[np.isin(record.labels, card.parts.classes if card.parts else ())],
        )
        if card.parts and card.zoom and len(boxes) and random.random() < 0.5:
            closeups = [
                closeup_of(box, size, card.canvas, card.parts, turn) for box in boxes for turn in range(card.zoom)
            ]
            pixels.append(cut_closeups(read(max(size)), size, packed(closeups, card.canvas), card.canvas)[0])
        else:
            view = views[random.integers(len(views))]
            pixels += cut_views(read(max(view.scaled)), [view])
    return torch.from_numpy(np.stack(pixels))


def _hidden_nodes(graph: Any) -> list[Any]:
    """In order, the nodes that feed some convolution: everything before the predictors and the decoding."""
    feeding: set[str] = set()
    hidden = []
    for node in reversed(graph.graph.node):
        if is_hidden := not feeding.isdisjoint(node.output):
            hidden.append(node)
        if is_hidden or node.op_type == "Conv":
            feeding.update(node.input)
    return hidden[::-1]


def _quantized(graph: Any, nodes: Sequence[Any], pixels: Tensor, format_name: str, batch_size: int) -> Any:
    tools, onnx = optional("onnxruntime.quantization"), optional("onnx")
    rows = np.resize(np.arange(len(pixels)), (-(-len(pixels) // batch_size), batch_size))
    batches = ({"images": (pixels[row].permute(0, 3, 1, 2) / 255).contiguous().numpy()} for row in rows)

    class Reader(tools.CalibrationDataReader):  # type: ignore[name-defined]
        def get_next(self) -> dict[str, np.ndarray] | None:
            return next(batches, None)

    # OpenVINO fuses an activation into its convolution, and wants only inputs marked. ONNX Runtime has an integer
    # kernel for each operator, and wants every edge marked.
    around_convolutions = format_name == "openvino"
    kinds = (
        ["Conv"]
        if around_convolutions
        else [
            "Conv",
            "Sigmoid",
            "Mul",
            "Add",
            "Concat",
            "MaxPool",
            "Resize",
            "Split",
            "LeakyRelu",
            "Relu",
            "AveragePool",
        ]
    )
    with tempfile.TemporaryDirectory() as folder, quietly():
        result = Path(folder, "int8.onnx")
        tools.quantize_static(
            copy.deepcopy(graph),
            result,
            Reader(),
            op_types_to_quantize=kinds,
            nodes_to_quantize=[node.name for node in nodes if node.op_type in kinds],
            per_channel=True,
            reduce_range=True,  # x86 processors without VNNI overflow on full 8-bit weights
            activation_type=tools.QuantType.QUInt8,
            weight_type=tools.QuantType.QInt8,
            extra_options={
                "OpTypesToExcludeOutputQuantization": ["Conv"] if around_convolutions else [],
                "QuantizeBias": not around_convolutions,
                "CalibMovingAverage": True,  # one photo's outlier must not set a range
                "CalibMaxIntermediateOutputs": None,
            },
        )
        return onnx.load(result)


def quantize(graph: Any, records: Sequence[Record], format_name: str, max_drop: float, seed: int) -> tuple[Any, int]:
    """The INT8 graph, and how many hidden convolutions stay in float. `records` must be training photos."""

    def runner(candidate: Any) -> ExportRunner:
        return runner_for(candidate.SerializeToString(), format_name)

    def map50(candidate: Any) -> float:
        return score(Predictor(runner(candidate)), shuffled[-TRIAL_PHOTOS:]).summary()["map50"]

    def with_int8(sections: Sequence[int], pixels: Tensor) -> Any:
        nodes = [node for node, section in zip(hidden, section_of, strict=True) if section in sections]
        return _quantized(graph, nodes, pixels, format_name, exact.batch_size)

    random, exact, hidden = np.random.default_rng(seed), runner(graph), _hidden_nodes(graph)
    shuffled = [records[index] for index in random.permutation(len(records))]
    pixels = sample_pixels(shuffled[:CALIBRATION_PHOTOS], exact.card, random)
    convolutions = np.array([node.op_type == "Conv" for node in hidden])
    section_of = (convolutions.cumsum() - 1) * SECTIONS // convolutions.sum()
    sections = list(range(SECTIONS))
    result, least = with_int8(sections, pixels), map50(graph) - max_drop / 2  # half, since new photos may lose more
    if map50(result) < least:
        log.info("INT8 loses too much on training photos; measuring which layers to leave in float")
        probe = pixels[:PROBE_PHOTOS]
        wanted = exact(probe)[1]
        sections.sort(
            key=lambda section: float((runner(with_int8([section], probe))(probe)[1] - wanted).square().sum())
        )
        while len(sections) > SECTIONS // 2:
            sections.pop()
            if map50(result := with_int8(sections, pixels)) >= least:
                break
    return result, int((convolutions & ~np.isin(section_of, sections)).sum())
