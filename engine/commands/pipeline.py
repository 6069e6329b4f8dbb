"""`insulite pipeline`."""

import logging
import shutil
import time
from pathlib import Path
from typing import Any

from PIL import Image

from insulite.data import inputs
from insulite.detectors import checkpoint
from insulite.engine import distributed, provenance, run_folder
from insulite.engine.commands.evaluate import scored
from insulite.engine.commands.handover import ADVICE, Choice, choose
from insulite.engine.commands.series import Series, open_series
from insulite.engine.config.common import ModelInput, model_file
from insulite.engine.config.jobs import STAGES, PipelineConfig
from insulite.engine.config.load import CONFIG
from insulite.engine.config.resolve import resolve
from insulite.engine.config.training import AUTO, FitConfig
from insulite.engine.config.validate import INCIDENTAL, MOVABLE, differences
from insulite.engine.evaluation import evaluator
from insulite.engine.export.latency import latency_ms
from insulite.engine.hardware import choose_device, choose_precision
from insulite.engine.inference.export_backends import INSTALL, is_installed
from insulite.engine.inference.predictor import Predictor
from insulite.engine.reports.pages import data_uri, write_page
from insulite.errors import InputError
from insulite.files import read_json, write_json, write_whole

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
    out, latest = series.folder, _input(config)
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
        log.info("== %s ==", stage)
        reused = (out / stage / run_folder.METRICS).is_file()
        results[stage] = series.run_once(stage.removesuffix("_teacher"), settings, out / stage) | {"reused": reused}
        teacher = out / stage / run_folder.MODEL if stage.startswith("train") else teacher
        latest = latest if stage == "train_teacher" else out / stage / run_folder.MODEL
    return results


def _input(config: PipelineConfig) -> Path | None:
    """The model that the pipeline starts from."""
    given = (getattr(config, stage).get("weights") for stage in STAGES if stage != "train_teacher")
    return next((model_file(Path(path)) for path in given if path), None)


def _input_metrics(config: PipelineConfig, out: Path, results: dict[str, dict[str, Any]]) -> dict[str, Any] | None:
    """Of the input model, on the photos that the stages were scored on. None if it cannot stand in for theirs."""
    first, weights = next((stage for stage in results if stage != "train_teacher"), None), _input(config)
    if first is None or weights is None or config.train.get("reset"):
        return None
    if (path := out / "input.json").is_file():
        return read_json(path)
    if not weights.is_file():  # a pipeline that release 0.1 began needs it no longer
        return None
    run = resolve(first, out / first / CONFIG, {"data": getattr(config, first)["data"]})
    assert isinstance(run, FitConfig)
    dataset = inputs.read(run.data, run.classes, by_place=provenance.splits_by_place(out / first))
    predictor = Predictor.open(weights, ModelInput(device=run.device))
    metrics = (
        scored(predictor, dataset, results[first]["split"])[1] if {*predictor.classes} == {*dataset.classes} else None
    )
    distributed.on_writer(lambda: write_json(path, metrics))
    return metrics


def _hand_over(config: PipelineConfig, out: Path, results: dict[str, dict[str, Any]]) -> Choice | None:
    """Copies the model to use to the top of the folder."""
    models = {stage: metrics for stage, metrics in results.items() if stage != "train_teacher"}
    if not models:
        return None
    choice = choose(models, config.max_loss)
    source = _input(config) if choice.stage == "input" else out / choice.stage / run_folder.MODEL
    assert source is not None
    if source.suffix == ".safetensors":
        write_whole(out / run_folder.MODEL, source.read_bytes())
    else:
        checkpoint.save(checkpoint.load(source), out / run_folder.MODEL)
    return choice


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


def _report(
    config: PipelineConfig, out: Path, results: dict[str, dict[str, Any]], choice: Choice | None
) -> dict[str, Any]:
    stages = {}
    for stage, result in results.items():
        row = {key: value for key, value in result.items() if key not in ("out", "weights", "reused")}
        if stage == "export":
            row["runtime"] = (
                f"{row['format']} {'int8' if row['int8'] else 'fp16' if row.get('fp16') else 'fp32'}, 1 thread"
            )
        else:
            path = (_input(config) if stage == "input" else None) or out / stage / run_folder.MODEL
            # The input model is timed as the stage that took it is.
            section = getattr(config, list(results)[1] if stage == "input" else stage)
            device = choose_device(section.get("device", "auto"))
            precision = choose_precision(section.get("precision", "auto"), device, training=False)
            row["latency_ms"] = latency_ms(checkpoint.load(path), "torch", device, 1, precision)
            row["runtime"] = f"torch {precision}, {'1 thread' if device.type == 'cpu' else 'GPU'}"
            row["megabytes"] = path.stat().st_size / 1e6
        notes = ["HAS LEARNT NOTHING"] * (row.get("learnt") is False) + [
            evaluator.caveats(row) if "map50" in row else ""
        ]
        stages[stage] = row | {"caveats": "; ".join(filter(None, notes))}
    pictures = {
        stage: [data_uri(Image.open(out / stage / name)) for name in PLOTS if (out / stage / name).is_file()]
        for stage in stages
    }
    verdict = "" if choice is None else choice.reason + f" {ADVICE}" * choice.costs_too_much
    write_page("pipeline.html", out / "report.html", stages=stages, pictures=pictures, choice=choice, verdict=verdict)
    summary = (stages[choice.stage] if choice else {}) | {"chosen": choice and choice.stage, "reason": verdict}
    summary |= {"input": stages.pop("input", None), "stages": stages}
    fails = choice is not None and choice.costs_too_much and config.firm_budget
    # A model that has learnt nothing has failed no check, but has not passed either.
    summary["passed"] = (
        not fails and stages.get("export", {}).get("passed", True) and (summary.get("learnt") is not False or None)
    )
    if summary.get("learnt") is False:
        log.warning("warning: the pipeline's model has learnt nothing, and cannot clear a photo; give it more time")
    if choice and choice.costs_too_much:
        log.log(
            logging.ERROR if fails else logging.WARNING,
            "%s: the budget costs too much. %s",
            "error" if fails else "warning",
            verdict,
        )
    elif choice:
        log.info("%s", verdict)
    write_json(out / run_folder.METRICS, summary)
    log.info("Wrote %s%s", f"{out / run_folder.MODEL} and " * bool(choice), out / "report.html")
    return summary | {"out": out, "weights": choice and out / run_folder.MODEL}


def pipeline(config: PipelineConfig, started: float) -> dict[str, Any]:
    """Runs the stages that have not finished. Returns the chosen model's metrics, and each stage's under "stages"."""
    with open_series(config, "pipeline") as series:
        out = series.folder
        distributed.on_writer(lambda: _claim(config, out))
        results = _train_stages(_with_free_cut(config), series, started)
        if metrics := _input_metrics(config, out, results):
            results = {"input": metrics} | results

        def finish() -> dict[str, Any]:
            choice = _hand_over(config, out, results)
            exported = _export(config, series, out / run_folder.MODEL if choice else _input(config))
            return _report(config, out, results | exported, choice)

        return distributed.on_writer(finish)
