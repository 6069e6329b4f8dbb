import errno
import json
import os
import shutil
import subprocess
import sys
import time

import pytest
import torch
import yaml
from PIL import Image, ImageOps
from support import NARROW, ROOT, TOY, command_line, run_tool, same_tensors, small
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import insulite
from insulite.detectors import checkpoint
from insulite.engine.training import trainer
from insulite.engine.training.step import TrainStep
from insulite.engine.training.validation import Validator

pytestmark = pytest.mark.usefixtures("no_plots")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def weights(tmp_path):
    checkpoint.save(small("lite"), tmp_path / "start.safetensors")
    return tmp_path / "start.safetensors"


@pytest.fixture
def jobs(toy_data, weights):
    shared = TOY | {"data": str(toy_data), "epochs": 8, "weights": str(weights)}
    return {
        "train": shared | {"cache_gb": 0.0001, "augment": {"mixup": 0.3}},
        "prune": shared | {"method": "slim", "speedup": 1.3, "epochs": 2, "sparsity_epochs": 8},
        "distill": shared | {"teacher": str(weights), "distillation": {"cd": 0.3}},
    }


def as_file(settings, path):
    path.write_text(yaml.safe_dump(settings))
    return path


def test_a_run_learns_and_writes_what_it_promises(trained, data, tmp_path):
    assert trained["map50"] > 0.3
    assert trained["per_class"]["insulator"]["map50"] > 0.6
    assert (trained["images"], trained["leaked"]) == ({"train": 96, "val": 16}, 0)
    assert trained["gflops_at_input"] == pytest.approx(trained["passes"] * trained["gflops"] * 96 * 160 / 640**2)
    assert 2 <= trained["passes"] < 3
    written = {path.name for path in trained["out"].iterdir()}
    assert written >= {"config.yaml", "tensorboard", "batch.jpg", "predictions.jpg"}
    again = insulite.evaluate(
        weights=trained["weights"], data=data, against=trained["out"] / "checkpoint.safetensors", out=tmp_path / "val"
    )
    assert again["map50_95"] == pytest.approx(trained["map50_95"], abs=1e-6)
    assert again["interval_95"]["map50"][0] < again["map50"] < again["interval_95"]["map50"][1]
    assert again["against"]["interval_95"]["map50"] == [0, 0]
    assert (
        insulite.evaluate(weights=trained["weights"], data=data, split="train", out=tmp_path / "train")["leaked"] == 96
    )


@pytest.mark.parametrize("command", ["train", "prune", "distill"])
def test_kill_and_resume_is_bit_exact(command, jobs, tmp_path):
    cfg, out = as_file(jobs[command], tmp_path / "job.yaml"), tmp_path / "killed"
    process = subprocess.Popen(command_line(command, cfg=cfg, out=out), stderr=subprocess.DEVNULL)
    while process.poll() is None and not list(out.rglob("checkpoint.safetensors")):
        time.sleep(0.01)
    process.kill()
    process.wait()
    assert not (out / "model.safetensors").exists()
    checkpoint.load(next(out.rglob("checkpoint.safetensors")))
    resumed, whole = getattr(insulite, command)(resume=out), getattr(insulite, command)(cfg, out=tmp_path / "whole")
    assert resumed["weights"].read_bytes() == whole["weights"].read_bytes()


def test_a_full_disk_loses_no_finished_epoch(jobs, tmp_path, monkeypatch):
    def fsync(_, calls=iter(range(99))):  # noqa: B008 (the count is the point)
        if next(calls) >= 4:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match=r"No space.*checkpoint"):
        patch.setattr(os, "fsync", fsync)
        insulite.train(**jobs["train"], out=tmp_path / "full")
    assert not list((tmp_path / "full").glob("*.partial"))
    resumed, whole = insulite.train(resume=tmp_path / "full"), insulite.train(**jobs["train"], out=tmp_path / "whole")
    assert resumed["weights"].read_bytes() == whole["weights"].read_bytes()


@pytest.mark.parametrize("command", ["prune", "distill"])
def test_two_processes_agree_and_resume(command, jobs, tmp_path):
    shorter = {"epochs": 3} | ({"sparsity_epochs": 1} if command == "prune" else {})
    cfg = as_file(jobs[command] | shorter, tmp_path / "job.yaml")
    result = subprocess.run(
        [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1",
         f"--master-port={free_port()}", ROOT / "tests/engine/two_processes.py", command, cfg, tmp_path],
        capture_output=True, text=True, env=os.environ | {"PYTHONPATH": str(ROOT), "GLOO_SOCKET_IFNAME": "lo"},
    )  # fmt: skip
    assert result.returncode == 0, result.stderr
    first, second = (torch.load(tmp_path / f"rank-{rank}.pt") for rank in (0, 1))
    torch.testing.assert_close(first, second, rtol=0, atol=0)
    assert (tmp_path / "whole/model.safetensors").read_bytes() == (tmp_path / "stopped/model.safetensors").read_bytes()
    shared = json.loads((tmp_path / "whole/metrics.json").read_text())
    alone = insulite.evaluate(
        weights=tmp_path / "whole/model.safetensors", data=jobs[command]["data"], out=tmp_path / "alone"
    )
    assert shared["images"]["val"] == 4
    assert shared["per_class"] == alone["per_class"]


