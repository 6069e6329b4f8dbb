"""Runs a model over labelled photos, and writes what metrics.json and the plots say of it."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from insulite.data.places import near
from insulite.data.records import Record
from insulite.detectors.nms import LEAST_SCORE, MAX_DETECTIONS
from insulite.engine import distributed
from insulite.engine.evaluation.calibration import calibrated as calibrated
from insulite.engine.evaluation.calibration import taught_boxes
from insulite.engine.evaluation.exposure import leaked
from insulite.engine.evaluation.metrics import Scores
from insulite.engine.inference.predictor import Predictor

log = logging.getLogger("insulite")


def score(predictor: Predictor, records: Sequence[Record], least: float = LEAST_SCORE) -> Scores:
    """Runs the model on `records`. Under torchrun the processes share the photos out, and all get the same scores."""
    share = [record.path for record in records[distributed.rank() :: distributed.world()]]
    found = []
    for outcome in tqdm(
        predictor.stream(share, least, MAX_DETECTIONS), "Scoring", len(share), leave=False, delay=2, disable=None
    ):
        if outcome.error is not None:
            raise outcome.error
        found.append((outcome.detections, outcome.canvases))
    joined: list[Any] = [None] * len(records)
    for rank, part in enumerate(distributed.gather(found)):
        joined[rank :: distributed.world()] = part
    scores = Scores(records, [detections for detections, _ in joined], predictor.classes)
    scores.canvases = [canvases for _, canvases in joined]
    return scores


def _untrained(predictor: Predictor, train_records: Sequence[Record]) -> list[str]:
    """The classes without a training box. An older file does not say, so the set's training photos stand in."""
    if calibration := predictor.card.calibration:
        counts = [figures.train_boxes for figures in calibration.classes]
    elif train_records:
        counts = taught_boxes(train_records, len(predictor.classes)).tolist()
    else:
        return []
    return [name for name, count in zip(predictor.classes, counts, strict=True) if count == 0]


def metrics_of(
    predictor: Predictor, scores: Scores, split: str, train_records: Sequence[Record], twins_left_out: bool = False
) -> dict[str, Any]:
    """The content of metrics.json, for the `scores` of a `split` of the set that has these training photos.

    `twins_left_out` says that `train_records` are already rid of the scored photos' twins, which spares a search.
    """
    runner, records = predictor.runner, scores.records
    is_held_out = split in ("val", "test")
    return scores.summary() | {
        "model": predictor.card.name,
        "parameters": runner.parameters,
        "gflops": runner.gflops(640, 640),
        "gflops_at_input": float(
            np.mean([sum(runner.gflops(*canvas) for canvas in photo) for photo in scores.canvases])
        ),
        "passes": float(np.mean([len(photo) for photo in scores.canvases])),
        "split": split,
        "images": {"train": len(train_records), "val": len(records)},
        "leaked": int(leaked(runner.seen, records, () if twins_left_out else train_records).sum()),
        "near_train": int(near(records, train_records).sum()) if is_held_out and train_records else 0,
        "not_scored": [name for name, present in zip(scores.classes, scores.present, strict=True) if not present],
        "not_trained": _untrained(predictor, train_records),
        "picked_on_validation": predictor.card.picked_on_validation and split in ("val", "all"),
        "pretrained": list(predictor.card.pretrained),
    }


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + f" and {len(names) - 3} more" * (len(names) > 3)


def caveats(metrics: Mapping[str, Any]) -> str:
    """What must stand beside a score wherever it shows; empty for an honest one of a model trained from scratch."""
    notes = [f"LEAKED: trained on {metrics['leaked']} of the scored photos"] if metrics["leaked"] else []
    if count := metrics.get("near_train"):
        notes.append(f"NEAR TRAIN: {count} of the scored photos have a neighbour in train, by place or time")
    absent = [name for name, figures in metrics.get("per_class", {}).items() if not figures["boxes"]]
    if absent and len(absent) == len(metrics["per_class"]):
        notes.append("NO SCORE: the scored photos have no boxes")
    elif absent:
        notes.append(f"leaves out {_some(absent)}: no box in the scored photos")
    if untrained := metrics.get("not_trained"):
        notes.append(f"no training box of {_some(untrained)}")
    notes += ["picked on these photos"] * metrics["picked_on_validation"]
    return "; ".join(notes + ["pretrained"] * bool(metrics.get("pretrained")))


def table(metrics: Mapping[str, Any]) -> str:
    """The mean and each class's figures, in lines for a terminal."""
    boxes = sum(figures["boxes"] for figures in metrics["per_class"].values())
    rows = [("all", {**metrics, "boxes": boxes}), *metrics["per_class"].items()]
    width = max(len(name) for name, _ in rows)
    lines = [f"{'':{width}}  boxes  mAP50  mAP50-95      P      R"]
    for name, row in rows:
        a, b, c, d = (
            f"{row[key]:.3f}" if row["boxes"] else "-" for key in ("map50", "map50_95", "precision", "recall")
        )
        lines.append(f"{name:{width}}  {row['boxes']:5}  {a:>5}  {b:>8}  {c:>5}  {d:>5}")
    return "\n".join(lines)


def report(metrics: dict[str, Any], scores: Scores, folder: Path) -> None:
    """Logs the figures and draws the plots."""
    from insulite.engine.reports import plots
    from insulite.engine.reports.pictures import predictions_sheet, save_jpeg

    note = caveats(metrics)
    photos = f"all {len(scores.records)}" if metrics["split"] == "all" else f"{len(scores.records)} {metrics['split']}"
    cost = f"{metrics['parameters'] / 1e6:.2f} M parameters, {metrics['gflops_at_input']:.2f} GFLOPs a photo"
    passes = f" in {metrics['passes']:.3g} passes" * (metrics["passes"] > 1)
    log.info("%s\n%s photos; %s%s%s", table(metrics), photos, cost, passes, note and f"; {note}")
    plots.precision_recall(scores, note, folder / "precision_recall.png")
    plots.confusion(scores, note, folder / "confusion_matrix.png")
    save_jpeg(predictions_sheet(scores), folder / "predictions.jpg")
