"""What both assigners share: each box picks its top-k candidates, and a candidate goes to one box at most."""

from collections.abc import Callable

import torch
from torch import Tensor

from insulite.detectors.boxes import centres, sizes
from insulite.detectors.structures import Targets

TOP_K = 10
MAX_PAIRS = 2**23  # of boxes and candidates at once, which bounds the memory of a crowded batch


def chunks_of(targets: Targets, candidates: int) -> list[Targets]:
    """`targets` [B, M], split along M so that each chunk has at most MAX_PAIRS pairs with the candidates."""
    slots = max(1, MAX_PAIRS // (len(targets.boxes) * candidates))
    return [Targets(*chunk) for chunk in zip(*(field.split(slots, 1) for field in targets), strict=True)]


def by_chunks(top_k: Callable[[Targets], tuple[Tensor, ...]], targets: Targets, candidates: int) -> list[Tensor]:
    """`top_k` over each chunk, its results [B, M, ...] joined again."""
    return [torch.cat(parts, 1) for parts in zip(*map(top_k, chunks_of(targets, candidates)), strict=True)]


def contains(boxes: Tensor, points: Tensor, widen: float = 0) -> Tensor:
    """Whether `boxes` [B, M, 4], with no side under `widen`, hold `points` [A, 2], as [B, M, A]."""
    centre, reach, (columns, rows) = centres(boxes), sizes(boxes).clamp(min=widen) / 2, points.T.contiguous()
    return ((columns - centre[..., :1]).abs() < reach[..., :1]) & ((rows - centre[..., 1:]).abs() < reach[..., 1:])


def resolve_conflicts(index: Tensor, priority: Tensor, chosen: Tensor, candidates: int) -> Tensor:
    """Resolves candidates that several boxes chose: the highest `priority` wins, and of equals the first.

    All are [B, K]. `index` names each pick's candidate, and `chosen` says which picks count. Returns those that stand.
    """

    def best(values: Tensor, among: Tensor) -> Tensor:
        values = values.masked_fill(~among, -torch.inf)
        top = values.new_full((len(index), candidates), -torch.inf).scatter_reduce(1, index, values, "amax")
        return among & (values == top.gather(1, index))

    order = torch.arange(index.shape[1], device=index.device, dtype=torch.float32).expand_as(index)
    return best(-order, best(priority, chosen))


def repeat_top_k(values: Tensor) -> Tensor:
    """Values of boxes [B, M, ...], repeated for each of their top-k candidates as [B, M * TOP_K, ...]."""
    return values[:, :, None].expand(-1, -1, TOP_K, *values.shape[2:]).flatten(1, 2)


def of_true_class(values: Tensor, labels: Tensor) -> Tensor:
    """From `values` [B, A, C], those of each box's class `labels` [B, M], as [B, M, A]."""
    return values.mT.gather(1, labels[..., None].expand(-1, -1, values.shape[1]))
