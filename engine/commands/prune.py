"""`insulite prune`: sparsity training if asked for, the cut, BN recalibration, then fine-tuning."""

import logging
import time
from pathlib import Path
from typing import Any

import torch
from torch import nn

from insulite.compress.criteria import slim
from insulite.compress.pruning import Budget, Cut, flop_budget, parameter_budget, recalibrate
from insulite.compress.pruning import prune as cut_to
from insulite.compress.sparsity import NEAR_ZERO, BNSparsity
from insulite.data import inputs
from insulite.detectors import checkpoint
from insulite.detectors.cost import Cost
from insulite.detectors.detector import Detector
from insulite.detectors.resize import with_tensors
from insulite.engine import distributed
from insulite.engine.commands.training import begin, finish, length_of, training_command
from insulite.engine.config.training import PruneConfig
from insulite.engine.evaluation.metrics import Scores
from insulite.engine.export.latency import latency_ms
from insulite.engine.reports import plots
from insulite.engine.training.setup import Session
from insulite.engine.training.trainer import Length, fit
from insulite.errors import InputError
from insulite.files import read_json, write_json

log = logging.getLogger("insulite")
USUAL_EPOCHS = 30
USUAL_SPEEDUP = 2.0
RECALIBRATION_STEPS = 16
CUT, REPORT, SPARSITY = "cut.safetensors", "prune.json", "sparsity"
SPARE = 1.1  # more scales are emptied than the first ranking needs, since the ranking moves as they shrink


def _budget(config: PruneConfig, model: Detector, device: torch.device) -> Budget:
    if config.latency_ms is not None:
        return Budget(lambda cut: latency_ms(cut, config.runtime, device, config.threads), config.latency_ms, "ms")
    if config.parameters is not None:
        return parameter_budget(config.parameters)
    return flop_budget(model, config.speedup or USUAL_SPEEDUP)


def _cut(config: PruneConfig, model: Detector, device: torch.device) -> Cut:
    def choose() -> Cut:
        try:
            source = with_tensors(model, {}).cpu()
            return cut_to(source, config.method, _budget(config, source, device), config.multiple, config.seed)
        except InputError as error:
            raise InputError(f"{config.weights}: {error}") from None

    return distributed.on_writer(choose)


def _sparsify(
    config: PruneConfig, model: Detector, trial: Cut, session: Session, out: Path, started: float
) -> Detector:
    scaled = [index for index, group in enumerate(trial.graph.groups) if group.has_scales]
    share = SPARE * sum(len(trial.removed[index]) for index in scaled)
    share /= sum(trial.graph.groups[index].size for index in scaled)
    # Under a time budget sparsity gets a little under half, as the cut between the two takes some.
    length = Length(config.sparsity_epochs, started + 0.45 * 60 * (config.minutes or 0))
    (out / SPARSITY).mkdir(exist_ok=True)
    fitted = fit(model, [BNSparsity(model, trial.graph, config.sparsity, share)], session, length, out / SPARSITY)
    if distributed.is_writer():
        plots.histograms(fitted.history, "bn_scales", out / "bn_scales.png")
    return fitted.model


def _living_share(model: Detector, cut: Cut) -> float:
    """Of the removed channels, those whose BN scales were far from zero."""
    state = model.state_dict()
    pairs = zip(cut.graph.groups, cut.removed, strict=True)
    scores = torch.cat([slim(group, state, torch.Generator())[removed] for group, removed in pairs])
    return float((scores > NEAR_ZERO).sum()) / max(1, len(scores))


def _describe(config: PruneConfig, model: Detector, session: Session, scores: Scores) -> dict[str, Any]:
    cost, summary = Cost(model), scores.summary()
    milliseconds = distributed.on_writer(lambda: latency_ms(model, config.runtime, session.device, config.threads))
    figures = {key: summary[key] for key in ("map50", "map50_95")}
    return figures | {"parameters": cost.parameters, "gflops": cost.gflops(), "latency_ms": milliseconds}


