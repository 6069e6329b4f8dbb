"""The model file: safetensors, with the architecture and card as JSON in its header. Loading runs no code from it."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from pydantic import ValidationError
from safetensors import SafetensorError
from torch import Tensor

from insulite.detectors import yolov8
from insulite.detectors.blank import OwnRandomness, without_weights
from insulite.detectors.card import Card
from insulite.detectors.detector import Detector
from insulite.detectors.resize import with_tensors
from insulite.detectors.spec import SMALLEST_IMAGE, Architecture
from insulite.errors import InputError
from insulite.files import write_whole
from insulite.settings import Settings

FORMAT_VERSION = 1
HEADER = "insulite"
SEEN = "seen"
EXTRA = "extra/"
INCLUDED = Path(__file__).with_name("weights") / "insulators.safetensors"


def save(
    model: Detector,
    path: str | Path,
    instead: Mapping[str, Tensor] | None = None,
    extra: Mapping[str, Tensor] | None = None,
) -> None:
    """Writes a model, pruned or not, as one file. Weights that are not finite are refused, and `path` stays as it was.

    `instead` replaces the model's own tensors. `extra` ones, such as resume state, do not change how it loads.
    """
    tensors = {**model.state_dict(), **(instead or {})} | {EXTRA + name: x for name, x in (extra or {}).items()}
    if model.seen is not None:
        tensors[SEEN] = torch.from_numpy(model.seen)
    # The copies are contiguous and share no storage, both of which safetensors demands.
    copies = {name: x.to("cpu", memory_format=torch.contiguous_format, copy=True) for name, x in tensors.items()}
    if name := _first_not_finite(copies):
        raise InputError(
            f"{path}: not written, because the weights are not finite ('{name}' for one); if training diverged, "
            "start a new run with a lower optimizer.lr"
        )
    header = {
        "format_version": FORMAT_VERSION,
        "architecture": model.architecture.model_dump(),
        "card": model.card.model_dump(),
        "checksum": _checksum(copies),
    }
    write_whole(Path(path), safetensors.torch.save(copies, {HEADER: json.dumps(header)}))


def load(path: str | Path) -> Detector:
    """The model in an insulite file or an Ultralytics YOLOv8 .pt, in evaluation mode on the CPU.

    A file that is damaged, or holds anything else, raises InputError.
    """
    return load_with_extra(path)[0]


def load_with_extra(path: str | Path) -> tuple[Detector, dict[str, Tensor]]:
    """The model, and the `extra` tensors that were saved with it."""
    try:
        return _load(Path(path).expanduser())
    except FileNotFoundError:
        raise InputError(f"{path}: no such model file") from None
    except IsADirectoryError:
        raise InputError(f"{path}: is a folder, not a model file; a run keeps its model in model.safetensors") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error.__cause__


def _load(path: Path) -> tuple[Detector, dict[str, Tensor]]:
    # Python reads the file, since safetensors opens only UTF-8 paths and turns Ctrl-C into an error of its own.
    with path.open("rb") as file:
        start = file.read(9)
    if start.startswith(b"PK\3\4"):  # torch.save writes zip archives
        return _assembled(*yolov8.read(path)), {}
    if start[8:] != b"{":
        raise InputError("not an insulite model file or a YOLOv8 .pt, or a damaged one")
    header, stored = _parsed(path.read_bytes())
    weights = {name: x for name, x in stored.items() if name != SEEN and not name.startswith(EXTRA)}
    model = _assembled(_section(header, "architecture", Architecture), _section(header, "card", Card), weights)
    if "checksum" not in header:
        _refuse_blanks(weights)
    elif header["checksum"] != _checksum(stored):
        raise InputError("is damaged: its tensors are not those that were saved; copy it again")
    if SEEN in stored:
        model.seen = stored[SEEN].numpy()
    return model, {name.removeprefix(EXTRA): x for name, x in stored.items() if name.startswith(EXTRA)}


def _parsed(content: bytes) -> tuple[dict[str, Any], dict[str, Tensor]]:
    try:
        tensors = safetensors.torch.load(content)
        metadata = json.loads(content[8 : 8 + int.from_bytes(content[:8], "little")]).get("__metadata__") or {}
        header = json.loads(metadata.get(HEADER, "null"))
        version = header and int(header["format_version"])
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"not an insulite model file, or a damaged one ({error})") from error
    if not header:
        raise InputError("not an insulite model file: it holds tensors, but no architecture")
    if version > FORMAT_VERSION:
        raise InputError(f"has format version {version}, and this insulite reads {FORMAT_VERSION}; upgrade it")
    return header, tensors


def _section[Section: Settings](header: Mapping[str, Any], key: str, kind: type[Section]) -> Section:
    if not isinstance(header.get(key), dict):
        raise InputError(f"is damaged: its header has no {key}")
    try:
        return kind.model_validate(header[key])
    except ValidationError as error:
        fault = error.errors()[0]
        where, cause = ".".join(map(str, (key, *fault["loc"][:1]))), fault["msg"].removeprefix("Value error, ")
        newer = fault["type"] == "extra_forbidden" or "is unknown" in cause
        raise InputError(f"{where}: {cause}" + "; or a newer insulite may have written it" * newer) from error


def _assembled(architecture: Architecture, card: Card, weights: Mapping[str, Tensor]) -> Detector:
    """The model, once it has run. Its memory is that of `weights`, whatever size `architecture` claims."""
    if name := _first_not_finite(weights):
        raise InputError(f"its weights are not finite ('{name}' for one): it is damaged, or its training diverged")
    # A user's part may make tensors that are not stored, so it has to be built for real.
    own = architecture.registered_parts()
    with OwnRandomness() if own else without_weights():
        model = Detector(architecture, card).eval()
    hint = f"; has {' or '.join(map(repr, own))} changed since it was saved?" if own else ""
    if odd := weights.keys() ^ model.state_dict().keys():
        raise InputError(f"its tensors do not match its architecture, '{min(odd)}' for one{hint}")
    try:
        model = with_tensors(model, weights)
        side = SMALLEST_IMAGE if own else 32
        with torch.no_grad():
            predictions = model(torch.zeros(1, 3, side, side, device="cpu"))
    except (RuntimeError, ValueError, IndexError, TypeError) as error:
        raise InputError(f"its tensors' shapes do not fit together ({error}){hint}") from error
    if predictions.logits.shape[2] != len(card.classes):
        raise InputError(f"it names {len(card.classes)} classes, but predicts {predictions.logits.shape[2]}")
    if not (predictions.boxes.isfinite().all() and predictions.logits.isfinite().all()):
        raise InputError("its outputs are not finite: it is damaged, or its training diverged")
    return model


def _first_not_finite(tensors: Mapping[str, Tensor]) -> str | None:
    return next((name for name, x in tensors.items() if not name.startswith(EXTRA) and not x.isfinite().all()), None)


def _checksum(tensors: Mapping[str, Tensor]) -> int:
    """CRC-32 of the tensors' bytes, in the order of their names."""
    checksum = 0
    for name in sorted(tensors):
        checksum = zlib.crc32(tensors[name].detach().reshape(-1).view(torch.uint8).numpy().data, checksum)
    return checksum


def _refuse_blanks(weights: Mapping[str, Tensor]) -> None:
    """For files from before the checksum. An interrupted copy leaves zeros where training never does."""
    for name, x in weights.items():
        if name.endswith((".running_var", ".conv.weight")) and not x.any():
            raise InputError(f"is damaged: '{name}' is all zeros; copy it again")
