"""YOLO data sets: which label file belongs to each image, and what the classes are called."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from insulite.data.formats.collector import Collector, class_name
from insulite.data.formats.index import IndexFile
from insulite.data.formats.lists import darknet_files, images_at
from insulite.data.formats.pairing import ImageIndex, pair, read_paired
from insulite.data.formats.paths import SPLIT_WORDS, SPLITS, Finder, fold, is_image, with_suffix
from insulite.data.formats.text import Fault, read_lines, read_text
from insulite.data.formats.yolo_rows import RowReader

_NAME_FILES = ("classes.txt", "labels.txt", "_darknet.labels", "data.yaml")
_NOT_LABELS = ("classes", "labels", "readme", "license", "licence", "notes", "trainval", *SPLIT_WORDS)


def is_label(file: Path) -> bool:
    """Whether a file that matches no image is nevertheless meant as a label file."""
    return file.suffix.lower() == ".txt" and fold(file.stem).split(".")[0] not in _NOT_LABELS


def read_yolo_index(collector: Collector, index: IndexFile) -> None:
    """A data set as its data.yaml describes it."""
    splits = index.images(collector)
    labels = _listed_labels(collector.finder, index) if "labels" in index else _labels_of(collector, splits)
    places = dict.fromkeys([index.path.parent, *(label.parent for label in labels.values())])
    nearby = [file for place in places for file in collector.finder.listing(place)[0]]
    rows = RowReader(collector, index.names() or _names_from(nearby), "kpt_shape" in index)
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


def read_yolo_folder(
    collector: Collector, index: ImageIndex, labels: Sequence[Path], files: Sequence[Path], declared: IndexFile | None
) -> None:
    """A data set split by its folders or by lists such as train.txt. `declared` is its data.yaml without splits."""
    named = darknet_files(collector, index.root, files)
    names_file = dict(named).get("names")
    names = (declared and declared.names()) or (_numbered(names_file) if names_file else _names_from(files))
    rows = RowReader(collector, names, declared is not None and "kpt_shape" in declared)
    listed = [
        (image, split)
        for split, file in named
        if split != "names" and not index.named(file.stem)
        for image in images_at(collector, file, [index.root, file.parent.parent])
    ]
    lists = {file for _, file in named if not index.named(file.stem)}
    for file in with_suffix(files, ".txt") if not listed else ():
        if fold(file.stem) in SPLIT_WORDS and file not in lists and not index.named(file.stem):
            collector.warn(file, None, "not used as a list of images; to use it, name it in a data.yaml")
    labels = [label for label in labels if label not in lists]
    read_paired(collector, index, pair(collector, index, labels), rows.read, listed or None)
    rows.finish()


def _numbered(file: Path) -> dict[int, str]:
    """Class number -> name, from a data.yaml or a file with one name on each line. A blank line keeps its number."""
    if file.suffix.lower() == ".yaml":
        return IndexFile(file).names()
    return {number: name for number, line in enumerate(read_text(file).splitlines()) if (name := class_name(line))}


def _names_from(files: Sequence[Path]) -> dict[int, str]:
    lists = {
        file: _numbered(file) for file in files if fold(file.name) in _NAME_FILES or file.suffix.lower() == ".names"
    }
    if not lists:
        return {}
    longest = max(lists, key=lambda file: len(lists[file]))
    for file, names in lists.items():
        if not names.items() <= lists[longest].items():
            raise Fault(file, None, f"its class names contradict those in {longest}")
    return lists[longest]


def _listed_labels(finder: Finder, index: IndexFile) -> dict[Path, Path]:
    """`labels` lists a label file for each line of the lists of train, val and test, in that order."""
    folder = index.path.parent

    def listed(*keys: str) -> list[Path]:
        entries = [entry for key in keys for text in index.texts(key) for _, entry in read_lines(folder / text)]
        return [finder.locate(entry, folder) or folder / entry for entry in entries]

    images, labels = listed(*SPLITS), listed("labels")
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


def _labels_of(collector: Collector, splits: dict[str, list[Path]]) -> dict[Path, Path]:
    """Image -> label file. All the images of a folder have their labels in one folder."""
    folders: dict[Path, list[Path]] = defaultdict(list)
    for image in dict.fromkeys(itertools.chain(*splits.values())):
        folders[image.parent].append(image)
    labels: dict[Path, Path] = {}
    for folder, images in folders.items():
        for place in filter(None, _label_folders(collector, folder)):
            texts = with_suffix(collector.finder.listing(place)[0], ".txt")
            by_stem = {fold(file.stem): file for file in texts} | {file.stem: file for file in texts}
            stems = {image: (image.stem, fold(image.stem), fold(image.name)) for image in images}
            if found := {image: by_stem[stem] for image in images for stem in stems[image][::-1] if stem in by_stem}:
                labels |= found
                break
    owners: dict[Path, Path] = {}
    for image, label in labels.items():
        if owners.setdefault(label, image).parent != image.parent:
            collector.error(label, None, f"cannot tell whether it means {owners[label]} or {image}")
    _warn_of_orphans(collector, labels)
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