def _make_cut(config: PruneConfig, model: Detector, cut: Cut, session: Session, out: Path) -> Scores:
    """Saves the recalibrated model and the report. Returns that model's scores."""
    if cut.graph.unknown:
        log.warning("Channels that pass these operations stay whole: %s", ", ".join(cut.graph.unknown))
    if config.method.startswith("slim") and (living := _living_share(model, cut)) > 0.5:
        log.warning(
            "warning: %.0f%% of the cut BN scales are far from zero; more sparsity_epochs would spare accuracy",
            100 * living,
        )
    before = _describe(config, model, session, session.score(model))
    after_cut = session.score(cut.model).summary()
    cut.model.remember(session.fingerprints)
    on_device = cut.model.to(session.device).to(memory_format=torch.channels_last)
    recalibrate(on_device, session.images(range(RECALIBRATION_STEPS)))
    smaller = distributed.agree(cut.model.cpu())
    scores = session.score(smaller)
    after = _describe(config, smaller, session, scores)
    layers = {
        name: (layer.out_channels, len(smaller.get_parameter(f"{name}.weight")))
        for name, layer in model.named_modules()
        if isinstance(layer, nn.Conv2d) and layer.groups == 1
    }
    report = {
        "method": config.method,
        "runtime": config.runtime,
        "speedup": before["gflops"] / after["gflops"],
        "channels_cut": sum(map(len, cut.removed)) / sum(group.size for group in cut.graph.groups),
        "before": before,
        "after_cut": {key: after_cut[key] for key in ("map50", "map50_95")},
        "after_recalibration": after,
        "left_whole": cut.graph.unknown,
    }
    log.info(
        "Cut %.2f to %.2f GFLOPs and %.1f to %.1f ms; mAP50 %.3f, %.3f after the cut, %.3f after recalibration%s",
        *(before["gflops"], after["gflops"], before["latency_ms"], after["latency_ms"]),
        *(before["map50"], after_cut["map50"], after["map50"], " (LEAKED)" * bool(session.leaked)),
    )

    def save() -> None:
        plots.channels({name.removesuffix(".conv"): widths for name, widths in layers.items()}, out / "channels.png")
        write_json(out / REPORT, report)
        checkpoint.save(smaller, out / CUT)

    distributed.on_writer(save)
    return scores


@training_command
def prune(config: PruneConfig, out: Path, started: float) -> None:
    was_cut = distributed.agree((out / CUT).is_file())
    model = checkpoint.load(out / CUT if was_cut else config.weights)
    if config.speedup is None and config.parameters is None and config.latency_ms is None:
        config = config.model_copy(update={"speedup": USUAL_SPEEDUP})
    if config.sparsity_epochs is None and not (config.method.startswith("slim") and config.minutes):
        usual = USUAL_EPOCHS if config.epochs is None else config.epochs
        config = config.model_copy(update={"sparsity_epochs": usual if config.method.startswith("slim") else 0})
    session, scores = Session(config, inputs.read(config.data, config.classes), model, USUAL_EPOCHS), None
    if not was_cut:
        # Made first in any case, so that an unreachable budget is refused before any training.
        cut = _cut(config, model, session.device)
        begin(session, out)
        if config.sparsity_epochs != 0:
            model = _sparsify(config, model, cut, session, out, started)
            cut = _cut(config, model, session.device)
        scores = _make_cut(config, model, cut, session, out)
    length = length_of(session.config, started)
    if length.epochs is None and length.deadline < time.monotonic():
        log.warning("warning: the cut used up the time, and leaves none for fine-tuning")
    fitted, report = fit(checkpoint.load(out / CUT), [], session, length, out), read_json(out / REPORT)
    event = f"pruned {report['speedup']:.2f}× by {config.method}"
    finish(fitted if fitted.steps else fitted._replace(scores=scores), session, out, event, started, prune=report)
