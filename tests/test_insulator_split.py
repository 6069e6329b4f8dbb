from PIL import Image

from insulite.data.read import read_dataset
from tools.insulator_split import split_by_photo


def test_all_flips_of_a_photo_share_a_split(tmp_path):
    for split, stem in [
        ("train", "130037"),
        ("train", "130037h"),
        ("val", "130037d"),
        ("val", "100136v"),
        ("train", "100136"),
    ]:
        for kind in ("images", "labels"):
            (tmp_path / kind / split).mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (8, 8)).save(tmp_path / "images" / split / f"{stem}.jpg")
        (tmp_path / "labels" / split / f"{stem}.txt").write_text("1 0.5 0.5 0.5 0.5\n")
    splits = read_dataset(split_by_photo(tmp_path, tmp_path / "by-photo")).splits
    assert {record.path.stem for record in splits["val"]} == {"130037", "130037h", "130037d"}
    assert {record.path.stem for record in splits["train"]} == {"100136", "100136v"}
