import cv2
import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st

from insulite.data.views import origins
from insulite.detectors.boxes import iou
from insulite.detectors.card import Card
from insulite.engine.inference.predictor import Predictor


class ColourFinder:
    """Stands in for a model that boxes whatever it sees of red and green blobs, unless they are under 4 pixels."""

    card = Card(name="", classes=("red", "green"), canvas=(96, 128), tile=128)
    batch_size, one_batch_a_core = 3, False

    def __call__(self, pixels):
        boxes, scores = torch.zeros(len(pixels), 16, 4), torch.zeros(len(pixels), 16, 2)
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
