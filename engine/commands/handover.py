"""Which of a pipeline's models the user gets."""

from collections.abc import Mapping
from typing import Any, NamedTuple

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
