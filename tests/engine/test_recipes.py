"""Every shipped config, at toy size."""

import csv
import statistics

import pytest
import yaml
from support import NARROW, ROOT, TOY, narrow, small

import insulite
from insulite.detectors import checkpoint
from insulite.detectors.spec import MODELS
from insulite.engine.commands import prune as prune_command
from insulite.engine.commands import sweep as sweep_command

RECIPES = {
    path.stem: yaml.safe_load(path.read_text(encoding="utf-8")) for path in sorted((ROOT / "configs").rglob("*.yaml"))
}
ONE_STEP = TOY | {"epochs": 1, "batch_size": 12}
pytestmark = pytest.mark.usefixtures("no_plots")


@pytest.fixture(autouse=True)
def _brief(monkeypatch):
    monkeypatch.setattr(prune_command, "RECALIBRATION_STEPS", 1)


def narrowed(variant):
    settings = variant.get("settings", {})
    return (
        variant | {"settings": settings | {"architecture": narrow(settings["model"])}}
        if "model" in settings
        else variant
    )


@pytest.mark.parametrize("name", sorted(RECIPES.keys() - {"drone"}))  # which trains nothing
def test_a_shipped_config_runs(name, toy_data, tmp_path, monkeypatch):
    if name != "od-teacher":  # which runs the real one, whose 36 million weights take most of these tests' time
        monkeypatch.setitem(MODELS, "yolov7", MODELS["yolov7-tiny-slimneck"])
    recipe = RECIPES[name]
    settings = ONE_STEP | {"data": toy_data, "out": tmp_path / "out", "multiple": 4}
    architecture = {} if "yolov7" in str(recipe) else {"architecture": NARROW}  # YOLOv7's widths are fixed
    if "variants" in recipe:
        if "model" not in str(recipe):
            checkpoint.save(small("yolov8n"), tmp_path / "model")
            architecture = {"weights": tmp_path / "model", "teacher": tmp_path / "model"}
        elif not architecture:  # a shared architecture would reach the YOLOv7 variants too
            architecture = {"variants": [narrowed(variant) for variant in recipe["variants"]]}
        rows = insulite.sweep(name, **settings, **architecture, seeds=[0], timing=False, runtime="torch")["rows"]
        assert [row["variant"] for row in rows] == [
            variant["name"] for variant in recipe["variants"] if not variant.get("hidden")
        ]
    elif "prune" in recipe:
        stages = [stage for stage in recipe.get("stages", ["train", "prune", "distill"]) if stage != "export"]
        result = insulite.pipeline(name, **settings, **architecture, stages=stages)
        assert list(result["stages"]) == stages
        assert result["stages"]["train"]["gflops"] / result["stages"]["distill"]["gflops"] >= recipe["prune"]["speedup"]
        assert ("yolov7" in checkpoint.load(result["out"] / "distill/model.safetensors").card.history[-1]) == (
            "train_teacher" in stages
        )
    else:
        del settings["multiple"]
        assert insulite.train(name, **settings, **architecture)["steps"] == 1


def test_a_pipeline_exports_reports_and_continues_where_it_stopped(toy_data, tmp_path):
    settings = ONE_STEP | {"data": toy_data, "architecture": NARROW, "speedup": 1.2, "out": tmp_path / "out"}
    with pytest.raises(insulite.InputError, match="out of reach"):
        insulite.pipeline(**settings | {"speedup": 99})
    written = (tmp_path / "out/train/model.safetensors").stat().st_mtime_ns
    first = insulite.pipeline(**settings)
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert all(f"{stage['latency_ms']:.1f}" in page for stage in first["stages"].values())
    assert list(first["stages"]) == ["train", "prune", "distill", "export"]
    assert insulite.load(tmp_path / "out/export/model.onnx").runner.parameters == first["parameters"]
    model = first["weights"].read_bytes()
    (tmp_path / "out/distill/metrics.json").unlink()
    first["weights"].unlink()
    assert insulite.pipeline(**settings)["weights"].read_bytes() == model
    assert insulite.pipeline(resume=tmp_path / "out")["map50"] == first["map50"]
    assert (tmp_path / "out/train/model.safetensors").stat().st_mtime_ns == written
    with pytest.raises(insulite.InputError, match=r"'prune\.speedup' differs"):
        insulite.pipeline(**settings | {"speedup": 1.3})


def test_a_sweep_reuses_cells_and_tabulates_them(trained, data, tmp_path, monkeypatch):
    variants = [
        {"name": f"rate {x}", "x": x, "settings": {"optimizer.lr": x}, "paper": {"map50": 12.5}} for x in (0.001, 0.01)
    ]
    settings = {
        "variants": variants,
        "weights": trained["weights"],
        "data": data,
        "epochs": 1,
        "batch_size": 32,
        "out": tmp_path / "out",
    }
    insulite.sweep(**settings, seeds=[0])
    written = (tmp_path / "out/rate 0.01/seed-0/metrics.json").stat().st_mtime_ns
    row = insulite.sweep(**settings, seeds=[0, 1])["rows"][1]
    assert (tmp_path / "out/rate 0.01/seed-0/metrics.json").stat().st_mtime_ns == written
    scores = [100 * insulite.train(resume=tmp_path / f"out/rate 0.01/seed-{seed}")["map50"] for seed in (0, 1)]
    assert (row["map50"], row["map50_spread"]) == pytest.approx((statistics.mean(scores), statistics.stdev(scores)))
    assert f"| rate 0.01 | {row['map50']:.1f} ± {row['map50_spread']:.1f} (12.5) |" in (
        tmp_path / "out/table.md"
    ).read_text(encoding="utf-8")
    assert float(list(csv.DictReader((tmp_path / "out/table.csv").open()))[1]["fps"]) == row["fps"]
    assert (tmp_path / "out/accuracy.png").is_file()
    monkeypatch.setattr(sweep_command, "time_runner", None)
    assert insulite.sweep(resume=tmp_path / "out")["rows"][1] == row
    with pytest.raises(insulite.InputError, match="another 'epochs'"):
        insulite.sweep(**settings | {"epochs": 2})
