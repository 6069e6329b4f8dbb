"""How long and how hard a cut model is fine-tuned, by what the cut has cost it."""

from typing import Any

import torch

from insulite.data.loader import Loader
from insulite.detectors.detector import Detector
from insulite.engine.config.training import FitConfig
from insulite.losses.detection import detection_loss
from insulite.losses.settings import LossSettings

BATCHES = 16
FULL_FROM = 0.25  # the rise in loss from which a cut gets the usual learning rate and length
LEAST_SHARE = 0.1


@torch.no_grad()
def rise_in_loss(whole: Detector, cut: Detector, loader: Loader, settings: LossSettings) -> float:
    """Of `cut` over `whole`, as a share of the latter's. Both are on the loader's device, and see training photos."""
    totals, criterion = torch.zeros(2, device=loader.device), detection_loss(whole, settings)
    for step in range(BATCHES):
        batch = loader.batch(step, 1.0)
        images, targets = loader.images(batch), batch.to(loader.device).targets
        for total, model in zip(totals, (whole, cut), strict=True):
            total += sum(criterion(model.eval()(images), targets)[0].values())
    return float(totals[1] / totals[0] - 1)


def recovery_share(rise: float) -> float:
    """Of the usual learning rate and length. The full rate would take more from a mild cut than the cut did."""
    return round(min(1.0, max(LEAST_SHARE, rise / FULL_FROM)), 2)


def eased(given: FitConfig, share: float) -> dict[str, Any]:
    """The settings that take `share` of the usual learning rate and length, where `given` leaves those unset."""
    changes = dict[str, Any]()
    if given.optimizer.lr is None:
        usual = given.optimizer.resolved()
        assert usual.lr is not None
        changes["optimizer"] = usual.model_copy(update={"lr": round(share * usual.lr, 8)})
    if given.epochs is None and given.minutes is None:
        changes["epochs"] = round(share * given.usual_epochs, 1)
    return changes
