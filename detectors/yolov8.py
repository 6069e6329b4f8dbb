"""Reads an Ultralytics YOLOv8 detection .pt as our architecture, card and tensors, without that package."""

import math
import os
from pathlib import Path
from typing import Any

import torch
from pydantic import ValidationError
from torch import Tensor

from insulite.detectors.blocks.conv import BATCH_NORM
from insulite.detectors.card import Card
from insulite.detectors.heads import BINS
from insulite.detectors.spec import STRIDES, Architecture
from insulite.detectors.torch_archive import StandIn, read_archive
from insulite.errors import InputError

Tensors = dict[str, Tensor]

# Where each of the file's layers goes, by its number there.
DOWNSAMPLING = {
    0: "backbone.stages.0.0",
    1: "backbone.stages.0.1",
    3: "backbone.stages.1.0",
    5: "backbone.stages.2.0",
    7: "backbone.stages.3.0",
    16: "neck.down3",
    19: "neck.down4",
}
STAGES = {
    2: "backbone.stages.0.2",
    4: "backbone.stages.1.1",
    6: "backbone.stages.2.1",
    8: "backbone.stages.3.1",
    12: "neck.top_down4",
    15: "neck.out3",
    18: "neck.out4",
    21: "neck.out5",
}
PYRAMID, UPSAMPLING, HEAD = 9, (10, 13), 22
JOINS = {11: 6, 14: 4, 17: 12, 20: 9}  # each concatenation, and the layer that it appends to the one before it
KINDS = {PYRAMID: "SPPF", HEAD: "Detect"} | dict.fromkeys(UPSAMPLING, "Upsample") | dict.fromkeys(JOINS, "Concat")
KINDS |= dict.fromkeys(DOWNSAMPLING, "Conv") | dict.fromkeys(STAGES, "C2f")
SOURCES: dict[int, Any] = {number: [-1, other] for number, other in JOINS.items()} | {HEAD: [15, 18, 21]}

SCALES = {16: "n", 32: "s", 48: "m", 64: "l", 80: "x"}  # by the first layer's width
TASKS = {
    "Segment": "segmentation",
    "Pose": "pose estimation",
    "OBB": "oriented boxes (OBB)",
    "Classify": "classification",
}
# A layer that gives another family away. The first that a model has counts.
FAMILIES = {
    "RTDETRDecoder": "an RT-DETR",
    "WorldDetect": "a YOLO-World",
    "v10Detect": "a YOLOv10",
    "A2C2f": "a YOLO12",
    "C3k2": "a YOLO11",
    "RepNCSPELAN4": "a YOLOv9",
    "SPPCSPC": "a YOLOv7",
    "C3Ghost": "a YOLOv8-ghost",
    "C3": "a YOLOv5",
}
ONLY = "of other tools' models, only YOLOv8 detectors (n, s, m, l, x) can be read"


def read(path: Path) -> tuple[Architecture, Card, Tensors]:
    """What makes a Detector with the same outputs. Any other file raises an InputError that says what it is."""
    content = read_archive(path)
    saved = content if isinstance(content, dict) else {"model": content}
    model = next((x for key in ("ema", "model") if isinstance(x := saved.get(key), StandIn)), None)
    if model is None:
        raise InputError(
            f"holds tensors but no model, as a plain state dict does; {ONLY}, from the .pt of their training"
        )
    try:
        layers = _layers(model)
        tensors = _tensors(layers)
        widths = [len(tensors[f"{DOWNSAMPLING[number]}.conv.weight"]) for number in (0, 1, 3, 5, 7)]
        depths = [len(layers[number]["m"].children()) for number in STAGES]
        card = _card(model, saved.get("train_args"), f"yolov8{SCALES.get(widths[0], '')}", path)
        return Architecture(widths=tuple(widths), depths=tuple(depths)), card, tensors
    except InputError:
        raise
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from error
    except (AttributeError, LookupError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"is a changed or damaged YOLOv8: a part is missing or of another kind ({error})") from error


def _require(holds: bool, change: str) -> None:
    if not holds:
        raise InputError(f"is a changed YOLOv8, with {change}; only the standard layers can be read")


def _layers(model: StandIn) -> list[StandIn]:
    """The numbered layers, if they are a YOLOv8 detector's."""
    layers = model["model"].children() if isinstance(model["model"], StandIn) else []
    if not layers or layers[-1]["f"] is None:
        raise InputError(f"holds a pickled {model.origin}.{model.kind}; {ONLY}")
    kinds, head = [layer.kind for layer in layers], layers[-1]
    if task := next((task for word, task in TASKS.items() if word in head.kind), None):
        raise InputError(f"is a model for {task}; {ONLY}")
    if family := next((family for kind, family in FAMILIES.items() if kind in kinds), None):
        raise InputError(f"is {'a YOLO26' if 'C3k2' in kinds and head['reg_max'] == 1 else family} model; {ONLY}")
    if (strides := tuple(map(int, head["stride"].tolist()))) != STRIDES:
        variant = "P2" if 4 in strides else "P6" if 64 in strides else "changed"
        raise InputError(f"is a {variant} model, with strides {strides}; only strides {STRIDES} can be read")
    for number, layer in enumerate(layers):
        _require(layer.kind == KINDS.get(number), f"{layer.kind} as layer {number}")
        _require(layer["f"] == SOURCES.get(number, -1), f"other inputs to layer {number}")
    return layers


