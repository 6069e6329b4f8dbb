import cv2
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import insulite
from insulite.data.closeups import Closeup, canvases_of, closeup_of, cut_window, packed, window_around
from insulite.data.views import first_views, origins
from insulite.detectors.boxes import iou
from insulite.detectors.card import Card, Parts
from insulite.engine.inference.fusion import Found, fuse
from insulite.engine.inference.predictor import Predictor


class ColourFinder:
    """Stands in for a model that boxes whatever it sees of red and green blobs, unless they are under 4 pixels."""

    card = Card(name="", classes=("red", "green"), canvas=(96, 128), tile=128)
    batch_size, one_batch_a_core = 3, False

    def __call__(self, pixels):
        boxes, scores = torch.zeros(len(pixels), 32, 4), torch.zeros(len(pixels), 32, 2)
        for image, picture in enumerate(pixels.numpy()):
            blobs = [
                (label, blob)
                for label in (0, 1)
                for blob in cv2.connectedComponentsWithStats((picture[..., label] > 128).astype(np.uint8))[2][1:]
            ]
            for slot, (label, (x, y, width, height, _)) in enumerate(blobs):
                boxes[image, slot] = torch.tensor([x, y, x + width, y + height])
                scores[image, slot, label] = (min(width, height) >= 4) * (0.6 + (7 * x + y) % 10 / 30)
        return boxes, scores


@given(st.integers(1, 3000), st.integers(1, 3000))
def test_windows_cover_the_photo_and_overlap(width, height):
    for starts, length, window in zip(
        zip(*origins((width, height), (96, 128)), strict=True), (width, height), (128, 96), strict=True
    ):
        starts = sorted(set(starts))
        assert (starts[0], starts[-1]) == (0, max(0, length - window))
        assert np.diff(starts).max(initial=0) <= 0.75 * window


@given(st.integers(0, 300), st.integers(0, 440), st.integers(0, 290), st.sampled_from([8, 40]))
def test_a_long_object_and_a_speck_on_it_each_give_one_box_wherever_the_seams_are(x, y, along, thickness):
    photo = np.zeros((480, 640, 3), np.uint8)
    truth = [[x, y, x + 330, y + thickness], [x + along, y, x + along + 8, y + 8]]
    for label, (x0, y0, x1, y1) in enumerate(truth):
        photo[y0:y1, x0:x1, label] = 255
    found = Predictor(ColourFinder())(photo)
    assert sorted(found.labels.tolist()) == [0, 1]
    assert (iou(found.boxes, torch.tensor(truth).float()[found.labels]) > 0.8).all()
    assert 1 not in Predictor(ColourFinder(), ColourFinder.card.model_copy(update={"tile": 0}))(photo).labels


def test_neighbours_on_a_seam_stay_two():
    photo = np.zeros((96, 400, 3), np.uint8)
    photo[20:40, 105:125, 0] = photo[20:40, 135:155, 0] = 255
    assert len(Predictor(ColourFinder())(photo).boxes) == 2


PARTS = Parts(classes=(0,), defects=(1,), size=56, least=40, canvas=(96, 128))
sides = st.integers(40, 120)


def zoomed(zoom=2, **changes):
    card = ColourFinder.card.model_copy(update={"tile": 0, "zoom": zoom, "search": 6, "parts": PARTS} | changes)
    return Predictor(ColourFinder(), card)


@given(st.integers(0, 1000), st.integers(0, 600), sides, sides, st.integers(1, 5), st.floats(0, 1), st.floats(0, 1))
def test_a_speck_that_only_a_closeup_shows_comes_back_at_its_place(x, y, width, height, zoom, across, down):
    photo, speck = np.zeros((720, 1120, 3), np.uint8), max(width, height) // 5
    left, top = x + round(across * (width - speck)), y + round(down * (height - speck))
    truth = torch.tensor([[x, y, x + width, y + height], [left, top, left + speck, top + speck]])
    for label, (x0, y0, x1, y1) in enumerate(truth):
        photo[y0:y1, x0:x1, label] = 255
    found = zoomed(zoom)(photo)
    assert sorted(found.labels.tolist()) == [0, 1]
    assert (iou(found.boxes, truth.float()[found.labels]) > 0.7).all()
    assert 1 not in zoomed(0)(photo).labels


