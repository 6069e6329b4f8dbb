from datetime import datetime, timedelta

import numpy as np
import pytest
from PIL import Image

from insulite.data import inputs, places
from insulite.data.places import near, place_groups
from insulite.data.records import Record
from insulite.data.settings import ClassSettings
from insulite.data.split import split_records
from insulite.engine.reports.datasets import audit, split
from insulite.errors import InputError

FRACTIONS = {"train": 0.8, "val": 0.2}


@pytest.fixture
def flight(tmp_path):
    """Labelled photos from (metres north, seconds) pairs, of which either may be None."""
    folder = tmp_path / "set"
    folder.mkdir()

    def take(stops) -> list[Record]:
        records = []
        for number, (metres, seconds) in enumerate(stops):
            exif = Image.Exif()
            if metres is not None:
                exif[0x8825] = {1: "N", 2: (50, 0, metres / 30.887), 3: "E", 4: (120, 0, 0)}
            if seconds is not None:
                exif[0x8769] = {36867: f"{datetime(2026, 5, 4) + timedelta(seconds=seconds):%Y:%m:%d %H:%M:%S}"}
            path = folder / f"{number:03}.jpg"
            Image.fromarray(np.random.default_rng(number).integers(0, 256, (16, 16), np.uint8)).save(path, exif=exif)
            path.with_suffix(".txt").write_text("0 .5 .5 .5 .5")
            records.append(Record(path, 16, 16, np.zeros((0, 4), np.float32), np.zeros(0, int), np.zeros(0, bool)))
        return records

    return take


def test_gps_decides_and_times_stand_in_for_it(flight):
    first, *others = flight([(0, 0), (29, 9000), (31, 1), (None, 59), (None, 62), (None, None), (500, None)])
    assert near(others, [first]).tolist() == [True, False, True, False, False, False]
    assert near([first, others[0]], [others[2]]).tolist() == [True, False]
    assert near(others, []).tolist() == [False] * 6


def test_places_are_chains_of_neighbours(flight):
    stops = [(0, 0), (25, 10), (50, 20), (90, 30), (300, 500), (None, 550), (None, 600), (None, 700), (None, None)]
    assert place_groups(flight(stops)) == [[0, 1, 2], [3], [4, 5, 6], [7], [8]]


def test_chains_are_those_that_comparing_all_pairs_finds(monkeypatch):
    points = np.random.default_rng(0).uniform(-200, 200, (900, 3))
    monkeypatch.setattr(places, "_whereabouts", lambda _: (points, np.full(len(points), np.nan)))
    pairs = np.argwhere(np.linalg.norm(points[:, None] - points, axis=2) < 30).tolist()
    assert place_groups(range(900), share=1) == places.connected(900, pairs)


@pytest.mark.parametrize("gps", [True, False])
def test_an_unbroken_flight_is_cut_into_long_stretches(flight, gps):
    records = flight([(20 * step if gps else None, 5 * step) for step in range(50)])
    assert place_groups(records) == [list(range(start, start + 10)) for start in range(0, 50, 10)]
    assert len(place_groups(records, bound=[(cut - 1, cut) for cut in range(10, 50, 10)])) == 5


def test_the_way_back_joins_the_way_out(flight):
    records = flight([(20 * min(step, 49 - step), 5 * step) for step in range(50)])
    assert all(group == sorted(49 - step for step in group) for group in place_groups(records))


def test_two_towers_are_not_cut_to_make_three_splits(flight):
    records = flight([(400 * (step // 10) + step % 10, 5 * step) for step in range(20)])
    assert place_groups(records) == [list(range(10)), list(range(10, 20))]
    with pytest.raises(InputError, match="--by_place false"):
        split_records(records, {"val": 0.2, "test": 0.2}, 0)


def test_splits_hold_out_whole_towers_and_audit_marks_those_that_do_not(flight, tmp_path):
    records = flight([(300 * (step // 4) + step % 4, 5 * step) for step in range(20)])
    folder, classes = records[0].path.parent, ClassSettings()
    for by_place, neighbours in ((True, 0), (False, 4)):
        made = split(folder, tmp_path / "lists", seed=1, by_place=by_place)
        summary = audit(made["data"], tmp_path)
        assert (summary["splits"]["val"]["images"], summary["near_train"]) == (4, {"val": neighbours})
        assert len(summary["neighbours"]) == neighbours
        splits = inputs.read(folder, classes, by_place=by_place).splits
        assert near(splits["val"], splits["train"]).sum() == neighbours
    assert list(inputs.read(folder, classes, hold_out=False).splits) == ["train"]
