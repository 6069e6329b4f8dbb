from collections import Counter

import pytest
from PIL import Image, ImageOps

from insulite.data.split import split_records
from insulite.errors import InputError

FRACTIONS = {"train": 0.6, "val": 0.2, "test": 0.2}


def plain(count: int, start: int = 0) -> list[Image.Image]:
    return [Image.new("L", (16, 16), 2 * (start + number)) for number in range(count)]


def homes(splits) -> dict:
    return {record: name for name, records in splits.items() for record in records}


def test_twins_stay_together_and_the_seed_decides(scene, as_records):
    photos = [scene(number) for number in range(10)]
    versions = (photos, map(ImageOps.mirror, photos), (photo.crop((20, 10, 280, 180)) for photo in photos))
    records = as_records([image for images in versions for image in images], "all")
    splits = split_records(records, FRACTIONS, 0)
    assert [len(chosen) for chosen in splits.values()] == [18, 6, 6]
    assert all(len({homes(splits)[record] for record in records[n::10]}) == 1 for n in range(10))
    assert splits == split_records(records, FRACTIONS, 0) != split_records(records, FRACTIONS, 1)


def test_rare_classes_are_shared_out(as_records):
    records = as_records(plain(100), "all", labels=[[0, 1]] * 5 + [[0]] * 85 + [[]] * 10)
    for seed in range(5):
        home = homes(split_records(records, FRACTIONS, seed))
        assert Counter(home[record] for record in records[:5]) == {"train": 3, "val": 1, "test": 1}
        assert abs(Counter(home.values())["val"] - 20) <= 1


@pytest.mark.parametrize("group", ["folder", r"tower(\d+)", r"\d"])
def test_named_groups_stay_together(as_records, group):
    towers = [as_records(plain(4, 4 * number), f"tower{number}") for number in range(5)]
    home = homes(split_records([record for tower in towers for record in tower], {"val": 0.01, "test": 0}, 0, group))
    assert all(len({home[record] for record in tower}) == 1 for tower in towers)
    assert Counter(home.values()) == {"train": 16, "val": 4}


@pytest.mark.parametrize(
    ("fractions", "group", "message"),
    [
        ({"val": 0.7, "test": 0.3}, None, "leave the rest"),
        ({"val": float("nan")}, None, "between 0 and 1"),
        (FRACTIONS, "folder", "only 1 group"),
        (FRACTIONS, "flight", "matches none"),
        (FRACTIONS, "(", "regular expression"),
    ],
)
def test_impossible_requests_are_explained(as_records, fractions, group, message):
    with pytest.raises(InputError, match=message):
        split_records(as_records(plain(4), "all"), fractions, 0, group)
