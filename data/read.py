"""Any supported data set, from its folder, data.yaml or COCO file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from insulite.data.classes import match_classes, select_classes
from insulite.data.formats.collector import Collector
from insulite.data.formats.index import IndexFile
from insulite.data.formats.layout import find_index, read_coco_file, read_folder
from insulite.data.formats.paths import absolute, exists
from insulite.data.formats.text import Fault
from insulite.data.formats.yolo import read_yolo_index
from insulite.data.records import Dataset, Record
from insulite.errors import InputError

__all__ = ["match_classes", "read_dataset"]

_ERRORS_SHOWN = 5


def read_dataset(
    source: Path, *, keep: Sequence[str] = (), rename: Mapping[str, str] = MappingProxyType({}), strict: bool = True
) -> Dataset:
    """Read the labels and the images' headers.

    Errors in single files raise one InputError if `strict`, and otherwise join the warnings in `Dataset.problems`.
    A source that cannot be understood at all always raises.
    """
    dataset = _read(absolute(Path(source).expanduser()), ())
    errors = [problem for problem in dataset.problems if problem.severity == "error"]
    if errors and strict:
        count = f"{len(errors)} errors" if len(errors) > 1 else "1 error"
        more = ["`insulite audit` lists them all"] if len(errors) > _ERRORS_SHOWN else []
        raise InputError("\n  ".join([f"{source} has {count}:", *map(str, errors[:_ERRORS_SHOWN]), *more]))
    if not errors and not dataset.splits:
        raise InputError(f"{source} holds no labelled images")
    return select_classes(dataset, keep, rename)


def _read(source: Path, referrers: tuple[Path, ...]) -> Dataset:
    if not exists(source):
        raise InputError(f"{source}: no such file or folder")
    collector = Collector(source)
    index_path = source if source.suffix.lower() in (".yaml", ".yml") and source.is_file() else None
    if source.is_dir():
        index_path = find_index(collector, source)
    if index_path:
        index = IndexFile(index_path)
        if "labels_from" in index:
            dataset = _read_lists(collector, index, referrers)
        else:
            if index.has_splits():
                read_yolo_index(collector, index)
            else:
                read_folder(collector, index.root(collector.finder), index)
            dataset = collector.finish()
        return select_classes(dataset, index.texts("keep"), index.mapping("rename"))
    if source.is_dir():
        read_folder(collector, source)
    elif source.suffix.lower() == ".json":
        read_coco_file(collector, source)
    else:
        raise InputError(f"{source}: expected a data set's folder, a data.yaml or a COCO JSON file")
    return collector.finish()


def _read_lists(collector: Collector, index: IndexFile, referrers: tuple[Path, ...]) -> Dataset:
    """What `split` writes: lists of another data set's photos. The labels stay there, so edits to them show."""
    text = "".join(index.texts("labels_from"))
    origin = collector.finder.locate(text, index.path.parent)
    if origin is None or index.path in referrers:
        raise index.fault("labels_from", f"'{text}' {'leads back to this file' if origin else 'does not exist'}")
    whole = _read(origin, (*referrers, index.path))
    if "names" in index and set(index.names().values()) != set(whole.classes):
        raise index.fault("names", f"the classes in {origin} are {list(whole.classes)}; change them under 'rename'")
    records = {record.path: record for records in whole.splits.values() for record in records}
    splits: dict[str, list[Record]] = {}
    for split, images in index.images(collector).items():
        for image in images:
            with collector.recording():
                if image not in records:
                    raise Fault(image, None, f"listed for {split}, but not a readable part of {origin}")
                splits.setdefault(split, []).append(records[image])
    listed = {record.path for chosen in splits.values() for record in chosen}
    collector.leave_out(index.path, [path for path in records if path not in listed], "no split lists them")
    return replace(whole, source=collector.source, splits=splits, problems=whole.problems + collector.problems)
