"""What the loop minimises: a model's detection loss, plus any terms."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from insulite.detectors.detector import Detector
from insulite.detectors.structures import Targets
from insulite.detectors.terms import Controls, Term
from insulite.engine.hardware import autocast
from insulite.losses.detection import detection_loss
from insulite.losses.settings import LossSettings


class Objective(nn.Module):
    """Maps images [B, 3, H, W] and their targets to named scalar losses, under autocast in `precision`."""

    def __init__(
        self, model: Detector, settings: LossSettings, terms: Sequence[Term] = (), precision: str = "fp32"
    ) -> None:
        super().__init__()
        self.model, self.settings, self.precision = model, settings, precision
        self.terms, self._term_modules = list(terms), nn.ModuleList(terms)
        # Plain callables, which compilation may replace without touching the model itself.
        self.network = model.forward
        self.loss = detection_loss(model, settings)

    def forward(self, images: Tensor, targets: Targets, controls: Controls) -> dict[str, Tensor]:
        with autocast(images.device, self.precision):
            predictions = self.network(images)
        losses, assignment = self.loss(predictions, targets)
        detection = torch.stack(list(losses.values())).sum().detach()
        with autocast(images.device, self.precision):
            for term in self.terms:
                losses = losses | term(images, predictions, assignment, detection, controls)
        return losses
