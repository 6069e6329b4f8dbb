"""A backbone, a neck and a head, assembled."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.modules.batchnorm import _NormBase

from insulite.detectors.blocks.conv import BATCH_NORM
from insulite.detectors.card import Card
from insulite.detectors.heads import Head
from insulite.detectors.spec import BACKBONES, HEADS, NECKS, Architecture, architecture_of
from insulite.detectors.structures import Predictions
from insulite.settings import imported


class Detector(nn.Module):
    """Maps RGB images [B, 3, H, W] in 0..1, with sides that are multiples of 32, to Predictions in every mode."""

    def __init__(self, architecture: Architecture, card: Card) -> None:
        super().__init__()
        self.architecture = architecture
        self.card = card
        self.seen: np.ndarray | None = None  # fingerprints of the photos that it and its teachers trained on
        self.backbone, widths = BACKBONES[architecture.backbone](architecture)
        self.neck, widths = imported(NECKS[architecture.neck])(architecture, widths)
        self.head: Head = imported(HEADS[architecture.head])(architecture, widths, len(card.classes))
        # The training step paces BN's statistics on the premise of one momentum. With torch's usual 0.1 in a user's
        # part it would overshoot, to negative variances.
        for layer in self.modules():
            if isinstance(layer, _NormBase):
                layer.momentum = BATCH_NORM["momentum"]

    @property
    def device(self) -> torch.device:
        """Where its parameters are."""
        return next(self.parameters()).device

    def features(self, images: Tensor) -> tuple[Tensor, ...]:
        """The backbone's maps C3, C4, C5, then the neck's N3, N4, N5: [B, C, H / s, W / s] at strides 8, 16, 32."""
        maps = self.backbone(images)
        return (*maps, *self.neck(*maps))

    def outputs(self, images: Tensor) -> list[list[Tensor]]:
        """The predictors' raw maps: all of the network that has channels to prune."""
        return self.head(self.features(images)[3:])

    def forward(self, images: Tensor) -> Predictions:
        """Every candidate's box and class logits, before NMS."""
        features = self.features(images)
        return self.head.decode(self.head(features[3:]), features)

    def update_card(self, **fields: Any) -> None:
        """Replaces fields of the card."""
        self.card = self.card.model_copy(update=fields)

    def add_history(self, event: str) -> None:
        """Appends a line to the card's history."""
        self.update_card(history=(*self.card.history, event))

    def add_seen(self, fingerprints: np.ndarray | None) -> None:
        """Adds the fingerprints [N, bytes] of training photos to `seen`."""
        if fingerprints is not None:
            known = [] if self.seen is None else [self.seen]
            self.seen = np.unique(np.concatenate([*known, fingerprints]), axis=0)


def build(name: str, classes: Sequence[str], **changes: Any) -> Detector:
    """A freshly initialised model, such as "lite" or "yolov8n". `changes` replace fields of its Architecture."""
    return Detector(architecture_of(name, changes), Card(name=name, classes=tuple(classes)))
