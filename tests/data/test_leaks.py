import os

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageEnhance

from insulite.data.leaks import count_seen, find_leaks, fingerprints
from insulite.data.twins import neighbours, thumbnails
from insulite.data.twins.search import find_twins


def copy_of(image: Image.Image, number: int) -> Image.Image:
    """Turned or flipped, resized to another aspect and retoned."""
    resized = image.transpose(Image.Transpose(number % 7)).resize([(200, 200), (400, 180), (144, 96)][number % 3])
    return ImageEnhance.Brightness(resized).enhance((0.6, 1.3)[number % 2])


def board(seed: int) -> Image.Image:
    """The same tracks every time, with a few small defects."""
    image = Image.new("L", (320, 320))
    pen = ImageDraw.Draw(image)
    for x in range(20, 300, 50):
        pen.line([(x, 0), (x, x), (320, x)], fill=255, width=14)
    for x, y in np.random.default_rng(seed).integers(10, 300, (5, 2)).tolist():
        pen.ellipse((x, y, x + 9, y + 9), fill=255 - image.getpixel((x + 4, y + 4)))
    return image


def sketch(seed: int) -> Image.Image:
    """One rectangle of one colour on one gradient."""
    image = Image.linear_gradient("L").convert("RGB")
    x, y, width, height = np.random.default_rng(seed).integers(30, 120, 4).tolist()
    ImageDraw.Draw(image).rectangle((x, y, x + width, y + height), fill=(200, 40, 40))
    return image


def test_copies_are_found_by_pixels_and_by_fingerprints(scene, as_records):
    train = as_records(map(scene, range(20)), "train")
    held_out = as_records([*(copy_of(scene(n), n) for n in range(14)), *map(scene, range(20, 26))], "val", quality=40)
    assert find_leaks(train, held_out) == [(n, n) for n in range(14)]
    seen = np.concatenate([fingerprints(train[:5]), fingerprints(train[5:]), fingerprints([])])
    assert (seen.shape, seen.dtype) == ((20, 32), np.uint8)
    assert (count_seen(seen, held_out[:14]), count_seen(seen, held_out[14:])) == (14, 0)


@pytest.mark.parametrize("exhaustive", [True, False])
def test_crops_and_small_rotations_are_found_in_either_split(scene, as_records, monkeypatch, exhaustive):
    if not exhaustive:
        monkeypatch.setattr(neighbours, "_EXHAUSTIVE", 0)
    angles, corners = np.linspace(-15, 15, 20), np.random.default_rng(0).integers(0, (58, 39), (20, 2)).tolist()
    changed = [scene(n).rotate(angle, expand=n % 2, fillcolor="white") for n, angle in enumerate(angles)]
    changed += [scene(20 + n).crop((x, y, x + 231, y + 154)) for n, (x, y) in enumerate(corners)]
    whole, changed = as_records(map(scene, range(40)), "whole"), as_records(changed, "changed")
    pairs = find_leaks(whole, changed)
    assert len(pairs) >= 36 and all(one == other for one, other in pairs)
    assert find_leaks(changed, whole) == pairs


@pytest.mark.parametrize("draw", [board, sketch, lambda seed: Image.new("L", (64, 64), 8 * seed)])
def test_look_alikes_are_not_twins(as_records, draw):
    records = as_records(map(draw, range(30)), "all")
    assert find_leaks(records[:20], records[20:]) == []
    assert count_seen(fingerprints(records[:20]), records[20:]) == 0


def test_a_photo_with_very_many_copies_is_one_group(scene, as_records):
    copies = as_records([copy_of(scene(0), n) for n in range(24)] + [scene(1)], "all")
    assert find_twins([copies]).groups() == [list(range(24)), [24]]


def test_the_cache_follows_content(scene, as_records, monkeypatch):
    monkeypatch.setattr(thumbnails.time, "time", lambda: 1e12)  # as if the files were old
    train, held_out = as_records([scene(0)], "train"), as_records([scene(1)], "val")
    assert find_leaks(train, held_out) == []
    before = held_out[0].path.stat()
    scene(0).transpose(Image.Transpose.ROTATE_180).save(held_out[0].path)
    os.utime(held_out[0].path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert find_leaks(train, held_out) == [(0, 0)]
    renamed = as_records([scene(0)], "renamed")
    monkeypatch.setattr(thumbnails, "read_image", None)
    assert find_leaks(renamed, held_out) == [(0, 0)]


def test_a_damaged_or_unwritable_cache_changes_nothing(scene, as_records, private_cache, monkeypatch):
    records = as_records([scene(0), copy_of(scene(0), 1)], "all")
    assert find_leaks(records[:1], records[1:]) == [(0, 0)]
    (store,) = (private_cache / "insulite").iterdir()
    store.write_bytes(b"damaged" * 1000)
    assert find_leaks(records[:1], records[1:]) == [(0, 0)]
    monkeypatch.setenv("XDG_CACHE_HOME", str(records[0].path))
    assert find_leaks(records[:1], records[1:]) == [(0, 0)]
