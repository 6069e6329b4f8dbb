"""`insulite predict`."""

import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

from tqdm import tqdm

from insulite.data.exif import Origin, origin_of
from insulite.detectors.checkpoint import INCLUDED
from insulite.engine import run_folder
from insulite.engine.config.inference import PredictConfig
from insulite.engine.inference.judge import Judge
from insulite.engine.inference.predictor import Photo, Predictor
from insulite.engine.inference.sources import Source, Sources
from insulite.engine.reports.detection_files import DetectionFiles, Finding
from insulite.engine.reports.inspection import Inspection
from insulite.engine.reports.label_files import LabelFiles
from insulite.engine.reports.tally import Tally
from insulite.errors import InputError, suggestion
from insulite.files import write_json
from insulite.threads import ahead

log = logging.getLogger("insulite")
PUBLISHING_SHARE = 0.02  # of the job's time at most, since each publication copies the whole of the files


def _judge(config: PredictConfig, predictor: Predictor) -> Judge:
    known = [name.casefold() for name in predictor.classes]
    for name in set(config.context) - set(PredictConfig.model_fields["context"].default):
        if name and name.casefold() not in known:
            log.warning("warning: context: the model has no class '%s'; %s", name, suggestion(name, predictor.classes))
    judge = Judge(predictor.card, config.context, config.threshold, config.recall)
    for name in (predictor.classes[index] for index in judge.parts if index in judge.defects and len(known) > 1):
        log.warning(
            "warning: '%s' counts as a defect, though defects lie on it; if it is a part, give it as --context", name
        )
    log.info("Model %s, at a confidence of %g. %s", predictor.card.name, judge.threshold, judge.track_record())
    return judge


def _findings(predictor: Predictor, sources: Sources, judge: Judge, tally: Tally) -> Iterator[Finding]:
    """Each photo that could be inspected, counted in `tally`."""
    pending: deque[Source] = deque()

    def photos() -> Iterator[Photo]:
        for source in sources:
            pending.append(source)
            yield source.photo

    outcomes = predictor.stream(photos(), judge.least_confidence)
    for outcome in tqdm(outcomes, "Predicting", sources.count, delay=2, disable=None):
        source, found = pending.popleft(), outcome.detections
        if found is None:
            cause = str(outcome.error)
            frame = "" if source.frame is None else f"frame {source.frame}: "
            sources.unreadable.append(cause if cause.startswith(source.name) else f"{source.name}: {frame}{cause}")
            continue
        origin = origin_of(source.photo) if isinstance(source.photo, Path) else Origin()
        finding = Finding(source, outcome.size, judge.reported(found), origin, judge.recognises(found))
        tally.add(finding)
        yield finding
    if not tally.photos:
        causes = sources.unreadable + sources.skipped or ["the source holds no photos or videos"]
        raise InputError("\n".join(causes if len(causes) == 1 else ["nothing could be inspected:", *causes]))


def _written(
    findings: Iterable[Finding], config: PredictConfig, judge: Judge, out: Path, page: Inspection
) -> Iterator[Finding]:
    """Draws and writes each finding. The files on disk are always whole, and a moment behind."""

    def illustrated(finding: Finding) -> tuple[Finding, dict[str, Any], Path | None]:
        entry = page.describe(finding, out / "images" / f"{finding.source.stem}.jpg" if config.draw else None)
        try:
            return finding, entry, labels.original(finding) if config.labels and not entry["fault"] else None
        except InputError as error:
            log.warning("warning: inspected, but left out of the labels: %s", error)
            return finding, entry, None

    with ExitStack() as files:
        detections, labels = (
            DetectionFiles(files, out, judge.card.classes),
            LabelFiles(files, out, judge.card, config.labels),
        )
        files.callback(labels.publish)
        files.callback(detections.publish)
        due = 0.0
        for finding, entry, original in ahead(illustrated, findings):
            page.add(entry)
            detections.add(finding)
            if original is not None:
                labels.add(finding, original)
            if (now := time.monotonic()) >= due:
                detections.publish()
                labels.publish()
                due = now + max(1, (time.monotonic() - now) / PUBLISHING_SHARE)
            yield finding


def _predict(config: PredictConfig, sources: Sources, out: Path | None, collect: bool) -> dict[str, Any]:
    weights = config.weights or INCLUDED
    if weights == INCLUDED:
        log.info("Using the included insulator model; %s says where it fails", INCLUDED.with_name("README.md"))
    predictor = Predictor.open(weights, config, config.batch_size)
    judge = _judge(config, predictor)
    tally, page = Tally(judge, sources), Inspection(judge)
    findings = _findings(predictor, sources, judge, tally)
    if out is not None:
        first = next(findings)  # before any file, so that a source with nothing readable leaves no folder
        findings = _written(chain([first], findings), config, judge, out, page)
    collected = [entry for finding in findings if collect for entry in finding.entries(predictor.classes)]
    tally.log_gaps()
    summary = tally.summary() | {
        "threshold": judge.threshold,
        "model": predictor.card.name,
        "weights": str(weights),
        "validation": judge.validation(),
        "learnt": judge.has_learnt,
    }
    if out is not None:
        called = "insulite's included insulator model" if weights == INCLUDED else "/".join(weights.parts[-2:])
        page.write(out / "report.html", called, tally)
        write_json(out / "summary.json", summary)  # last, as it marks the job finished
        log.info("%s; see %s", tally.verdict(), out / "report.html")
    return summary | {"out": out, "detections": collected}


def predict(config: PredictConfig, _: float, collect: bool = False) -> dict[str, Any]:
    """Returns summary.json's content. With `collect`, also the detections, and writes only if a folder was given."""
    sources = Sources(config.source, config.frame_step)
    with nullcontext() if collect and config.out is None else run_folder.open_run(config, "predict") as out:
        return _predict(config, sources, out, collect)
