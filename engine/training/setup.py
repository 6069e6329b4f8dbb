"""Everything a training command settles before its first step: data, canvas, batch size, device and loader."""

import logging
import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import Tensor

from insulite.data import inputs
from insulite.data.classes import match_classes
from insulite.data.leaks import count_seen, fingerprints
from insulite.data.letterbox import canvas_for, usual_long_side
from insulite.data.loader import Boxes, Loader, items_of
from insulite.data.photometric import Photometric
from insulite.data.pool import Pool
from insulite.data.records import Dataset
from insulite.data.render import render
from insulite.detectors.blocks.odconv import ODConv
from insulite.detectors.detector import Detector
from insulite.detectors.heads import AnchorHead
from insulite.engine import distributed, hardware
from insulite.engine.config.training import FitConfig
from insulite.engine.evaluation.evaluator import score
from insulite.engine.evaluation.metrics import Scores
from insulite.engine.inference import tiling
from insulite.engine.inference.predictor import Predictor, with_input
from insulite.engine.inference.torch_backend import TorchRunner
from insulite.errors import InputError

log = logging.getLogger("insulite")
PIXELS_A_STEP = {"cpu": 3 * 2**18, "cuda": 2**22}


class Session:
    """`config` is the given one with nothing left to choose. `model`'s card gets the canvas and tile that will run."""

    def __init__(self, config: FitConfig, dataset: Dataset, model: Detector, usual_epochs: int) -> None:
        self.device = hardware.choose_device(config.device)
        self.dataset = match_classes(dataset, model.card.classes)
        self.val = inputs.records_of(self.dataset, "val")
        self.train = (
            inputs.records_of(self.dataset, "train") if config.allow_leaks else inputs.without_leaks(self.dataset)
        )
        if not any((~record.crowd).any() for record in self.train):
            raise InputError(f"{dataset.source}: the training photos have no boxes")
        size = config.image_size
        if size is None and model.card.history:
            size = model.card.canvas if model.card.fixed_canvas else max(model.card.canvas)
        size = size or usual_long_side(self.train)
        if isinstance(size, int):
            model.amend(canvas=canvas_for(self.train, size))
        model.card = self.card = with_input(model.card, config.model_copy(update={"image_size": size}))
        if self.dataset.category_ids is not None:
            model.amend(category_ids=self.dataset.category_ids)

        world, canvas = distributed.world(), self.card.canvas
        self.batch_size = config.batch_size or world * self._usual_batch_size()
        if self.batch_size % world:
            raise InputError(f"batch_size {self.batch_size} does not divide among {world} processes")
        if world > 1 and config.compile not in ("auto", "none"):
            raise InputError("compile needs a single process; under torchrun the step runs eagerly")
        if self.batch_size == world and any(isinstance(layer, ODConv) for layer in model.modules()):
            raise InputError(f"batch_size must be at least {2 * world}: ODConv normalises over the batch")
        self.steps_per_epoch = math.ceil(len(self.train) / self.batch_size)
        cache_gb = distributed.agree(config.cache_gb or hardware.cache_gigabytes(self.device))
        items = items_of(self.train, self.card)
        photometric = Photometric(config.augment.photometric) if config.augment.photometric else None
        pool = Pool(items, self.device, int(cache_gb * 2**30), config.seed, photometric, distributed.rank(), world)
        ignore_below = 0.5 if config.augment.ignore_below is None else config.augment.ignore_below
        if isinstance(model.head, AnchorHead):  # its objectness is for all classes at once, so it cannot ignore one
            ignore_below = 0.0
        augment = config.augment.model_copy(update={"ignore_below": ignore_below})
        self.loader = Loader(pool, Boxes(items, canvas), canvas, self.batch_size // world, augment)
        self.fingerprints = fingerprints(self.train)
        # This also decodes the held-out photos, so that a broken one stops the run now rather than at its end.
        seen = self.fingerprints if model.seen is None else np.concatenate([model.seen, self.fingerprints])
        self.leaked = count_seen(seen, self.val)
        if leaked := self.leaked + count_seen(seen, self.dataset.splits.get("test", [])):
            log.warning("warning: the model trains or has trained on %d held-out photos; its scores are marked", leaked)
        settled: dict[str, Any] = {
            "image_size": size,
            "tile": self.card.tile,
            "nms_iou": self.card.nms_iou,
            "vote": self.card.vote,
            "epochs": usual_epochs if config.epochs is None and config.minutes is None else config.epochs,
            "batch_size": self.batch_size,
            "cache_gb": cache_gb,
            "precision": hardware.choose_precision(config.precision, self.device),
            "optimizer": config.optimizer.resolved(),
            "augment": self.loader.settings,
        }
        self.config = config.model_copy(update=settled)
        hardware.tune_for_training(self.device)
        log.info(
            "%s on %s in %s: %d training and %d validation photos, canvas %d×%d, batch %d%s",
            *(model.card.name, self.device, settled["precision"], len(self.train), len(self.val), *canvas),
            *(self.batch_size, ", streamed from disk" * pool.streams),
        )

    def _usual_batch_size(self) -> int:
        """Small enough to give a short run many updates, large enough to keep the device busy."""
        canvases = round(PIXELS_A_STEP[self.device.type] / math.prod(self.card.canvas))
        return max(2, min(canvases, 32 if self.device.type == "cuda" else 8, len(self.train)))

    @cached_property
    def validation_views(self) -> int:
        return sum(len(tiling.plan((record.width, record.height), self.card)) for record in self.val)

    def steps_in(self, epochs: float) -> int:
        return math.ceil(epochs * self.steps_per_epoch)

    def validation_seconds(self, step_seconds: float) -> float:
        """An estimate: a forward pass is a third of a step, and decoding and matching take a little more."""
        return self.validation_views * (step_seconds / 3 / self.batch_size + 0.006)

    def predictor(self, model: Detector) -> Predictor:
        return Predictor(TorchRunner(model, self.device))

    def score(self, model: Detector, split: str = "val") -> Scores:
        return score(self.predictor(model), inputs.records_of(self.dataset, split))

    def images(self, steps: range) -> Iterator[Tensor]:
        """Augmented training images, as the end of a run sees them."""
        for step in steps:
            batch = self.loader.batch(step, 1.0).to(self.device)
            with torch.no_grad():
                images = render(self.loader.pool.pixels, batch.views, batch.shape)
            yield images
