"""How much each channel of a group matters. A criterion gives scores [group.size], compared across the model."""

from collections.abc import Callable, Mapping

import torch
from torch import Tensor

from insulite.compress.channels import ChannelGroup

State = Mapping[str, Tensor]


def _over_weights(group: ChannelGroup, state: State, measure: Callable[[Tensor], Tensor]) -> Tensor:
    """The mean, over the group's kernel rows, kernel columns and BN scales, of each channel's summed `measure`."""
    return torch.stack([measure(weights).sum(1) for weights in group.weights(state)]).mean(0)


def _relative(scores: Tensor) -> Tensor:
    return scores / scores.mean().clamp(min=1e-12)


def lamp(group: ChannelGroup, state: State, _: torch.Generator | None = None) -> Tensor:
    """LAMP (PAL eq. 19) for channels: each one's squared norm over that of all that are no smaller."""
    magnitudes, order = _over_weights(group, state, torch.square).sort(descending=True, stable=True)
    return (magnitudes / magnitudes.cumsum(0).clamp(min=1e-30))[order.argsort()] / group.span


def l1(group: ChannelGroup, state: State, _: torch.Generator | None = None) -> Tensor:
    """The L1 norm of each channel's weights, relative to the group's mean."""
    return _relative(_over_weights(group, state, torch.abs))


def slim_raw(group: ChannelGroup, state: State, _: torch.Generator | None = None) -> Tensor:
    """The mean |γ|, as the OD paper's text ranks it. Channels without a BN are never cut."""
    scales = [state[member.tensor].cpu()[member.positions].abs() for member in group.members if member.is_scale]
    return torch.stack(scales).mean(0) if scales else torch.full((group.size,), torch.inf)


def slim(group: ChannelGroup, state: State, _: torch.Generator | None = None) -> Tensor:
    """Network slimming: |γ| relative to the group's mean, since the next BN undoes a layer's overall scale."""
    scores = slim_raw(group, state)
    return _relative(scores) if scores.isfinite().all() else scores


def random(group: ChannelGroup, state: State, generator: torch.Generator) -> Tensor:
    """The control: uniform scores in 0..1."""
    return torch.rand(group.size, generator=generator)
