"""A backbone, a neck and a head, assembled."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from insulite.detectors.card import Card
from insulite.detectors.heads import Head
from insulite.detectors.spec import BACKBONES, HEADS, MODELS, NECKS, Architecture
from insulite.detectors.structures import Predictions
from insulite.errors import InputError, suggestion
from insulite.settings import imported


class Detector(nn.Module):
    """Maps RGB images [B, 3, H, W] in 0..1, with sides that are multiples of 32, to Predictions in every mode."""

    def __init__(self, architecture: Architecture, card: Card) -> None:
        super().__init__()
        self.architecture = architecture
        self.card = card
        self.seen: np.ndarray | None = None  # fingerprints of the photos that it and its teachers trained on
        self.backbone, widths = imported(BACKBONES[architecture.backbone])(architecture)
        self.neck, widths = imported(NECKS[architecture.neck])(architecture, widths)
        self.head: Head = imported(HEADS[architecture.head])(architecture, widths, len(card.classes))

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def features(self, images: Tensor) -> tuple[Tensor, ...]:
        maps = self.backbone(images)
        return (*maps, *self.neck(*maps))

    def outputs(self, images: Tensor) -> list[list[Tensor]]:
        """The predictors' raw maps: all of the network that has channels to prune."""
        return self.head(self.features(images)[3:])

    def forward(self, images: Tensor) -> Predictions:
        features = self.features(images)
        return self.head.decode(self.head(features[3:]), features)

    def amend(self, **fields: Any) -> None:
        self.card = self.card.model_copy(update=fields)

    def record(self, event: str) -> None:
        self.amend(history=(*self.card.history, event))

    def remember(self, fingerprints: np.ndarray | None) -> None:
        if fingerprints is not None:
            known = [] if self.seen is None else [self.seen]
            self.seen = np.unique(np.concatenate([*known, fingerprints]), axis=0)


def build(name: str, classes: Sequence[str], **changes: Any) -> Detector:
    """A freshly initialised model. `changes` replace fields of its Architecture."""
    if name not in MODELS:
        raise InputError(f"model '{name}' is unknown; {suggestion(name, MODELS)}")
    return Detector(Architecture(**{**MODELS[name], **changes}), Card(name=name, classes=tuple(classes)))