def free_port():
    import socket

    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def test_distilling_with_no_weight_is_plain_training(jobs, tmp_path):
    shared = TOY | {"data": jobs["train"]["data"], "weights": jobs["train"]["weights"], "epochs": 1}
    silent = dict.fromkeys(["cd", "gkd", "kd", "correlation", "sides"], 0)
    taught = insulite.distill(**shared, teacher=shared["weights"], distillation=silent, out=tmp_path / "taught")
    plain = insulite.train(**shared, out=tmp_path / "plain")
    assert same_tensors(*(checkpoint.load(result["weights"]) for result in (taught, plain)))


def test_a_pruned_model_stays_pruned_and_outlives_its_teacher(trained, data, tmp_path):
    teacher = shutil.copy(trained["weights"], tmp_path / "teacher.safetensors")
    shared = {"data": data, "epochs": 1, "validate_every": 0}
    pruned = insulite.prune(weights=teacher, speedup=1.3, out=tmp_path / "pruned", **shared)
    assert 1.3 <= trained["gflops"] / pruned["gflops"] <= 1.43
    assert pruned["prune"]["before"]["map50"] == pytest.approx(trained["map50"])
    assert pruned["prune"]["after_recalibration"]["latency_ms"] > 0
    taught = insulite.distill(weights=pruned["weights"], teacher=teacher, out=tmp_path / "taught", **shared)
    teacher.unlink()
    renamed = insulite.train(
        weights=taught["weights"], classes={"rename": {"broken": "chipped"}}, out=tmp_path / "more", **shared
    )
    assert pruned["parameters"] == taught["parameters"] == renamed["parameters"] < trained["parameters"]
    assert "chipped" in renamed["per_class"]
    assert insulite.load(taught["out"] / "checkpoint.safetensors")(Image.new("RGB", (99, 77)), 0.0).boxes.shape[1] == 4


def test_twins_of_validation_photos_are_left_out_or_the_score_is_marked(data, weights, tmp_path):
    leaky = shutil.copytree(data.parent, tmp_path / "leaky")
    for name in ("0000", "0001"):
        ImageOps.mirror(Image.open(leaky / f"images/val/{name}.jpg")).save(leaky / f"images/train/x{name}.jpg")
        shutil.copy(leaky / f"labels/val/{name}.txt", leaky / f"labels/train/x{name}.txt")
    shared, before = TOY | {"data": leaky, "weights": weights, "epochs": 1, "batch_size": 32}, contents(leaky)
    safe, unsafe = (insulite.train(**shared, allow_leaks=allow, out=tmp_path / str(allow)) for allow in (False, True))
    assert (safe["images"]["train"], safe["leaked"]) == (96, 0)
    assert (unsafe["images"]["train"], unsafe["leaked"]) == (98, 2)
    assert insulite.distill(**shared, teacher=unsafe["weights"], out=tmp_path / "student")["leaked"] == 2
    assert contents(leaky) == before
    (leaky / "data.yaml").write_text(data.read_text().replace("images/val", "images/train"))
    with pytest.raises(insulite.InputError, match="insulite split"):
        insulite.train(**shared, out=tmp_path / "hopeless")


def test_a_picked_model_is_marked_or_scored_on_the_test_split(toy_data, weights, tmp_path):
    shared = TOY | {"weights": weights, "epochs": 2, "pick": "best", "validate_every": 1}
    assert insulite.train(**shared, data=toy_data, out=tmp_path / "marked")["picked_on_validation"]
    three_ways = insulite.split(data=toy_data, val=0.25, test=0.25, out=tmp_path / "split")["data"]
    tested = insulite.train(**shared, data=three_ways, out=tmp_path / "tested")
    assert (tested["split"], tested["picked_on_validation"]) == ("test", False)


def test_the_best_epoch_is_the_one_picked_but_never_of_sparsity_training(jobs, tmp_path, monkeypatch):
    models, merits = [], iter([0.1, 0.9, 0.2] * 9)

    def score(validator, model, real=Validator.score):
        scores, merit = real(validator, model), next(merits)
        summary = scores.summary()
        scores.summary = lambda: summary | {"map50_95": merit}
        models.append(model)
        return scores

    monkeypatch.setattr(Validator, "score", score)
    picked = {"epochs": 3, "pick": "best", "validate_every": 1}
    saved = checkpoint.load(insulite.train(**jobs["train"] | picked, out=tmp_path / "train")["weights"])
    assert [same_tensors(saved, model) for model in models[:3]] == [False, True, False]
    out = insulite.prune(**jobs["prune"] | picked | {"epochs": 1, "sparsity_epochs": 1}, out=tmp_path / "prune")["out"]
    assert list(out.rglob("best.safetensors")) == [out / "best.safetensors"]


