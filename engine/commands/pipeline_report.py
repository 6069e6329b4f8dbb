"""A pipeline's metrics.json and report.html, and its last words in the terminal."""

import logging
from pathlib import Path
from typing import Any

from PIL import Image

from insulite.detectors import checkpoint
from insulite.engine import run_folder
from insulite.engine.commands.handover import ADVICE, Choice, input_model
from insulite.engine.config.jobs import PipelineConfig
from insulite.engine.evaluation import evaluator
from insulite.engine.export.latency import latency_ms
from insulite.engine.hardware import choose_device, choose_precision
from insulite.engine.reports.pages import data_uri, write_page
from insulite.files import write_json

log = logging.getLogger("insulite")
PLOTS = (
    "curves.png",
    "precision_recall.png",
    "confusion_matrix.png",
    "bn_scales.png",
    "channels.png",
    "predictions.jpg",
)


def write_report(
    config: PipelineConfig, out: Path, results: dict[str, dict[str, Any]], choice: Choice | None
) -> dict[str, Any]:
    """Writes both files from each stage's `results`. Returns the metrics, with the folder and the model file."""
    stages = {}
    for stage, result in results.items():
        row = {key: value for key, value in result.items() if key not in ("out", "weights", "reused")}
        if stage == "export":
            row["runtime"] = (
                f"{row['format']} {'int8' if row['int8'] else 'fp16' if row.get('fp16') else 'fp32'}, 1 thread"
            )
        else:
            path = (input_model(config) if stage == "input" else None) or out / stage / run_folder.MODEL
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
