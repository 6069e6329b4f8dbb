"""Everything that a training command settles before its first step, once."""

import logging
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch

from insulite.data import inputs
from insulite.data.leaks import count_seen
from insulite.data.loader import fit_to_boxes, usual_batch_size
from insulite.data.pictures import Pictures
from insulite.data.records import Dataset, Record
from insulite.data.scale import USUAL_ZOOM, Scale, canvas_for, choose_scale, find_parts, search_for, usual_long_side
from insulite.data.settings import AugmentSettings
from insulite.detectors.blocks.odconv import ODConv
from insulite.detectors.card import Card
from insulite.detectors.detector import Detector
from insulite.detectors.heads import AnchorHead
from insulite.engine import distributed, hardware
from insulite.engine.config.training import FitConfig, TrainConfig
from insulite.engine.inference.input_settings import with_input
from insulite.errors import InputError
from insulite.losses.settings import LossSettings

log = logging.getLogger("insulite")


class Plan[Config: FitConfig](NamedTuple):
    """What will run."""

    config: Config  # with nothing left to choose
    card: Card  # the model's, with the input size, passes and NMS of the config
    train: list[Record]  # without twins of the held-out photos, unless leaks are allowed
    val: list[Record]
    test: list[Record]


def augment_for(model: Detector, loss: LossSettings, augment: AugmentSettings) -> AugmentSettings:
    """SimOTA's objectness is for all classes at once, so it cannot ignore a clipped box of one."""
    cannot_ignore = isinstance(model.head, AnchorHead) and loss.resolved().assigner == "simota"
    return augment.model_copy(update={"ignore_below": 0.0}) if cannot_ignore else augment


def with_scale(card: Card, scale: Scale) -> Card:
    """`card` for a model that trains at `scale`."""
    return card.model_copy(update=scale._asdict() | {"zoom": (card.zoom or USUAL_ZOOM) if scale.parts else 0})


def scale_of(card: Card) -> Scale:
    """At which `card`'s model trains."""
    return Scale(card.canvas, card.tile, card.parts if card.zoom else None, card.search)


def knows(model: Detector, train: Sequence[Record]) -> bool:
    """Whether `model` has trained on most of these photos."""
    return model.seen is not None and 2 * count_seen(model.seen, train) > len(train)


def _keeps_its_scale(config: FitConfig, model: Detector, train: list[Record]) -> bool:
    """Pruning and distillation never choose again, and fine-tuning only on photos that are mostly new to the model."""
    return not isinstance(config, TrainConfig) or knows(model, train)


def _settled_card(config: FitConfig, model: Detector, train: list[Record]) -> Card:
    """What `config` says comes first, then what the model keeps, then what the boxes call for."""
    card, size = model.card, config.image_size
    if _keeps_its_scale(config, model, train) and (card.history or size):
        size = size or (card.canvas if card.fixed_canvas else max(card.canvas))
    elif size is None and config.tile is None:
        scale = choose_scale(train, config.augment, None if config.zoom is None else config.zoom > 0)
        card, size = with_scale(card, scale), max(scale.canvas)
    else:  # whoever sets the scale by hand gets no passes that they did not ask for
        card, size = card.model_copy(update={"zoom": 0, "parts": None}), size or usual_long_side(train)
    if isinstance(size, int):
        card = card.model_copy(update={"canvas": canvas_for(train, size)})
    card = with_input(card, config.model_copy(update={"image_size": size, "zoom": None}))
    zoom, parts, search = card.zoom if config.zoom is None else config.zoom, card.parts, card.search
    if zoom and (parts is None or parts.canvas != card.canvas):
        if (found := find_parts(train, card.canvas, config.augment)) is None:
            log.warning("warning: no class of these labels lies on another, so there are no parts to zoom in on")
        parts = found and found[0]
        search = search_for(train, parts) if parts and config.search is None else search
    return card.model_copy(update={"zoom": zoom if parts else 0, "parts": parts, "search": search})


def plan_training[Config: FitConfig](
    config: Config, dataset: Dataset, model: Detector, device: torch.device
) -> Plan[Config]:
    """Fills in what `config` leaves unset, for `model` on a `dataset` with its classes. Changes none of them."""
    val = inputs.records_of(dataset, "val")
    train = inputs.records_of(dataset, "train") if config.allow_leaks else inputs.without_leaks(dataset)
    if not any((~record.crowd).any() for record in train):
        raise InputError(f"{dataset.source}: the training photos have no boxes")
    card = _settled_card(config, model, train)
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
    pictures = Pictures(train, scale_of(card), card.fixed_canvas, config.augment)
    settled: dict[str, Any] = {
        "image_size": card.canvas if card.fixed_canvas else max(card.canvas),
        "tile": card.tile,
        "zoom": card.zoom,
        "search": card.search,
        "nms_iou": card.nms_iou,
        "vote": card.vote,
        "batch_size": batch_size,
        "cache_gb": distributed.agree(config.cache_gb or hardware.cache_gigabytes(device)),
        "precision": hardware.choose_precision(config.precision, device),
        "optimizer": config.optimizer.resolved(),
        "loss": config.loss.resolved(),
        "augment": fit_to_boxes(augment_for(model, config.loss, config.augment), pictures, card.canvas),
    }
    if (
        isinstance(config, TrainConfig)
        and config.reset
        and card.steps
        and (config.epochs, config.minutes) == (None, None)
    ):
        settled["epochs"] = (card.steps - 0.5) / math.ceil(len(train) / batch_size)  # the half is rounded up again
    return Plan(config.resolved().model_copy(update=settled), card, train, val, dataset.splits.get("test", []))
