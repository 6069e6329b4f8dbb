"""Starts a ResNet-18 backbone from ImageNet weights, out of a folder or the Hugging Face hub."""

import os
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError

from insulite.detectors.backbones import resnet18
from insulite.detectors.detector import Detector
from insulite.errors import InputError

FILE = "model.safetensors"
HUB = "hf:"
MEAN, SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


def _downloaded(repository: str) -> Path:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    try:
        from huggingface_hub import hf_hub_download
    except ImportError:
        raise InputError("downloading needs the pretrained extra: pip install '.[pretrained]'") from None
    try:
        return Path(hf_hub_download(repository, FILE))
    except Exception as error:  # the hub's client has no one base for its errors
        raise InputError(f"{HUB}{repository}: could not be downloaded ({str(error).splitlines()[0]})") from error


def start_from(model: Detector, source: str) -> None:
    """`source` is hf:OWNER/NAME, or a safetensors file or its folder, with torchvision's and timm's names."""
    if model.architecture.backbone != "resnet18":
        raise InputError("pretrained weights need the resnet18 backbone: use --model resnet18")
    path = _downloaded(source.removeprefix(HUB)) if source.startswith(HUB) else Path(source)
    path = path / FILE if path.is_dir() else path
    if not path.is_file():
        raise InputError(f"{path}: no such file; a model on the Hugging Face hub is named {HUB}OWNER/NAME")
    try:
        tensors = {name: x.float() for name, x in safetensors.torch.load_file(path).items()}
        # Our pixels run from 0 to 1, so ImageNet's normalisation moves into the first layer.
        stem = tensors["conv1.weight"].div_(torch.tensor(SPREAD)[:, None, None])
        tensors["bn1.running_mean"] += stem.sum((2, 3)) @ torch.tensor(MEAN)
        model.backbone, _ = resnet18(model.architecture, tensors)
    except (SafetensorError, KeyError, RuntimeError) as error:
        raise InputError(
            f"{source}: not a ResNet-18 in safetensors form, with torchvision's or timm's names"
        ) from error
    # A local path would say more about the user's machine than about the weights.
    model.update_card(pretrained=(source if source.startswith(HUB) else Path(source).name,))
