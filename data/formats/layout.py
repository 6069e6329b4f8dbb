"""Telling what a folder holds, and handing it to the right reader."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from insulite.data.formats.coco import read_coco
from insulite.data.formats.coco_photos import subset_of
from insulite.data.formats.collector import Collector
from insulite.data.formats.index import IndexFile
from insulite.data.formats.labelme import read_labelme
from insulite.data.formats.pairing import ImageIndex, names_labels
from insulite.data.formats.paths import DRAWN, SPLIT_WORDS, fold, holds_drawings, is_image, split_named, with_suffix
from insulite.data.formats.strict_yaml import read_yaml
from insulite.data.formats.text import Fault, read_bytes, read_text
from insulite.data.formats.voc import read_voc
from insulite.data.formats.yolo import is_label, read_yolo_folder
from insulite.data.limits import MAX_JSON_BYTES

_USUAL_INDEX_STEMS = ("data", "dataset")


def find_index(collector: Collector, folder: Path) -> Path | None:
    """The folder's data.yaml, under whatever name: the one nearest the top."""
    level = [folder]
    for _ in range(3):
        listings = [collector.finder.listing(place) for place in level]
        files = [file for files, _ in listings for file in with_suffix(files, ".yaml", ".yml")]
        found = [file for file in files if _is_index(file, at_top=file.parent == folder)]
        usual = [file for file in found if fold(file.stem) in _USUAL_INDEX_STEMS]
        if len(usual or found) > 1:
            raise Fault(folder, None, f"holds several data sets ({_examples(found, folder)}); give one as --data")
        if found:
            return (usual or found)[0]
        level = [inner for _, folders in listings for inner in folders]
    return None


def _is_index(file: Path, at_top: bool) -> bool:
    try:
        keys = {key.lower() for key in read_yaml(file)}
    except Fault:
        return fold(file.stem) in _USUAL_INDEX_STEMS  # reading it will report the fault
    if "labels_from" in keys:  # lists that `split` wrote into a subfolder do not speak for the folder
        return at_top
    if "names" in keys and keys.isdisjoint([*SPLIT_WORDS, "default"]):  # Supervision writes one in each split
        return at_top and fold(file.stem) in _USUAL_INDEX_STEMS
    return fold(file.stem) in _USUAL_INDEX_STEMS or {"train", "names"} <= keys


def read_coco_file(collector: Collector, file: Path) -> None:
    """Read one COCO file, whose photos' folders give the splits."""
    read_coco(collector, _images_around(collector, file.parent)[0], {file: None})


def read_folder(collector: Collector, folder: Path, declared: IndexFile | None = None) -> None:
    """Read the one kind of labels that a folder holds. `declared` is its data.yaml, if that gives no splits."""
    files = collector.finder.walk(folder)
    index, around = _images_around(collector, folder)
    named = {file for file in files if not is_image(file) and index.named(file.stem)}
    label_folders = _label_folders(files, named, folder)

    def labels(suffix: str) -> list[Path]:
        """Files named like an image, and their neighbours, whose images may be missing."""
        return [file for file in with_suffix(files, suffix) if (file.parent, suffix) in label_folders]

    coco = [file for file in with_suffix(files, ".json") if file not in named and _is_coco(file)]
    found = {
        "YOLO": [file for file in labels(".txt") if file in named or is_label(file)],
        "Pascal VOC": labels(".xml"),
        "LabelMe": [file for file in labels(".json") if file not in coco],
        "COCO": coco,
    }
    found = {kind: paths for kind, paths in found.items() if paths}
    if len(found) > 1:  # cameras and drones write their own .json, .xml or .txt beside each photo
        found = {kind: paths for kind, paths in found.items() if _looks_like(kind, paths)} or found
    if len(found) > 1:
        listed = "; ".join(f"{kind} ({_examples(paths, folder)})" for kind, paths in found.items())
        advice = "give the folder of one kind of labels, a COCO file or a data.yaml as --data"
        raise Fault(folder, None, f"holds labels in several formats: {listed}. To choose, {advice}")
    if "YOLO" in found:
        read_yolo_folder(collector, index, found["YOLO"], around, declared)
    elif "Pascal VOC" in found:
        read_voc(collector, index, found["Pascal VOC"], around)
    elif "LabelMe" in found:
        read_labelme(collector, index, found["LabelMe"])
    elif "COCO" in found:
        read_coco(collector, index, _coco_splits(collector, index, coco))
    elif holds_drawings(index.root):
        raise Fault(folder, None, DRAWN)
    else:
        counts = Counter(file.suffix.lower() or "unsuffixed" for file in files).most_common(5)
        contents = ", ".join(f"{count} {suffix}" for suffix, count in counts) or "no"
        expected = "a data.yaml, a COCO JSON, or .txt, .xml or .json labels named like their images"
        expected += "; from CVAT or Label Studio, export as COCO or YOLO, with the images"
        raise Fault(folder, None, f"no data set here: found {contents} files, but expected {expected}")


