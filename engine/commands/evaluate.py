"""`insulite evaluate`."""

import logging
from typing import Any

import numpy as np

from insulite.data import inputs
from insulite.data.classes import match_classes
from insulite.data.records import Dataset
from insulite.data.twins.search import find_twins
from insulite.engine import run_folder
from insulite.engine.config.inference import EvaluateConfig
from insulite.engine.evaluation import evaluator
from insulite.engine.evaluation.metrics import Scores, bootstrap
from insulite.engine.inference.predictor import Predictor
from insulite.files import write_json

log = logging.getLogger("insulite")
FIGURES = ("map50", "map50_95")


def scored(predictor: Predictor, dataset: Dataset, split: str) -> tuple[Scores, dict[str, Any]]:
    dataset = match_classes(dataset, predictor.classes)
    scores = evaluator.score(predictor, inputs.records_of(dataset, split))
    return scores, evaluator.metrics_of(predictor, scores, split, dataset.splits.get("train", []))


def _intervals(samples: np.ndarray) -> dict[str, list[float]]:
    return dict(zip(FIGURES, np.quantile(samples, (0.025, 0.975), axis=0).T.tolist(), strict=True))


def evaluate(config: EvaluateConfig, _: float) -> dict[str, Any]:
    out = run_folder.choose(config, "evaluate")
    paths = [path for path in (config.weights, config.against) if path is not None]
    predictors = [Predictor.open(path, config, config.batch_size) for path in paths]
    dataset = inputs.read(config.data, config.classes)
    (scores, metrics), *others = (scored(predictor, dataset, config.split) for predictor in predictors)
    # Twins are one photo's evidence, however many files they are.
    groups = np.arange(len(scores.records))
    for members in find_twins([scores.records]).groups():
        groups[members] = members[0]
    groups = np.unique(groups, return_inverse=True)[1]
    samples = bootstrap(scores, groups, config.seed)
    metrics["interval_95"] = _intervals(samples)
    out.mkdir(parents=True, exist_ok=True)
    evaluator.report(metrics, scores, out)
    log.info("95%% interval of mAP50 over photos: %.3f to %.3f", *metrics["interval_95"]["map50"])
    for other_scores, other in others:
        interval = _intervals(samples - bootstrap(other_scores, groups, config.seed))
        difference = {key: metrics[key] - other[key] for key in FIGURES}
        metrics["against"] = other | {"weights": str(config.against), "difference": difference, "interval_95": interval}
        note = evaluator.caveats(other)
        log.info(
            "mAP50 minus the other model's: %+.3f (%+.3f to %+.3f) %s", difference["map50"], *interval["map50"], note
        )
    write_json(out / run_folder.METRICS, metrics)
    return metrics | {"out": out}
