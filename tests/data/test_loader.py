import colorsys

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from insulite.data.loader import Loader
from insulite.data.photometric import Photometric
from insulite.data.read import read_dataset
from insulite.data.records import Record
from insulite.data.render import _with_opencv, _with_tensors
from insulite.errors import InputError

CANVAS = (128, 224)
PLAIN_COLOURS = {"hue": 0, "saturation": 0, "value": 0}
STILL = {
    "scale": 0,
    "translate": 0,
    "aspect": 0,
    "flip_horizontal": 0,
    "flip_vertical": 0,
    "mosaic": 0,
    "crop_share": 0,
}


def record(path, picture, boxes):
    picture.save(path)
    count = len(boxes)
    return Record(
        path, *picture.size, np.array(boxes, np.float32).reshape(-1, 4), np.zeros(count, int), np.zeros(count, bool)
    )


@pytest.fixture(scope="module")
def spots(tmp_path_factory):
    """Black photos of several shapes, each with one red ellipse."""
    folder, random, records = tmp_path_factory.mktemp("spots"), np.random.default_rng(0), []
    for index in range(20):
        picture = Image.new("RGB", [(448, 256), (300, 200), (180, 320)][index % 3])
        corner = random.integers(10, 120, 2)
        box = [*corner, *(corner + random.integers(28, 44, 2))]
        ImageDraw.Draw(picture).ellipse([box[0], box[1], box[2] - 1, box[3] - 1], "red")
        records.append(record(folder / f"{index}.png", picture, [box]))
    return records


def loader(records, seed=0, capacity=2**30, tile=0, **settings):
    return Loader(records, CANVAS, 4, {"ignore_below": 0} | settings, tile=tile, cache_gb=capacity / 2**30, seed=seed)


def drawn(source, step):
    batch = source.batch(step)
    return source.images(batch), batch.targets


@given(st.integers(0, 1000))
def test_opencv_and_tensors_draw_the_same_pixels(data, step):
    source = Loader(read_dataset(data).splits["val"], 160, 2, {"crop_share": 0.5, "crop_size": 64, "rotation": 20})
    batch = source.batch(step)
    ours, theirs = (draw(source.pool.pixels, batch.views, batch.shape) for draw in (_with_opencv, _with_tensors))
    torch.testing.assert_close(ours, theirs, rtol=0, atol=3 / 255)
    assert (ours - theirs).mean().abs() < 0.2 / 255


def test_iterating_gives_an_epoch_of_fresh_batches(spots):
    source = loader(spots)
    first, second = list(source), list(source)
    assert len(first) == len(source) == 5
    assert torch.equal(second[0][0], drawn(source, 5)[0])


@given(st.integers(0, 1000), st.sampled_from([0, 40]), st.sampled_from([2**30, 1_200_000]), st.sampled_from([0, 256]))
def test_boxes_follow_their_pixels(spots, step, rotation, capacity, tile):
    source = loader(
        spots,
        capacity=capacity * (3 if tile else 1),
        tile=tile,
        rotation=rotation,
        crop_rotation=rotation,
        quarter_turn=0.3,
        **PLAIN_COLOURS,
    )
    images, targets = drawn(source, step)
    for image, boxes, valid in zip(images, targets.boxes, targets.valid, strict=True):
        red = image[0] - image[1] > 0.5
        unlabelled = red.clone()
        for x0, y0, x1, y1 in boxes[valid].tolist():
            near = np.s_[max(0, int(y0) - 1) : int(y1) + 2, max(0, int(x0) - 1) : int(x1) + 2]
            assert red[near].sum() > 0.3 * (x1 - x0) * (y1 - y0)
            unlabelled[near] = False
        assert unlabelled.sum() < 0.2 * 44**2 * 1.5**2  # only a sliver of a spot may go without a box


