"""`insulite pipeline`."""

import logging
import time
from pathlib import Path
from typing import Any

from PIL import Image

from insulite.detectors import checkpoint
from insulite.engine import distributed, run_folder
from insulite.engine.commands.series import Series, open_series
from insulite.engine.config.jobs import STAGES, PipelineConfig
from insulite.engine.config.validate import INCIDENTAL, MOVABLE, differences
from insulite.engine.evaluation import evaluator
from insulite.engine.export.latency import latency_ms
from insulite.engine.hardware import choose_device, choose_precision
from insulite.engine.inference.export_backends import INSTALL, is_installed
from insulite.engine.reports.pages import data_uri, write_page
from insulite.errors import InputError
from insulite.files import read_json, write_json

log = logging.getLogger("insulite")
MARKER = "pipeline.json"
TIME_SHARES = {"train": 3, "train_teacher": 3, "prune": 1.2, "distill": 1}
EXPORT_MINUTES, MOST_EXPORT_SHARE = 0.25, 0.1
PLOTS = (
    "curves.png",
    "precision_recall.png",
    "confusion_matrix.png",
    "bn_scales.png",
    "channels.png",
    "predictions.jpg",
)


def _claim(config: PipelineConfig, out: Path) -> None:
    """A pipeline's folder is continued, provided that the stages that have begun there keep their settings."""
    wanted: dict[str, Any] = {stage: getattr(config, stage) for stage in STAGES if stage in config.stages}
    known = read_json(out / MARKER) if (out / MARKER).is_file() else {}
    begun = [stage for stage in STAGES if run_folder.has_progress(out / stage)]
    # A stage's result depends on all before it, so none can be added or left out there.
    settled = list(STAGES)[: list(STAGES).index(begun[-1]) + 1] if begun else []
    ignored = INCIDENTAL | MOVABLE  # each run checks the content of its inputs itself
    before, now = ({stage: plan.get(stage) for stage in settled} for plan in (known, wanted))
    if config.resume is None:  # the same command again must be the same in these too
        ignored -= {"precision", "cache_gb"}
    if changed := differences(before, now, ignored):
        raise InputError(f"{out}: holds a run whose '{changed[0]}' differs; choose another --out")
    run_folder.save_config(config, out)
    write_json(out / MARKER, wanted)


def minutes_for(config: PipelineConfig, stages: list[str], spent: float) -> float:
    """The share of the time left after `spent` minutes that the first of the remaining `stages` gets."""
    assert config.minutes is not None
    left = config.minutes - spent - min(EXPORT_MINUTES, MOST_EXPORT_SHARE * config.minutes) * ("export" in stages)
    sections = {stage: getattr(config, stage) for stage in stages if stage in TIME_SHARES}
    left -= sum(section.get("minutes") or 0 for section in sections.values())
    shares = [TIME_SHARES[stage] for stage, section in sections.items() if _is_open_ended(section)]
    return max(0.01, round(left * shares[0] / sum(shares), 3))


def _is_open_ended(section: dict[str, Any]) -> bool:
    return section.get("epochs") is None and section.get("minutes") is None


def _run_stages(config: PipelineConfig, series: Series, started: float) -> dict[str, dict[str, Any]]:
    out = series.folder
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
            spent = (time.monotonic() - started) / 60 + _minutes_spent(results)
            settings["minutes"] = distributed.agree(minutes_for(config, stages[index:], spent))
        log.info("== %s ==", stage)
        if stage != "export" or distributed.is_writer():
            reused = (out / stage / run_folder.METRICS).is_file()
            results[stage] = series.run_once(stage.removesuffix("_teacher"), settings, out / stage) | {"reused": reused}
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
            path, section = out / stage / run_folder.MODEL, getattr(config, stage)
            device = choose_device(section.get("device", "auto"))
            precision = choose_precision(section.get("precision", "auto"), device, training=False)
            row["latency_ms"] = latency_ms(checkpoint.load(path), "torch", device, 1, precision)
            row["runtime"] = f"torch {precision}, {'1 thread' if device.type == 'cpu' else 'GPU'}"
            row["megabytes"] = path.stat().st_size / 1e6
        stages[stage] = row | {"caveats": evaluator.caveats(row) if "map50" in row else ""}
    pictures = {
        stage: [data_uri(Image.open(out / stage / name)) for name in PLOTS if (out / stage / name).is_file()]
        for stage in stages
    }
    write_page("pipeline.html", out / "report.html", stages=stages, pictures=pictures)
    final = next((stage for stage in reversed(stages) if stage not in ("export", "train_teacher")), None)
    summary = (stages[final] if final else {}) | {"stages": stages}
    # A model that has learnt nothing has failed no check, but has not passed either.
    summary["passed"] = stages.get("export", {}).get("passed", True) and (summary.get("learnt") is not False or None)
    if summary.get("learnt") is False:
        log.warning("warning: the pipeline's model has learnt nothing, and cannot clear a photo; give it more time")
    write_json(out / run_folder.METRICS, summary)
    log.info("Wrote %s", out / "report.html")
    return summary | {"out": out, "weights": final and out / final / run_folder.MODEL}


def pipeline(config: PipelineConfig, started: float) -> dict[str, Any]:
    """Runs the stages that have not finished. Returns the last model's metrics, and each stage's under "stages"."""
    with open_series(config, "pipeline") as series:
        distributed.on_writer(lambda: _claim(config, series.folder))
        results = _run_stages(config, series, started)
        return distributed.on_writer(lambda: _report(config, series.folder, results))
