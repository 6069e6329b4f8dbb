import logging

import pytest
import torch
import yaml
from steps import controls, make_loader, make_step, stopped_after
from support import small

import insulite
from insulite.compress.settings import SparsitySettings
from insulite.detectors import checkpoint
from insulite.engine import hardware
from insulite.engine.commands import prune as prune_command
from insulite.engine.training.fast_step import FastStep
from insulite.engine.training.validation import Validator

pytestmark = pytest.mark.usefixtures("no_plots")


@pytest.fixture
def job(toy_data, tmp_path):
    checkpoint.save(small("lite"), tmp_path / "start.safetensors")
    shared = {"data": toy_data, "device": "cuda", "image_size": 64, "batch_size": 6, "validate_every": 0}
    return shared | {"weights": tmp_path / "start.safetensors", "epochs": 1}


@pytest.mark.parametrize(
    ("name", "precision", "teacher", "level"),
    [
        ("lite", "bf16", "lite", "loss"),
        ("lite", "fp16", None, "none"),
        ("pal-yolov8", "bf16", None, "none"),
        ("od-yolov7-tiny", "fp16", "lite", "none"),
    ],
)
def test_captured_steps_equal_eager_ones(toy_data, is_exact, name, precision, teacher, level):
    loader, options = make_loader(toy_data, "cuda"), {"teacher": teacher, "sparsity": SparsitySettings(strength=1)}
    optimizer = "muon" if name == "lite" and is_exact else "sgd"
    steps = [make_step(loader.pool.pixels, name, optimizer, precision, **options) for _ in "ab"]
    start = steps[0].weights.values.clone()
    eager, fast = FastStep(steps[0], "none", capture=False), FastStep(steps[1], level, capture=True)
    for index in (0, 1, 3) if name == "lite" else (0, 2):
        for runner in (eager, fast):  # the controls change, which a graph would miss if it had read them as numbers
            runner(loader.batch(index), controls(1e-3 * (1 + 4 * index), 0.2 * index, 0.01, 1 / (1 + index)))
    assert (fast.capture, fast.compile_level) == (True, level)
    assert steps[0].optimizer.updates > 0
    if is_exact and level == "none":
        torch.testing.assert_close(steps[1].state(), steps[0].state(), rtol=0, atol=0)
    assert steps[1].mean_losses() == pytest.approx(steps[0].mean_losses(), rel=0.03)
    assert (steps[1].weights.values - steps[0].weights.values).norm() < 0.15 * (steps[0].weights.values - start).norm()


@pytest.mark.parametrize(("capture", "cache_gb"), [(True, 1), (False, 1), (True, 0.00025)])
def test_a_step_is_one_upload_and_no_wait(toy_data, simulator, capture, cache_gb):
    loader = make_loader(toy_data, "cuda", cache_gb=cache_gb)
    fast = FastStep(make_step(loader.pool.pixels, "lite"), "none", capture)
    fast(loader.batch(0), controls())
    fast(loader.batch(1), controls())
    before = simulator.counts.copy()
    fast(loader.batch(2), controls())
    done = simulator.counts - before
    assert (done["uploads"], done["waits"]) == (1 + loader.batch_size * loader.pool.streams, 0)
    assert loader.pool.streams == (cache_gb < 1)


def test_both_shapes_of_batch_share_their_memory(toy_data, simulator):
    loader = make_loader(toy_data, "cuda")
    fast, reserved = FastStep(make_step(loader.pool.pixels, "lite"), "none", capture=True), []
    for index in range(2):
        torch.cuda.empty_cache()
        reserved.append(torch.cuda.memory_reserved())
        fast(loader.batch(index), controls())
    torch.cuda.empty_cache()
    assert loader.batch(0).shape != loader.batch(1).shape
    assert torch.cuda.memory_reserved() - reserved[1] < 0.4 * (reserved[1] - reserved[0])


def test_validation_keeps_its_graph_and_scores_the_newest_weights(job, simulator, tmp_path):
    before = simulator.counts["graphs"]
    insulite.train(**job | {"epochs": 3, "validate_every": 1, "batch_size": 12}, out=tmp_path / "out")
    assert simulator.counts["graphs"] - before == 2  # the step's and validation's
    records = make_loader(job["data"]).records[:2]
    kept, first, second = Validator(records, torch.device("cuda"), "fp32"), small("lite"), small("lite")
    for model in (first, second):
        model.update_card(canvas=(64, 96))
        kept.score(model)
    fresh = Validator(records, torch.device("cuda"), "fp32").score(second)
    torch.testing.assert_close(kept.scores.found, fresh.found, rtol=0, atol=0)


@pytest.mark.parametrize("precision", ["bf16", "fp16"])
def test_a_resumed_run_equals_a_whole_one(job, is_exact, tmp_path, precision):
    job |= {"epochs": 2, "precision": precision}
    whole = insulite.train(**job, out=tmp_path / "whole")
    with stopped_after(1):
        insulite.train(**job, out=tmp_path / "stopped")
    resumed = insulite.train(resume=tmp_path / "stopped")
    assert resumed["steps"] == whole["steps"] == 4
    assert not is_exact or resumed["weights"].read_bytes() == whole["weights"].read_bytes()


def test_an_fp16_run_moves_to_a_cpu_with_that_machines_precision_and_cache(job, tmp_path):
    with stopped_after(1):
        insulite.train(**job | {"epochs": 2}, out=tmp_path / "out")
    before = yaml.safe_load((tmp_path / "out/config.yaml").read_text())
    assert insulite.train(resume=tmp_path / "out", device="cpu")["steps"] == 4
    after = yaml.safe_load((tmp_path / "out/config.yaml").read_text())
    assert after["precision"] == hardware.choose_precision("auto", torch.device("cpu"))
    assert after["cache_gb"] != before["cache_gb"]


def test_a_pipeline_prunes_and_distils_in_fp16_with_an_equal_cache_for_each_stage(job, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(prune_command, "RECALIBRATION_STEPS", 1)
    monkeypatch.setattr(logging.getLogger("insulite"), "propagate", True)
    cut = {"method": "slim", "speedup": 1.2, "multiple": 2, "stages": ["prune", "distill"], "precision": "fp16"}
    result = insulite.pipeline(**job, **cut, out=tmp_path / "out")
    assert result["stages"]["prune"]["prune"]["speedup"] >= 1.2
    assert result["steps"] == 2
    assert "failed" not in caplog.text
    caches = [yaml.safe_load(path.read_text())["cache_gb"] for path in (tmp_path / "out").glob("*/config.yaml")]
    assert caches[0] == pytest.approx(caches[1], rel=0.04)


def test_out_of_memory_names_the_setting_and_leaves_the_folder_free(job, simulator, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(logging.getLogger("insulite"), "propagate", True)
    torch.cuda.empty_cache()
    with monkeypatch.context() as patch, pytest.raises(insulite.InputError, match="out of memory; lower --batch_size"):
        patch.setattr(simulator, "MEMORY", torch.cuda.memory_reserved() + 2**24)
        insulite.train(**job | {"batch_size": 256, "cache_gb": 0.01}, out=tmp_path / "out")
    assert "Capturing failed" not in caplog.text
    assert insulite.train(**job, out=tmp_path / "out")["steps"] == 2


def test_auto_passes_over_a_card_that_has_no_kernels(monkeypatch):
    def ones(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device")

    monkeypatch.setattr(torch, "ones", ones)
    assert hardware.choose_device("auto").type == "cpu"
    with pytest.raises(insulite.InputError, match="no kernel image"):
        hardware.choose_device("cuda")
