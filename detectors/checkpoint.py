"""The model file: safetensors, with the architecture and card as JSON in its header. Loading runs no code from it."""

import json
from collections.abc import Mapping
from pathlib import Path

import safetensors.torch
import torch
from pydantic import ValidationError
from safetensors import SafetensorError, safe_open
from torch import Tensor

from insulite.detectors.card import Card
from insulite.detectors.detector import Detector
from insulite.detectors.resize import with_tensors
from insulite.detectors.spec import Architecture
from insulite.errors import InputError
from insulite.files import write_whole

FORMAT_VERSION = 1
HEADER = "insulite"
SEEN = "seen"
EXTRA = "extra/"
INCLUDED = Path(__file__).with_name("weights") / "insulators.safetensors"


def save(
    model: Detector, path: Path, instead: Mapping[str, Tensor] | None = None, extra: Mapping[str, Tensor] | None = None
) -> None:
    """`instead` replaces the model's own tensors. `extra` ones, such as resume state, do not change how it loads."""
    tensors = {**model.state_dict(), **(instead or {})} | {EXTRA + name: x for name, x in (extra or {}).items()}
    if model.seen is not None:
        tensors[SEEN] = torch.from_numpy(model.seen)
    header = {
        "format_version": FORMAT_VERSION,
        "architecture": model.architecture.model_dump(),
        "card": model.card.model_dump(),
    }
    # The copies are contiguous and share no storage, both of which safetensors demands.
    copies = {name: x.to("cpu", memory_format=torch.contiguous_format, copy=True) for name, x in tensors.items()}
    write_whole(path, safetensors.torch.save(copies, {HEADER: json.dumps(header)}))


def load_with_extra(path: Path) -> tuple[Detector, dict[str, Tensor]]:
    if not path.is_file():
        raise InputError(f"{path}: no such model file")
    try:
        with safe_open(path, "pt") as file:
            header = json.loads((file.metadata() or {})[HEADER])
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (not a dict)
        version = int(header["format_version"])
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path}: not an insulite model file, or a damaged one ({error})") from error
    if version > FORMAT_VERSION:
        raise InputError(f"{path}: has format version {version}, and this insulite reads {FORMAT_VERSION}; upgrade it")
    try:
        architecture, card = Architecture(**header["architecture"]), Card(**header["card"])
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{path}: {fault['loc'][0]}: {fault['msg']}; a newer insulite may read it") from error
    with torch.random.fork_rng(devices=[]):
        model = Detector(architecture, card).eval()
    if SEEN in tensors:
        model.seen = tensors.pop(SEEN).numpy().copy()
    extra = {name.removeprefix(EXTRA): tensors.pop(name) for name in list(tensors) if name.startswith(EXTRA)}
    if odd := tensors.keys() ^ model.state_dict().keys():
        raise InputError(f"{path}: its tensors do not match its architecture, '{min(odd)}' for one")
    try:
        model = with_tensors(model, tensors)
        with torch.no_grad():
            model(torch.zeros(1, 3, 32, 32))
    except (RuntimeError, ValueError, IndexError) as error:
        raise InputError(f"{path}: its tensors' shapes do not fit together ({error})") from error
    return model, extra


def load(path: Path) -> Detector:
    """The model, pruned or not, in evaluation mode on the CPU."""
    return load_with_extra(path)[0]
