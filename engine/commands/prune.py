"""`insulite prune`: sparsity training if asked for, the cut, a refit or BN recalibration, then fine-tuning."""

import logging
import math
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, cast

import torch
from torch import Tensor, nn

from insulite.compress.criteria import slim
from insulite.compress.distill import Distillation
from insulite.compress.fisher import fisher
from insulite.compress.graph import trace
from insulite.compress.pruning import Budget, Criterion, Cut, cut_to, flop_budget, parameter_budget, recalibrate
from insulite.compress.refit import refit
from insulite.compress.sparsity import NEAR_ZERO, BNSparsity
from insulite.data.leaks import count_seen, fingerprints
from insulite.detectors import checkpoint
from insulite.detectors.cost import Cost
from insulite.detectors.detector import Detector
from insulite.detectors.resize import with_tensors
from insulite.engine import distributed
from insulite.engine.config.training import AUTO, PruneConfig
from insulite.engine.export.latency import latency_ms
from insulite.engine.process import seeded
from insulite.engine.reports import plots
from insulite.engine.training.plan import knows
from insulite.engine.training.recovery import eased, recovery_share, rise_in_loss
from insulite.engine.training.run import TrainingRun, open_training
from insulite.engine.training.validation import Validator
from insulite.errors import InputError
from insulite.files import read_json, write_json

log = logging.getLogger("insulite")
RECALIBRATION_STEPS = 16
REFIT_PIXELS = 2**23
CUT, REPORT, SPARSITY = "cut.safetensors", "prune.json", "sparsity"
SPARE = 1.1  # more scales are emptied than the first ranking needs, since the ranking moves as they shrink


def _latency(config: PruneConfig, model: Detector, device: torch.device) -> float:
    return latency_ms(model, config.runtime, device, config.threads, config.precision)


def _budget(config: PruneConfig, model: Detector, device: torch.device) -> Budget:
    if config.latency_ms is not None:
        return Budget(lambda cut: _latency(config, cut, device), config.latency_ms, "ms")
    if config.parameters is not None:
        return parameter_budget(config.parameters)
    return flop_budget(model, config.speedup or 1)


def _batches(run: TrainingRun[PruneConfig], count: int) -> Iterator[Tensor]:
    return (run.loader.images(run.loader.batch(step, 1.0)) for step in range(count))


def _on_device(run: TrainingRun[PruneConfig], model: Detector) -> Detector:
    return with_tensors(model, {}).to(run.device).to(memory_format=torch.channels_last)


def _cut(run: TrainingRun[PruneConfig], model: Detector) -> Cut:
    config = run.plan.config

    def choose() -> Cut:
        source = with_tensors(model, {}).cpu()
        graph, criterion = trace(source), cast(str | Criterion, config.method)
        if config.method == AUTO:
            batches = _batches(run, 2 * RECALIBRATION_STEPS)
            criterion = fisher(_on_device(run, model), graph, batches, config.parameters is not None, config.seed)
        try:
            return cut_to(source, criterion, _budget(config, source, run.device), config.multiple, config.seed, graph)
        except InputError as error:
            raise InputError(f"{config.weights}: {error}") from None

    return distributed.on_writer(choose)


