"""Lists of images, and the Darknet files that say which list is which split."""

import re
from collections.abc import Sequence
from pathlib import Path

from insulite.data.formats.collector import Collector
from insulite.data.formats.paths import DRAWN, SPLIT_WORDS, exists, fold, holds_drawings, is_image, with_suffix
from insulite.data.formats.text import Fault, read_bytes, read_lines

_IN_DATA = re.compile(r"^(\./)?data[\\/]")
_LARGEST_DATA = 1 << 16  # bytes; weights and tables are called .data too


def images_at(collector: Collector, place: Path, starts: Sequence[Path]) -> list[Path]:
    """The images below a folder, or in a list whose paths begin at its own folder or one of `starts`."""
    if place.is_dir():
        files = collector.finder.walk(place)
        for link in (file for file in files if not is_image(file) and file.is_symlink() and not exists(file.resolve())):
            collector.error(link, None, f"links to {link.readlink()}, which does not exist")
        images = list(filter(is_image, files))
        if not images and holds_drawings(place):
            raise Fault(place, None, DRAWN)
        return images
    if is_image(place):
        return [place]
    if place.suffix.lower() == ".json":
        raise Fault(place, None, "a data.yaml cannot name a JSON file; give the file or its folder as --data")
    entries = {line: entry.strip('"') for line, entry in read_lines(place) if not entry.startswith("#")}
    listed: dict[Path, None] = {}
    for line, image in zip(entries, _locate(collector, [*entries.values()], [place.parent, *starts]), strict=True):
        if image is None:
            collector.error(place, line, f"the image '{entries[line][:200]}' does not exist")
        elif image in listed:
            collector.warn(place, line, f"'{entries[line]}' is listed twice; kept once")
        else:
            listed[image] = None
    return list(listed)


def _locate(collector: Collector, paths: Sequence[str], starts: Sequence[Path]) -> list[Path | None]:
    """Darknet runs above a folder called `data`. CVAT's exports are that folder, under whatever name."""
    finder = collector.finder
    if all(map(_IN_DATA.match, paths)) and not finder.find(starts[0], ["data"]):
        paths = [_IN_DATA.sub("", path) for path in paths]
        starts = [starts[0], *(finder.find(start, ["data"]) or start for start in starts[1:])]
    start = finder.start_of(paths, starts)
    return [finder.locate(path, start) for path in paths]


def darknet_files(collector: Collector, root: Path, files: Sequence[Path]) -> list[tuple[str, Path]]:
    """(split or "names", file), as an obj.data gives them. Without one, the lists at the top that are named so."""
    small = [file for file in with_suffix(files, ".data") if file.is_file() and file.stat().st_size < _LARGEST_DATA]
    found = [file for file in small if re.search(rb"(?m)^names\s*=", read_bytes(file))]
    found = [file for file in found if fold(file.name) == "obj.data"] or found
    if len(found) > 1:
        raise Fault(root, None, f"holds several Darknet data sets, {found[0]} and {found[1]}; keep one in the folder")
    if not found:
        lists = [file for file in with_suffix(files, ".txt") if file.parent in (root, root / "data")]
        return [(SPLIT_WORDS[fold(file.stem)], file) for file in lists if fold(file.stem) in SPLIT_WORDS]
    named = []
    for line, text in read_lines(file := found[0]):
        key, _, value = (part.strip() for part in text.partition("="))
        if not key.startswith(("#", ";")) and (key == "names" or fold(key) in SPLIT_WORDS or value.endswith(".txt")):
            if not (place := _locate(collector, [value], [file.parent, root])[0]):
                raise Fault(file, line, f"'{value}' does not exist")
            # CVAT gives each subset a key of its own.
            named.append((key if key == "names" else SPLIT_WORDS.get(fold(key), "train"), place))
    return named
