import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from insulite.data.records import Record


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch) -> Path:
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def lay_out() -> Callable:
    """Write {name: content} under a folder: a size is a blank image, a dict is JSON."""

    def write(root: Path, files: dict) -> Path:
        for name, content in files.items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, tuple):
                content = Image.new("RGB", content)
            if isinstance(content, Image.Image):
                content.save(path)
            elif isinstance(content, bytes):
                path.write_bytes(content)
            else:
                path.write_bytes((json.dumps(content, indent=1) if isinstance(content, dict) else content).encode())
        return root

    return write


@pytest.fixture(scope="session")
def scene() -> Callable:
    """A seeded stand-in for a photo: blotchy ground with shapes on it."""

    def draw(seed: int) -> Image.Image:
        random = np.random.default_rng(seed)
        ground = Image.fromarray(random.integers(50, 190, (6, 9, 3), np.uint8))
        image = ground.resize((288, 192), Image.Resampling.BICUBIC)
        pen = ImageDraw.Draw(image)
        for _ in range(25):
            x, y, width, height = random.integers((0, 0, 6, 6), (280, 185, 45, 45)).tolist()
            pen.ellipse((x, y, x + width, y + height), fill=tuple(random.integers(20, 230, 3).tolist()))
        return image.filter(ImageFilter.GaussianBlur(0.7))

    return draw


@pytest.fixture
def as_records(tmp_path) -> Callable:
    def save(images, folder: str, quality: int = 92, labels=None) -> list[Record]:
        (tmp_path / folder).mkdir(parents=True)
        records = []
        for number, image in enumerate(images):
            path = tmp_path / folder / f"{number:03}.jpg"
            image.save(path, quality=quality)
            own = np.array(labels[number] if labels else [], np.int64)
            records.append(Record(path, *image.size, np.zeros((len(own), 4), np.float32), own, own < 0))
        return records

    return save
