"""`insulite pipeline`."""

import logging
import shutil
import time
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from insulite.engine import distributed, provenance, run_folder
from insulite.engine.commands.handover import hand_over, input_metrics, input_model
from insulite.engine.commands.pipeline_report import write_report
from insulite.engine.commands.series import Series, open_series
from insulite.engine.config.jobs import STAGES, PipelineConfig
from insulite.engine.config.training import AUTO, DistillConfig
from insulite.engine.config.validate import INCIDENTAL, MOVABLE, differences, from_keywords
from insulite.engine.inference.export_backends import INSTALL, is_installed
from insulite.engine.training.recovery import eased
from insulite.errors import InputError
from insulite.files import read_json, write_json

log = logging.getLogger("insulite")
MARKER = "pipeline.json"
TIME_SHARES = {"train": 3, "train_teacher": 3, "prune": 1.2, "distill": 1}
EXPORT_MINUTES, MOST_EXPORT_SHARE = 0.25, 0.1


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
    only_cuts = config.prune.get("epochs") == 0  # which leaves its share to the distillation
    own = TIME_SHARES | {"distill": TIME_SHARES["distill"] + TIME_SHARES["prune"] * only_cuts}
    shares = [own[stage] for stage, section in sections.items() if _is_open_ended(section)]
    return max(0.01, round(left * shares[0] / sum(shares), 3))


def _is_open_ended(section: dict[str, Any]) -> bool:
    return section.get("epochs") is None and section.get("minutes") is None


def _with_free_cut(config: PipelineConfig) -> PipelineConfig:
    """Fine-tuning under a teacher and then distilling would be one job done twice, so the second gets all the time."""
    is_taught = config.prune.get("taught", config.prune.get("method", AUTO) == AUTO)
    if {"prune", "distill"} <= set(config.stages) and is_taught and _is_open_ended(config.prune):
        return config.model_copy(update={"prune": config.prune | {"epochs": 0}})
    return config


def _train_stages(config: PipelineConfig, series: Series, started: float) -> dict[str, dict[str, Any]]:
    out, latest = series.folder, input_model(config)
    results: dict[str, dict[str, Any]] = {}
    stages: list[str] = [stage for stage in STAGES if stage in config.stages]
    teacher = latest
    for index, stage in enumerate(stage for stage in stages if stage != "export"):
        settings = dict(getattr(config, stage))
        if stage in ("prune", "distill"):
            settings["weights"] = latest
        if stage == "distill":
            settings["teacher"] = settings.get("teacher") or teacher
        if config.minutes and _is_open_ended(settings):
            spent = (time.monotonic() - started) / 60 + _minutes_spent(results)
            settings["minutes"] = distributed.agree(minutes_for(config, stages[index:], spent))
        if stage == "distill" and "prune" in results and results["prune"]["steps"] == 0:  # so this is the recovery
            share = results["prune"]["prune"].get("recovery", 1.0)
            settings |= to_jsonable_python(eased(from_keywords(DistillConfig, settings), share))
        log.info("== %s ==", stage)
        reused = (out / stage / run_folder.METRICS).is_file()
        results[stage] = series.run_once(stage.removesuffix("_teacher"), settings, out / stage) | {"reused": reused}
        teacher = out / stage / run_folder.MODEL if stage.startswith("train") else teacher
        latest = latest if stage == "train_teacher" else out / stage / run_folder.MODEL
    return results


def _export(config: PipelineConfig, series: Series, weights: Path | None) -> dict[str, dict[str, Any]]:
    if "export" not in config.stages:
        return {}
    if not is_installed(config.export.get("format", "onnx")):
        log.warning("Skipping the export; for it, %s", INSTALL)
        return {}
    log.info("== export ==")
    # Another max_loss may choose another model. The earlier one stays at its stage's path.
    if weights == series.folder / run_folder.MODEL and provenance.had_other(
        series.folder / "export", "weights", weights
    ):
        shutil.rmtree(series.folder / "export")
    return {"export": series.run_once("export", config.export | {"weights": weights}, series.folder / "export")}


def _minutes_spent(results: dict[str, dict[str, Any]]) -> float:
    """By stages that an earlier start finished."""
    return sum(result.get("seconds", 0) for result in results.values() if result.get("reused")) / 60


def pipeline(config: PipelineConfig, started: float) -> dict[str, Any]:
    """Runs the stages that have not finished. Returns the chosen model's metrics, and each stage's under "stages"."""
    with open_series(config, "pipeline") as series:
        out = series.folder
        distributed.on_writer(lambda: _claim(config, out))
        results = _train_stages(_with_free_cut(config), series, started)
        if metrics := input_metrics(config, out, results):
            results = {"input": metrics} | results

        def finish() -> dict[str, Any]:
            choice = hand_over(config, out, results)
            exported = _export(config, series, out / run_folder.MODEL if choice else input_model(config))
            return write_report(config, out, results | exported, choice)

        return distributed.on_writer(finish)
