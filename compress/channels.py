"""The bookkeeping of a trace: a number for every channel, which numbers are coupled, and the groups that result."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

FROZEN = 0  # the channel that everything unprunable is tied to


class Member(NamedTuple):
    """Where a group's channels stand in one tensor."""

    tensor: str  # its name in the state dict
    axis: int
    positions: Tensor  # [size], along that axis, of each of the group's channels
    is_scale: bool  # a BN's γ
    is_kernel: bool  # the weight of a convolution or a linear layer


class ChannelGroup(NamedTuple):
    """Channels that stand in the same tensors. A group is never emptied, so both sides of a split survive.

    The channels of one group of a grouped convolution go together, and count as one here.
    """

    name: str  # of the first layer that holds them
    members: tuple[Member, ...]

    @property
    def size(self) -> int:
        """How many channels it has."""
        return len(self.members[0].positions)

    @property
    def span(self) -> int:
        """How many of a map's channels each of its own stands for: 1, except at grouped layers."""
        return min(Counter((member.tensor, member.axis) for member in self.members).values())

    @property
    def has_scales(self) -> bool:
        """Whether its channels pass a BN."""
        return any(member.is_scale for member in self.members)

    def weights(self, state: Mapping[str, Tensor]) -> list[Tensor]:
        """Its kernels' rows and columns and its BN scales, out of a state dict. Each is [size, values], on the CPU."""
        return [
            state[name].float().cpu().index_select(axis, positions).movedim(axis, 0).reshape(self.size, -1)
            for name, axis, positions, is_scale, is_kernel in self.members
            if is_scale or is_kernel
        ]


class Ledger:
    """A union-find over channel numbers, and the numbers along each axis of each stored tensor."""

    def __init__(self) -> None:
        self.parents = [FROZEN]
        self.axes: dict[tuple[str, int], list[int]] = {}
        self.scales: set[str] = set()
        self.kernels: set[str] = set()
        self.whole: set[str] = set()  # tensors that must keep their shape

    def new(self, count: int) -> list[int]:
        """Numbers for that many channels that a layer makes."""
        channels = list(range(len(self.parents), len(self.parents) + count))
        self.parents += channels
        return channels

    def root(self, channel: int) -> int:
        """The number that stands for all channels coupled with this one."""
        while self.parents[channel] != channel:
            self.parents[channel] = self.parents[self.parents[channel]]  # shortens the way for next time
            channel = self.parents[channel]
        return channel

    def unite(self, first: Sequence[int], second: Sequence[int]) -> None:
        """Couples the channels pair by pair."""
        for pair in zip(first, second, strict=True):
            low, high = sorted(map(self.root, pair))
            self.parents[high] = low

    def tie(self, channels: Sequence[int], groups: int) -> None:
        """Couples all channels within each of that many equal runs."""
        width = len(channels) // groups
        self.unite(channels, [channels[index - index % width] for index in range(len(channels))])

    def freeze(self, channels: Sequence[int]) -> None:
        """These, and all that are coupled with them, will stay."""
        self.unite(channels, [FROZEN] * len(channels))

    def attach(self, tensor: str, axis: int, channels: list[int]) -> None:
        """Notes that an axis of a stored tensor runs over these channels."""
        if (known := self.axes.setdefault((tensor, axis), channels)) is not channels:
            self.unite(known, channels)

    def _places(self) -> Iterable[list[tuple[tuple[str, int], int]]]:
        """For each prunable root, every axis and position at which it stands."""
        for (tensor, _), channels in self.axes.items():
            if tensor in self.whole:
                self.freeze(channels)
        places = defaultdict(list)
        for axis, channels in self.axes.items():
            for position, channel in enumerate(channels):
                places[self.root(channel)].append((axis, position))
        places.pop(FROZEN, None)
        return places.values()

    def groups(self) -> list[ChannelGroup]:
        """The prunable channels, gathered by the tensors that they stand in."""
        alike: dict[tuple[tuple[str, int], ...], list[tuple[int, ...]]] = defaultdict(list)
        for found in self._places():
            axes, positions = zip(*found, strict=True)
            alike[axes].append(positions)
        groups = []
        for axes, rows in alike.items():
            members = tuple(
                Member(name, axis, column, name in self.scales, name in self.kernels)
                for (name, axis), column in zip(axes, torch.tensor(rows).T, strict=True)
            )
            if any(member.is_kernel for member in members):
                groups.append(ChannelGroup(axes[0][0].removesuffix(".weight"), members))
        return groups

    def numbers(self, group: ChannelGroup, channels: Tensor) -> set[int]:
        """The roots of those of a group's channels."""
        first = group.members[0]
        return {self.root(self.axes[first.tensor, first.axis][index]) for index in first.positions[channels].tolist()}
