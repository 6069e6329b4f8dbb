"""`insulite pipeline`."""

import logging
import time
from pathlib import Path
from typing import Any

from PIL import Image

from insulite.detectors import checkpoint
from insulite.engine import distributed, run_folder
from insulite.engine.commands.series import run_once
from insulite.engine.config.jobs import STAGES, PipelineConfig
from insulite.engine.config.validate import INCIDENTAL, MOVABLE, differences
from insulite.engine.evaluation import evaluator
from insulite.engine.export.latency import latency_ms
from insulite.engine.hardware import choose_device
from insulite.engine.inference.export_backends import INSTALL, is_installed
from insulite.engine.reports.pages import data_uri, write_page
from insulite.errors import InputError
from insulite.files import read_json, write_json

log = logging.getLogger("insulite")
MARKER = "pipeline.json"
TIME_SHARES = {"train": 3, "train_teacher": 3, "prune": 1.2, "distill": 1}
EXPORT_MINUTES = 0.5
PLOTS = (
    "curves.png",
    "precision_recall.png",
    "confusion_matrix.png",
    "bn_scales.png",
    "channels.png",
    "predictions.jpg",
)


def _open(config: PipelineConfig) -> Path:
    """A pipeline's folder is continued, provided that the stages that have begun there keep their settings."""
    is_repeated = config.resume is None and config.out is not None and (config.out / MARKER).is_file()
    out = config.out if config.out and is_repeated else run_folder.choose(config, "pipeline")
    wanted: dict[str, Any] = {stage: getattr(config, stage) for stage in STAGES if stage in config.stages}
    known = read_json(out / MARKER) if (out / MARKER).is_file() else {}
    begun = [stage for stage in STAGES if (out / stage / run_folder.CONFIG).is_file()]
    # A stage's result depends on all before it, so none can be added or left out there.
    settled = list(STAGES)[: list(STAGES).index(begun[-1]) + 1] if begun else []
    ignored = INCIDENTAL if is_repeated else INCIDENTAL | MOVABLE
    before, now = ({stage: plan.get(stage) for stage in settled} for plan in (known, wanted))
    if changed := differences(before, now, ignored):
        raise InputError(f"{out}: holds a run whose '{changed[0]}' differs; choose another --out")
    out.mkdir(parents=True, exist_ok=True)
    write_json(out / MARKER, wanted)
    run_folder.save_config(config, out)
    return out


def _minutes(config: PipelineConfig, stages: list[str], started: float) -> float:
    """The share of the time left that the first of the remaining `stages` gets."""
    assert config.minutes is not None
    left = config.minutes - (time.monotonic() - started) / 60 - EXPORT_MINUTES * ("export" in stages)
    sections = {stage: getattr(config, stage) for stage in stages if stage in TIME_SHARES}
    left -= sum(section.get("minutes") or 0 for section in sections.values())
    shares = [TIME_SHARES[stage] for stage, section in sections.items() if _is_open_ended(section)]
    return distributed.agree(max(0.01, round(left * shares[0] / sum(shares), 3)))


def _is_open_ended(section: dict[str, Any]) -> bool:
    return section.get("epochs") is None and section.get("minutes") is None


def _run_stages(config: PipelineConfig, out: Path, started: float) -> dict[str, dict[str, Any]]:
    results: dict[str, dict[str, Any]] = {}
    stages: list[str] = [stage for stage in STAGES if stage in config.stages]
    latest = teacher = next(
        (getattr(config, stage).get("weights") for stage in stages if stage in ("prune", "distill", "export")), None
    )
    for index, stage in enumerate(stages):
        settings = dict(getattr(config, stage))
        if stage in ("prune", "distill", "export"):
            settings["weights"] = latest
        if stage == "distill":
            settings["teacher"] = settings.get("teacher") or teacher
        if stage == "export" and not is_installed(settings.get("format", "onnx")):
            log.warning("Skipping the export; for it, %s", INSTALL)
            continue
        if config.minutes and stage in TIME_SHARES and _is_open_ended(settings):
            settings["minutes"] = _minutes(config, stages[index:], started - 60 * _minutes_spent(results))
        if distributed.is_writer():
            log.info("== %s ==", stage)
        if stage != "export" or distributed.is_writer():
            reused = (out / stage / run_folder.METRICS).is_file()
            results[stage] = run_once(stage.removesuffix("_teacher"), settings, out / stage) | {"reused": reused}
        teacher = out / stage / run_folder.MODEL if stage.startswith("train") else teacher
        latest = out / stage / run_folder.MODEL if stage in ("train", "prune", "distill") else latest
    return results


def _minutes_spent(results: dict[str, dict[str, Any]]) -> float:
    """By stages that an earlier start finished."""
    return sum(result.get("seconds", 0) for result in results.values() if result["reused"]) / 60


def _report(config: PipelineConfig, out: Path, results: dict[str, dict[str, Any]]) -> dict[str, Any]:
    stages = {}
    for stage, result in results.items():
        row = {key: value for key, value in result.items() if key not in ("out", "weights", "reused")}
        if stage == "export":
            row["runtime"] = f"{row['format']} {'int8' if row['int8'] else 'fp32'}, 1 thread"
        else:
            path, device = out / stage / run_folder.MODEL, choose_device(getattr(config, stage).get("device", "auto"))
            row["latency_ms"] = latency_ms(checkpoint.load(path), "torch", device, 1)
            row["runtime"] = "torch, GPU" if device.type == "cuda" else "torch, 1 thread"
            row["megabytes"] = path.stat().st_size / 1e6
        stages[stage] = row | {"caveats": evaluator.caveats(row) if "map50" in row else ""}
    pictures = {
        stage: [data_uri(Image.open(out / stage / name)) for name in PLOTS if (out / stage / name).is_file()]
        for stage in stages
    }
    write_page("pipeline.html", out / "report.html", stages=stages, pictures=pictures)
    final = next((stage for stage in reversed(stages) if stage not in ("export", "train_teacher")), None)
    summary = (stages[final] if final else {}) | {
        "stages": stages,
        "passed": stages.get("export", {}).get("passed", True),
    }
    write_json(out / run_folder.METRICS, summary)
    log.info("Wrote %s", out / "report.html")
    return summary | {"out": out, "weights": final and out / final / run_folder.MODEL}


def pipeline(config: PipelineConfig, started: float) -> dict[str, Any]:
    with distributed.joined():
        out = distributed.on_writer(lambda: _open(config))
        results = _run_stages(config, out, started)
        return distributed.on_writer(lambda: _report(config, out, results))
