from pathlib import Path

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from support import NARROW

import insulite
from insulite.data import AugmentSettings, Loader, Record, synthetic
from insulite.data.scale import choose_scale
from insulite.detectors import checkpoint


def labelled(size, *objects, path=Path()):
    """Each object is a class, the x and y of its centre, and its side."""
    boxes = np.array(
        [(x - side / 2, y - side / 2, x + side / 2, y + side / 2) for _, x, y, side in objects], np.float32
    )
    return Record(path, *size, boxes, np.array([label for label, *_ in objects]), np.zeros(len(objects), bool))


def chosen(size, *objects, **augment):
    return choose_scale([labelled(size, *objects)] * 5, AugmentSettings(**augment))


@pytest.mark.parametrize(
    ("size", "side", "canvas", "tile"),
    [
        ((200, 200), 180, (224, 224), 0),  # a defect that fills a small frame
        ((200, 200), 4, (224, 224), 0),  # is not blown up
        ((4000, 3000), 2500, (480, 640), 0),
        ((640, 640), 30, (640, 640), 0),
        ((4000, 2250), 62.5, (576, 1024), 0),
        ((4000, 3000), 32, (480, 640), 1280),
        ((4000, 3000), 8, (480, 640), 640),
    ],
)
def test_without_parts_the_smallest_class_sets_the_size_or_the_tile(size, side, canvas, tile):
    assert chosen(size, (0, 100, 100, side))[:3] == (canvas, tile, None)


def test_defects_on_the_parts_of_a_tower_are_magnified_and_the_parts_searched_for():
    tower, string, chip = (0, 2000, 1500, 2400), (1, 1500, 1000, 100), (2, 1510, 1010, 12)
    scale = chosen((8000, 6000), tower, string, chip, flip_vertical=0)
    assert (scale.canvas, scale.tile, scale.parts.classes, scale.parts.defects) == ((480, 640), 0, (1,), (2,))
    assert (scale.parts.size, scale.parts.mirrors, scale.parts.flips, scale.search) == (150, True, False, 4)
    assert chosen((8000, 6000), tower, string, chip, (3, 7000, 500, 40)).tile == 1600  # a nest lies on no part


def test_a_part_that_already_fills_the_frame_is_not_magnified():
    assert chosen((640, 640), (0, 320, 320, 600), (1, 300, 300, 40)).parts is None


@pytest.fixture(scope="module")
def flight(tmp_path_factory):
    """Black photos, each with a small green part that has a red defect."""
    folder, random, records = tmp_path_factory.mktemp("flight"), np.random.default_rng(0), []
    for index in range(6):
        x, y = 2 * random.integers(60, 300, 2)
        records.append(labelled((2400, 1400), (1, x, y, 160), (0, x + 30, y - 20, 24), path=folder / f"{index}.png"))
        picture = Image.new("RGB", (2400, 1400))
        for box, colour in zip(records[-1].boxes, ("lime", "red"), strict=True):
            ImageDraw.Draw(picture).ellipse((box - (0, 0, 1, 1)).tolist(), colour)
        picture.save(records[-1].path, compress_level=1)
    return Loader(records, augment={"hue": 0, "saturation": 0, "value": 0})


@given(st.integers(0, 1000))
def test_defects_are_trained_on_at_the_scale_of_the_magnified_passes(flight, step):
    batch = flight.batch(step)
    for image, boxes, labels, valid in zip(flight.images(batch), *batch.targets, strict=True):
        for x0, y0, x1, y1 in boxes[valid & (labels == 0)].tolist():
            assert image[0, int((y0 + y1) / 2), int((x0 + x1) / 2)] > 0.8
            assert max(x1 - x0, y1 - y0) > 2.5
    assert flight.pool.pixels.numel() < 6 * 2400 * 1400 / 2
    sides = flight.pictures.box_sizes[flight.pictures.labels == 0, 0]
    assert np.sort(sides)[-6:] == pytest.approx(24 * flight.scale.parts.size / 160, rel=0.02)


def test_fine_tuning_chooses_again_on_new_photos_only(trained, data, tmp_path, no_plots):
    def card_after(command, name, **settings):
        shared = {"weights": trained["weights"], "epochs": 0, "out": tmp_path / name}
        return checkpoint.load(command(**shared | settings)["weights"]).card

    card, larger = checkpoint.load(trained["weights"]).card, synthetic.generate(tmp_path / "set", 6, 2, (320, 192), 9)
    assert (card.zoom, card.parts.classes, card.parts.defects) == (2, (2,), (0, 1))
    assert card_after(insulite.train, "same", data=data).parts == card.parts
    again = card_after(insulite.train, "new", data=larger)
    assert (again.canvas, again.zoom, again.parts.size > 1.5 * card.parts.size) == ((192, 320), 2, True)
    assert card_after(insulite.distill, "taught", data=larger, teacher=trained["weights"]).parts == card.parts
    assert card_after(insulite.train, "by-hand", data=larger, image_size=128).zoom == 0


def test_a_saved_config_chooses_as_its_run_did_and_one_without_zoom_keeps_one_pass(toy_data, tmp_path, no_plots):
    first = insulite.train(data=toy_data, architecture=NARROW, epochs=0, zoom=3, out=tmp_path / "first")
    second = insulite.train(tmp_path / "first/config.yaml", out=tmp_path / "second")
    assert checkpoint.load(first["weights"]).card == checkpoint.load(second["weights"]).card
    saved = yaml.safe_load((tmp_path / "first/config.yaml").read_text())
    assert saved.pop("zoom") == 3
    assert insulite.train(**saved, out=tmp_path / "older")["passes"] == 1