def test_without_augmentation_a_view_is_the_photo(tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (*CANVAS, 3), np.uint8)
    images, targets = drawn(
        loader([record(tmp_path / "a.png", Image.fromarray(pixels), [[5, 6, 70, 80]])], **STILL, **PLAIN_COLOURS), 0
    )
    np.testing.assert_allclose(images[0].permute(1, 2, 0) * 255, pixels, atol=1e-3)
    assert targets.boxes[0].tolist() == [[5, 6, 70, 80]]


def test_colour_changes_stay_within_their_hsv_gains(tmp_path):
    colour = (150, 110, 80)
    source = loader(
        [record(tmp_path / "a.png", Image.new("RGB", CANVAS[::-1], colour), [[0, 0, 9, 9]])],
        **STILL,
        saturation=0.7,
        value=0.4,
    )
    seen = np.array(
        [colorsys.rgb_to_hsv(*image[:, 9, 9].tolist()) for step in range(20) for image in drawn(source, step)[0]]
    )
    hue, saturation, value = colorsys.rgb_to_hsv(*(np.array(colour) / 255))
    assert 0.01 < np.abs(seen[:, 0] - hue).max() < 0.022  # 0.015, and the rounding to bytes
    assert 0.6 < np.abs(seen[:, 1] / saturation - 1).max() < 0.74
    assert 0.35 < np.abs(seen[:, 2] / value - 1).max() < 0.43


def test_no_box_is_dropped_from_a_crowded_photo(tmp_path):
    boxes = [[x, y, x + 4, y + 1] for x in range(0, 220, 5) for y in range(0, 125, 5)]
    records = [record(tmp_path / "a.png", Image.new("RGB", CANVAS[::-1]), boxes)]
    assert loader(records, **STILL).batch(0).targets.valid.sum(1).tolist() == [1100] * 4
    assert loader(records, **STILL, mixup=1).batch(0).targets.valid.sum(1).tolist() == [2200] * 4


def test_small_pieces_of_a_box_are_ignored_and_large_ones_learnt(tmp_path):
    records = [record(tmp_path / "a.png", Image.new("RGB", CANVAS[::-1]), [[0, 0, *CANVAS[::-1]]])]
    targets = loader(records, **STILL | {"mosaic": 1}, quarter_turn=0, ignore_below=0.5).batch(0).targets
    shares = (targets.boxes[..., 2:] - targets.boxes[..., :2]).prod(2) / (CANVAS[0] * CANVAS[1])
    assert shares.sum(1).tolist() == pytest.approx([1] * 4)
    assert torch.equal(targets.valid, shares > 0.15)
    assert 0 < targets.valid.sum() < 16


def test_an_epoch_of_whole_canvases_shows_every_photo(spots):
    source = loader(spots, **STILL)
    assert len({offset for step in range(5) for offset in source.batch(step).views.offsets.flatten().tolist()}) == 20


@pytest.mark.parametrize("transforms", [[], [{"name": "GaussNoise", "p": 1}]])
def test_a_streamed_batch_depends_on_seed_and_step_alone(spots, transforms):
    settings = {"capacity": 1_200_000, "photometric": transforms}
    steady = loader(spots, **settings)
    last = [drawn(steady, step) for step in range(9)][-1]
    assert steady.pool.pixels.nbytes <= 1_200_000
    torch.testing.assert_close(drawn(loader(spots, **settings), 8), last, rtol=0, atol=0)
    assert not torch.equal(drawn(loader(spots, seed=1, **settings), 8)[0], last[0])


def test_crops_give_way_when_no_box_is_small(spots, tmp_path):
    assert {loader(spots).batch(step).shape for step in range(4)} == {CANVAS, (96, 96)}
    assert (
        loader([record(tmp_path / "a.png", Image.new("RGB", (224, 128)), [[9, 9, 200, 99]])]).settings.crop_share == 0
    )


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"name": "HorizontalFlip"}, "leaves boxes in place"),
        ({"name": "Blur", "blur_limt": 3}, "did you mean 'blur_limit'"),
    ],
)
def test_a_wrong_photometric_entry_is_refused(entry, message):
    with pytest.raises(InputError, match=message):
        Photometric([entry])
