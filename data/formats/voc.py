"""Pascal VOC: one XML file or several for each photo, with or without ImageSets."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from insulite.data.formats.collector import Collector, Photo, turned
from insulite.data.formats.pairing import ImageIndex, address, pair, read_paired
from insulite.data.formats.paths import SPLIT_WORDS, fold, with_suffix, written_parts
from insulite.data.formats.text import Fault, read_bytes, read_lines, to_number
from insulite.data.limits import MAX_NESTING


@dataclass
class Element:
    """ElementTree keeps no line numbers."""

    tag: str
    line: int
    text: str = ""
    children: list[Element] = field(default_factory=list)

    def all(self, tag: str) -> list[Element]:
        """The children with this lower-case tag."""
        return [child for child in self.children if child.tag == tag]

    def value(self, tag: str) -> str | None:
        """The text of the first such child."""
        return next((child.text.strip() for child in self.all(tag)), None)


def read_voc(collector: Collector, index: ImageIndex, labels: Sequence[Path], files: Sequence[Path]) -> None:
    """Read the XML files `labels`. The lists of the splits, if any, are among `files`."""
    paired = pair(collector, index, labels)
    read_paired(collector, index, paired, _read_annotation, _image_sets(collector, index, files) or None)


def _read_annotation(collector: Collector, photo: Photo, file: Path) -> None:
    root = _parse(file)
    if root.tag != "annotation":
        raise Fault(file, root.line, f"not Pascal VOC: the outermost element is <{root.tag}>, not <annotation>")
    label_studio = any(owner.value("name") == "Label Studio" for owner in root.all("owner"))
    for size in root.all("size"):
        collector.check_size(photo, (size.value("width"), size.value("height")), file, size.line, label_studio)
    for item in root.all("object"):
        with collector.recording():
            if not item.all("bndbox"):
                raise Fault(file, item.line, "the object has no <bndbox>")
            attributes = {
                one.value("name"): one.value("value") for group in item.all("attributes") for one in group.children
            }
            rotation = to_number(attributes.get("rotation") or 0, file, item.line, "the rotation")
            for box in item.all("bndbox"):
                x0, y0, x1, y1 = (
                    to_number(box.value(tag), file, box.line, f"<{tag}>") for tag in ("xmin", "ymin", "xmax", "ymax")
                )
                collector.add_box(photo, item.value("name"), turned((x0, y0, x1, y1), rotation), file, box.line)


def _parse(file: Path) -> Element:
    content = read_bytes(file)
    parser = expat.ParserCreate()
    stack = [Element("", 0)]

    def start(tag: str, attributes: object) -> None:
        if len(stack) > MAX_NESTING:
            raise Fault(file, parser.CurrentLineNumber, f"nested deeper than the limit of {MAX_NESTING}")
        stack.append(Element(tag.lower(), parser.CurrentLineNumber))
        stack[-2].children.append(stack[-1])

    def characters(text: str) -> None:
        stack[-1].text += text

    def refuse_entity(*declaration: object) -> None:
        raise Fault(file, parser.CurrentLineNumber, "XML entity declarations are not supported")

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: stack.pop()
    parser.CharacterDataHandler = characters
    parser.EntityDeclHandler = refuse_entity
    # Expat cannot decode multi-byte encodings such as GBK itself.
    declared = re.match(rb"<\?xml[^>]*encoding\s*=\s*[\"']([\w.-]+)", content)
    try:
        parser.Parse(content.decode(declared[1].decode()) if declared else content, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise Fault(file, error.lineno, f"not valid XML in UTF-8 or its declared encoding: {cause}") from None
    except Fault:
        raise
    except (ValueError, LookupError) as error:
        raise Fault(file, 1, f"not in the encoding that it declares: {error}") from None
    return stack[0].children[0]


def _image_sets(collector: Collector, index: ImageIndex, files: Sequence[Path]) -> list[tuple[Path, str]]:
    """(image, split) from train.txt, val.txt and test.txt; trainval.txt adds to training what those leave out."""
    listed: list[tuple[Path, str]] = []
    # CVAT's `default` is the subset of the photos that were given none.
    lists = [file for file in with_suffix(files, ".txt") if fold(file.stem) in (*SPLIT_WORDS, "trainval", "default")]
    for file in sorted(lists, key=lambda file: fold(file.stem) not in SPLIT_WORDS):
        place = re.fullmatch(r"(.*?)/?imagesets(/main)?|\.", fold(file.parent.relative_to(index.root).as_posix()))
        if not place:
            continue
        split, top = SPLIT_WORDS.get(fold(file.stem)), address(written_parts(place[1] or ""))
        taken = set() if split else {image for image, _ in listed}
        folders: dict[tuple[str, ...], dict[int, str]] = defaultdict(dict)
        for line, entry in read_lines(file):
            *parts, name = written_parts(entry.removeprefix(f"{index.root}/")) or [entry]
            folders[address(parts)][line] = name
        for inner, names in folders.items():
            homes = index.homes(file.parent, (*top, split or "train", *inner), names.values())
            homes = homes or index.homes(file.parent, top + inner, names.values())
            for line, name in names.items():
                with collector.recording():
                    if (image := index.image(name, homes, file, line)) is None:
                        raise Fault(file, line, f"the image '{'/'.join((*inner, name))}' does not exist")
                    if image not in taken:
                        listed.append((image, split or "train"))
    return listed
