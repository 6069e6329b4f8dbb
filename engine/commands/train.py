"""`insulite train`."""

import logging
from typing import Any

import torch

from insulite.data.loader import Loader
from insulite.data.records import Dataset
from insulite.detectors import anchors, checkpoint, pretrained
from insulite.detectors.detector import Detector, build
from insulite.detectors.heads import AnchorHead
from insulite.detectors.spec import DEFAULT_MODEL
from insulite.detectors.transfer import afresh, with_classes
from insulite.engine.config.training import TrainConfig
from insulite.engine.process import seeded
from insulite.engine.training.resume import has_checkpoint
from insulite.engine.training.run import open_training

log = logging.getLogger("insulite")


def _first_model(config: TrainConfig, dataset: Dataset) -> Detector:
    with seeded(config.seed):
        if config.weights is None:
            changes = config.architecture.model_dump(exclude_unset=True)
            model = build(
                config.model or ("resnet18" if config.pretrained else DEFAULT_MODEL), dataset.classes, **changes
            )
            if config.pretrained:
                pretrained.start_from(model, config.pretrained)
            return model
        model = checkpoint.load(config.weights)
        if set(model.card.classes) == set(dataset.classes):
            return model
        shared = [name for name in dataset.classes if name in model.card.classes]
        log.info("The classes differ from the model's; keeping its outputs for: %s", ", ".join(shared) or "none")
        return with_classes(model, dataset.classes)


def _fit_anchors(head: AnchorHead, loader: Loader) -> None:
    sizes = torch.from_numpy(loader.pictures.box_sizes[~loader.pictures.ignored]).float().clamp(min=1)
    fitted = anchors.refitted(sizes, head.anchors)
    if fitted is not head.anchors:
        before, after = (100 * anchors.coverage(sizes, choice) for choice in (head.anchors, fitted))
        log.info("Refitted the anchors: they reach %.1f%% of the boxes, up from %.1f%%", after, before)
        head.anchors.copy_(fitted)


def train(config: TrainConfig, started: float) -> dict[str, Any]:
    """Trains a detector, and returns its metrics."""
    with open_training(config, "train", started) as run:
        if not run.is_finished:
            model = run.resumed_or(lambda: _first_model(config, run.dataset))
            run.start(model, model=None if config.weights else model.card.name)
            if config.reset and not has_checkpoint(run.folder):
                with seeded(config.seed):
                    model = afresh(model)
            if isinstance(model.head, AnchorHead) and not has_checkpoint(run.folder):
                _fit_anchors(model.head, run.loader)
            run.fit(model, [], "trained")
        return run.result()
