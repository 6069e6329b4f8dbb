"""`insulite train`."""

import logging
from pathlib import Path

import torch

from insulite.data import inputs
from insulite.data.records import Dataset
from insulite.detectors import anchors, checkpoint, pretrained
from insulite.detectors.detector import Detector, build
from insulite.detectors.heads import AnchorHead
from insulite.detectors.spec import DEFAULT_MODEL
from insulite.detectors.transfer import with_classes
from insulite.engine import run_folder
from insulite.engine.commands.training import begin, finish, length_of, resumed_or, training_command
from insulite.engine.config.training import TrainConfig
from insulite.engine.training.setup import Session
from insulite.engine.training.trainer import fit

log = logging.getLogger("insulite")
USUAL_EPOCHS = 100


def _first_model(config: TrainConfig, dataset: Dataset) -> Detector:
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(config.seed)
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


def _fit_anchors(head: AnchorHead, session: Session) -> None:
    sizes = torch.from_numpy(session.loader.boxes.sizes).float().clamp(min=1)
    fitted = anchors.refitted(sizes, head.anchors)
    if fitted is not head.anchors:
        before, after = (100 * anchors.coverage(sizes, choice) for choice in (head.anchors, fitted))
        log.info("Refitted the anchors: they reach %.1f%% of the boxes, up from %.1f%%", after, before)
        head.anchors.copy_(fitted)


@training_command
def train(config: TrainConfig, out: Path, started: float) -> None:
    dataset = inputs.read(config.data, config.classes)
    model = resumed_or(out, lambda: _first_model(config, dataset))
    if config.weights is None:
        config = config.model_copy(update={"model": model.card.name})
    session = Session(config, dataset, model, USUAL_EPOCHS)
    if isinstance(model.head, AnchorHead) and not (out / run_folder.CHECKPOINT).is_file():
        _fit_anchors(model.head, session)
    begin(session, out)
    finish(fit(model, [], session, length_of(session.config, started), out), session, out, "trained", started)
