"""Boxes and their captions drawn on a picture."""

import colorsys
from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont


def class_colour(index: int) -> tuple[int, int, int]:
    """A light RGB colour, on which black text is legible. Steps of the golden angle keep neighbours apart."""
    red, green, blue = colorsys.hsv_to_rgb((0.08 + index * 0.381966) % 1, 0.7, 1)
    return round(red * 255), round(green * 255), round(blue * 255)


def draw_boxes(
    image: Image.Image, boxes: ArrayLike, labels: ArrayLike, classes: Sequence[str], scores: ArrayLike | None = None
) -> Image.Image:
    """A copy of `image` with `boxes` [N, 4] (xyxy in its pixels), each captioned with its class and any score."""
    canvas = image.convert("RGB")
    draw = ImageDraw.Draw(canvas)
    stroke = max(1, round(max(canvas.size) / 400))
    lettering = font(max(10, round(max(canvas.size) / 60)))
    corners = np.asarray(boxes, float).reshape(-1, 4).tolist()
    numbers = np.asarray(labels, int).tolist()
    captions = [" ".join(classes[number].split()) for number in numbers]
    if scores is not None:
        captions = [f"{name} {score:.2f}" for name, score in zip(captions, np.asarray(scores).tolist(), strict=True)]
    for (x0, y0, _, y1), number, caption in zip(corners, numbers, captions, strict=True):
        if not caption:
            continue
        width, height = lettering.getlength(caption) + 4, lettering.size + 3
        left = max(0, min(x0, canvas.width - width))
        top = y0 - height if y0 >= height else y1 if y1 + height <= canvas.height else y0
        draw.rectangle((left, top, left + width, top + height), fill=class_colour(number))
        draw.text((left + 2, top), caption, fill="black", font=lettering)
    # Outlines come last, so that no caption hides a small defect's box.
    for (x0, y0, x1, y1), number in zip(corners, numbers, strict=True):
        draw.rectangle((x0, y0, max(x0, x1), max(y0, y1)), outline=class_colour(number), width=stroke)
    return canvas


@lru_cache(maxsize=16)
def font(size: int) -> ImageFont.FreeTypeFont:
    """Matplotlib's DejaVu Sans, found without importing it: Pillow's own font has no accented letters."""
    package = find_spec("matplotlib")
    assert package is not None and package.origin is not None
    return ImageFont.truetype(Path(package.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf", size)
