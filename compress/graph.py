"""Finds the channels that must be cut together, by following each one through a forward pass."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from insulite.compress.channels import ChannelGroup
from insulite.compress.follow import Follower, Site, Step, Watcher
from insulite.detectors.detector import Detector
from insulite.detectors.resize import tensors_of, with_tensors
from insulite.detectors.spec import SMALLEST_IMAGE
from insulite.errors import InputError

Run = Callable[[Any], Any]
GOLDEN = 0.618  # its multiples spread evenly over 0..1, and neighbours lie far apart


class ChannelGraph(NamedTuple):
    """What `trace` found."""

    groups: list[ChannelGroup]
    unknown: list[str]  # operations that are not understood, whose channels were left whole
    uses: Mapping[str, int]  # for each kernel, the multiply-accumulates of one of its values on the example


def kept_masks(
    tensors: Mapping[str, Tensor], groups: Sequence[ChannelGroup], removed: Sequence[Tensor]
) -> dict[tuple[str, int], Tensor]:
    """For each tensor's name and axis that the cut shortens, which positions stay."""
    kept: dict[tuple[str, int], Tensor] = {}
    for group, channels in zip(groups, removed, strict=True):
        for name, axis, positions, *_ in group.members if len(channels) else ():
            mask = kept.setdefault((name, axis), torch.ones(tensors[name].shape[axis], dtype=torch.bool))
            mask[positions[channels]] = False
    return kept


def remove_channels[Model: nn.Module](model: Model, groups: Sequence[ChannelGroup], removed: Sequence[Tensor]) -> Model:
    """A copy of `model` that lacks some channels. `removed` has, for each group, their indices within it."""
    stored, cut = tensors_of(model), dict[str, Tensor]()
    for (name, axis), mask in kept_masks(stored, groups, removed).items():
        whole = cut.get(name, stored[name].detach())
        cut[name] = whole.index_select(axis, mask.nonzero()[:, 0].to(whole.device))
    return with_tensors(model, cut)


def runner(model: nn.Module, example_input: Any) -> Run:
    """A function that runs `model`, or a cut of it, on the example. Of a Detector it leaves out the box decoding."""
    if example_input is None:
        example_input = next(model.parameters()).new_zeros(1, 3, SMALLEST_IMAGE, SMALLEST_IMAGE)
    args = example_input if isinstance(example_input, tuple) else (example_input,)
    # Copies, since a first layer may work in place.
    return lambda cut: (cut.outputs if isinstance(cut, Detector) else cut)(
        *(x.detach().clone() if isinstance(x, Tensor) else x for x in args)
    )


def trace(model: nn.Module, example_input: Any = None) -> ChannelGraph:
    """The prunable channels of any module. Its inputs and outputs stay whole, and it is left as it was.

    `example_input` is its argument, or a tuple of its arguments; by default a small RGB image.
    """
    run, model = runner(model, example_input), with_tensors(model, {}).eval()
    distrusted: set[Site] = set()
    while True:
        follower = Follower(model, distrusted)
        outputs = follower.watch(run)
        follower.freeze_survivors()
        del outputs
        steps, uses = list(follower.steps), dict(follower.flows.uses)
        _follow_training_branches(follower, run)
        groups = follower.flows.ledger.groups()
        if (site := _trial_cut(follower, groups, steps, run)) is None:
            return ChannelGraph(groups, list(follower.unknown), uses)
        if (site[0], None) in distrusted:
            raise InputError(f"{site[0].__name__} fails when other layers have fewer channels, so none can be cut")
        distrusted.add((site[0], None) if site in distrusted else site)


def _follow_training_branches(follower: Follower, run: Run) -> None:
    """Auxiliary heads run only in training, and must lose the channels that they read too."""
    model = follower.model

    def idle() -> list[str]:
        return [name for name, x in model.named_parameters() if id(x) not in follower.used]

    if not idle():
        return
    for module in model.modules():
        module.training = any(True for _ in module.children())  # BN and dropout go on as in evaluation
    try:
        outputs = follower.watch(run)  # noqa: F841 (they have to be alive on the next line)
        follower.freeze_survivors()
    except Exception:  # it may want targets, or a larger image
        follower.freeze_survivors()
    model.eval()
    follower.unknown |= dict.fromkeys(f"{name.rpartition('.')[0] or name}, which did not run" for name in idle())


def _trial_cut(follower: Follower, groups: Sequence[ChannelGroup], steps: Sequence[Step], run: Run) -> Site | None:
    """The first call that goes otherwise than predicted once every group has lost another share of its channels.

    A pass cannot show where a number came from. This finds the fixed size in `x.view(-1, 400)`, and the changing one
    in `x / x.shape[1]`.
    """
    shares = [0.1 + 0.8 * (index * GOLDEN % 1) for index in range(len(groups))]
    removed = [
        torch.arange(min(group.size - 1, 1 + int(share * group.size)))
        for group, share in zip(groups, shares, strict=True)
    ]
    ledger = follower.flows.ledger
    gone = set[int]().union(*map(ledger.numbers, groups, removed, strict=True))
    watcher, failed = Watcher(remove_channels(follower.model, groups, removed)), None
    try:
        watcher.watch(run)
    except Exception:  # the model's own code may raise anything
        failed = watcher.site
    for step, again in zip(steps, watcher.steps, strict=False):
        if (step.site, step.numbers, len(step.shapes)) != (again.site, again.numbers, len(again.shapes)):
            return step.site
        for flow, shape, found in zip(step.flows, step.shapes, again.shapes, strict=True):
            if flow:
                left = sum(ledger.root(channel) not in gone for channel in flow.channels)
                if found != (*shape[: flow.axis], left, *shape[flow.axis + 1 :]):
                    return step.site
    return failed
