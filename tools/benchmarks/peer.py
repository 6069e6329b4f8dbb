"""The peer's side of each case. Its own Python runs this file with a task as JSON; the last line is the result."""

import json
import os
import sys
import time
from pathlib import Path
from typing import Any

from common import photos_as_arrays, take_turn, time_calls  # the project is not installed there


def _model(task: dict[str, Any]) -> Any:
    import ultralytics

    ultralytics.settings.update(sync=False)
    return ultralytics.YOLO(task.get("peer_weights", "yolov8n.yaml"))


def _all_cores(*_: object) -> None:
    """The peer leaves a core free by default."""
    import torch

    torch.set_num_threads(os.process_cpu_count() or 1)


def _device(task: dict[str, Any]) -> dict[str, Any]:
    return {"device": 0, "half": True} if task["gpu"] else {"device": "cpu"}


def prepare(task: dict[str, Any]) -> dict[str, Any]:
    """Saves an untrained model for the other cases."""
    import ultralytics

    model = _model({})
    model.model = ultralytics.nn.tasks.DetectionModel("yolov8n.yaml", nc=task["classes"], verbose=False)
    model.model.args = {}
    model.save(task["peer_weights"])
    return {}


def _trainable(task: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    import ultralytics.engine.trainer

    ultralytics.engine.trainer.check_amp = lambda _: task["gpu"]  # it would download weights
    model = _model({"peer_weights": f"{task.get('model', 'yolov8n')}.yaml"})
    for event in ("on_train_start", "on_val_start"):
        model.add_callback(event, _all_cores)
    return model, {"data": task["peer_data"], "project": task["out"], "device": 0 if task["gpu"] else "cpu"}


def accuracy(task: dict[str, Any]) -> dict[str, Any]:
    """The minutes are for its steps alone. On a CPU it learns more in them at size 320 than at 640."""
    model, options = _trainable(task)
    size = 640 if task["gpu"] else 320
    model.train(**options, time=task["minutes"] / 60, imgsz=size, val=False, plots=False, cache="ram")
    photos = Path(task["validation"]).read_text(encoding="utf-8").splitlines()
    found = (model.predict(photo, imgsz=size, conf=0.001, verbose=False, **_device(task))[0] for photo in photos)
    return {"detections": [result.boxes.data.tolist() for result in found]}


def train(task: dict[str, Any]) -> dict[str, Any]:
    import torch

    (model, options), starts, epochs = _trainable(task), list[float](), list[float]()

    def end_epoch(_: object) -> None:
        if task["gpu"]:
            torch.cuda.synchronize()
        epochs.append(time.monotonic() - starts[-1])
        take_turn(task, "peer")

    model.add_callback("on_train_epoch_start", lambda _: starts.append(time.monotonic()))
    model.add_callback("on_train_epoch_end", end_epoch)
    options["epochs"] = task["epochs"]
    options |= {"cache": "ram", "deterministic": False, "workers": max(1, (os.process_cpu_count() or 1) - 2)}
    options["batch"] = task["batch"]
    if "size" in task:
        options |= {"imgsz": task["size"], "optimizer": "SGD", "close_mosaic": 0, "val": task["validates"]}
        options |= {"compile": "reduce-overhead"} if task["gpu"] else {}
    figures = {"map50": float(model.train(**options).box.map50)}
    return figures | {"epochs_in_steps": epochs, "device_bytes": torch.cuda.max_memory_reserved() if task["gpu"] else 0}


def evaluate(task: dict[str, Any]) -> dict[str, Any]:
    model = _model(task)
    model.add_callback("on_val_start", _all_cores)
    model.val(data=task["peer_data"], project=task["out"], **_device(task))
    return {}


def predict(task: dict[str, Any]) -> dict[str, Any]:
    model = _model(task)
    model.add_callback("on_predict_start", _all_cores)
    began = time.monotonic()
    for _ in model.predict(
        task["source"], stream=True, verbose=False, save=task["draw"], project=task["out"], **_device(task)
    ):
        pass
    return {"working_seconds": time.monotonic() - began}


def arrays(task: dict[str, Any]) -> dict[str, Any]:
    model, photos = _model(task), photos_as_arrays(Path(task["source"]), task["batch"])
    model.add_callback("on_predict_start", _all_cores)
    return time_calls(lambda: [result.boxes.cpu() for result in model.predict(photos, verbose=False, **_device(task))])


def export(task: dict[str, Any]) -> dict[str, Any]:
    _model(task).export(format="onnx", imgsz=(384, 640), simplify=False)
    return {}


if __name__ == "__main__":
    given = json.loads(sys.argv[1])
    print("\n" + json.dumps(globals()[given["job"]](given)))