def _label_folders(files: Sequence[Path], named: set[Path], top: Path) -> set[tuple[Path, str]]:
    """(folder, suffix) of the files `named` like an image, and of their kin, all of whose images may be missing.

    labels/val is kin to labels/train, and south/Annotations to north/Annotations.
    """

    def kin(folder: Path, suffix: str) -> set[tuple[int, str, str]]:
        return {(up, name, suffix) for up, name in enumerate(folder.relative_to(top).parts[::-1]) if names_labels(name)}

    known = {(file.parent, file.suffix.lower()) for file in named}
    families = {family for kind in known for family in kin(*kind)}
    return known | {kind for kind in {(file.parent, file.suffix.lower()) for file in files} if kin(*kind) & families}


def _images_around(collector: Collector, folder: Path) -> tuple[ImageIndex, list[Path]]:
    """The images and all files under a folder or, for a folder of labels alone, under its parent."""
    files = collector.finder.walk(folder)
    if with_suffix(files, ".txt", ".xml", ".json") and not any(map(is_image, files)) and names_labels(folder.name):
        folder = folder.parent
        files = collector.finder.walk(folder)
    return ImageIndex(folder, files), files


def _is_coco(file: Path) -> bool:
    """Categories alone do not count: Label Studio lists them in the notes.json of its YOLO exports."""
    return bool(re.search(r'"(images|annotations)"\s*:\s*\[', read_text(file, MAX_JSON_BYTES)))


def _looks_like(kind: str, files: Sequence[Path]) -> bool:
    sign = {"YOLO": rb"\d\s+[\d.]+\s+[\d.]+\s+[\d.]+", "Pascal VOC": rb"(?i)<annotation", "LabelMe": rb'"shapes"'}
    return kind not in sign or any(re.search(sign[kind], read_bytes(file, MAX_JSON_BYTES)[:4096]) for file in files)


def _coco_splits(collector: Collector, index: ImageIndex, files: Sequence[Path]) -> dict[Path, str | None]:
    # COCO's own download has captions and key points beside the boxes.
    boxes = [file for file in files if fold(file.name).startswith("instances")] or files
    splits = {file: split_named(file.stem, alone=False) or index.split(file) for file in boxes}
    # Each of CVAT's subsets has its own images. Other files for one split would be versions of each other.
    subsets = {
        file
        for file in boxes
        if subset_of(file) and collector.finder.find(file.parent, ["..", "images", subset_of(file)])
    }
    if "train" in splits.values():
        splits = {file: split for file, split in splits.items() if split or file in subsets}
    places = {file: (file.parent, split) for file, split in splits.items() if file not in subsets}
    for place, count in Counter(places.values()).items():
        if count > 1:
            rivals = _examples([file for file in places if places[file] == place], place[0])
            raise Fault(place[0], None, f"holds several COCO files ({rivals}); give one as --data")
    for file in files:
        if file not in splits:
            collector.warn(file, None, "left out, since other COCO files give the splits")
    return splits


def _examples(files: Sequence[Path], folder: Path) -> str:
    more = f" and {len(files) - 2} more" if len(files) > 2 else ""
    return ", ".join(str(file.relative_to(folder)) for file in files[:2]) + more
