"""COCO JSON: one file for everything or one for each split. Classes are matched between files by name."""

from collections.abc import Mapping
from pathlib import Path

from insulite.data.formats.coco_photos import find_photos, from_label_studio
from insulite.data.formats.collector import Collector, Photo, class_name, turned
from insulite.data.formats.pairing import ImageIndex
from insulite.data.formats.paths import written_parts
from insulite.data.formats.text import Fault, JsonFile, to_number


def read_coco(collector: Collector, index: ImageIndex, splits: Mapping[Path, str | None]) -> None:
    """`splits` gives each file's split, or None to go by the folders of its photos."""
    ids: dict[str, int] = {}
    parents: set[str] = set()
    annotated: set[str] = set()
    # Saved predictions are compared with the validation file, so its ids win where the files disagree.
    for file in sorted(splits, key=lambda file: splits[file] != "val"):
        with collector.recording():
            document = JsonFile(file)
            names = _categories(document, parents)
            for number, name in names.items():
                ids.setdefault(name, number)
            annotated |= _read_annotations(
                collector, document, names, _photos(collector, index, document, splits[file])
            )
    collector.classes = sorted((name for name in ids if name in annotated or name not in parents), key=ids.__getitem__)
    collector.category_ids = tuple(ids[name] for name in collector.classes)


def _whole(value: object) -> int | None:
    text = str(value).removesuffix(".0")
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 40 else None


def _categories(document: JsonFile, parents: set[str]) -> dict[int, str]:
    names: dict[int, str] = {}
    for line, category in document.entries("categories", "supercategory"):
        number, name = _whole(category.get("id")), category.get("name")
        if number is None or name is None or not class_name(name):
            raise Fault(document.path, line, "every category needs a whole-number 'id' and a 'name'")
        if number in names:
            raise Fault(document.path, line, f"two categories have the id {number}")
        names[number] = class_name(name)
        if (parent := class_name(category.get("supercategory", ""))) != names[number]:
            parents.add(parent)
    # Roboflow's parent may share its name with a real class, which then owns the name and the id.
    used = {_whole(entry.get("category_id")) for _, entry in document.entries("annotations", "category_id")}
    return dict(sorted(names.items(), key=lambda item: (item[0] not in used, item[0])))


def _photos(collector: Collector, index: ImageIndex, document: JsonFile, split: str | None) -> dict[str, Photo | None]:
    """Image id -> photo, or None for one whose fault has been recorded."""
    file = document.path
    photos: dict[str, Photo | None] = {}
    entries, label_studio = document.entries("images", "file_name"), from_label_studio(document)
    names = [name for _, entry in entries if isinstance(name := entry.get("file_name"), str)]
    paths = find_photos(collector.finder, index, document, list(dict.fromkeys(names)))
    for line, entry in entries:
        with collector.recording():
            key, name = str(entry.get("id")), entry.get("file_name")
            if key in photos:
                raise Fault(file, line, f"two images have the id {key}")
            photos[key] = None
            if entry.get("id") is None or not isinstance(name, str) or not written_parts(name):
                raise Fault(file, line, "every image needs an 'id' and a 'file_name'")
            if (path := paths[name]) is None:
                raise Fault(file, line, f"the image '{name}' does not exist")
            photos[key] = photo = collector.photo(path, split or index.split(path))
            photo.image_id = _whole(key)
            collector.check_size(photo, (entry.get("width"), entry.get("height")), file, line, label_studio)
    return photos


def _read_annotations(
    collector: Collector, document: JsonFile, names: dict[int, str], photos: dict[str, Photo | None]
) -> set[str]:
    """Returns the names that occur."""
    file = document.path
    annotated = set()
    for line, entry in document.entries("annotations", "bbox"):
        with collector.recording():
            which = f"annotation {entry.get('id', 'without an id')}"
            key, category, box = str(entry.get("image_id")), _whole(entry.get("category_id")), entry.get("bbox")
            if key not in photos:
                raise Fault(file, line, f"{which} has the image_id {key}, which is not under 'images'")
            if category is None or category not in names:
                raise Fault(file, line, f"{which} has the unknown category_id {entry.get('category_id')}")
            annotated.add(names[category])
            if not isinstance(box, list) or len(box) != 4:
                raise Fault(file, line, f"{which} needs a 'bbox' of four numbers: x, y, width, height")
            x, y, width, height = (to_number(value, file, line, f"a coordinate of {which}") for value in box)
            corners, crowd = (x, y, x + width, y + height), entry.get("iscrowd") in (1, "1")
            if isinstance(attributes := entry.get("attributes"), dict):  # CVAT's
                crowd &= "occluded" not in attributes  # it calls every mask a crowd, since COCO's crowds are masks
                if not entry.get("segmentation"):  # or the box is already that of the turned shape
                    corners = turned(corners, to_number(attributes.get("rotation") or 0, file, line, "the rotation"))
            if photo := photos[key]:
                collector.add_box(photo, names[category], corners, file, line, crowd)
    return annotated
