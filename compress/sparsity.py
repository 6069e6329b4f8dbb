"""Sparsity training: an L1 penalty on the prunable BN scales (OD eq. 9)."""

import torch
from torch import Tensor, nn

from insulite.compress.graph import ChannelGraph
from insulite.compress.settings import SparsitySettings
from insulite.detectors.terms import Controls, Term

EMPTY_BY = 0.7  # of the run; the rest lets the other channels take over, and the EMA follow
NEAR_ZERO = 0.05  # of a group's mean scale


class BNSparsity(Term):
    """The penalty acts as its proximal step, soft thresholding, after each update.

    It therefore moves a scale equally under any optimiser, precision, loss scale or batch size. Without a fixed
    strength it falls on the weakest `share` of channels, just hard enough to bring them to zero in time.
    """

    channel: Tensor  # of each scale in `norms`, joined; the last number stands for all that cannot be cut
    group: Tensor  # of each channel

    def __init__(self, model: nn.Module, graph: ChannelGraph, settings: SparsitySettings, share: float) -> None:
        super().__init__()
        self.settings = settings
        groups = [group for group in graph.groups if group.has_scales]
        sizes = torch.tensor([group.size for group in groups])
        self.groups, self.channels = len(groups), int(sizes.sum())
        self.weakest = min(max(1, round(share * self.channels)), self.channels)
        numbers: dict[str, Tensor] = {}
        for group, own in zip(groups, torch.arange(self.channels).split(sizes.tolist()), strict=True):
            for name, _, positions, is_scale, _ in group.members:
                if is_scale:
                    uncut = torch.full(model.get_parameter(name).shape, self.channels)
                    numbers.setdefault(name, uncut)[positions] = own
        self.norms = [name.removesuffix(".weight") for name in numbers]
        self.register_buffer("channel", torch.cat(list(numbers.values())), persistent=False)
        self.register_buffer("group", torch.repeat_interleave(sizes), persistent=False)

    def _tensors(self, model: nn.Module, kind: str) -> list[Tensor]:
        return [model.get_parameter(f"{norm}.{kind}").detach() for norm in self.norms]

    def _magnitudes(self, scales: Tensor) -> tuple[Tensor, Tensor]:
        """Each channel's root mean square over its BNs, and its group's mean of those."""
        magnitudes = _means(scales.square(), self.channel, self.channels + 1)[:-1].sqrt()
        return magnitudes, _means(magnitudes, self.group, self.groups)[self.group].clamp(min=1e-12)

    def after_update(self, model: nn.Module, controls: Controls) -> None:
        """Shrinks the BN scales towards zero."""
        parts = self._tensors(model, "weight")
        scales = torch.cat(parts)
        magnitudes, typical = self._magnitudes(scales)
        if self.settings.strength is None:
            relative = magnitudes / typical
            edge = relative.sort().values[self.weakest - 1]
            pace = controls.advance / torch.maximum(EMPTY_BY - controls.progress, controls.advance).clamp(min=1e-9)
            # A group's best channel is never below its mean, so no layer is silenced.
            shrink = pace * edge * typical * ((relative <= edge) & (magnitudes <= typical))
        else:
            shrink = (self.settings.strength * controls.lr).expand_as(magnitudes)
        shrink, magnitudes = (nn.functional.pad(values, (0, 1))[self.channel] for values in (shrink, magnitudes))
        lengths = magnitudes if self.settings.grouped else scales.abs()
        factors = (1 - shrink / lengths.clamp(min=1e-12)).clamp(min=0).split([len(part) for part in parts])
        torch._foreach_mul_(parts, factors)
        if self.settings.strength is None:
            # With its shift gone too, a silenced channel emits nothing, and the cut changes nothing.
            torch._foreach_mul_(self._tensors(model, "bias"), factors)

    def observe(self, model: nn.Module) -> dict[str, Tensor]:
        """|γ| of all prunable channels."""
        return {"bn_scales": torch.cat(self._tensors(model, "weight"))[self.channel < self.channels].abs()}


def _means(values: Tensor, index: Tensor, size: int) -> Tensor:
    sums = values.new_zeros(size).index_add(0, index, values)
    return sums / values.new_zeros(size).index_add(0, index, torch.ones_like(values)).clamp(min=1)
