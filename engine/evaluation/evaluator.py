"""Runs a model over labelled photos, and writes what metrics.json and the plots say of it."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from insulite.data.leaks import count_seen
from insulite.data.records import Record
from insulite.engine import distributed
from insulite.engine.evaluation.calibration import calibrated as calibrated
from insulite.engine.evaluation.metrics import Scores
from insulite.engine.inference import tiling
from insulite.engine.inference.predictor import Predictor

log = logging.getLogger("insulite")
LEAST_SCORE = 0.001


def score(predictor: Predictor, records: Sequence[Record]) -> Scores:
    """Under torchrun the processes share the photos out, and all get the same scores."""
    share = [record.path for record in records[distributed.rank() :: distributed.world()]]
    found = []
    for outcome in tqdm(
        predictor.stream(share, LEAST_SCORE), "Scoring", len(share), leave=False, delay=2, disable=None
    ):
        if outcome.error is not None:
            raise outcome.error
        found.append(outcome.detections)
    joined: list[Any] = [None] * len(records)
    for rank, part in enumerate(distributed.gather(found)):
        joined[rank :: distributed.world()] = part
    return Scores(records, joined, predictor.classes)


def metrics_of(predictor: Predictor, scores: Scores, split: str, train_records: Sequence[Record]) -> dict[str, Any]:
    runner, records = predictor.runner, scores.records
    planned = [tiling.plan((record.width, record.height), predictor.card) for record in records]
    return scores.summary() | {
        "model": predictor.card.name,
        "parameters": runner.parameters,
        "gflops": runner.gflops(640, 640),
        "gflops_at_input": float(np.mean([sum(runner.gflops(*view.canvas) for view in photo) for photo in planned])),
        "split": split,
        "images": {"train": len(train_records), "val": len(records)},
        "leaked": 0 if runner.seen is None else count_seen(runner.seen, records),
        "picked_on_validation": predictor.card.picked_on_validation and split == "val",
        "pretrained": list(predictor.card.pretrained),
    }


def caveats(metrics: dict[str, Any]) -> str:
    """What must stand beside a score wherever it shows; empty for an honest one of a model trained from scratch."""
    notes = [f"LEAKED: trained on {metrics['leaked']} of the scored photos"] if metrics["leaked"] else []
    notes += ["picked on these photos"] * metrics["picked_on_validation"]
    return "; ".join(notes + ["pretrained"] * bool(metrics.get("pretrained")))


def report(metrics: dict[str, Any], scores: Scores, folder: Path) -> None:
    """Logs the figures and draws the plots."""
    from insulite.engine.reports import plots

    note = caveats(metrics)
    rows = {"all": metrics | {"boxes": int(scores.truths.sum())}} if "all" not in metrics["per_class"] else {}
    rows |= metrics["per_class"]
    width = max(map(len, rows))
    lines = [f"{'':{width}}  boxes  mAP50  mAP50-95      P      R"]
    for name, row in rows.items():
        a, b, c, d = (
            "-" if row[key] is None else f"{row[key]:.3f}" for key in ("map50", "map50_95", "precision", "recall")
        )
        lines.append(f"{name:{width}}  {row['boxes']:5}  {a:>5}  {b:>8}  {c:>5}  {d:>5}")
    size = f"{metrics['parameters'] / 1e6:.2f} M parameters, {metrics['gflops']:.2f} GFLOPs"
    log.info(
        "%s\n%d %s photos; %s%s", "\n".join(lines), len(scores.records), metrics["split"], size, note and f"; {note}"
    )
    plots.precision_recall(scores, note, folder / "precision_recall.png")
    plots.confusion(scores, note, folder / "confusion_matrix.png")
    from insulite.engine.reports.pictures import predictions_sheet

    predictions_sheet(scores).save(folder / "predictions.jpg", quality=90)
