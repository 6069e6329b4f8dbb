"""Finds the channels that must be cut together, by following each one through a traced model."""

import operator
from collections import defaultdict
from typing import Any, NamedTuple

import torch
from torch import Tensor, fx, nn

from insulite.detectors.blocks.conv import ImplicitConv
from insulite.detectors.blocks.depthwise import BoxBlur, Depthwise, PolyKernel
from insulite.detectors.blocks.odconv import ODConv
from insulite.detectors.detector import Detector
from insulite.detectors.resize import with_tensors

# For layers that make new channels: the axis of each tensor that follows their inputs, then their outputs.
AXES: dict[type, tuple[dict[str, int], dict[str, int]]] = {
    nn.Conv2d: ({"weight": 1}, {"weight": 0, "bias": 0}),
    ImplicitConv: ({"weight": 1, "offset": 0}, {"weight": 0, "bias": 0, "gain": 0}),
    ODConv: (
        {"weight": 1, "squeeze.weight": 1, "input_gate.weight": 0, "input_gate.bias": 0},
        {"weight": 0, "output_gate.weight": 0, "output_gate.bias": 0},
    ),
}
# Layers that treat each channel alone. All their tensors have the channel as first axis.
PER_CHANNEL = (
    *(Depthwise, PolyKernel, BoxBlur, nn.BatchNorm2d, nn.MaxPool2d, nn.AvgPool2d, nn.Upsample),
    *(nn.SiLU, nn.ReLU, nn.LeakyReLU, nn.Sigmoid, nn.Identity),
)
FROZEN = 0  # the channel that everything unprunable is tied to


class Member(NamedTuple):
    tensor: str  # its name in the state dict
    axis: int
    positions: Tensor  # along that axis, of each of the group's channels
    is_scale: bool  # a BN's γ


class ChannelGroup(NamedTuple):
    """Channels that stand in the same tensors. A group is never emptied, so both sides of a split survive."""

    name: str
    members: tuple[Member, ...]

    @property
    def size(self) -> int:
        return len(self.members[0].positions)

    @property
    def has_scales(self) -> bool:
        return any(member.is_scale for member in self.members)


class ChannelGraph(NamedTuple):
    groups: list[ChannelGroup]
    unknown: list[str]  # operations that are not understood, whose channels were left whole


class _Tracer(fx.Tracer):
    def is_leaf_module(self, module: nn.Module, name: str) -> bool:
        return type(module) in AXES or isinstance(module, PER_CHANNEL) or super().is_leaf_module(module, name)


class _Follower(fx.Interpreter):
    """Runs the model once, giving every channel a number and uniting the numbers that are coupled."""

    def __init__(self, model: nn.Module, graph: fx.Graph) -> None:
        super().__init__(model, graph=graph)
        self.parents = [FROZEN]
        self.channels: dict[fx.Node, Any] = {}
        self.axes: dict[tuple[str, int], list[int]] = {}
        self.scales: set[str] = set()
        self.unknown: list[str] = []

    def root(self, channel: int) -> int:
        while self.parents[channel] != channel:
            channel = self.parents[channel]
        return channel

    def unite(self, first: list[int], second: list[int]) -> None:
        for pair in zip(first, second, strict=True):
            low, high = sorted(map(self.root, pair))
            self.parents[high] = low

    def attach(self, layer: str, axes: dict[str, int], channels: list[int]) -> None:
        for name, axis in axes.items():
            self.unite(self.axes.setdefault((f"{layer}.{name}", axis), channels), channels)

    def run_node(self, node: fx.Node) -> Any:
        value = super().run_node(node)
        channels = self.through_layer(node, value) if node.op == "call_module" else self.through_function(node, value)
        if channels is None and (isinstance(value, Tensor) or not isinstance(value, int | torch.Size)):
            for source in node.all_input_nodes:
                parts = self.channels.get(source, [])
                for part in parts if isinstance(parts, tuple) else [parts]:
                    self.unite(part, [FROZEN] * len(part))
            if node.op not in ("placeholder", "output"):
                self.unknown.append(node.name)
            if isinstance(value, Tensor) and value.dim() == 4:
                channels = [FROZEN] * value.shape[1]
        if channels is not None:
            self.channels[node] = channels
        return value

    def through_layer(self, node: fx.Node, value: Any) -> list[int] | None:
        name = str(node.target)
        layer, inputs = self.module.get_submodule(name), self.channels.get(node.all_input_nodes[0])
        if inputs is None:
            return None
        tensors = [key for key, tensor in layer.state_dict().items() if tensor.dim()]
        if isinstance(layer, PER_CHANNEL):
            self.attach(name, dict.fromkeys(tensors, 0), inputs)
            if isinstance(layer, nn.BatchNorm2d):
                self.scales.add(f"{name}.weight")
            return inputs
        if type(layer) not in AXES or getattr(layer, "groups", 1) != 1:
            return None
        outputs = list(range(len(self.parents), len(self.parents) + value.shape[1]))
        self.parents += outputs
        for axes, channels in zip(AXES[type(layer)], (inputs, outputs), strict=True):
            self.attach(name, {key: axis for key, axis in axes.items() if key in tensors}, channels)
        return outputs

    def through_function(self, node: fx.Node, value: Any) -> Any:
        arguments: Any = fx.node.map_arg(node.args, self.channels.get)
        if node.target in (operator.add, operator.mul):
            maps = [part for part in arguments if isinstance(part, list)]
            if len(maps) == len(node.all_input_nodes) and len(maps[0]) == len(maps[-1]):
                self.unite(maps[0], maps[-1])
                return maps[0]
        elif node.target is torch.cat and arguments[1:] == (1,) and None not in arguments[0]:
            return [channel for part in arguments[0] for channel in part]
        elif node.target is torch.split and arguments[0] and node.kwargs.get("dim") == 1:
            channels = iter(arguments[0])
            if isinstance(node.args[1], list):  # equal parts would not stay equal
                return tuple([next(channels) for _ in range(part.shape[1])] for part in value)
        elif node.target is operator.getitem and isinstance(arguments[0], tuple):
            return arguments[0][arguments[1]]
        return None


def trace(model: nn.Module, inputs: int = 3) -> ChannelGraph:
    """The prunable channels of a detector, or of any block with `inputs` channels. Inputs and outputs stay whole."""
    model = with_tensors(model, {}).eval()
    tracer = _Tracer()
    tracer.traced_func_name = "outputs" if isinstance(model, Detector) else "forward"
    follower = _Follower(model, tracer.trace(model))
    with torch.no_grad():
        follower.run(next(model.parameters()).new_zeros(1, inputs, 32, 32))

    places: dict[int, list[tuple[tuple[str, int], int]]] = defaultdict(list)
    for axis, channels in follower.axes.items():
        for position, channel in enumerate(channels):
            places[follower.root(channel)].append((axis, position))
    places.pop(FROZEN, None)
    alike: dict[tuple[tuple[str, int], ...], list[tuple[int, ...]]] = defaultdict(list)
    for found in places.values():
        axes, positions = zip(*found, strict=True)
        alike[axes].append(positions)
    groups = []
    for axes, rows in alike.items():
        columns = zip(axes, torch.tensor(rows).T, strict=True)
        members = tuple(Member(name, axis, column, name in follower.scales) for (name, axis), column in columns)
        groups.append(ChannelGroup(axes[0][0].removesuffix(".weight"), members))
    return ChannelGraph(groups, follower.unknown)
