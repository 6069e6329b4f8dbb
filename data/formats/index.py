"""A data.yaml: its keys, class names, and the images that each split lists."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from insulite.data.formats.collector import Collector, class_name
from insulite.data.formats.paths import SPLIT_WORDS, SPLITS, is_image
from insulite.data.formats.strict_yaml import read_yaml
from insulite.data.formats.text import Fault, read_lines
from insulite.errors import suggestion

_OWN_KEYS = (*SPLITS, "path", "names", "nc", "labels", "labels_from", "keep", "rename")
# Other tools write these. They say nothing about boxes, and `download` is never run.
_FOREIGN_KEYS = ("roboflow", "download", "channels", "kpt_shape", "kpt_names", "flip_idx", "minival", "yaml_file")
_NOTE_KEYS = ("license", "licence", "description", "version", "url", "author", "info", "source")


class IndexFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._entries: dict[str, tuple[int | None, Any]] = {}
        for written, (line, value) in read_yaml(path).items():
            key = SPLIT_WORDS.get(written.lower(), written.lower())
            if key not in _OWN_KEYS + _FOREIGN_KEYS + _NOTE_KEYS:
                raise Fault(path, line, f"unknown key '{written}'; {suggestion(written, _OWN_KEYS)}")
            if key in self._entries:
                raise Fault(path, line, f"'{written}' repeats the key '{key}'")
            if value is not None:
                self._entries[key] = line, value
        if "kpt_shape" in self._entries:
            raise self.fault("kpt_shape", "key-point labels are not supported; export the boxes alone")

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def fault(self, key: str, message: str) -> Fault:
        return Fault(self.path, self._entries[key][0] if key in self else None, message)

    def texts(self, key: str) -> list[str]:
        """The one text or the list of texts under `key`."""
        value = self._entries[key][1] if key in self else []
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) and item.strip() for item in values):
            raise self.fault(key, f"'{key}' must be text or a list of texts, none of them empty")
        return values

    def mapping(self, key: str) -> dict[str, str]:
        value = self._entries[key][1] if key in self else {}
        if not isinstance(value, dict) or not all(isinstance(item, str) and item.strip() for item in value.values()):
            raise self.fault(key, f"'{key}' must map each key to one name")
        return value

    def names(self) -> dict[int, str]:
        """Class number -> name; empty if the file gives none."""
        if "names" in self and isinstance(self._entries["names"][1], dict):
            written = self.mapping("names")
            numbered = {int(key): name for key, name in written.items() if key.isdecimal() and len(key) < 10}
            if len(numbered) != len(written):
                raise self.fault("names", "the keys under 'names' must be distinct class numbers")
        else:
            numbered = dict(enumerate(self.texts("names")))
            if len(numbered) == 1 and isinstance(self._entries["names"][1], str):
                raise self.fault("names", "'names' must be a list, such as [insulator, broken]")
        if numbered and self.texts("nc") not in ([], [str(len(numbered))]):
            raise self.fault("nc", f"'nc' is {', '.join(self.texts('nc'))}, but 'names' has {len(numbered)} entries")
        return {number: class_name(numbered[number]) for number in sorted(numbered)}

    def images(self, collector: Collector) -> dict[str, list[Path]]:
        """The images of each split."""
        if not any(split in self for split in SPLITS):
            raise self.fault("train", "no 'train' key; it names a folder of images or a list of them")
        folder = self.path.parent
        # `path` often names the set's place on its author's machine, so the file's own folder is tried too.
        roots = [collector.finder.locate(text, [folder, folder.parent]) for text in self.texts("path")]
        bases = [*filter(None, roots), folder]
        splits: dict[str, list[Path]] = {}
        for split in SPLITS:
            for text in self.texts(split):
                if (place := collector.finder.locate(text, bases)) is None:
                    fault = self.fault(split, f"'{text}', given for {split}, does not exist under {bases[0]}")
                    # Roboflow names a test folder whether or not it exports one.
                    if split != "test":
                        raise fault
                    collector.warn(self.path, fault.problem.line, fault.problem.message)
                    continue
                found = images_at(collector, place, bases)
                if not found:
                    collector.warn(self.path, self._entries[split][0], f"'{text}', given for {split}, has no images")
                splits.setdefault(split, []).extend(found)
        return splits


def images_at(collector: Collector, place: Path, bases: Iterable[Path]) -> list[Path]:
    """The images below a folder, or in a list with one path on each line."""
    if place.is_dir():
        return list(filter(is_image, collector.finder.walk(place)))
    if is_image(place):
        return [place]
    if place.suffix.lower() == ".json":
        raise Fault(place, None, "a data.yaml cannot name a JSON file; give the file or its folder as --data")
    images: dict[Path, None] = {}
    bases = list(dict.fromkeys([place.parent, *bases]))
    for line, entry in read_lines(place):
        if entry.startswith("#"):
            continue
        with collector.recording():
            image = collector.finder.locate(entry.strip('"'), bases)
            if image is None:
                raise Fault(place, line, f"the image '{entry[:200]}' does not exist")
            if image in images:
                collector.warn(place, line, f"'{entry}' is listed twice; kept once")
            images[image] = None
    return list(images)