def test_cost_follows_the_parts_and_not_the_pixels():
    def canvases(side, parts):
        photo = np.zeros((3 * side, 4 * side, 3), np.uint8)
        for index in range(parts):
            photo[side : side + side // 3, index * side // 2 :][:, : side // 3, 0] = 255
        return len(next(zoomed(search=3).stream([photo])).canvases)

    assert canvases(200, 0) == canvases(1000, 0) == 1 + 9
    assert canvases(200, 1) == canvases(1000, 1) == 11 < canvases(1000, 6)
    assert canvases(24, 0) == 1


@given(st.integers(1, 9000), st.integers(1, 9000), st.integers(0, 6))
def test_the_search_keeps_to_its_windows_and_never_enlarges(width, height, search):
    _, *windows = first_views((width, height), zoomed(search=search).card)
    assert len(windows) <= search**2
    assert all(view.scaled[0] <= width for view in windows)


@given(st.lists(st.tuples(st.integers(1, 900), st.integers(1, 900)), max_size=12), st.booleans())
def test_packed_closeups_lie_on_their_canvases_and_apart(shapes, turns):
    parts = PARTS.model_copy(update={"turns": turns})
    looks = [closeup_of(np.array([50, 50, 50 + w, 50 + h]), (1000, 1000), (96, 128), parts, w) for w, h in shapes]
    closeups = packed(looks, (96, 128))
    covered = np.zeros((canvases_of(closeups), 96, 128), int)
    for closeup in closeups:
        (x, y), (width, height) = closeup.origin, closeup.extent
        covered[closeup.canvas, y : y + height, x : x + width] += 1
    assert covered.max(initial=0) <= 1
    assert covered.sum() == sum(width * height for width, height in (closeup.size for closeup in closeups))
    assert len(closeups) == len(shapes)
    assert turns or not any(closeup.transposed for closeup in closeups)


@given(st.integers(0, 400), st.integers(0, 300), st.integers(90, 200), st.sampled_from([1, 2, 4]))
def test_a_window_of_a_reduced_photo_matches_pillows_of_the_full_one(x, y, side, reduction):
    blotches = np.random.default_rng(0).integers(0, 256, (10, 12, 3), np.uint8)
    photo = Image.fromarray(blotches).resize((603, 501), Image.Resampling.BICUBIC)
    window = window_around(np.array([x, y, x + side, y + side]), 0.1, photo.size)
    ours = cut_window(np.asarray(photo.reduce(reduction)), photo.size, window, (20, 20))
    assert np.abs(ours - np.asarray(photo.resize((20, 20), Image.Resampling.BOX, window), float)).mean() < 3


def found(*rows):
    table = np.array(rows, np.float32).reshape(-1, 6)
    return Found(table[:, :4], table[:, 4], table[:, 5].astype(np.int64))


PLAIN = Closeup((4, 4, 72, 72), (68, 68), mirrored=False, upside_down=False, transposed=False)


def test_scores_are_means_over_the_passes_that_could_see():
    first = found([0, 0, 128, 96, 1, 0], [20, 20, 30, 30, 0.9, 1], [100, 20, 110, 30, 0.7, 1], [50, 50, 60, 60, 0.6, 1])
    closer = found([16, 16, 26, 26, 0.5, 1], [16, 36, 26, 46, 0.4, 1])
    fused = fuse((128, 96), first, 1.0, [PLAIN], [closer], PARTS)
    assert dict(zip(map(tuple, fused.boxes[:, :2].tolist()), fused.scores, strict=True)) == pytest.approx(
        {(0, 0): 1, (20, 20): 0.7, (100, 20): 0.7, (50, 50): 0.3, (20, 40): 0.2}
    )
    blurred = fuse((128, 96), first, 0.01, [PLAIN], [closer], PARTS)  # then the first pass has no say on defects
    assert blurred.scores.tolist() == pytest.approx([1, 0.7, 0.5, 0.4, 0], abs=1e-3)


def test_a_defect_counts_as_much_as_the_surest_part_under_it():
    parts = [80, 0, 128, 40, 0.8, 0], [96, 10, 120, 34, 0.5, 0], [80, 50, 128, 70, 0.1, 0]
    first = found(*parts, [100, 20, 110, 30, 0.5, 1], [100, 55, 110, 65, 0.6, 1], [100, 80, 110, 90, 0.9, 1])
    fused = fuse((128, 96), first, 1.0, [PLAIN], [found()], PARTS)
    assert fused.scores[fused.labels == 1].tolist() == pytest.approx([0.5 * 0.8, 0.9 * 0.3, 0.6 * 0.3])
    assert fused.scores[fused.labels == 0].tolist() == pytest.approx([0.8, 0.5, 0.1])


def test_an_export_and_the_drone_recipe_make_the_same_passes(trained, data, tmp_path, no_plots):
    shared = {"weights": trained["weights"], "data": data}
    direct = insulite.evaluate("drone", search=0, **shared, precision="fp32", out=tmp_path / "direct")
    exported = insulite.export("drone", search=0, **shared, out=tmp_path / "export")
    again = insulite.evaluate("drone", weights=exported["weights"], data=data, out=tmp_path / "again")
    assert direct["gflops_at_input"] < 0.7 * trained["gflops_at_input"]
    for key in ("map50_95", "gflops_at_input", "passes"):
        assert [exported[key], again[key]] == pytest.approx([direct[key]] * 2, abs=2e-3)
    assert insulite.evaluate(**shared, zoom=0, out=tmp_path / "one")["passes"] == 1
