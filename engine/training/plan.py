"""Everything that a training command settles before its first step, once."""

from typing import Any, NamedTuple

import torch

from insulite.data import inputs
from insulite.data.letterbox import canvas_for, usual_long_side
from insulite.data.loader import Boxes, fit_to_boxes, items_of, usual_batch_size
from insulite.data.records import Dataset, Record
from insulite.data.settings import AugmentSettings
from insulite.detectors.blocks.odconv import ODConv
from insulite.detectors.card import Card
from insulite.detectors.detector import Detector
from insulite.detectors.heads import AnchorHead
from insulite.engine import distributed, hardware
from insulite.engine.config.training import FitConfig
from insulite.engine.inference.predictor import with_input
from insulite.errors import InputError


class Plan[Config: FitConfig](NamedTuple):
    """What will run."""

    config: Config  # with nothing left to choose
    card: Card  # the model's, with the input size, tile and NMS of the config
    train: list[Record]  # without twins of the held-out photos, unless leaks are allowed
    val: list[Record]
    test: list[Record]


def augment_for(model: Detector, augment: AugmentSettings) -> AugmentSettings:
    """An anchor head's objectness is for all classes at once, so it cannot ignore a clipped box of one."""
    return augment.model_copy(update={"ignore_below": 0.0}) if isinstance(model.head, AnchorHead) else augment


def plan_training[Config: FitConfig](
    config: Config, dataset: Dataset, model: Detector, device: torch.device
) -> Plan[Config]:
    """Fills in what `config` leaves unset, for `model` on a `dataset` with its classes. Changes none of them."""
    val = inputs.records_of(dataset, "val")
    train = inputs.records_of(dataset, "train") if config.allow_leaks else inputs.without_leaks(dataset)
    if not any((~record.crowd).any() for record in train):
        raise InputError(f"{dataset.source}: the training photos have no boxes")
    card, size = model.card, config.image_size
    if size is None and card.history:
        size = card.canvas if card.fixed_canvas else max(card.canvas)
    size = size or usual_long_side(train)
    if isinstance(size, int):
        card = card.model_copy(update={"canvas": canvas_for(train, size)})
    card = with_input(card, config.model_copy(update={"image_size": size}))
    if dataset.category_ids is not None:
        card = card.model_copy(update={"category_ids": dataset.category_ids})

    world = distributed.world()
    batch_size = config.batch_size or world * usual_batch_size(card.canvas, len(train), device)
    if batch_size % world:
        raise InputError(f"batch_size {batch_size} does not divide among {world} processes")
    if world > 1 and config.compile not in ("auto", "none"):
        raise InputError("compile needs a single process; under torchrun the step runs eagerly")
    if batch_size == world and any(isinstance(layer, ODConv) for layer in model.modules()):
        raise InputError(f"batch_size must be at least {2 * world}: ODConv normalises over the batch")
    boxes = Boxes(items_of(train, card.canvas, card.fixed_canvas, card.tile), card.canvas)
    settled: dict[str, Any] = {
        "image_size": size,
        "tile": card.tile,
        "nms_iou": card.nms_iou,
        "vote": card.vote,
        "batch_size": batch_size,
        "cache_gb": distributed.agree(config.cache_gb or hardware.cache_gigabytes(device)),
        "precision": hardware.choose_precision(config.precision, device),
        "optimizer": config.optimizer.resolved(),
        "augment": fit_to_boxes(augment_for(model, config.augment), boxes, card.canvas),
    }
    return Plan(config.resolved().model_copy(update=settled), card, train, val, dataset.splits.get("test", []))
