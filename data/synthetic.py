"""A small drawn insulator set, for the demo and the tests."""

import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

CLASSES = ("flashover", "broken", "insulator")
Box = tuple[float, ...]  # class, then xyxy


def _background(random: np.random.Generator, size: tuple[int, int]) -> Image.Image:
    """Blotches of sky and field with a few wires."""
    blotches = (
        random.uniform((70, 110, 90), (150, 180, 200))
        + random.normal(0, 22, (5, 7, 1))
        + random.normal(0, 9, (5, 7, 3))
    )
    picture = Image.fromarray(blotches.clip(0, 255).astype(np.uint8)).resize(size, Image.Resampling.BICUBIC)
    for _ in range(3):
        left, right = random.uniform(0, size[1], 2)
        ImageDraw.Draw(picture).line((0, left, size[0], right), (70, 70, 75), max(1, size[0] // 200))
    return picture


def _insulator(random: np.random.Generator, picture: Image.Image, region: tuple[float, ...]) -> list[Box]:
    """A string of discs inside `region`. Some discs are scorched, and some have lost a piece."""
    left, top, right, bottom = region
    upright = random.random() < 0.5
    room = bottom - top if upright else right - left
    discs = int(random.integers(4, 7))
    pitch = min(room * 0.9 / discs, min(picture.size) * random.uniform(0.11, 0.15))
    angle = upright * math.pi / 2 + random.uniform(-0.15, 0.15)
    step = pitch * np.array([math.cos(angle), math.sin(angle)])
    half = pitch * np.array([0.85, 0.42] if upright else [0.42, 0.85])
    reach = np.abs(step) * (discs - 1) / 2 + half
    free = (np.array([right - left, bottom - top]) / 2 - reach).clip(min=0)
    middle = np.array([left + right, top + bottom]) / 2 + random.uniform(-1, 1, 2) * free
    centres = middle + np.outer(np.arange(discs) - (discs - 1) / 2, step)
    glaze = [(235, 235, 228), (165, 85, 55), (110, 205, 190)][random.integers(3)]
    draw = ImageDraw.Draw(picture)
    draw.line((*centres[0], *centres[-1]), (60, 60, 60), max(1, round(pitch / 4)))
    boxes: list[Box] = [(2, *(middle - reach), *(middle + reach))]
    for centre in centres:
        corners, fate = (*(centre - half), *(centre + half)), random.random()
        if fate < 0.15:
            draw.ellipse(corners, (35, 28, 25), glaze)
            boxes.append((0, *corners))
        elif fate < 0.3:
            start = int(random.choice((0, 180))) + (0 if upright else 90)
            draw.pieslice(corners, start + 50, start + 310, glaze, (215, 40, 30), max(1, round(pitch / 8)))
            boxes.append((1, *corners))
        else:
            draw.ellipse(corners, glaze, (50, 50, 50))
    return boxes


def scene(random: np.random.Generator, size: tuple[int, int]) -> tuple[Image.Image, list[Box]]:
    """A drawn picture of `size` (width, height), and its boxes as class and xyxy pixels."""
    picture = _background(random, size)
    count = int(random.integers(1, 3))
    regions = [(index * size[0] / count, 0, (index + 1) * size[0] / count, size[1]) for index in range(count)]
    boxes = [box for region in regions for box in _insulator(random, picture, region)]
    noisy = np.asarray(picture) + random.normal(0, 3, (size[1], size[0], 1))
    return Image.fromarray(noisy.clip(0, 255).astype(np.uint8)), boxes


def generate(
    folder: str | Path, train: int = 256, val: int = 64, size: tuple[int, int] = (192, 128), seed: int = 0
) -> Path:
    """Writes a YOLO-format set of pictures of `size` (width, height), and returns its data.yaml."""
    folder = Path(folder)
    for number, (split, count) in enumerate((("train", train), ("val", val))):
        for kind in ("images", "labels"):
            (folder / kind / split).mkdir(parents=True)
        for index in range(count):
            picture, boxes = scene(np.random.default_rng((seed, number, index)), size)
            picture.save(folder / "images" / split / f"{index:04}.jpg", quality=92)
            rows = []
            for label, *corners in boxes:
                low, high = (np.reshape(corners, (2, 2)) / size).clip(0, 1)
                rows.append(" ".join([str(label), *(f"{value:.6f}" for value in (*(low + high) / 2, *(high - low)))]))
            (folder / "labels" / split / f"{index:04}.txt").write_text("\n".join(rows) + "\n", encoding="utf-8")
    index_file = folder / "data.yaml"
    index_file.write_text(f"train: images/train\nval: images/val\nnames: [{', '.join(CLASSES)}]\n", encoding="utf-8")
    return index_file
