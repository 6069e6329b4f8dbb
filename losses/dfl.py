"""The distribution focal loss (DFL)."""

import torch
from torch import Tensor


def dfl_loss(dfl_logits: Tensor, distances: Tensor) -> Tensor:
    """Cross-entropy of `dfl_logits` [..., 4, bins] with the two bins nearest to `distances` [..., 4], in cells."""
    bins = torch.arange(dfl_logits.shape[-1], device=dfl_logits.device)
    shares = (1 - (distances.clamp(0, len(bins) - 1.01)[..., None] - bins).abs()).clamp(min=0)
    return -(shares * dfl_logits.log_softmax(-1)).sum(-1).mean(-1)
