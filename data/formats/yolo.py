"""YOLO text labels: a row is a class number and a normalised box (centre, size) or polygon."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from insulite.data.formats.collector import Box, Collector, Photo, class_name, extent
from insulite.data.formats.index import IndexFile, images_at
from insulite.data.formats.pairing import ImageIndex, pair, read_paired
from insulite.data.formats.paths import SPLIT_WORDS, SPLITS, absolute, fold, is_image, with_suffix
from insulite.data.formats.text import Fault, read_lines, read_text, to_number

_NAME_FILES = ("classes.txt", "labels.txt", "_darknet.labels")
_NOT_LABELS = ("classes", "labels", "readme", "license", "licence", "notes", "trainval", *SPLIT_WORDS)
# Labelling tools let a box hang over the edge; anything further out is in pixels or per cent.
_LARGEST_COORDINATE = 1.5


def is_label(file: Path) -> bool:
    """Whether a file that matches no image is nevertheless meant as a label file."""
    return file.suffix.lower() == ".txt" and fold(file.stem).split(".")[0] not in _NOT_LABELS


def read_yolo_index(collector: Collector, index: IndexFile) -> None:
    """A data set as its data.yaml describes it."""
    splits = index.images(collector)
    folders: dict[Path, list[Path]] = defaultdict(list)
    for images in splits.values():
        for image in images:
            folders[image.parent].append(image)
    labels = _listed_labels(index) if "labels" in index else {}
    for folder, images in folders.items() if "labels" not in index else ():
        labels |= _labels_of(collector, folder, images)
    places = dict.fromkeys([index.path.parent, *(label.parent for label in labels.values())])
    nearby = [file for place in places for file in collector.finder.listing(place)[0]]
    if "labels" not in index:
        _warn_of_orphans(collector, labels)
    rows = RowReader(collector, index.names() or _names_from(nearby))
    for split, images in splits.items():
        if images and not any(image in labels for image in images):
            if split == "test":
                collector.leave_out(index.path, images, "the test split has no label files")
                continue
            message = f"none of the {len(images)} {split} images has a .txt file beside it or in a 'labels' folder"
            collector.problems.append(index.fault(split, message).problem)
        for image in dict.fromkeys(images):
            with collector.recording():
                if image in labels:
                    rows.read(collector, collector.photo(image, split), labels[image])
                else:
                    collector.background(image, split)
    rows.finish()


def read_yolo_folder(collector: Collector, index: ImageIndex, labels: Sequence[Path], files: Sequence[Path]) -> None:
    """A data set without a data.yaml. Its splits are its folders, or lists such as train.txt at the top."""
    rows = RowReader(collector, _names_from(files))
    listed = [
        (image, SPLIT_WORDS[fold(file.stem)])
        for file in with_suffix(files, ".txt")
        if file.parent == index.root and fold(file.stem) in SPLIT_WORDS and not index.has(file.stem)
        for image in images_at(collector, file, [index.root])
    ]
    read_paired(collector, index, pair(collector, index, labels), rows.read, listed or None)
    rows.finish()


class RowReader:
    """Without `names`, classes are called by their numbers."""

    def __init__(self, collector: Collector, names: dict[int, str]) -> None:
        self._collector = collector
        self._names = names
        self._seen: set[int] = set()

    def read(self, collector: Collector, photo: Photo, file: Path) -> None:
        for line, row in read_lines(file):
            if row.startswith("#"):
                continue
            with collector.recording():
                number, (x0, y0, x1, y1) = _parse_row(row, file, line)
                if self._names and number not in self._names:
                    known = f"{min(self._names)} to {max(self._names)}"
                    raise Fault(file, line, f"class {number} is out of range: the names cover {known}")
                self._seen.add(number)
                box = (x0 * photo.width, y0 * photo.height, x1 * photo.width, y1 * photo.height)
                collector.add_box(photo, self._names.get(number, number), box, file, line)

    def finish(self) -> None:
        collector = self._collector
        collector.classes = list(self._names.values()) or [str(number) for number in sorted(self._seen)]
        if not self._names:
            collector.warn(collector.source, None, "no class names in a data.yaml or classes.txt; using the numbers")
        elif len(set(collector.classes)) < len(collector.classes):
            collector.warn(collector.source, None, "several class numbers share a name; they are merged")


def _parse_row(row: str, file: Path, line: int) -> tuple[int, Box]:
    fields = row.split()
    if len(fields) == 6:
        raise Fault(file, line, "a sixth column, as in saved predictions; a label is: class x y width height")
    if len(fields) < 5 or len(fields) % 2 == 0:
        expected = "'class x y width height' or a class and a polygon's x y pairs, separated by spaces"
        raise Fault(file, line, f"expected {expected}, but found {len(fields)} columns")
    number, *values = (to_number(field, file, line, f"column {column}") for column, field in enumerate(fields, 1))
    if not number.is_integer() or number < 0:
        raise Fault(file, line, f"the class must be a whole number from 0, not {fields[0]}")
    if not all(map(math.isfinite, values)):
        raise Fault(file, line, "a coordinate is NaN or infinite")
    if (largest := max(map(abs, values))) > _LARGEST_COORDINATE:
        raise Fault(file, line, f"coordinates must be fractions of the image, from 0 to 1; is {largest:g} in pixels?")
    if len(values) > 4:
        return int(number), extent(values[::2], values[1::2])
    x, y, width, height = values
    return int(number), (x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def _names_from(files: Sequence[Path]) -> dict[int, str]:
    """Class number -> name, from files with one name on each line. A blank line keeps its number."""
    lists = {
        file: {number: name for number, line in enumerate(read_text(file).splitlines()) if (name := class_name(line))}
        for file in files
        if fold(file.name) in _NAME_FILES or file.suffix.lower() == ".names"
    }
    if not lists:
        return {}
    longest = max(lists, key=lambda file: len(lists[file]))
    for file, names in lists.items():
        if not names.items() <= lists[longest].items():
            raise Fault(file, None, f"its class names contradict those in {longest}")
    return lists[longest]


def _listed_labels(index: IndexFile) -> dict[Path, Path]:
    """`labels` lists a label file for each line of the lists of train, val and test, in that order."""
    folder = index.path.parent
    lists = [text for split in SPLITS for text in index.texts(split)]
    images = [absolute(folder / entry) for text in lists for _, entry in read_lines(folder / text)]
    labels = [folder / entry for text in index.texts("labels") for _, entry in read_lines(folder / text)]
    if len(images) != len(labels):
        raise index.fault("labels", f"'labels' lists {len(labels)} files, but the splits list {len(images)} images")
    return dict(zip(images, labels, strict=True))


def _label_folders(collector: Collector, folder: Path) -> Iterator[Path | None]:
    """Where the labels of a folder of images may be, likeliest first."""
    lineage = [folder, *folder.parents][:-1]
    holders = [place for place in lineage if "image" in fold(place.name) or fold(place.name) in ("img", "imgs")]
    for place in holders:
        yield collector.finder.find(place.parent, ["labels", *folder.relative_to(place).parts])
    yield folder
    yield collector.finder.find(folder, ["labels"])
    yield collector.finder.find(folder.parent, ["labels"])


def _labels_of(collector: Collector, folder: Path, images: Sequence[Path]) -> dict[Path, Path]:
    labels: dict[Path, Path] = {}
    for place in filter(None, _label_folders(collector, folder)):
        texts = with_suffix(collector.finder.listing(place)[0], ".txt")
        by_stem = {fold(file.stem): file for file in texts} | {file.stem: file for file in texts}
        for image in images:
            stems = (image.stem, fold(image.stem), fold(image.name))
            if label := next(filter(None, map(by_stem.get, stems)), None):
                labels.setdefault(image, label)
    return labels


def _warn_of_orphans(collector: Collector, labels: dict[Path, Path]) -> None:
    stems: dict[Path, set[str]] = defaultdict(set)
    for label_folder, image_folder in {(label.parent, image.parent) for image, label in labels.items()}:
        neighbours = collector.finder.listing(image_folder)[0]
        stems[label_folder] |= {fold(file.stem) for file in neighbours if is_image(file)}
    used = set(labels.values())
    for folder in sorted(stems):
        for file in filter(is_label, collector.finder.listing(folder)[0]):
            if file not in used and fold(file.stem) not in stems[folder]:
                collector.warn(file, None, "no image has this file's name; left out")
