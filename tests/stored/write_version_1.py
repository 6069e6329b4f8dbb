"""Wrote the files in version-1/. Run in a checkout of commit 321ed2c: python THIS_FILE OUT"""

import contextlib
import json
import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path.cwd()))
import numpy as np
from engine.journal import Journal

import insulite
from data import synthetic

out = Path(sys.argv[1])
data = synthetic.generate(out / "toy", train=12, val=4, size=(96, 64), seed=1)
tiny = {"widths": [8, 8, 8, 8, 8], "depths": [0, 1, 0, 0, 0, 0, 0, 0], "head_width": 8}
shared = {"data": data, "image_size": 64, "batch_size": 4, "device": "cpu", "precision": "fp32", "epochs": 2}
model = insulite.train(**shared, architecture=tiny, out=out / "finished")["weights"]
for name in ("onnx", "openvino"):
    insulite.export(weights=model, format=name, nms=name == "onnx", out=out / name)
found = insulite.load(model)(np.asarray(synthetic.scene(np.random.default_rng(0), (64, 64))[0]), 0.001)
(out / "detections.json").write_text(json.dumps([field[:3].tolist() for field in found]))


def stop(journal, step, position, save=Journal.save):
    save(journal, step, position)
    if journal.folder != out / "pipeline/train":
        raise KeyboardInterrupt


Journal.save = stop
cut = {"speedup": 1.1, "multiple": 2}
for command, settings in {
    "train": {"architecture": tiny},
    "prune": {"weights": model, "method": "slim", **cut},
    "distill": {"weights": model, "teacher": model, "distillation": {"cd": 0.3}},
    "pipeline": {"architecture": tiny, "stages": ["train", "prune", "distill"], **cut},
}.items():
    with contextlib.suppress(KeyboardInterrupt):
        getattr(insulite, command)(**shared, **settings, out=out / command)
for folder in [out / "toy", *out.rglob("tensorboard")]:
    shutil.rmtree(folder)
for path in [*out.rglob("*.png"), *out.rglob("*.jpg"), out / "finished/checkpoint.safetensors"]:
    path.unlink()
(out / "pipeline/train/checkpoint.safetensors").unlink()
