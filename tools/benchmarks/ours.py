"""insulite's side of each case, through its library. Run with a task as JSON; the last line is the result."""

import json
import logging
import sys
import time
from pathlib import Path
from typing import Any

import insulite
from tools.benchmarks.common import accuracy_figures, photos_as_arrays, take_turn, time_calls

WHOLE_MOSAICS = {"crop_share": 0, "mosaic": 1, "final_share": 0}


class _AfterAnEpoch(logging.Handler):
    def __init__(self, task: dict[str, Any]) -> None:
        super().__init__()
        self.task = task

    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage().startswith("Epoch"):
            take_turn(self.task, "ours")


def prepare(task: dict[str, Any]) -> dict[str, Any]:
    """Saves an untrained model for the other cases."""
    from insulite.detectors import checkpoint
    from insulite.detectors.detector import build

    model = build("yolov8n", task["names"])
    model.update_card(canvas=(384, 640))
    checkpoint.save(model, Path(task["weights"]))
    return {}


def train(task: dict[str, Any]) -> dict[str, Any]:
    import torch

    log = logging.getLogger("insulite")
    log.addHandler(_AfterAnEpoch(task))
    log.setLevel(logging.INFO)
    options: dict[str, Any] = {"epochs": task["epochs"]}
    if "size" in task:
        size = [task["size"]] * 2 if task["square"] else task["size"]
        options |= {
            "model": "yolov8n",
            "image_size": size,
            "batch_size": task["batch"],
            "optimizer": {"name": "sgd"},
            "validate_every": int(task["validates"]),
        }
        options |= {
            "augment": WHOLE_MOSAICS,
            "compile": "all" if task["gpu"] else "none",
            "cache_gb": task["cache_gb"],
        }
    result = insulite.train(data=task["data"], out=task["out"], **options)
    reserved = torch.cuda.max_memory_reserved() if task["gpu"] else 0
    rows = json.loads((result["out"] / "history.json").read_bytes())["epochs"]
    epochs = [row["speed"]["ms"] / 1000 * result["steps"] / len(rows) for row in rows]
    return {"epochs_in_steps": epochs, "device_bytes": reserved, "map50": result["map50"]}


def accuracy(task: dict[str, Any]) -> dict[str, Any]:
    return accuracy_figures(
        insulite.train(model=task["model"], data=task["data"], minutes=task["minutes"], out=task["out"])
    )


def evaluate(task: dict[str, Any]) -> dict[str, Any]:
    insulite.evaluate(weights=task["weights"], data=task["data"], out=task["out"])
    return {}


def predict(task: dict[str, Any]) -> dict[str, Any]:
    import insulite.engine.commands.predict

    began = time.monotonic()
    insulite.predict(weights=task["weights"], source=task["source"], draw=task["draw"], out=task["out"])
    return {"working_seconds": time.monotonic() - began}


def arrays(task: dict[str, Any]) -> dict[str, Any]:
    model, photos = insulite.load(task["weights"]), photos_as_arrays(Path(task["source"]), task["batch"])
    return time_calls(lambda: model(photos))


def export(task: dict[str, Any]) -> dict[str, Any]:
    insulite.export(weights=task["weights"], out=task["out"])
    return {}


def steps(task: dict[str, Any]) -> dict[str, Any]:
    """Milliseconds of a training step for each model and with a teacher, and of that teacher's forward pass."""
    import torch

    from insulite.compress.distill import Distillation
    from insulite.compress.settings import DistillationSettings
    from insulite.data import Loader, read_dataset
    from insulite.detectors.detector import build
    from insulite.engine import hardware, process
    from insulite.engine.config.training import TrainerSettings
    from insulite.engine.training.fast_step import FastStep
    from insulite.engine.training.objective import Objective
    from insulite.engine.training.step import TrainStep

    dataset, device, settings = read_dataset(Path(task["data"])), hardware.choose_device("auto"), TrainerSettings()
    loader = Loader(dataset.splits["train"][:200], (task["size"],) * 2, task["batch"], WHOLE_MOSAICS, device=device)
    precision, figures, batch = hardware.choose_precision("auto", device), {}, loader.batch(0)

    def milliseconds(call: Any, *arguments: Any) -> float:
        def once() -> None:
            call(*arguments)
            if task["gpu"]:
                torch.cuda.synchronize()

        return 1000 * time_calls(once)["working_seconds"]

    for name, teacher in [
        ("yolov8n", ""),
        ("pal-yolov8", ""),
        ("yolov7-tiny", ""),
        ("od-yolov7-tiny", ""),
        ("yolov8n", "yolov8s"),
    ]:
        model = build(name, dataset.classes)
        terms = [Distillation(model, build(teacher, dataset.classes), DistillationSettings())] if teacher else []
        with process.set_for_training(device):
            step = TrainStep(Objective(model, settings.loss, terms, precision), settings.optimizer, loader.pool.pixels)
            fast, controls = FastStep(step, "none", capture=task["gpu"]), torch.tensor([1e-4, 0, 0, 0.1])
            figures[f"{name} taught by {teacher}" if teacher else name] = milliseconds(fast, batch, controls)
            for term in terms:
                with hardware.autocast(device, precision):
                    figures[f"{teacher} forward"] = milliseconds(term.teacher, loader.images(batch))
    return figures


def cuts(_: dict[str, Any]) -> dict[str, Any]:
    """Seconds to choose and make a LAMP cut to half the FLOPs."""
    from insulite.compress.pruning import cut_to, flop_budget
    from insulite.detectors.detector import build
    from insulite.detectors.spec import MODELS

    figures = {}
    for name in MODELS:
        model, began = build(name, "abc").eval(), time.monotonic()
        cut_to(model, "lamp", flop_budget(model, 2))
        figures[name] = time.monotonic() - began
    return figures


def audit(task: dict[str, Any]) -> dict[str, Any]:
    insulite.audit(data=task["data"], out=task["out"])
    return {}


def split(task: dict[str, Any]) -> dict[str, Any]:
    insulite.split(data=task["data"], out=task["out"])
    return {}


if __name__ == "__main__":
    given = json.loads(sys.argv[1])
    print("\n" + json.dumps(globals()[given["job"]](given)))
