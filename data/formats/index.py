"""A data.yaml: its keys, class names, and the images that each split lists."""

from pathlib import Path
from typing import Any

from insulite.data.formats.collector import Collector, class_name
from insulite.data.formats.lists import images_at
from insulite.data.formats.paths import SPLIT_WORDS, SPLITS, Finder, is_absolute
from insulite.data.formats.strict_yaml import read_yaml
from insulite.data.formats.text import Fault
from insulite.errors import suggestion

_OWN_KEYS = (*SPLITS, "path", "names", "nc", "labels", "labels_from", "keep", "rename")
# Other tools write these. They say nothing about boxes, and `download` is never run.
_FOREIGN_KEYS = ("roboflow", "download", "channels", "kpt_shape", "kpt_names", "flip_idx", "minival", "yaml_file")
_YOLOV6_KEYS = ("is_coco", "anno_path")
_SYNONYMS = SPLIT_WORDS | {"default": "train"}  # CVAT's subset for photos that were given none
_NOTE_KEYS = ("license", "licence", "description", "version", "url", "author", "info", "source")


class IndexFile:
    """`key in file` says whether a key has a value."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._entries: dict[str, tuple[int | None, Any]] = {}
        for written, (line, value) in read_yaml(path).items():
            key = _SYNONYMS.get(written.lower(), written.lower())
            if key not in _OWN_KEYS + _FOREIGN_KEYS + _YOLOV6_KEYS + _NOTE_KEYS:
                raise Fault(path, line, f"unknown key '{written}'; {suggestion(written, _OWN_KEYS)}")
            if key in self._entries:
                raise Fault(path, line, f"'{written}' repeats the key '{key}'")
            if value is not None:
                self._entries[key] = line, value

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def fault(self, key: str, message: str) -> Fault:
        """An error at the line of `key`."""
        return Fault(self.path, self._entries[key][0] if key in self else None, message)

    def texts(self, key: str) -> list[str]:
        """The one text or the list of texts under `key`."""
        value = self._entries[key][1] if key in self else []
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) and item.strip() for item in values):
            raise self.fault(key, f"'{key}' must be text or a list of texts, none of them empty")
        return values

    def mapping(self, key: str) -> dict[str, str]:
        """The names under `key`, each by its own key."""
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

    def has_splits(self) -> bool:
        """Supervision's data.yaml gives only the names."""
        return any(split in self for split in SPLITS)

    def root(self, finder: Finder) -> Path:
        """The folder at which the splits' paths begin."""
        folder = self.path.parent
        for text in self.texts("path"):
            # Ultralytics' `path` begins at the folder that holds the data sets.
            if root := finder.locate(text, finder.start_of([text], [folder, folder.parent])):
                return root
            raise self.fault("path", f"'{text}' does not exist; if the data set lies beside this file, delete 'path'")
        return folder

    def images(self, collector: Collector) -> dict[str, list[Path]]:
        """The images of each split."""
        root, finder = self.root(collector.finder), collector.finder
        # Roboflow writes ../train/images for the folder beside the file, and names a test folder that it may lack.
        beside = self.texts("train") == ["../train/images"] and finder.find(root, ["train", "images"])
        splits: dict[str, list[Path]] = {}
        for split in SPLITS:
            for text in self.texts(split):
                if place := finder.locate(text.removeprefix("../") if beside else text, root):
                    found = images_at(collector, place, [root])
                    if not found:
                        collector.warn(
                            self.path, self._entries[split][0], f"'{text}', given for {split}, has no images"
                        )
                    splits.setdefault(split, []).extend(found)
                    continue
                where = "" if is_absolute(text) else f" under {root}"
                fault = self.fault(split, f"'{text}', given for {split}, does not exist{where}")
                if split != "test" or not (beside or "roboflow" in self):
                    raise fault
                collector.warn(self.path, fault.problem.line, fault.problem.message)
        return splits