def _mend(run: TrainingRun[PruneConfig], model: Detector, cut: Cut) -> Detector:
    """The cut model, after what can be done for it without training."""
    smaller, loader = _on_device(run, cut.model), run.loader
    if not run.plan.config.refit:
        recalibrate(smaller, _batches(run, RECALIBRATION_STEPS))
        return smaller
    # All pass through the model as one batch, so they need one shape: that of whole canvases, unless there are none.
    shape = loader.canvas if loader.settings.crop_share != 1 else loader.batch(1).shape
    alike = (
        loader.images(batch) for batch in map(loader.batch, range(6 * RECALIBRATION_STEPS)) if batch.shape == shape
    )
    images = list(islice(chain.from_iterable(alike), max(2, REFIT_PIXELS // math.prod(shape))))
    refit(cut._replace(model=smaller), _on_device(run, model), torch.stack(images), run.plan.config.seed)
    return smaller


def _sparsify(run: TrainingRun[PruneConfig], model: Detector, trial: Cut) -> Detector:
    config = run.plan.config
    scaled = [index for index, group in enumerate(trial.graph.groups) if group.has_scales]
    share = SPARE * sum(len(trial.removed[index]) for index in scaled)
    share /= sum(trial.graph.groups[index].size for index in scaled)
    term = BNSparsity(model, trial.graph, config.sparsity, share)
    trainer = run.trainer(model, [term], out=run.folder / SPARSITY, pick="last")  # the best epoch may not be sparse yet
    # Under a time budget sparsity gets a little under half, as the cut between the two takes some.
    minutes = run.minutes_left(0.45) if config.sparsity_epochs is None else None
    model = trainer.fit(config.sparsity_epochs, minutes, resume=True)
    if distributed.is_writer():
        plots.histograms(trainer.history, "bn_scales", run.folder / "bn_scales.png")
    return model


def _living_share(model: Detector, cut: Cut) -> float:
    """Of the removed channels, those whose BN scales were far from zero."""
    state = model.state_dict()
    pairs = zip(cut.graph.groups, cut.removed, strict=True)
    scores = torch.cat([slim(group, state, torch.Generator())[removed] for group, removed in pairs])
    return float((scores > NEAR_ZERO).sum()) / max(1, len(scores))


def _accuracy(run: TrainingRun[PruneConfig], model: Detector) -> dict[str, Any]:
    summary = Validator(run.plan.val, run.device, run.plan.config.precision).score(model).summary()
    return {key: summary[key] for key in ("map50", "map50_95")}


def _describe(run: TrainingRun[PruneConfig], model: Detector) -> dict[str, Any]:
    config, cost = run.plan.config, Cost(model)
    milliseconds = distributed.on_writer(lambda: _latency(config, model, run.device))
    return _accuracy(run, model) | {"parameters": cost.parameters, "gflops": cost.gflops(), "latency_ms": milliseconds}


def _settle_recovery(run: TrainingRun[PruneConfig], model: Detector, smaller: Detector) -> float:
    """Fits the plan's fine-tuning to the cut and saves the settings. Returns its share of the usual rate and length."""
    config, share = run.plan.config, 1.0
    # Every other method stays as it was published, and on new photos there is more to learn than the cut took.
    if config.method == AUTO and config.sparsity_epochs == 0 and knows(model, run.plan.train):
        rise = distributed.agree(rise_in_loss(_on_device(run, model), smaller, run.loader, config.loss))
        share = recovery_share(rise)
        run.plan = run.plan._replace(config=config.model_copy(update=eased(run.config, share)))
        log.info(
            "The cut raises the loss by %.0f%%, which calls for %.0f%% of the usual fine-tuning",
            100 * rise,
            100 * share,
        )
    run.save_settings()
    return share


def _make_cut(run: TrainingRun[PruneConfig], model: Detector, cut: Cut) -> None:
    """Saves the recalibrated model and the report."""
    config, out = run.plan.config, run.folder
    if cut.graph.unknown:
        log.warning("Channels that pass these operations stay whole: %s", ", ".join(cut.graph.unknown))
    if config.method.startswith("slim") and (living := _living_share(model, cut)) > 0.5:
        log.warning(
            "warning: %.0f%% of the cut BN scales are far from zero; more sparsity_epochs would spare accuracy",
            100 * living,
        )
    before, after_cut = _describe(run, model), _accuracy(run, cut.model)
    cut.model.add_seen(fingerprints(run.plan.train))
    smaller = _mend(run, model, cut)
    recovery = _settle_recovery(run, model, smaller)
    smaller = distributed.agree(smaller.cpu())
    smaller.card = smaller.card.uncalibrated()
    after = _describe(run, smaller)
    assert smaller.seen is not None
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
        "after_cut": after_cut,
        "after_recalibration": after,
        "recovery": recovery,
        "left_whole": cut.graph.unknown,
    }
    log.info(
        "Cut %.2f to %.2f GFLOPs and %.1f to %.1f ms; mAP50 %.3f, %.3f after the cut, %.3f after %s%s",
        *(before["gflops"], after["gflops"], before["latency_ms"], after["latency_ms"]),
        *(
            before["map50"],
            after_cut["map50"],
            after["map50"],
            "the refit" if config.refit else "recalibration",
            " (LEAKED)" * bool(count_seen(smaller.seen, run.plan.val)),
        ),
    )

    def save() -> None:
        plots.channels({name.removesuffix(".conv"): widths for name, widths in layers.items()}, out / "channels.png")
        write_json(out / REPORT, report)
        checkpoint.save(smaller, out / CUT)

    distributed.on_writer(save)


def _prune(run: TrainingRun[PruneConfig]) -> None:
    was_cut = distributed.agree((run.folder / CUT).is_file())
    model = checkpoint.load(run.folder / CUT if was_cut else run.config.weights)
    run.start(model)
    config = run.plan.config
    if not was_cut:
        cut = _cut(run, model)  # first in any case, so that an unreachable budget costs no training
        if config.sparsity_epochs != 0:
            run.save_settings()
            model = _sparsify(run, model, cut)
            cut = _cut(run, model)
        _make_cut(run, model, cut)
    if (run.minutes_left() or 0) < 0:
        log.warning("warning: the cut used up the time, and leaves none for fine-tuning")
    report = read_json(run.folder / REPORT)
    student, terms = checkpoint.load(run.folder / CUT), []
    if config.taught and config.epochs != 0:
        with seeded(config.seed):
            terms.append(Distillation(student, checkpoint.load(config.weights), config.distillation))
    run.fit(student, terms, f"pruned {report['speedup']:.2f}× by {config.method}", prune=report)


def prune(config: PruneConfig, started: float) -> dict[str, Any]:
    """Cuts a model to a budget and fine-tunes it. Returns its metrics."""
    with open_training(config, "prune", started) as run:
        if not run.is_finished:
            _prune(run)
        return run.result()
