"""Which photo a label file means, where the layout does not dictate it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from insulite.data.formats.collector import Collector, Photo
from insulite.data.formats.paths import fold, is_image, split_of
from insulite.data.formats.text import Fault


class ImageIndex:
    def __init__(self, root: Path, files: Iterable[Path]) -> None:
        self.root = root
        self.images = [file for file in files if is_image(file)]
        self._by_stem: dict[str, list[Path]] = defaultdict(list)
        for image in self.images:
            self._by_stem[fold(image.stem)].append(image)
        self._splits: dict[Path, str | None] = {}

    def split(self, file: Path) -> str | None:
        if file.parent not in self._splits:
            self._splits[file.parent] = split_of(file.parent, self.root)
        return self._splits[file.parent]

    def has(self, stem: str) -> bool:
        return fold(stem) in self._by_stem

    def nearest(self, label: Path, parts: Sequence[str], split: str | None) -> Path | None:
        """The image with the stem of the path `parts` that fits it best and lies nearest to the `label` file."""
        wanted = [fold(part) for part in reversed(parts)]
        candidates = self._by_stem.get(fold(Path(parts[-1]).stem), [])
        if len(candidates) < 2:
            return next(iter(candidates), None)

        def fit(image: Path) -> tuple[int, ...]:
            folders = [fold(part) for part in reversed(image.parent.parts)]
            return (
                sum(have == want for have, want in zip(folders, wanted[1:], strict=False)),
                split is not None and self.split(image) == split,
                closeness(label, image),
                image.parent == label.parent,
                fold(image.name) == wanted[0],
                image.stem == Path(parts[-1]).stem,
                "images" in fold(image.parent.name),  # JPEGImages rather than the masks in SegmentationClass
            )

        best, second = sorted(candidates, key=fit, reverse=True)[:2]
        if fit(best) == fit(second):
            raise Fault(label, None, f"cannot tell whether it labels {best} or {second}")
        return best


def closeness(label: Path, image: Path) -> int:
    return len({fold(part) for part in label.parent.parts} & {fold(part) for part in image.parent.parts})


def pair(collector: Collector, index: ImageIndex, labels: Iterable[Path]) -> dict[Path, list[Path]]:
    """Image -> its label files, by stem: the file name inside a label is often stale."""
    found: dict[Path, Path | None] = {}
    usual: dict[Path, int] = defaultdict(int)
    for label in labels:
        with collector.recording():
            # Some tools append their suffix to the image's whole name.
            name = label.stem if is_image(Path(label.stem)) and not index.has(label.stem) else label.name
            found[label] = image = index.nearest(label, [name], index.split(label))
            if image:
                usual[label.parent] = max(usual[label.parent], closeness(label, image))
    paired: dict[Path, list[Path]] = defaultdict(list)
    for label, image in found.items():
        # When a photo was deleted, its namesake from another flight must not inherit its boxes.
        if image and closeness(label, image) == usual[label.parent]:
            paired[image].append(label)
        else:
            collector.warn(label, None, "no image has this file's name; left out")
    return dict(paired)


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
