"""Which of a pipeline's models the user gets, the one that it started from included."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from insulite.data import inputs
from insulite.detectors import checkpoint
from insulite.engine import distributed, provenance, run_folder
from insulite.engine.commands.evaluate import scored
from insulite.engine.config.common import ModelInput, model_file
from insulite.engine.config.jobs import STAGES, PipelineConfig
from insulite.engine.config.load import CONFIG
from insulite.engine.config.resolve import resolve
from insulite.engine.config.training import FitConfig
from insulite.engine.inference.predictor import Predictor
from insulite.files import read_json, write_json, write_whole

NAMES = {
    "input": "the input model",
    "train": "the trained model",
    "prune": "the pruned model",
    "distill": "the distilled model",
}
ADVICE = "Give it more --minutes or --epochs, ask for a smaller cut, or accept the loss with a larger --max_loss."


class Choice(NamedTuple):
    """What `choose` found."""

    stage: str
    reason: str
    costs_too_much: bool  # a smaller model was made, but it is not good enough


def choose(models: Mapping[str, Mapping[str, Any]], max_loss: float) -> Choice:
    """The smallest of `models`, which are metrics by stage, within `max_loss` of the best mAP50."""
    score = {stage: metrics["map50"] or 0.0 for stage, metrics in reversed(list(models.items()))}  # of equals, the last
    by_size = sorted(score, key=lambda stage: (models[stage]["parameters"], -score[stage]))
    best, smallest = max(score, key=score.__getitem__), by_size[0]
    chosen = next(stage for stage in by_size if score[stage] >= score[best] - max_loss - 1e-9)

    def told(stage: str) -> str:
        return f"{NAMES[stage]} (mAP50 {score[stage]:.3f}, {models[stage]['parameters'] / 1e6:.2f} M parameters)"

    reason = f"Chose {told(chosen)}: "
    reason += (
        "it is the best." if chosen == best else f"it is the smallest within {max_loss:g} of the best, {told(best)}."
    )
    if chosen != smallest:
        reason += (
            f" The smallest, {told(smallest)}, loses {score[best] - score[smallest]:.3f}, over max_loss {max_loss:g}."
        )
    return Choice(chosen, reason, chosen != smallest)


def input_model(config: PipelineConfig) -> Path | None:
    """The model that the pipeline starts from."""
    given = (getattr(config, stage).get("weights") for stage in STAGES if stage != "train_teacher")
    return next((model_file(Path(path)) for path in given if path), None)


def input_metrics(config: PipelineConfig, out: Path, results: dict[str, dict[str, Any]]) -> dict[str, Any] | None:
    """Of the input model, on the photos that the stages were scored on. None if it cannot stand in for theirs."""
    first, weights = next((stage for stage in results if stage != "train_teacher"), None), input_model(config)
    if first is None or weights is None or config.train.get("reset"):
        return None
    if (path := out / "input.json").is_file():
        return read_json(path)
    if not weights.is_file():  # a pipeline that release 0.1 began needs it no longer
        return None
    run = resolve(first, out / first / CONFIG, {"data": getattr(config, first)["data"]})
    assert isinstance(run, FitConfig)
    dataset = inputs.read(run.data, run.classes, by_place=provenance.splits_by_place(out / first))
    predictor = Predictor.open(weights, ModelInput(device=run.device))
    metrics = (
        scored(predictor, dataset, results[first]["split"])[1] if {*predictor.classes} == {*dataset.classes} else None
    )
    distributed.on_writer(lambda: write_json(path, metrics))
    return metrics


def hand_over(config: PipelineConfig, out: Path, results: dict[str, dict[str, Any]]) -> Choice | None:
    """Copies the model to use to the top of the folder."""
    models = {stage: metrics for stage, metrics in results.items() if stage != "train_teacher"}
    if not models:
        return None
    choice = choose(models, config.max_loss)
    source = input_model(config) if choice.stage == "input" else out / choice.stage / run_folder.MODEL
    assert source is not None
    if source.suffix == ".safetensors":
        write_whole(out / run_folder.MODEL, source.read_bytes())
    else:
        checkpoint.save(checkpoint.load(source), out / run_folder.MODEL)
    return choice