def test_a_run_too_short_to_learn_says_so_and_one_that_diverges_fails(toy_data, tmp_path):
    shared = {"data": toy_data, "model": "lite", "image_size": 64, "device": "cpu"}
    short = run_tool("pipeline", **shared, minutes=0.001, stages="train", out=tmp_path / "short")
    assert (short.returncode, "has learnt nothing" in short.stderr) == (0, True)
    metrics = json.loads((tmp_path / "short/metrics.json").read_text())
    assert (metrics["learnt"], metrics["passed"]) == (False, None)
    with pytest.raises(insulite.InputError, match="finite"):
        insulite.train(**shared, epochs=4, optimizer={"name": "sgd", "lr": 1e12}, out=tmp_path / "wild")
    assert not (tmp_path / "wild/model.safetensors").exists()


def test_tensorboard_reads_the_log(trained):
    events = EventAccumulator(str(trained["out"] / "tensorboard")).Reload()
    history = json.loads((trained["out"] / "history.json").read_text())["epochs"]
    logged = [event.value for event in events.Scalars("loss/box")]
    assert logged == pytest.approx([row["loss"]["box"] for row in history])
    assert events.Scalars("val/map50")[-1].step == trained["steps"]


def test_a_set_without_a_validation_split_gets_one(toy_data, weights, tmp_path):
    for kind in ("images", "labels"):
        shutil.copytree(toy_data.parent / kind / "train", tmp_path / "bare" / kind)
    (tmp_path / "bare/classes.txt").write_text("flashover\nbroken\ninsulator\n")
    images = insulite.train(**TOY, weights=weights, data=tmp_path / "bare", minutes=0.01, out=tmp_path / "out")[
        "images"
    ]
    assert images["train"] + images["val"] == 12
    assert images["val"] in (2, 3)


def test_a_lasting_non_finite_loss_stops_the_run_with_a_remedy(jobs, tmp_path, monkeypatch):
    def poisoned(step, batch, controls, real=TrainStep.__call__):
        if step.optimizer.updates >= 4:
            batch.views.blends.fill_(torch.nan)
        real(step, batch, controls)

    monkeypatch.setattr(TrainStep, "__call__", poisoned)
    monkeypatch.setattr(trainer, "MAX_FAILURES", 5)
    with pytest.raises(insulite.InputError, match=r"lower optimizer\.lr"):
        insulite.train(**jobs["train"], out=tmp_path / "out")
    assert all(
        x.isfinite().all() for x in checkpoint.load(tmp_path / "out/checkpoint.safetensors").state_dict().values()
    )


def test_bad_input_is_named_and_leaves_no_folder(jobs, toy_data, tmp_path):
    out, broken = tmp_path / "out", shutil.copytree(toy_data.parent, tmp_path / "broken")
    checkpoint.save(small("yolov8n", ["cat"]), tmp_path / "cats.safetensors")
    with pytest.raises(insulite.InputError, match=r"cats\.safetensors: the teacher's classes \(cat\)"):
        insulite.distill(**jobs["distill"] | {"teacher": tmp_path / "cats.safetensors"}, out=out)
    with pytest.raises(insulite.InputError, match=r"start\.safetensors: .* out of reach"):
        insulite.prune(**jobs["prune"] | {"speedup": 500}, out=out)
    photo = broken / "images/val/0002.jpg"
    photo.write_bytes(photo.read_bytes()[:900])
    with pytest.raises(insulite.InputError, match=r"0002\.jpg"):
        insulite.train(**jobs["train"] | {"data": broken, "allow_leaks": True}, out=out)
    (broken / "labels/train/0003.txt").write_text("0 0.5 0.5 0.1 0.1\n7 0.5 0.5 0.1 0.1\n")
    result = run_tool("train", data=broken, out=out)
    assert (result.returncode, "0003.txt:2" in result.stderr, "Traceback" in result.stderr) == (2, True, False)
    assert not out.exists()


def test_an_earlier_run_is_never_changed(trained, toy_data):
    before = contents(trained["out"])
    with pytest.raises(insulite.InputError, match="already holds files"):
        insulite.train(data=toy_data, architecture=NARROW, out=trained["out"])
    with pytest.raises(insulite.InputError, match="'epochs' differs"):
        insulite.train(resume=trained["out"], epochs=99)
    assert insulite.train(resume=trained["out"]) == trained
    assert contents(trained["out"]) == before
