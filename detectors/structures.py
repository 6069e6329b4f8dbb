"""Tensor bundles. B images, M box slots, A candidates, K samples, C classes; boxes are pixel xyxy."""

from typing import NamedTuple

from torch import Tensor


class Targets(NamedTuple):
    """A batch's true boxes, padded to M for each image."""

    boxes: Tensor  # [B, M, 4]
    labels: Tensor  # [B, M]
    valid: Tensor  # [B, M]; False for a box to ignore, and in padding, whose boxes hold no cell


class Predictions(NamedTuple):
    """Candidates run level by level, then row by row, then over a cell's anchors."""

    boxes: Tensor  # [B, A, 4]
    logits: Tensor  # [B, A, C]
    points: Tensor  # [A, 2], cell centres in pixels
    strides: Tensor  # [A]
    dfl_logits: Tensor | None  # [B, A, 4, 16] for a distribution head
    objectness: Tensor | None  # [B, A] logits for an anchor head
    features: tuple[Tensor, ...]  # C3, C4, C5, then N3, N4, N5

    def scores(self) -> Tensor:
        """Confidences [B, A, C] from 0 to 1."""
        scores = self.logits.sigmoid()
        return scores if self.objectness is None else scores * self.objectness.sigmoid()[..., None]

    def grids(self) -> list[tuple[int, int]]:
        """Rows and columns of each level."""
        return [(feature.shape[2], feature.shape[3]) for feature in self.features[3:]]

    def per_cell(self) -> int:
        """Candidates in each cell: 1, or the number of anchors."""
        return self.boxes.shape[1] // sum(rows * columns for rows, columns in self.grids())


class Assignment(NamedTuple):
    """A fixed number of samples, of which only the positive ones count."""

    candidates: Tensor  # [B, K], indices
    boxes: Tensor  # [B, K, 4], its true box
    labels: Tensor  # [B, K]
    weights: Tensor  # [B, K]; 0 where not positive
    positive: Tensor  # [B, K]


class Detections(NamedTuple):
    """One image's boxes after NMS."""

    boxes: Tensor  # [N, 4]
    scores: Tensor  # [N], descending
    labels: Tensor  # [N]


def take(values: Tensor, index: Tensor) -> Tensor:
    """The rows `index` [B, K] of `values` [B, A, ...], as [B, K, ...]."""
    trailing = values.shape[2:]
    return values.gather(1, index.reshape(*index.shape, *[1] * len(trailing)).expand(*index.shape, *trailing))