def _unit(name: str, layer: StandIn, kernel: int, stride: int = 1) -> Tensors:
    """One Conv-BN-SiLU."""
    conv, norm = layer["conv"], layer["bn"]
    _require(layer.kind == "Conv" and conv.kind == "Conv2d", f"{layer.kind} in place of a plain convolution")
    _require(layer["act"].kind == "SiLU", f"{layer['act'].kind} in place of SiLU")
    geometry = [tuple(conv[key]) for key in ("kernel_size", "stride", "padding", "dilation")]
    usual = [(size, size) for size in (kernel, stride, kernel // 2, 1)]
    _require(geometry == usual and conv["groups"] == 1, "a convolution of another size, stride or grouping")
    weight = conv["weight"].float()
    if norm is None:  # fused: a BN that only adds the convolution's bias takes its place
        ones = torch.ones(len(weight), device="cpu")
        values = [ones, conv["bias"], 0 * ones, ones - BATCH_NORM["eps"]]
    else:
        _require(norm["eps"] == BATCH_NORM["eps"] and conv["bias"] is None, "another kind of normalisation")
        values = [norm[key] for key in ("weight", "bias", "running_mean", "running_var")]
    keys = ("conv.weight", "norm.weight", "norm.bias", "norm.running_mean", "norm.running_var")
    tensors = {f"{name}.{key}": x.float() for key, x in zip(keys, [weight, *values], strict=True)}
    return tensors | {f"{name}.norm.num_batches_tracked": torch.tensor(0, device="cpu")}


def _c2f(name: str, layer: StandIn, residual: bool) -> Tensors:
    tensors = _unit(f"{name}.merge", layer["cv2"], 1)
    # The file has one convolution whose output is halved, where we have two.
    for half, part in enumerate(("bypass", "entry")):
        tensors |= {
            key: x.chunk(2)[half] if x.dim() else x for key, x in _unit(f"{name}.{part}", layer["cv1"], 1).items()
        }
    for index, block in enumerate(layer["m"].children()):
        _require(block.kind == "Bottleneck" and block["add"] == residual, "other bottlenecks in a C2f")
        _require(len(block.children()) == 2, "more layers in a bottleneck")
        tensors |= _unit(f"{name}.blocks.{index}.first", block["cv1"], 3)
        tensors |= _unit(f"{name}.blocks.{index}.second", block["cv2"], 3)
    _require(len(layer.children()) == 3, "more layers in a C2f")
    return tensors


def _head(layer: StandIn) -> Tensors:
    _require(layer["reg_max"] == BINS, f"{layer['reg_max']} DFL bins")
    _require(layer["one2one_cv2"] is None, "an end-to-end head")
    tensors: Tensors = {}
    for branch, towers in enumerate((layer["cv2"], layer["cv3"])):  # boxes, then classes
        for level, tower in enumerate(towers.children()):
            name = f"head.levels.{level}.branches.{branch}"
            first, second, predictor = tower.children()
            _require(first.kind == "Conv", "a depthwise head")
            tensors |= _unit(f"{name}.0", first, 3) | _unit(f"{name}.1", second, 3)
            tensors |= {f"{name}.2.{key}": predictor[key].float() for key in ("weight", "bias")}
    return tensors


def _tensors(layers: list[StandIn]) -> Tensors:
    pyramid = layers[PYRAMID]
    _require(pyramid["m"]["kernel_size"] == 5 and pyramid["n"] in (None, 3) and not pyramid["add"], "another SPPF")
    _require(all(layers[number]["mode"] == "nearest" for number in UPSAMPLING), "another kind of upsampling")
    tensors = (
        _head(layers[HEAD]) | _unit("neck.pyramid.0", pyramid["cv1"], 1) | _unit("neck.pyramid.2", pyramid["cv2"], 1)
    )
    for number, name in DOWNSAMPLING.items():
        tensors |= _unit(name, layers[number], 3, 2)
    for number, name in STAGES.items():
        tensors |= _c2f(name, layers[number], residual=number < PYRAMID)
    channels = tensors[f"{DOWNSAMPLING[0]}.conv.weight"].shape[1]
    _require(channels == 3, f"{channels} input channels")
    return tensors


def _card(model: StandIn, arguments: Any, name: str, path: Path) -> Card:
    """NMS is set as Ultralytics predicts, so that the model finds what its owner is used to."""
    names, arguments = model["names"], arguments or model["args"] or {}
    size = (arguments.state if isinstance(arguments, StandIn) else arguments).get("imgsz") or 640
    side = STRIDES[-1] * math.ceil((max(size) if isinstance(size, list | tuple) else size) / STRIDES[-1])
    source = os.fsencode(path.name).decode(errors="replace")
    return Card(
        name=name,
        classes=tuple(str(names[index]) for index in range(len(names))),
        canvas=(side, side),
        nms_iou=0.7,
        vote=False,
        pretrained=(source,),
        history=(f"imported from Ultralytics' {source}",),
    )
