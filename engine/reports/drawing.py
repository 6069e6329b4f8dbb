"""Boxes and their captions drawn on a picture: defects loud, and context quiet."""

import colorsys
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from insulite.engine.config.inference import CONTEXT

type Colour = tuple[int, int, int]
# Rare in a landscape, and light enough for black text.
LOUD = ((255, 79, 216), (255, 176, 0), (0, 229, 255), (255, 99, 71), (140, 255, 50), (190, 150, 255), (255, 240, 60))
QUIET = (168, 184, 200)
LARGE = 1 / 16  # of the picture: a caption may lie within such a box
MOST_CAPTIONS = 100


def class_colours(classes: Sequence[str], context: Collection[str] = CONTEXT) -> list[Colour]:
    """The RGB colour of each class, in every picture, plot and page."""

    def loud(index: int) -> Colour:
        red, green, blue = (round(255 * x) for x in colorsys.hsv_to_rgb(index * 0.381966 % 1, 0.6, 1))  # golden angle
        return LOUD[index] if index < len(LOUD) else (red, green, blue)

    quiet = {name.casefold() for name in context}
    colours = [QUIET if name.casefold() in quiet else loud(index) for index, name in enumerate(classes)]
    return colours if set(colours) != {QUIET} else list(map(loud, range(len(classes))))


def _places(box: np.ndarray, width: float, height: float, size: tuple[int, int]) -> np.ndarray:
    """[N, 4]: where a caption might stand, from beside its box to some way off."""

    def corners() -> Iterator[tuple[float, float]]:
        x0, y0, x1, y1 = box
        for gap in (0, height, 2.5 * height, 4 * height):
            yield from ((x, y) for y in (y0 - height - gap, y1 + gap) for x in (x0, x1 - width))
            yield from ((x, y) for y in (y0, y1 - height) for x in (x1 + gap, x0 - width - gap))
            yield x0, y0

    starts = np.array(list(corners())).clip(0, np.maximum(np.subtract(size, (width, height)), 0))
    return np.hstack([starts, np.add(starts, (width, height))])


def caption_places(
    boxes: np.ndarray, captions: Sequence[Sequence[str]], lettering: ImageFont.FreeTypeFont, size: tuple[int, int]
) -> Iterator[tuple[int, str, np.ndarray]]:
    """For each box in turn, the first of its captions that can stand clear of small boxes and of those before it."""
    taken = boxes[(boxes[:, 2:] - boxes[:, :2]).prod(1) < LARGE * size[0] * size[1]]
    for index, choices in enumerate(captions[:MOST_CAPTIONS]):
        for caption in filter(None, choices):
            places = _places(boxes[index], lettering.getlength(caption) + 4, lettering.size + 3, size)
            shared = np.minimum(places[:, None, 2:], taken[:, 2:]) - np.maximum(places[:, None, :2], taken[:, :2])
            if (is_free := ~(shared > 0.5).all(2).any(1)).any():
                taken = np.vstack([taken, place := places[is_free.argmax()]])
                yield index, caption, place
                break


def draw_boxes(
    image: Image.Image,
    boxes: ArrayLike,
    labels: ArrayLike,
    classes: Sequence[str],
    scores: ArrayLike | None = None,
    context: Collection[str] = CONTEXT,
) -> Image.Image:
    """A copy of `image` with `boxes` [N, 4] (xyxy in its pixels), captioned with class and score as far as fits."""
    canvas, palette = image.convert("RGB"), class_colours(classes, context)
    draw, stroke = ImageDraw.Draw(canvas), max(2, round(max(canvas.size) / 400))
    lettering = font(max(10, round(max(canvas.size) / 64)))
    numbers = np.asarray(labels, int).tolist()
    order = sorted(range(len(numbers)), key=lambda index: palette[numbers[index]] == QUIET)  # defects choose first
    colours = [palette[numbers[index]] for index in order]
    # The outline runs outside the box, so that it hides nothing of a speck.
    widths = np.array([stroke // 2 if colour == QUIET else stroke for colour in colours]).reshape(-1, 1)
    corners = np.asarray(boxes, float).reshape(-1, 4)[order]
    corners = np.hstack([corners[:, :2] - widths, np.maximum(corners[:, :2], corners[:, 2:]) + widths])
    corners = corners.clip(0, np.subtract(canvas.size * 2, 1))
    figures = [""] * len(order) if scores is None else [f"{score:.2f}" for score in np.asarray(scores)[order].tolist()]
    names = [classes[numbers[index]].split() for index in order]
    captions = [(" ".join([*name, figure]).strip(), figure) for name, figure in zip(names, figures, strict=True)]
    placed = list(caption_places(corners, captions, lettering, canvas.size))
    for index, _, place in placed:  # a line leads to a caption that stands off
        start = ((place[:2] + place[2:]) / 2).clip(corners[index, :2], corners[index, 2:])
        draw.line([*start, *start.clip(place[:2], place[2:])], colours[index], max(1, stroke // 2))
    for box, colour, width in reversed(list(zip(corners.tolist(), colours, widths[:, 0].tolist(), strict=True))):
        draw.rectangle(box, outline=colour, width=width)
    for index, caption, place in placed:
        is_quiet = colours[index] == QUIET
        draw.rectangle(place.tolist(), fill=(48, 54, 62) if is_quiet else colours[index])
        draw.text((place[0] + 2, place[1]), caption, QUIET if is_quiet else "black", lettering)
    return canvas


@lru_cache(maxsize=16)
def font(size: int) -> ImageFont.FreeTypeFont:
    """Matplotlib's DejaVu Sans, found without importing it: Pillow's own font has no accented letters."""
    package = find_spec("matplotlib")
    assert package is not None and package.origin is not None
    return ImageFont.truetype(Path(package.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf", size)
