"""Heads: YOLOv8's, which predicts a distribution for each side, and YOLOv7's, which scale anchors."""

import math
from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from insulite.detectors import anchors
from insulite.detectors.backbones import Widths
from insulite.detectors.blocks.conv import ImplicitConv, RepConv, conv_bn_act, leaky
from insulite.detectors.boxes import from_centres
from insulite.detectors.spec import STRIDES, Architecture
from insulite.detectors.structures import Predictions

BINS = 16
ANCHORS_PER_CELL = 3


def _cells(features: Sequence[Tensor], per_cell: int) -> tuple[Tensor, Tensor]:
    """Each candidate's cell centre [A, 2] and stride [A]."""
    points, strides = [], []
    for feature, stride in zip(features[3:], STRIDES, strict=True):
        rows, columns = (
            torch.arange(0.5, int(size), dtype=torch.float32, device=feature.device) for size in feature.shape[2:]
        )
        centres = torch.stack(torch.meshgrid(columns, rows, indexing="xy"), -1) * stride
        points.append(centres[:, :, None].expand(-1, -1, per_cell, -1).reshape(-1, 2))
        strides.append(torch.full_like(points[-1][:, 0], stride))
    return torch.cat(points), torch.cat(strides)


def _rows(maps: Sequence[Tensor], per_cell: int) -> Tensor:
    """Maps of all levels as [B, A, values], in at least single precision."""
    rows = torch.cat([x.permute(0, 2, 3, 1).reshape(x.shape[0], -1, x.shape[1] // per_cell) for x in maps], 1)
    return rows.to(torch.promote_types(rows.dtype, torch.float32))


def decode_dfl(dfl_logits: Tensor, points: Tensor, strides: Tensor) -> Tensor:
    """Pixel boxes [..., 4] from `dfl_logits` [..., 4, 16], for cells at `points` [..., 2] with `strides`."""
    bins = torch.arange(BINS, device=dfl_logits.device, dtype=dfl_logits.dtype)
    distances = (dfl_logits.softmax(-1) * bins).sum(-1) * strides[..., None]
    return torch.cat([points - distances[..., :2], points + distances[..., 2:]], -1)


class Towers(nn.Module):
    """One level of a head: a shared stem, then branches that each end in a predictor."""

    def __init__(self, stem: nn.Module, *branches: nn.Module) -> None:
        super().__init__()
        self.stem = stem
        self.branches = nn.ModuleList(branches)

    def forward(self, x: Tensor) -> list[Tensor]:
        x = self.stem(x)
        outputs = [branch(x) for branch in self.branches]
        return [x for output in outputs for x in (output if isinstance(output, list) else [output])]


class Head(nn.Module):
    """Maps N3, N4 and N5 to each level's raw predictor maps, which `decode` turns into Predictions."""

    per_cell = 1

    def __init__(self, levels: Sequence[Towers]) -> None:
        super().__init__()
        self.levels = nn.ModuleList(levels)

    def forward(self, maps: Sequence[Tensor]) -> list[list[Tensor]]:
        return [level(x) for level, x in zip(self.levels, maps, strict=True)]

    def class_predictors(self) -> list[str]:
        """Each level's last convolution. Its rows, for each anchor, end with the classes."""
        names = []
        for index, level in enumerate(self.levels):
            convolutions = [name for name, layer in level.named_modules() if isinstance(layer, nn.Conv2d)]
            names.append(f"levels.{index}.{convolutions[-1]}")
        return names

    def decode(self, outputs: Sequence[Sequence[Tensor]], features: tuple[Tensor, ...]) -> Predictions:
        """Boxes in pixels and logits, in at least fp32, from `forward`'s maps. `features` are C3 to N5."""
        raise NotImplementedError


class DistributionHead(Head):
    """YOLOv8's anchor-free head: for each cell, DFL logits of its box's four sides, and class logits."""

    def decode(self, outputs: Sequence[Sequence[Tensor]], features: tuple[Tensor, ...]) -> Predictions:
        points, strides = _cells(features, 1)
        dfl_logits, logits = (_rows(maps, 1) for maps in zip(*outputs, strict=True))
        dfl_logits = dfl_logits.unflatten(2, (4, BINS))
        boxes = decode_dfl(dfl_logits, points, strides)
        return Predictions(boxes, logits, points, strides, dfl_logits, None, features)


class AnchorHead(Head):
    """YOLOv7's head: for each of a cell's three anchors, a box, an objectness logit and class logits."""

    per_cell = ANCHORS_PER_CELL
    anchors: Tensor  # [9, 2], width and height in pixels, three for each level

    def __init__(self, levels: Sequence[Towers], sizes: Sequence[tuple[int, int]]) -> None:
        super().__init__(levels)
        self.register_buffer("anchors", torch.tensor(sizes, dtype=torch.float32))

    def decode(self, outputs: Sequence[Sequence[Tensor]], features: tuple[Tensor, ...]) -> Predictions:
        points, strides = _cells(features, self.per_cell)
        rows = torch.cat([_rows(maps, self.per_cell) for maps in zip(*outputs, strict=True)], 2)
        levels = zip(self.anchors.split(self.per_cell), features[3:], strict=True)
        priors = torch.cat([sizes.repeat(x.shape[2] * x.shape[3], 1) for sizes, x in levels])
        geometry = rows[..., :4].sigmoid() * 2
        boxes = from_centres(points + (geometry[..., :2] - 1) * strides[:, None], geometry[..., 2:].square() * priors)
        return Predictions(boxes, rows[..., 5:], points, strides, None, rows[..., 4], features)


def _biased(layer: nn.Conv2d, priors: Sequence[float]) -> nn.Conv2d:
    """Starts a predictor at `priors`, which repeat over its anchors or sides."""
    layer.bias = nn.Parameter(torch.tensor(priors).repeat(layer.out_channels // len(priors)))
    return layer


def _side_predictor(inputs: int) -> nn.Conv2d:
    # A flat start predicts boxes 15 cells wide, which overlap a small defect too little to assign it. This gives 3.
    return _biased(nn.Conv2d(inputs, 4 * BINS, 1), [-0.5 * index for index in range(BINS)])


def _class_predictor(inputs: int, classes: int, stride: int) -> nn.Conv2d:
    return _biased(nn.Conv2d(inputs, classes, 1), [math.log(5 / classes / (640 / stride) ** 2)])


def distribution(architecture: Architecture, widths: Widths, classes: int) -> Head:
    """YOLOv8's decoupled head: a box tower and a class tower of two convolutions on each level."""

    def tower(inputs: int, predictor: nn.Conv2d) -> nn.Module:
        hidden = predictor.in_channels
        return nn.Sequential(conv_bn_act(inputs, hidden, 3), conv_bn_act(hidden, hidden, 3), predictor)

    box_width = architecture.head_width or 4 * BINS
    class_width = architecture.head_width or max(widths[0], min(classes, 100))
    levels = [
        Towers(
            nn.Identity(),
            tower(width, _side_predictor(box_width)),
            tower(width, _class_predictor(class_width, classes, stride)),
        )
        for width, stride in zip(widths, STRIDES, strict=True)
    ]
    return DistributionHead(levels)


def shared(architecture: Architecture, widths: Widths, classes: int) -> Head:
    """The distribution head with one convolution a level, which feeds both predictors."""

    def level(width: int, stride: int) -> Towers:
        hidden = architecture.head_width or min(width, 4 * BINS)
        return Towers(conv_bn_act(width, hidden, 3), _side_predictor(hidden), _class_predictor(hidden, classes, stride))

    return DistributionHead([level(width, stride) for width, stride in zip(widths, STRIDES, strict=True)])


def _anchor_priors(stride: int, classes: int) -> list[float]:
    return [0.0] * 4 + [math.log(8 / (640 / stride) ** 2)] + [math.log(0.6 / (classes - 0.99))] * classes


def _coupled_levels(widths: Widths, classes: int, stem: Callable[[int, int], nn.Module], growth: int) -> list[Towers]:
    outputs = ANCHORS_PER_CELL * (5 + classes)
    return [
        Towers(
            stem(width, growth * width), _biased(ImplicitConv(growth * width, outputs), _anchor_priors(stride, classes))
        )
        for width, stride in zip(widths, STRIDES, strict=True)
    ]


def coupled(_: Architecture, widths: Widths, classes: int) -> Head:
    """YOLOv7-tiny's head: one convolution and one predictor a level."""
    levels = _coupled_levels(
        widths, classes, lambda inputs, outputs: conv_bn_act(inputs, outputs, 3, activation=leaky), 2
    )
    return AnchorHead(levels, anchors.TINY)


def implicit(_: Architecture, widths: Widths, classes: int) -> Head:
    """A predictor alone on each level."""
    return AnchorHead(_coupled_levels(widths, classes, nn.Identity, 1), anchors.TINY)


def repconv(_: Architecture, widths: Widths, classes: int) -> Head:
    """YOLOv7's head, with a RepConv before each predictor."""
    return AnchorHead(_coupled_levels(widths, classes, RepConv, 2), anchors.FULL)


def decoupled(_: Architecture, widths: Widths, classes: int) -> Head:
    """The OD paper's head: box and objectness share one branch, and the classes have another."""

    def level(width: int, stride: int) -> Towers:
        priors = _anchor_priors(stride, classes)
        box, objectness, labels = (
            _biased(ImplicitConv(width, ANCHORS_PER_CELL * len(part)), part)
            for part in (priors[:4], priors[4:5], priors[5:])
        )
        geometry = Towers(conv_bn_act(width, width, 3), box, objectness)
        return Towers(conv_bn_act(width, width), geometry, nn.Sequential(conv_bn_act(width, width, 3), labels))

    return AnchorHead([level(width, stride) for width, stride in zip(widths, STRIDES, strict=True)], anchors.TINY)
