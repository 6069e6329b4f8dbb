"""From channel scores to the smallest cut that meets a budget."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from torch import Tensor

from insulite.errors import InputError

NARROW = 32
OVERSHOOT = 1.1


class Removal(NamedTuple):
    """One step that narrows a group."""

    score: float  # the mean of the channels that it removes
    group: int
    width: int  # what is left of the group afterwards


def removals(scores: Sequence[Tensor], multiple: int, spans: Sequence[int]) -> list[Removal]:
    """Every step that narrows a group to its next allowed width, the least harmful first.

    Runtimes work on blocks of channels, so widths are multiples of `multiple`, or of half that in narrow layers.
    """
    half = max(1, multiple // 2)
    steps = []
    for group, (group_scores, span) in enumerate(zip(scores, spans, strict=True)):
        ranked = group_scores.sort(descending=True).values.tolist()
        previous = len(ranked)
        for width in range(len(ranked) - 1, 0, -1):
            if (channels := width * span) % multiple == 0 or (channels <= NARROW and channels % half == 0):
                steps.append(Removal(sum(ranked[width:previous]) / (previous - width), group, width))
                previous = width
    steps.sort(key=lambda step: (step.score, -step.width))
    return [step for step in steps if step.score < float("inf")]


def select(
    scores: Sequence[Tensor],
    multiple: int,
    cost: Callable[[tuple[int, ...]], float],
    budget: float,
    unit: str,
    spans: Sequence[int] = (),
) -> tuple[int, ...]:
    """Each group's width such that `cost` of the widths is within `budget`, and within 10% of it where possible.

    `spans` has each group's ChannelGroup.span, if any is above 1.
    """
    steps = removals(scores, multiple, spans or [1] * len(scores))
    cost = cache(cost)

    def widths(taken: Sequence[Removal]) -> tuple[int, ...]:
        narrowed = [len(group_scores) for group_scores in scores]
        for step in taken:
            narrowed[step.group] = min(narrowed[step.group], step.width)
        return tuple(narrowed)

    if (least := cost(widths(steps))) > budget:
        raise InputError(
            f"a budget of {budget:,.6g} {unit} is out of reach: with every layer at its narrowest this model still "
            f"needs {least:,.6g} {unit}, {cost(widths([])) / least:.1f}× less than now"
        )
    while True:
        count = bisect_left(range(len(steps)), True, key=lambda taken: cost(widths(steps[:taken])) <= budget)
        chosen = widths(steps[:count])
        if count == 0 or cost(chosen) * OVERSHOOT >= budget:
            return chosen
        # The last step was too large: look for a way that leaves its group as it was.
        last = steps[count - 1]
        steps = [step for step in steps if step.group != last.group or step.width > last.width]
        if cost(widths(steps)) > budget:
            return chosen
