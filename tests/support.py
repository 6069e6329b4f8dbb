"""Builders that several test files share."""

import subprocess
import sys
from pathlib import Path

import torch
from torch import nn

from insulite.detectors.detector import build
from insulite.detectors.spec import MODELS, Architecture
from insulite.detectors.structures import Targets
from insulite.detectors.terms import Controls

ROOT = Path(__file__).parents[1]
CLASSES = ("flashover", "broken", "insulator")
NARROW = {"widths": [8, 16, 32, 32, 32], "head_width": 16}
TOY = {"image_size": 64, "batch_size": 4, "device": "cpu", "precision": "fp32", "validate_every": 0}


def lively(module):
    """Random BN statistics and scales, set so that signals neither die nor explode, in evaluation mode."""
    with torch.no_grad():
        for layer in module.modules():
            if isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d):
                layer.weight.uniform_(0.5, 1.5)
                layer.bias.normal_(0, 0.3)
                layer.running_mean.normal_(0, 0.1)
                layer.running_var.uniform_(0.4, 1.0)
    return module.eval()


def narrow(name):
    """What of NARROW has an effect on this model."""
    unused = Architecture(**MODELS[name]).unused_fields()
    return {key: value for key, value in NARROW.items() if key not in unused}


def small(name, classes=CLASSES):
    return lively(build(name, classes, **narrow(name)))


def random_targets(images, slots, height, width, classes=3):
    size = torch.rand(images, slots, 2) ** 2 * torch.tensor([width, height]) * 0.8 + 3
    corner = torch.rand(images, slots, 2) * (torch.tensor([width, height]) - size)
    return Targets(
        torch.cat([corner, corner + size], 2), torch.randint(classes, (images, slots)), torch.rand(images, slots) < 0.8
    )


def controls(rate=0.01, progress=0.0, advance=0.01):
    return Controls(*torch.tensor([rate, progress, advance, 0.1]))


def command_line(command, **settings):
    flags = [word for key, value in settings.items() for word in (f"--{key}", str(value))]
    return [sys.executable, str(ROOT / "tools" / f"{command}.py"), *flags]


def run_tool(command, **settings):
    return subprocess.run(command_line(command, **settings), capture_output=True, text=True)


def same_tensors(first, second):
    first, second = first.state_dict(), second.state_dict()
    return first.keys() == second.keys() and all(torch.equal(first[name], second[name]) for name in first)
