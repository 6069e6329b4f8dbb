import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import insulite
from insulite.detectors import checkpoint
from insulite.engine.cli import main
from insulite.engine.commands import prune as prune_command
from insulite.engine.commands.handover import choose
from insulite.engine.config.resolve import resolve
from insulite.engine.config.training import FitConfig

pytestmark = pytest.mark.usefixtures("no_plots")


@pytest.fixture(autouse=True)
def _brief(monkeypatch):
    monkeypatch.setattr(prune_command, "RECALIBRATION_STEPS", 4)


@given(st.lists(st.integers(0, 100), min_size=4, max_size=4), st.integers(0, 20))
def test_the_choice_is_good_enough_and_no_smaller_model_is(points, allowed):
    sizes = {"input": 9, "train": 9, "prune": 4, "distill": 4}
    score = dict(zip(sizes, points, strict=True))
    choice = choose(
        {stage: {"map50": score[stage] / 100, "parameters": sizes[stage]} for stage in sizes}, allowed / 100
    )
    good = [stage for stage in sizes if score[stage] >= max(points) - allowed]
    assert (sizes[choice.stage], -score[choice.stage]) == min((sizes[stage], -score[stage]) for stage in good)
    assert choice.costs_too_much == (sizes[choice.stage] == 9)


def test_a_cut_that_costs_too_much_fails_and_the_input_is_handed_over_and_exported(trained, data, tmp_path, capsys):
    out, flags = tmp_path / "out", ["--weights", str(trained["weights"]), "--data", str(data), "--epochs", "0"]
    flags += ["--stages", "prune", "export", "--method", "random", "--multiple", "4", "--speedup", "4"]
    assert main("pipeline", [*flags, "--out", str(out)]) == 1
    metrics = json.loads((out / "metrics.json").read_text())
    assert (metrics["chosen"], metrics["passed"]) == ("input", False)
    assert metrics["map50"] == pytest.approx(trained["map50"], abs=0.01)
    assert (out / "model.safetensors").read_bytes() == trained["weights"].read_bytes()
    assert insulite.load(out / "export/model.onnx").runner.parameters == metrics["parameters"] == trained["parameters"]
    assert insulite.load(out / "prune/model.safetensors").runner.parameters < trained["parameters"]
    assert "a larger --max_loss" in metrics["reason"]
    assert metrics["reason"] in capsys.readouterr().err
    assert metrics["reason"] in (out / "report.html").read_text(encoding="utf-8")
    assert main("pipeline", ["--resume", str(out)]) == 1
    # Following the advice exports the cut.
    assert main("pipeline", [*flags, "--out", str(out), "--max_loss", "1"]) == 0
    assert (out / "model.safetensors").read_bytes() == (out / "prune/model.safetensors").read_bytes()
    assert insulite.load(out / "export/model.onnx").runner.parameters < trained["parameters"]


def test_only_a_budget_of_the_users_own_is_firm(tmp_path):
    def is_firm(files, **flags):
        return resolve("pipeline", files, {"data": "synthetic"} | flags).firm_budget

    (mine := tmp_path / "mine.yaml").write_text("cfg: demo\nprune: {parameters: 5}")
    (saved := tmp_path / "saved.yaml").write_text("firm_budget: false\nprune: {speedup: 2}")
    assert [is_firm([]), is_firm(["demo"]), is_firm([saved])] == [False] * 3
    assert [is_firm(["demo"], speedup=3), is_firm([mine]), is_firm([saved], latency_ms=3)] == [True] * 3


def test_the_default_cut_is_refitted_and_taught_and_a_papers_is_neither(trained, data, tmp_path):
    shared = {"weights": trained["weights"], "data": data, "epochs": 0.25, "speedup": 1.5, "multiple": 4}
    ours, theirs = (
        insulite.prune(**shared, out=tmp_path / "a"),
        insulite.prune(**shared, method="lamp", out=tmp_path / "b"),
    )
    for result, wanted in ((ours, True), (theirs, False)):
        saved = yaml.safe_load((result["out"] / "config.yaml").read_text())
        losses = json.loads((result["out"] / "history.json").read_text())["epochs"][0]["loss"]
        assert saved["refit"] is saved["taught"] is ("correlation" in losses) is wanted
    assert ours["prune"]["after_recalibration"]["map50"] > 0.9 * trained["map50"]


def test_a_mild_cut_is_fine_tuned_gently_and_briefly_unless_told_otherwise(trained, data, tmp_path, monkeypatch):
    def saved(folder):
        config = yaml.safe_load((folder / "config.yaml").read_text())
        return config["optimizer"]["lr"], config["epochs"]

    monkeypatch.setattr(FitConfig, "usual_epochs", 2)
    shared = {"weights": trained["weights"], "data": data, "multiple": 4}
    mild = insulite.pipeline(**shared, speedup=1, stages=["prune", "distill"], out=tmp_path / "mild")["out"]
    assert saved(mild / "distill") == pytest.approx((0.0003, 0.2))
    told = insulite.prune(**shared, speedup=1, epochs=0.1, optimizer={"lr": 0.002}, out=tmp_path / "told")
    assert (told["prune"]["recovery"], saved(told["out"])) == (0.1, (0.002, 0.1))
    assert saved(insulite.prune(**shared, speedup=4, epochs=0, out=tmp_path / "deep")["out"]) == (0.003, 0)


def test_a_control_has_the_cuts_shape_and_as_many_steps_in_all(toy_data, tmp_path):
    variants = [
        {"name": "whole", "settings": {"architecture": {"widths": [8, 8, 16, 16, 16]}}},
        {"name": "cut", "command": "prune", "start_from": "whole", "settings": {"speedup": 1.2, "multiple": 2}},
        {"name": "control", "start_from": "cut", "settings": {"reset": True}},
    ]
    rows = insulite.sweep(variants=variants, data=toy_data, epochs=1, seeds=[0], timing=False, out=tmp_path)["rows"]
    assert [row["steps_in_all"] for row in rows] == [2, 4, 4]
    assert rows[1]["parameters_m"] == rows[2]["parameters_m"] < rows[0]["parameters_m"]
    assert checkpoint.load(tmp_path / "control/seed-0/model.safetensors").card.history[-2] == "weights reset"
