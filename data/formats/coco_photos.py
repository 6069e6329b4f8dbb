"""Where a COCO file's photos are. Its names start from one folder, which it does not state."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from insulite.data.formats.pairing import ImageIndex, address, names_labels
from insulite.data.formats.paths import Finder, fold, is_absolute, split_named, with_suffix, written_parts
from insulite.data.formats.text import Fault, JsonFile

_LOCAL_FILE = re.compile(r"^.*/data/local-files/\?d=")
_LABEL_STUDIO_URL = re.compile(r"/data/local-files/\?d=|(data|media)[\\/]upload[\\/]")


def subset_of(file: Path) -> str:
    """The folder that a file's name stands for: `default` for CVAT's instances_default.json, `val` for val.json."""
    if fold(file.stem).startswith("instances_"):
        return file.stem[len("instances_") :]
    return split_named(file.stem, alone=False) or ""


def from_label_studio(document: JsonFile) -> bool:
    """Whether Label Studio exported the file."""
    return document.path.name == "result.json" or "Label Studio" in str(document.content.get("info"))


def find_photos(finder: Finder, index: ImageIndex, document: JsonFile, names: Sequence[str]) -> dict[str, Path | None]:
    """Each `file_name`'s photo, or None where it does not exist."""
    file = document.path
    paths = {name: unquote(_LOCAL_FILE.sub("", name)) if _LOCAL_FILE.match(name) else name for name in names}
    relative = [path for path in paths.values() if not is_absolute(path)]
    # Label Studio's document root may be any folder above.
    above = file.parents if any(map(_LOCAL_FILE.match, names)) else [file.parent]
    root = _root(finder, index, file, relative) or finder.start_of(relative, above)
    photos = {name: finder.locate(path, root) for name, path in paths.items()}
    exported = from_label_studio(document) and all("images" in written_parts(name) for name in names)
    if not any(photos.values()) and (any(map(_LABEL_STUDIO_URL.search, names)) or exported):
        # It writes the paths of its own server, and copies the photos into `images` under their last part.
        last = {name: (written_parts(path) or [""])[-1] for name, path in paths.items()}
        if len(set(last.values())) == len(last):
            return {name: finder.find(file.parent, ["images", part]) for name, part in last.items()}
    return photos


def _root(finder: Finder, index: ImageIndex, file: Path, names: Sequence[str]) -> Path | None:
    """The subset's folder, or else the one at the file's own address, or else the only one below that."""
    hits: Counter[Path] = Counter()
    for parts in filter(None, map(written_parts, names)):
        tail = [fold(part) for part in parts[:-1]]
        for folder in index.named(parts[-1]):
            start = folder.parents[len(tail) - 1] if 0 < len(tail) <= len(folder.parents) else folder
            if start.is_relative_to(index.root) and [*map(fold, folder.relative_to(start).parts)] == tail:
                hits[start] += 1
    own, subset = index.address(file.parent), address([subset_of(file)])
    of_labels = subset or any(map(names_labels, file.parent.relative_to(index.root).parts))
    if of_labels and not any(at[: len(own)] == own for at in index.addresses.values()):
        # The images of annotations/v2 lie further up, but not in a folder such as images/flight-a.
        hits = Counter(
            {root: count for root, count in hits.items() if index.address(root) in (own[:-1], own[:-1] + subset)}
        )
        own = own[:-1]
    at = {root: index.address(root) for root in hits}
    # A name that states its folder does not mean a folder of that name somewhere else.
    bare = all(len(written_parts(name)) == 1 for name in names)
    below = [root for root in hits if bare and at[root][: len(own)] == own]
    roots = (
        [root for root in hits if subset and at[root] == own + subset]
        or [root for root in hits if root == file.parent]
        or [root for root in hits if at[root] == own]
        or [root for root in below if not _of_another(finder, file, root, names)]
    )
    if len(roots) > 1 and len(roots := [root for root in roots if hits[root] >= len(names)] or roots) > 1:
        cause = f"cannot tell whether its images are those in {roots[0]} or {roots[1]}"
        raise Fault(file, None, f"{cause}; give each 'file_name' its folder")
    return roots[0] if roots else None


def _of_another(finder: Finder, file: Path, root: Path, names: Sequence[str]) -> bool:
    """Whether `root` holds another subset's namesakes. Files may share a folder if they list different photos."""
    theirs: set[str] = set()
    for other in with_suffix(finder.listing(file.parent)[0], ".json"):
        with suppress(Fault):
            if other != file and subset_of(other):
                theirs |= {str(entry.get("file_name")) for _, entry in JsonFile(other).entries("images", "file_name")}
    if theirs:
        return not theirs.isdisjoint(names)
    if (split := split_named(root.name)) and split == split_named(file.stem, alone=False):
        return False
    return subset_of(file) not in ("", "default") and bool(split or fold(root.parent.name) == "images")
