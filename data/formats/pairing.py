"""Which photo a label file means. Cameras reuse their file names, so the folders have to agree as well.

A folder's address is its path without the words that only say what it holds: `flight-a/JPEGImages`,
`flight-a/Annotations` and `labels/flight-a` all have the address ("flight a",).
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from insulite.data.formats.collector import Collector, Photo
from insulite.data.formats.paths import SPLIT_WORDS, fold, is_image, split_named, split_of
from insulite.data.formats.text import Fault

Address = tuple[str, ...]
_LABEL_WORD = re.compile(r"annotations?|label(s|me)?|\b(ann(o|ot)?|xml|json|txt|coco|voc|yolo)s?\b")
_IMAGE_WORD = re.compile(r"(jpeg|png)?images?|\b(img|photo|picture|pic|jpe?g|png)s?\b")


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+|\d+", fold(name)))


def address(parts: Iterable[str]) -> Address:
    """The address of the folder with these path parts."""
    kept = (_IMAGE_WORD.sub("", _LABEL_WORD.sub("", _words(part))).split() for part in parts)
    return tuple(" ".join(SPLIT_WORDS.get(word, word) for word in words) for words in kept if words)


def names_labels(name: str) -> bool:
    """Whether a folder's name says that it holds labels."""
    return bool(_LABEL_WORD.search(_words(name)))


class ImageIndex:
    """The images under a data set's `root`, by name and by address."""

    def __init__(self, root: Path, files: Iterable[Path]) -> None:
        self.root = root
        self.images = [file for file in files if is_image(file)]
        self.addresses = {folder: self.address(folder) for folder in {image.parent for image in self.images}}
        self._named: dict[str, dict[Path, list[Path]]] = defaultdict(dict)
        for image in self.images:
            for name in (image.stem, image.name):  # some tools append their suffix to the image's whole name
                self._named[fold(name)].setdefault(image.parent, []).append(image)
        self._splits: dict[Path, str | None] = {}

    def address(self, folder: Path) -> Address:
        """The address of a folder under the root."""
        return address(folder.relative_to(self.root).parts)

    def split(self, file: Path) -> str | None:
        """The split that a file's folders name."""
        if file.parent not in self._splits:
            self._splits[file.parent] = split_of(file.parent, self.root)
        return self._splits[file.parent]

    def named(self, name: str) -> dict[Path, list[Path]]:
        """The images with this stem or file name, by folder."""
        return self._named.get(fold(name), {})

    def homes(self, folder: Path, own: Address, names: Iterable[str]) -> set[Path]:
        """Where the images `names` are, for labels in `folder`: at the address `own` or else in folders below it."""
        hits = Counter(place for name in names for place in self.named(name))
        # A logo at the top does not make that the folder of the photos.
        same = [place for place, at in self.addresses.items() if at == own and (hits[place] or place != self.root)]
        if not same:
            return {place for place in hits if self.addresses[place][: len(own)] == own}
        rank = {place: (place == folder, len({*place.parents} & {*folder.parents}), hits[place]) for place in same}
        return {place for place in same if rank[place] == max(rank.values())}

    def image(self, name: str, homes: set[Path], file: Path, line: int | None = None) -> Path | None:
        """The one image called `name` in `homes`. `file` and `line` asked for it."""
        found = [image for place, images in self.named(name).items() if place in homes for image in images]
        found = [image for image in found if name in (image.stem, image.name)] or found
        if len(found) > 1:
            raise Fault(file, line, f"cannot tell whether it means {found[0]} or {found[1]}")
        return found[0] if found else None


def pair(collector: Collector, index: ImageIndex, labels: Sequence[Path]) -> dict[Path, list[Path]]:
    """Image -> its label files, by stem: the file name inside a label is often stale."""
    folders: dict[Path, list[Path]] = defaultdict(list)
    for label in labels:
        folders[label.parent].append(label)
    paired: dict[Path, list[Path]] = defaultdict(list)
    for folder, files in folders.items():
        own, parts = index.address(folder), folder.relative_to(index.root).parts
        stems, declared = [file.stem for file in files], any(map(names_labels, parts))
        homes = index.homes(folder, own, stems)
        if not homes and declared:  # labels/broken and labels/insulator beside one folder of images
            trunk = address(parts[: list(map(names_labels, parts)).index(True)])
            above = next((own[:end] for end in range(len(own), len(trunk), -1) if _is_leaf(index, own[:end])), trunk)
            homes = index.homes(folder, above, stems) if _is_leaf(index, above) else set()
        elif not homes and len(folders) == len(parts) == 1 and not split_named(folder.name):
            homes = index.homes(folder, (), stems)  # the only folder of labels may have any name
        if not homes and declared:
            collector.error(folder, None, f"the folder of images for its {len(files)} label files does not exist")
            continue
        for label in files:
            with collector.recording():
                if image := index.image(label.stem, homes, label):
                    paired[image].append(label)
                else:
                    collector.warn(label, None, "no image has this file's name; left out")
    return dict(paired)


def _is_leaf(index: ImageIndex, own: Address) -> bool:
    """Whether images are at this address, and not divided further as their labels are."""
    return {at for at in index.addresses.values() if at[: len(own)] == own} == {own}


def read_paired(
    collector: Collector,
    index: ImageIndex,
    paired: dict[Path, list[Path]],
    read_label: Callable[[Collector, Photo, Path], None],
    listed: Iterable[tuple[Path, str]] | None = None,
) -> None:
    """Read the `listed` (image, split) pairs, or else every image in a folder that has labelled ones."""
    if listed is None:
        folders = {image.parent for image in paired}
        chosen = [
            (image, index.split(image) or (index.split(paired[image][0]) if image in paired else None))
            for image in index.images
            if image.parent in folders
        ]
        reason = "nothing in their folder is labelled"
    else:
        chosen, reason = list(listed), "no split lists them"
    used = {image for image, _ in chosen}
    collector.leave_out(index.root, [image for image in index.images if image not in used], reason)
    for image, split in dict.fromkeys(chosen):
        if image not in paired:
            with collector.recording():
                collector.background(image, split)
        for label in paired.get(image, []):
            with collector.recording():
                read_label(collector, collector.photo(image, split), label)
