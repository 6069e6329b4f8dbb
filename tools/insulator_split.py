"""Splits the Insulator-Defect Detection set by photo, as docs/results.md uses it.

The download (Zheng et al., 2022, CC BY 4.0) holds each photo four times, with h, v or d after its name for a flip. All
flips of the 100 photos in insulator_validation.txt validate, and the rest train.
"""

import argparse
import sys
from pathlib import Path

CLASSES = ("pollution-flashover", "broken", "insulator")


def split_by_photo(download: Path, out: Path) -> Path:
    """Writes two lists and a data.yaml, whose path it returns. The download stays as it is."""
    held_out = set(Path(__file__).with_name("insulator_validation.txt").read_text(encoding="utf-8").split())
    photos = sorted(path.absolute() for split in ("train", "val") for path in (download / "images" / split).glob("*.*"))
    if not photos:
        raise SystemExit(f"{download}: has no images/train; give the download's VOC folder")
    out.mkdir(parents=True)
    for split in ("train", "val"):
        chosen = [path for path in photos if (path.stem.rstrip("hvd") in held_out) == (split == "val")]
        (out / f"{split}.txt").write_text("".join(f"{path}\n" for path in chosen), encoding="utf-8")
    (out / "data.yaml").write_text(f"train: train.txt\nval: val.txt\nnames: [{', '.join(CLASSES)}]\n", encoding="utf-8")
    return out / "data.yaml"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("download", type=Path, help="the folder that holds images/ and labels/")
    parser.add_argument("out", type=Path, help="a new folder")
    sys.stdout.write(f"{split_by_photo(**vars(parser.parse_args()))}\n")
