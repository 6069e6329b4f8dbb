"""What the first release stored opens whole."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
import yaml
from safetensors.torch import load_file

import insulite
from insulite.data import synthetic
from insulite.engine.training.resume import CheckpointWriter, Position
from insulite.engine.training.trainer import Trainer

STORED = Path(__file__).with_name("version-1")
MODEL = STORED / "finished/model.safetensors"
INPUTS = {"train": {}, "prune": {"weights": MODEL}, "distill": {"weights": MODEL, "teacher": MODEL}}
pytestmark = pytest.mark.usefixtures("no_plots")


@pytest.mark.parametrize("name", ["finished/model.safetensors", "onnx/model.onnx", "openvino/model.xml"])
def test_models_and_exports_find_what_they_found(name):
    photo = np.asarray(synthetic.scene(np.random.default_rng(0), (64, 64))[0])
    found = insulite.load(STORED / name, precision="fp32", device="cpu")(photo, 0.001)
    for ours, stored in zip(found, json.loads((STORED / "detections.json").read_text()), strict=True):
        assert len(stored)
        torch.testing.assert_close(ours[:3], torch.tensor(stored), rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize("command", INPUTS)
def test_a_stopped_run_gets_every_number_back_and_finishes(command, toy_data, tmp_path, monkeypatch):
    out = shutil.copytree(STORED / command, tmp_path / "run")
    stored, compared = load_file(next((STORED / command).rglob("checkpoint.safetensors"))), []

    def loop(trainer, fast, clock, folder, real=Trainer._loop):
        if not compared:
            (writer := CheckpointWriter(fast.step, tmp_path)).save(Position(0, 0, 0, 0, []))
            writer.close()
            again = load_file(tmp_path / "checkpoint.safetensors")
            compared.extend(name for name in stored if name != "extra/position")
            assert clock.step == 3
            assert [name for name in compared if not torch.equal(again[name], stored[name])] == []
        real(trainer, fast, clock, folder)

    monkeypatch.setattr(Trainer, "_loop", loop)
    result = getattr(insulite, command)(resume=out, data=toy_data, **INPUTS[command])
    assert (result["steps"], "extra/momentum" in compared) == (6, True)
    assert yaml.safe_load((out / "config.yaml").read_text())["by_place"] is False


def test_a_stopped_pipeline_finishes(toy_data, tmp_path):
    out = shutil.copytree(STORED / "pipeline", tmp_path / "run")
    assert list(insulite.pipeline(resume=out, data=toy_data)["stages"]) == ["train", "prune", "distill"]
    assert (out / "train/model.safetensors").read_bytes() == MODEL.read_bytes()
    assert yaml.safe_load((out / "distill/config.yaml").read_text())["by_place"] is False


def test_a_stopped_run_refuses_fewer_photos(tmp_path):
    fewer = synthetic.generate(tmp_path / "fewer", train=4, val=4, size=(96, 64), seed=1)
    with pytest.raises(insulite.InputError, match="another number of photos"):
        insulite.train(resume=shutil.copytree(STORED / "train", tmp_path / "run"), data=fewer)


@pytest.mark.parametrize("command", INPUTS)
def test_a_saved_config_starts_its_run_again(command, toy_data, tmp_path):
    cfg = STORED / command / "config.yaml"
    assert getattr(insulite, command)(cfg, data=toy_data, **INPUTS[command], out=tmp_path / "run")["steps"] == 6
