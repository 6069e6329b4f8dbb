"""Contact sheets of photos with their boxes."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image
from torch import Tensor

from insulite.data.images import read_image
from insulite.detectors.structures import Detections, Targets
from insulite.engine.config.inference import CONTEXT
from insulite.engine.evaluation.metrics import Scores
from insulite.engine.reports.drawing import draw_boxes
from insulite.files import replacing

GAP = 4
SHOWN = 4


def save_jpeg(picture: Image.Image, path: Path, quality: int = 90) -> None:
    """Makes the folder, and never leaves half a file."""
    with replacing(path) as file:
        picture.save(file, "JPEG", quality=quality)


def sheet(pictures: Sequence[Image.Image], columns: int) -> Image.Image:
    """The pictures in a grid, row by row."""
    width, height = (max(picture.size[axis] for picture in pictures) + GAP for axis in (0, 1))
    page = Image.new("RGB", (columns * width - GAP, math.ceil(len(pictures) / columns) * height - GAP), "white")
    for index, picture in enumerate(pictures):
        page.paste(picture, (index % columns * width, index // columns * height))
    return page


def with_detections(
    picture: Image.Image,
    size: tuple[int, int],
    found: Detections,
    classes: Sequence[str],
    context: Sequence[str] = CONTEXT,
) -> Image.Image:
    """`found`, in the pixels of a photo of `size`, drawn on its perhaps smaller `picture`."""
    factor = np.tile(np.divide(picture.size, size), 2)
    return draw_boxes(
        picture, found.boxes.numpy() * factor, found.labels.numpy(), classes, found.scores.numpy(), context
    )


def batch_sheet(images: Tensor, targets: Targets, classes: Sequence[str]) -> Image.Image:
    """The first views of a training batch, about 1280 pixels across."""
    columns = min(len(images), max(2, 1280 // images.shape[3]))
    pictures = []
    for image, boxes, labels, valid in zip(images[: 3 * columns], *targets, strict=False):
        picture = Image.fromarray((image.permute(1, 2, 0) * 255).round().byte().cpu().numpy())
        pictures.append(draw_boxes(picture, boxes[valid].numpy(), labels[valid].numpy(), classes))
    return sheet(pictures, columns)


def predictions_sheet(scores: Scores) -> Image.Image:
    """Photos spread over the split: labels on the left, detections on the right."""
    pictures = []
    for index in np.unique(np.linspace(0, len(scores.records) - 1, SHOWN).astype(int)):
        record, found = scores.records[index], scores.found[index]
        picture, size = read_image(record.path, 640)
        picture = picture.resize([max(1, round(side * 640 / max(size))) for side in size], Image.Resampling.BILINEAR)
        sure = Detections(*(field[found.scores >= scores.threshold] for field in found))
        pictures.append(draw_boxes(picture, record.boxes * 640 / max(size), record.labels, scores.classes))
        pictures.append(with_detections(picture, size, sure, scores.classes))
    return sheet(pictures, 2)
