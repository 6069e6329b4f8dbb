"""`insulite predict`."""

import logging
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from tqdm import tqdm

from insulite.data.exif import Origin, origin_of
from insulite.detectors.card import Card
from insulite.detectors.checkpoint import INCLUDED
from insulite.engine import run_folder
from insulite.engine.config.inference import PredictConfig
from insulite.engine.inference.predictor import Photo, Predictor
from insulite.engine.inference.sources import Source, Sources
from insulite.engine.reports.detection_files import Finding, ResultFiles
from insulite.engine.reports.inspection import Inspection
from insulite.errors import InputError
from insulite.files import write_json
from insulite.threads import ahead

log = logging.getLogger("insulite")


def _threshold(config: PredictConfig, card: Card) -> float:
    if config.recall is None:
        return card.threshold if config.threshold is None else config.threshold
    for recall, threshold, missed, false_alarms in card.recall_thresholds:
        if recall >= config.recall - 1e-9:
            message = (
                "On validation a score of %g gave recall %.2f, with %.2f missed boxes and %.2f false alarms a photo"
            )
            log.info(message, threshold, recall, missed, false_alarms)
            return threshold
    reached = max((row[0] for row in card.recall_thresholds), default=0)
    raise InputError(f"{config.weights}: never reached recall {config.recall} on validation; its highest was {reached}")


def _findings(predictor: Predictor, sources: Sources, threshold: float) -> Iterator[Finding]:
    pending: deque[Source] = deque()

    def photos() -> Iterator[Photo]:
        for source in sources:
            pending.append(source)
            yield source.photo

    found = False
    for outcome in tqdm(predictor.stream(photos(), threshold), "Predicting", sources.count, delay=2, disable=None):
        source = pending.popleft()
        if outcome.detections is None:
            sources.unreadable.append(str(outcome.error))
            continue
        found = True
        origin = origin_of(source.photo) if isinstance(source.photo, Path) else Origin()
        yield Finding(source, outcome.size, outcome.detections, origin)
    if not found:
        raise InputError(sources.unreadable[0])
    for message in sources.unreadable:
        log.warning("warning: %s", message)


def predict(config: PredictConfig, _: float, collect: bool = False) -> dict[str, Any]:
    """With `collect` the detections are returned too, and files are written only if a folder was given."""
    sources = Sources(config.source, config.frame_step)
    out = None if collect and config.out is None else run_folder.choose(config, "predict")
    if config.weights is None:
        log.info("Using the included insulator model; %s says where it fails", INCLUDED.with_name("README.md"))
        config = config.model_copy(update={"weights": INCLUDED})
    assert config.weights is not None
    predictor = Predictor.open(config.weights, config, config.batch_size)
    classes, threshold = predictor.classes, _threshold(config, predictor.card)
    findings = _findings(predictor, sources, threshold)
    if out is None:
        return {"detections": [entry for finding in findings for entry in finding.entries(classes)]}

    def illustrated(finding: Finding) -> tuple[Finding, dict[str, Any]]:
        return finding, inspection.describe(
            finding, out / "images" / f"{finding.source.stem}.jpg" if config.draw else None
        )

    inspection, results = Inspection(classes, config.context), None
    collected: list[dict[str, Any]] = []
    with ExitStack() as files:
        for finding, entry in ahead(illustrated, findings):
            if results is None:  # not earlier, so that a source with nothing readable leaves no folder
                out.mkdir(parents=True, exist_ok=True)
                results = ResultFiles(files, out, predictor.card, config.labels)
            results.add(finding)
            inspection.add(entry)
            collected += finding.entries(classes) if collect else []
    inspection.write(out / "report.html", predictor.card.name, threshold, sources.unreadable)
    summary = {
        "photos": inspection.photos,
        "with_defects": inspection.flagged,
        "threshold": threshold,
        "unreadable": sources.unreadable,
    }
    write_json(out / "summary.json", summary)
    log.info("%d of %d photos show a defect; see %s", inspection.flagged, inspection.photos, out / "report.html")
    return summary | {"out": out, "detections": collected}
