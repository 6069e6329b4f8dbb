"""`insulite evaluate`."""

import dataclasses
import logging
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from insulite.data import inputs
from insulite.data.classes import match_classes
from insulite.data.places import near
from insulite.data.records import Dataset
from insulite.detectors.nms import LEAST_SCORE
from insulite.engine import run_folder
from insulite.engine.config.inference import EvaluateConfig
from insulite.engine.evaluation import evaluator
from insulite.engine.evaluation.coco_results import by_pycocotools, in_coco_form, write_coco_results
from insulite.engine.evaluation.exposure import independent_groups, leaked
from insulite.engine.evaluation.metrics import Scores, bootstrap
from insulite.engine.inference.predictor import Predictor
from insulite.files import write_json

log = logging.getLogger("insulite")
FIGURES = ("map50", "map50_95")
FEWEST_GROUPS = 5  # resampling fewer gives an interval that is far too narrow


def scored(
    predictor: Predictor, dataset: Dataset, split: str, least: float = LEAST_SCORE
) -> tuple[Scores, dict[str, Any]]:
    """The model's scores on a split, from a confidence of `least`, and the content of metrics.json."""
    dataset = match_classes(dataset, predictor.classes)
    scores = evaluator.score(predictor, inputs.records_of(dataset, split), least)
    metrics = evaluator.metrics_of(predictor, scores, split, dataset.splits.get("train", []))
    return scores, metrics | (_unseen(predictor, scores, metrics) if split == "all" else {})


def _unseen(predictor: Predictor, scores: Scores, metrics: dict[str, Any]) -> dict[str, Any]:
    """What an unsplit set adds to `metrics`: the scores of the photos that the model has not trained on."""
    records = scores.records
    seen = leaked(predictor.runner.seen, records, ())
    seen[~seen] = leaked(predictor.runner.seen, list(compress(records, ~seen)), list(compress(records, seen)))
    if seen.all():
        return {"leaked": len(records), "unseen": None}
    fresh = Scores(list(compress(records, ~seen)), list(compress(scores.found, ~seen)), scores.classes)
    neighbours = int(near(fresh.records, list(compress(records, seen))).sum()) if seen.any() else 0
    unseen = fresh.summary() | {"images": len(fresh.records), "leaked": 0, "near_train": neighbours}
    unseen |= {key: metrics[key] for key in ("picked_on_validation", "pretrained", "not_trained")}
    return {"leaked": int(seen.sum()), "near_train": neighbours, "unseen": unseen}


def _chosen(config: EvaluateConfig) -> tuple[Dataset, str]:
    """The data set and the split to score. A set of one split is scored whole, as the split 'all'."""
    dataset = inputs.read(config.data, config.classes, hold_out=config.split is not None)
    filled = {split: records for split, records in dataset.splits.items() if records}
    if config.split is not None or "val" in filled:
        return dataset, config.split or "val"
    if "test" in filled:
        return dataset, "test"
    return dataclasses.replace(dataset, splits={"all": inputs.records_of(dataset, "train")}), "all"


def _intervals(samples: np.ndarray, groups: np.ndarray, least: float) -> dict[str, list[float]]:
    """95% intervals from `samples` [rounds, 2]. Too few groups rule out nothing between `least` and 1."""
    if groups.max() + 1 < FEWEST_GROUPS:
        return {key: [least, 1.0] for key in FIGURES}
    return dict(zip(FIGURES, np.quantile(samples, (0.025, 0.975), axis=0).T.tolist(), strict=True))


def _log_details(metrics: dict[str, Any]) -> None:
    sizes = [
        f"{name} {size['map50']:.3f} ({size['boxes']})" for name, size in metrics["by_size"].items() if size["boxes"]
    ]
    if sizes:
        log.info("mAP50 by size (boxes): %s", ", ".join(sizes))
    if metrics["groups"] < FEWEST_GROUPS:
        log.info(
            "No interval: it takes %d separate places or photos, and there are %d", FEWEST_GROUPS, metrics["groups"]
        )
    elif sizes:
        interval = metrics["interval_95"]["map50"]
        log.info("95%% interval of mAP50 over %d separate places or photos: %.3f to %.3f", metrics["groups"], *interval)
    if metrics["leaked"] and (unseen := metrics.get("unseen")):
        note = evaluator.caveats(unseen)
        heading = f"The {unseen['images']} photos that the model has not seen{note and f' ({note})'}:"
        log.info("%s\n%s", heading, evaluator.table(unseen))


def _evaluate(config: EvaluateConfig, out: Path) -> dict[str, Any]:
    paths = [path for path in (config.weights, config.against) if path is not None]
    predictors = [Predictor.open(path, config, config.batch_size) for path in paths]
    dataset, split = _chosen(config)
    (scores, metrics), *others = (scored(predictor, dataset, split, config.threshold) for predictor in predictors)
    groups = independent_groups(scores.records)
    samples = bootstrap(scores, groups, config.seed)
    form = in_coco_form(scores, match_classes(dataset, scores.classes).category_ids)
    by_size = by_pycocotools(form)
    whole = by_size.pop("all")
    metrics |= {key: whole[key] or 0.0 for key in FIGURES}
    metrics |= {"by_size": by_size, "groups": int(groups.max()) + 1}
    metrics["interval_95"] = _intervals(samples, groups, 0.0)
    evaluator.report(metrics, scores, out)
    _log_details(metrics)
    write_coco_results(form, out)
    for other_scores, other in others:
        interval = _intervals(samples - bootstrap(other_scores, groups, config.seed), groups, -1.0)
        difference = {key: metrics[key] - other[key] for key in FIGURES}
        metrics["against"] = other | {"weights": str(config.against), "difference": difference, "interval_95": interval}
        note = evaluator.caveats(other)
        log.info(
            "mAP50 minus the other model's: %+.3f (%+.3f to %+.3f) %s", difference["map50"], *interval["map50"], note
        )
    write_json(out / run_folder.METRICS, metrics)
    return metrics | {"out": out}


def evaluate(config: EvaluateConfig, _: float) -> dict[str, Any]:
    """Writes metrics.json, plots and COCO results. Returns the metrics, with the folder under "out"."""
    with run_folder.open_run(config, "evaluate") as out:
        return _evaluate(config, out)
