"""`insulite predict`."""

import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

from tqdm import tqdm

from insulite.detectors.card import Card
from insulite.detectors.checkpoint import INCLUDED
from insulite.engine import run_folder
from insulite.engine.config.inference import PredictConfig
from insulite.engine.inference.judge import Judge
from insulite.engine.inference.predictor import Photo, Predictor
from insulite.engine.inference.sources import Source, Sources
from insulite.engine.reports.detection_files import DetectionFiles, Inspected
from insulite.engine.reports.findings import Findings, Illustrated
from insulite.engine.reports.inspection import write_report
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


def _inspected(predictor: Predictor, sources: Sources, judge: Judge) -> Iterator[Inspected]:
    """Each photo that could be inspected."""
    pending: deque[Source] = deque()

    def photos() -> Iterator[Photo]:
        for source in sources:
            pending.append(source)
            yield source.photo

    outcomes, count = predictor.stream(photos(), judge.least_confidence), 0
    for outcome in tqdm(outcomes, "Predicting", sources.count, delay=2, disable=None):
        source, found = pending.popleft(), outcome.detections
        if found is None:
            cause = str(outcome.error)
            frame = "" if source.frame is None else f"frame {source.frame}: "
            sources.unreadable.append(cause if cause.startswith(source.name) else f"{source.name}: {frame}{cause}")
            continue
        count += 1
        yield Inspected(
            source,
            outcome.size,
            judge.reported(found),
            judge.candidates(found),
            source.origin(),
            judge.recognises(found),
        )
    if not count:
        causes = sources.unreadable + sources.skipped or ["the source holds no photos or videos"]
        raise InputError("\n".join(causes if len(causes) == 1 else ["nothing could be inspected:", *causes]))


def _written(
    photos: Iterable[Inspected], config: PredictConfig, card: Card, out: Path, findings: Findings
) -> Iterator[Illustrated]:
    """Draws and writes each photo. The files on disk are always whole, and a moment behind."""

    def illustrate(photo: Inspected) -> tuple[Illustrated, Path | None]:
        illustrated = findings.illustrate(photo)
        try:
            return illustrated, labels.original(photo) if config.labels and not illustrated.fault else None
        except InputError as error:
            log.warning("warning: inspected, but left out of the labels: %s", error)
            return illustrated, None

    with ExitStack() as files:
        detections, labels = DetectionFiles(files, out, card.classes), LabelFiles(files, out, card, config.labels)
        for finish in (labels.publish, detections.publish):
            files.callback(finish)
        due = 0.0
        for illustrated, original in ahead(illustrate, photos):
            detections.add(illustrated.photo)
            if original is not None:
                labels.add(illustrated.photo, original)
            if (now := time.monotonic()) >= due:
                detections.publish()
                labels.publish()
                due = now + max(1, (time.monotonic() - now) / PUBLISHING_SHARE)
            yield illustrated


def _predict(config: PredictConfig, sources: Sources, out: Path | None, collect: bool) -> dict[str, Any]:
    weights = config.weights or INCLUDED
    if weights == INCLUDED:
        log.info("Using the included insulator model; %s says where it fails", INCLUDED.with_name("README.md"))
    predictor = Predictor.open(weights, config, config.batch_size)
    judge = _judge(config, predictor)
    tally, photos = Tally(judge, sources), _inspected(predictor, sources, judge)
    findings, collected = out and Findings(judge, out, config.draw, config.frame_step), []
    photos = chain([next(photos)], photos)  # before any file, so that a source with nothing readable leaves no folder
    work = _written(photos, config, judge.card, out, findings) if out and findings else map(Illustrated, photos)
    with closing(findings) if findings else nullcontext():
        for illustrated in work:
            group = tally.add(illustrated.photo)
            if findings:
                findings.add(illustrated, group == "unrecognised")
            collected += illustrated.photo.entries(predictor.classes) if collect else []
    tally.log_gaps()
    summary: dict[str, Any] = tally.summary() | {
        "threshold": judge.threshold,
        "model": predictor.card.name,
        "weights": str(weights),
        "validation": judge.validation(),
        "learnt": judge.has_learnt,
    }
    if out and findings:
        called = "insulite's included insulator model" if weights == INCLUDED else "/".join(weights.parts[-2:])
        summary |= write_report(out, called, judge, tally, findings)
        write_json(out / "summary.json", summary)  # last, as it marks the job finished
        damaged = sum(site["findings"] > 0 for site in summary["sites"])
        where = f". Findings: {summary['findings']}, at {damaged} of {len(summary['sites'])} sites" * bool(damaged)
        log.info("%s%s; see %s", tally.verdict(), where, out / "report.html")
    return summary | {"out": out, "detections": collected}


def predict(config: PredictConfig, _: float, collect: bool = False) -> dict[str, Any]:
    """Returns summary.json's content. With `collect`, also the detections, and writes only if a folder was given."""
    sources = Sources(config.source, config.frame_step)
    with nullcontext() if collect and config.out is None else run_folder.open_run(config, "predict") as out:
        return _predict(config, sources, out, collect)
