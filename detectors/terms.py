"""The contract between the training loop and anything added to the detection loss."""

from typing import NamedTuple

from torch import Tensor, nn

from insulite.detectors.structures import Assignment, Predictions


class Controls(NamedTuple):
    """What changes from step to step, as scalar tensors, so that a captured step can follow it."""

    lr: Tensor  # the learning rate
    progress: Tensor  # 0 to 1 over the run
    advance: Tensor  # the share of the run that this step is
    ema_rate: Tensor  # how far the EMA moves towards the current weights


class Term(nn.Module):
    """Its trainable parameters learn with the model's. Neither method may read a tensor on the host."""

    def forward(
        self, images: Tensor, predictions: Predictions, assignment: Assignment, detection: Tensor, controls: Controls
    ) -> dict[str, Tensor]:
        """Named losses to add. `detection` is the batch's detection loss, detached, to weigh them against."""
        return {}

    def after_update(self, model: nn.Module, controls: Controls) -> None:
        """Changes weights directly, past the optimiser."""

    def observe(self, model: nn.Module) -> dict[str, Tensor]:
        """Values to log as histograms once an epoch."""
        return {}
