"""Muon's orthogonalisation of weight updates."""

from collections import defaultdict
from collections.abc import Sequence

import torch
from torch import Tensor

COEFFICIENTS = (3.4445, -4.7750, 2.0315)
# Five Newton–Schulz steps, in rounds that each start from a fresh Gram matrix. Rounding errors grow within a round.
ROUNDS, SHORT_ROUNDS = (5,), (1, 2, 2)


def orthogonalised(stacks: Sequence[Tensor], dtype: torch.dtype = torch.float32) -> list[Tensor]:
    """Each matrix of `stacks` [N, rows, columns] with its singular values brought near 1, computed in `dtype`."""
    by_side = defaultdict(list)
    for index, stack in enumerate(stacks):
        by_side[min(stack.shape[1:])].append(index)
    results = list(stacks)
    for members in by_side.values():
        group = [stacks[index] for index in members]
        group = [(x / torch.linalg.vector_norm(x, dim=(1, 2), keepdim=True).clamp(min=1e-12)).to(dtype) for x in group]
        for steps in ROUNDS if _is_exact(group[0]) else SHORT_ROUNDS:
            group = _round(group, steps)
        for index, result in zip(members, group, strict=True):
            results[index] = result
    return results


def _is_exact(matrix: Tensor) -> bool:
    """Whether its products have single precision. The caller may have allowed torch less."""
    backend = torch.backends.cuda if matrix.is_cuda else torch.backends.mkldnn
    return matrix.dtype == torch.float32 and backend.matmul.fp32_precision in ("none", "ieee")


def _round(stacks: list[Tensor], steps: int) -> list[Tensor]:
    """Every step multiplies a matrix by a polynomial of its Gram matrix, so steps can run on the Gram matrices alone.

    Those are small, and equal in shape for all of `stacks`, which have the same shorter side.
    """
    linear, cubic, quintic = COEFFICIENTS
    is_wide = [stack.shape[1] <= stack.shape[2] for stack in stacks]
    gram = torch.cat([x @ x.mT if wide else x.mT @ x for x, wide in zip(stacks, is_wide, strict=True)])
    product = gram
    for step in range(steps):
        factor = torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic)
        factor.diagonal(dim1=1, dim2=2).add_(linear)
        product = factor @ product if step else factor
        if step < steps - 1:
            gram = factor @ gram @ factor
    parts = product.split([len(stack) for stack in stacks])
    return [part @ x if wide else x @ part.mT for x, part, wide in zip(stacks, parts, is_wide, strict=True)]
