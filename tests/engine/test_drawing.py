import itertools

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from insulite.engine.reports.drawing import caption_places, class_colours, draw_boxes, font


@given(st.lists(st.tuples(st.integers(0, 280), st.integers(0, 160), st.integers(2, 40)), min_size=1, max_size=30))
def test_captions_stay_in_the_picture_and_off_small_boxes_and_each_other(specks):
    boxes = np.array([(x, y, x + side, y + side) for x, y, side in specks], float)
    places = [
        place for *_, place in caption_places(boxes, [("flashover 0.91", "0.91")] * len(boxes), font(10), (320, 200))
    ]
    assert len(places) >= min(len(boxes), 2)
    assert all((place >= 0).all() and (place[2:] <= (320, 200)).all() for place in places)
    for one, other in [*itertools.combinations(places, 2), *itertools.product(places, boxes)]:
        assert (np.minimum(one[2:], other[2:]) - np.maximum(one[:2], other[:2])).min() <= 0.5


def test_a_defect_is_louder_than_its_part_and_none_of_it_is_covered():
    classes = ("broken", "Insulator")
    drawn = np.array(draw_boxes(Image.new("RGB", (320, 200)), [[60, 40, 260, 160], [70, 30, 76, 36]], [1, 0], classes))
    loud, quiet = class_colours(classes)
    assert np.ptp(loud) > 4 * np.ptp(quiet)
    assert (tuple(drawn[33, 68]), tuple(drawn[100, 59])) == (loud, quiet)
    assert not drawn[30:37, 70:77].any()
