import cv2
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from insulite.engine.inference.tracking import Tracker


def landscape(seed):
    random = np.random.default_rng(seed)
    layers = [cv2.resize(random.random((400 // step, 1600 // step), np.float32), (1600, 400)) for step in (4, 16, 50)]
    return np.repeat((85 * sum(layers)).astype(np.uint8)[..., None], 3, 2)


LAND = landscape(0)


@settings(max_examples=10)
@given(st.integers(-30, 30), st.integers(0, 1000))
def test_specks_in_a_row_keep_their_tracks_through_a_fast_pan_and_misses(speed, seed):
    random, tracker, owners = np.random.default_rng(seed), Tracker(), {}
    specks = np.array([[780 + 20 * index, 200, 790 + 20 * index, 210] for index in range(4)], np.float32)
    for frame in range(30):
        x, y = 560 + speed * (frame - 15), int(60 + 30 * np.sin(frame / 3))
        boxes = specks - (x, y, x, y) + random.uniform(-1, 1, specks.shape)
        seen = np.flatnonzero((boxes[:, 0] > 0) & (boxes[:, 2] < 480) & (random.random(4) < 0.6))
        for speck, track in zip(
            seen, tracker.update(LAND[y : y + 270, x : x + 480], frame / 10, boxes[seen]), strict=True
        ):
            assert owners.setdefault(speck, track) is track
    assert len(set(owners.values())) == 4


def test_two_classes_on_one_spot_are_one_defect_and_one_after_a_cut_is_another():
    tracker, boxes = Tracker(), np.array([[100, 100, 140, 130], [102, 98, 138, 128]], np.float32)
    first, twin = tracker.update(LAND[:270, :480], 0, boxes)
    assert tracker.update(LAND[:270, :480], 0.1, boxes[:1]) == [first] == [twin]
    assert tracker.update(landscape(1)[:270, :480], 0.2, boxes[:1]) != [first]
