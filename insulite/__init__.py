"""Train, prune, distil and export tiny YOLO detectors. The parts are in `detectors`, `losses`, `compress` and `data`.

Each command is a function that takes `cfg` (a YAML file, a recipe's name or a list of them) and settings as keywords,
with a dict for a section: `insulite.train(data="photos", epochs=50, optimizer={"lr": 0.002})`. It returns what it wrote
to its JSON file, with its folder under "out" and any model file under "weights". Bad input raises InputError.
"""

import importlib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

__version__ = "0.2.0"

# A checkout without links, as Git makes on Windows, has the subpackages only beside this folder.
if not Path(__file__).with_name("engine").is_dir():
    __path__.append(str(Path(__file__).parents[1]))

from insulite import compress, data, detectors, losses
from insulite.engine.dispatch import run_command as _call
from insulite.errors import InputError

if TYPE_CHECKING:
    from insulite.engine.inference.predictor import Predictor as Predictor
    from insulite.engine.training.trainer import Trainer as Trainer

__all__ = [
    "InputError",
    "Trainer",
    "audit",
    "compare",
    "compress",
    "data",
    "detectors",
    "distill",
    "evaluate",
    "export",
    "load",
    "losses",
    "pipeline",
    "predict",
    "prune",
    "review",
    "split",
    "sweep",
    "train",
]

Files = str | Path | Sequence[str | Path] | None
Result = dict[str, Any]


def train(cfg: Files = None, **settings: Any) -> Result:
    """Train a detector, from scratch or from a model file."""
    return _call("train", cfg, settings)


def prune(cfg: Files = None, **settings: Any) -> Result:
    """Cut a model's channels to a budget, and fine-tune it."""
    return _call("prune", cfg, settings)


def distill(cfg: Files = None, **settings: Any) -> Result:
    """Train a student with a teacher's help."""
    return _call("distill", cfg, settings)


def pipeline(cfg: Files = None, **settings: Any) -> Result:
    """Train, prune, distil and export. Returns the chosen model's metrics, and each stage's under "stages"."""
    return _call("pipeline", cfg, settings)


def evaluate(cfg: Files = None, **settings: Any) -> Result:
    """Score a model or an export by COCO's mAP."""
    return _call("evaluate", cfg, settings)


def predict(cfg: Files = None, **settings: Any) -> list[Result]:
    """The content of detections.json. `source` may also hold arrays, PIL images and tensors.

    Files are written only if `out` is given.
    """
    return _call("predict", cfg, settings, collect=True)["detections"]


def review(cfg: Files = None, **settings: Any) -> Result:
    """Turn a saved review into a work list, and a data set whose file is under "data"."""
    return _call("review", cfg, settings)


def export(cfg: Files = None, **settings: Any) -> Result:
    """Write a model as ONNX or OpenVINO, then run and check the file."""
    return _call("export", cfg, settings)


def audit(cfg: Files = None, **settings: Any) -> Result:
    """List a data set's faults and leaks. "passed" is False if there are leaks or errors."""
    return _call("audit", cfg, settings)


def split(cfg: Files = None, **settings: Any) -> Result:
    """Split a data set so that no photo has a twin in another split. The new data.yaml is under "data"."""
    return _call("split", cfg, settings)


def sweep(cfg: Files = None, **settings: Any) -> Result:
    """Run variants × seeds. The table is under "rows"."""
    return _call("sweep", cfg, settings)


def compare(cfg: Files = None, **settings: Any) -> Result:
    """Draw several runs or models together."""
    return _call("compare", cfg, settings)


def load(path: str | Path | None = None, **settings: Any) -> "Predictor":  # noqa: UP037 (or inspect.signature raises)
    """Open a model file, a YOLOv8 .pt, an export, or else the included insulator model, to call on photos.

    Settings: image_size, tile, zoom, zoom_canvas, search, threshold, nms_iou, vote, device and precision.
    """
    from insulite.engine.config.common import LoadSettings, model_file
    from insulite.engine.config.validate import from_keywords
    from insulite.engine.inference.predictor import Predictor

    return Predictor.open(model_file(Path(path or "included")), from_keywords(LoadSettings, settings))


val = evaluate  # YOLO's word


def __getattr__(name: str) -> Any:
    """The two classes import torch, which takes seconds, so they come only when asked for."""
    modules = {"Trainer": "training.trainer", "Predictor": "inference.predictor"}
    if name not in modules:
        raise AttributeError(f"module 'insulite' has no attribute '{name}'")
    return getattr(importlib.import_module(f"insulite.engine.{modules[name]}"), name)
