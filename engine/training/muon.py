"""Muon's orthogonalisation of weight updates."""

from collections import defaultdict
from collections.abc import Sequence

import torch
from torch import Tensor

COEFFICIENTS = (3.4445, -4.7750, 2.0315)
STEPS = 5


def orthogonalised(stacks: Sequence[Tensor]) -> list[Tensor]:
    """Five Newton–Schulz steps on each matrix of `stacks` [N, rows, columns], which bring its singular values near 1.

    Every step multiplies a matrix by a polynomial of its Gram matrix, so the steps can run on the Gram matrices alone.
    Those are small, and equal in shape for all matrices with the same shorter side.
    """
    wide = [stack if stack.shape[1] <= stack.shape[2] else stack.mT for stack in stacks]
    by_side = defaultdict(list)
    for index, stack in enumerate(wide):
        by_side[stack.shape[1]].append(index)
    results = list(stacks)
    linear, cubic, quintic = COEFFICIENTS
    for side, members in by_side.items():
        gram = torch.cat([wide[index] @ wide[index].mT for index in members])
        squared_norm = gram.diagonal(dim1=1, dim2=2).sum(1).clamp(min=1e-24)[:, None, None]
        gram, identity = gram / squared_norm, torch.eye(side, device=gram.device)
        product = squared_norm.rsqrt()
        for step in range(STEPS):
            factor = torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic).add_(identity, alpha=linear)
            product = factor * product if step == 0 else factor @ product
            if step < STEPS - 1:
                gram = factor @ gram @ factor
        for index, part in zip(members, product.split([len(wide[index]) for index in members]), strict=True):
            results[index] = part @ stacks[index] if wide[index] is stacks[index] else stacks[index] @ part.mT
    return results
