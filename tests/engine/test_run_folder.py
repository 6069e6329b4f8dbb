"""A run's folder has one owner: one command, one process at a time, one set of inputs."""

import errno
import os
import shutil
import subprocess
import time

import pytest
from steps import stopped_after
from support import TOY, command_line, small

import insulite
from insulite.detectors import checkpoint
from insulite.engine import cli, run_folder
from insulite.engine.commands import prune as prune_command
from insulite.engine.commands.pipeline import minutes_for
from insulite.engine.config.common import Command
from insulite.engine.config.resolve import resolve
from insulite.engine.training import run_log

pytestmark = pytest.mark.usefixtures("no_plots")


@pytest.fixture
def job(toy_data, tmp_path, monkeypatch):
    monkeypatch.setattr(prune_command, "RECALIBRATION_STEPS", 1)
    checkpoint.save(small("lite"), tmp_path / "start.safetensors")
    data = shutil.copytree(toy_data.parent, tmp_path / "data")
    return TOY | {"data": data, "weights": tmp_path / "start.safetensors", "epochs": 2, "out": tmp_path / "out"}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def relabel(job):
    (job["data"] / "labels/train/0003.txt").write_text("0 0.5 0.5 0.2 0.2\n")


def retrain(job):
    checkpoint.save(small("lite"), job["weights"])


def test_only_its_own_command_resumes_a_folder(job):
    with stopped_after(1):
        insulite.train(**job)
    before = contents(job["out"])
    for command in (insulite.pipeline, insulite.prune, insulite.sweep):
        with pytest.raises(insulite.InputError, match=r"belongs to `train`.*insulite train --resume"):
            command(resume=job["out"])
    with pytest.raises(insulite.InputError, match="already holds files"):
        insulite.pipeline(**job)
    assert contents(job["out"]) == before


@pytest.mark.parametrize("command", ["train", "pipeline", "export", "evaluate", "predict", "audit"])
def test_a_folder_in_use_is_refused(command, job):
    wanted = {"export": ["weights"], "evaluate": ["weights", "data"], "predict": ["weights"], "audit": ["data"]}
    settings = {key: job[key] for key in wanted.get(command, job)} | {"out": job["out"]}
    settings |= {"source": job["data"]} if command == "predict" else {}
    with run_folder.open_run(Command(out=job["out"]), command), pytest.raises(insulite.InputError, match="is writing"):
        getattr(insulite, command)(**settings)
    assert not job["out"].exists()


def test_a_live_run_in_another_process_is_left_alone_and_a_killed_one_is_free(job):
    process = subprocess.Popen(command_line("train", **job | {"epochs": 9999}), stderr=subprocess.DEVNULL)
    try:
        while process.poll() is None and not (job["out"] / "checkpoint.safetensors").exists():
            time.sleep(0.02)
        with pytest.raises(insulite.InputError, match="another command is writing"):
            insulite.train(resume=job["out"])
        assert process.poll() is None
    finally:
        process.kill()
        process.wait()
    with stopped_after(1):
        insulite.train(resume=job["out"])


@pytest.mark.parametrize(("change", "name"), [(relabel, "data"), (retrain, "weights")])
@pytest.mark.parametrize("command", ["train", "pipeline", "sweep"])
def test_changed_inputs_are_noticed(command, change, name, job):
    job |= {"pipeline": {"stages": ["train"]}, "sweep": {"variants": [{"name": "a"}], "seeds": [0]}}.get(command, {})
    if command == "train":
        with stopped_after(1):
            insulite.train(**job)
        job["resume"] = job["out"]
    else:
        getattr(insulite, command)(**job)
        getattr(insulite, command)(**job)
    change(job)
    with pytest.raises(insulite.InputError, match=f"was run with other content in its {name}"):
        getattr(insulite, command)(**job)


def test_moved_inputs_resume_and_another_teacher_does_not(job, tmp_path):
    with stopped_after(1):
        insulite.distill(**job, teacher=job["weights"])
    checkpoint.save(small("yolov8n"), tmp_path / "other.safetensors")
    with pytest.raises(insulite.InputError, match="other content in its teacher"):
        insulite.distill(resume=job["out"], teacher=tmp_path / "other.safetensors")
    data, teacher = job["data"].rename(tmp_path / "moved"), job["weights"].rename(tmp_path / "moved.safetensors")
    assert insulite.distill(resume=job["out"], data=data, teacher=teacher)["steps"] == 6


def test_a_full_disk_is_one_line_and_the_same_command_then_works(job, monkeypatch, capsys):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    flags = command_line("train", **job)[2:]
    with monkeypatch.context() as patch:
        patch.setattr(run_log.RecordWriter, "write", full)
        assert cli.main("train", flags) == 1
    assert capsys.readouterr().err.endswith("error: No space left on device\n")
    assert cli.main("train", flags) == 0
    export = {"weights": job["weights"], "image_size": 64, "out": job["out"].with_name("export")}
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        calls, real = iter(range(9)), os.fsync
        patch.setattr(os, "fsync", lambda file: real(file) if next(calls) < 2 else full())
        insulite.export(**export)
    assert insulite.export(**export)["passed"]


def test_only_a_run_that_can_resume_is_told_to(job, monkeypatch, capsys):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(run_log.RunLog, "add", interrupt)
    assert cli.main("train", command_line("train", **job)[2:]) == 130
    assert capsys.readouterr().err.endswith(f"continue with `insulite train --resume {job['out']}`\n")
    monkeypatch.setattr(checkpoint, "load", interrupt)
    assert cli.main("predict", [str(job["data"]), "--out", str(job["out"].with_name("found"))]) == 130
    assert capsys.readouterr().err.endswith("interrupted\n")


def test_a_pipelines_minutes_are_shared_out_and_a_short_budget_goes_to_training():
    stages = ["train", "prune", "distill", "export"]
    config = resolve("pipeline", [], {"data": "d", "minutes": 60, "distill": {"minutes": 7.75}})
    assert minutes_for(config, stages, 10) == pytest.approx(42 * 3 / 4.2)
    assert minutes_for(config, stages[1:], 40) == pytest.approx(12)
    assert minutes_for(resolve("pipeline", [], {"data": "d", "minutes": 0.5}), stages, 0) > 0.25
