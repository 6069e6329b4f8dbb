"""Pascal VOC: one XML file or several for each photo, with or without ImageSets."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from insulite.data.formats.collector import Collector, Photo
from insulite.data.formats.pairing import ImageIndex, pair, read_paired
from insulite.data.formats.paths import SPLIT_WORDS, fold, is_image, with_suffix, written_parts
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
        return [child for child in self.children if child.tag == tag]

    def value(self, tag: str) -> str | None:
        return next((child.text.strip() for child in self.all(tag)), None)


def read_voc(collector: Collector, index: ImageIndex, labels: Sequence[Path], files: Sequence[Path]) -> None:
    paired = pair(collector, index, labels)
    read_paired(collector, index, paired, _read_annotation, _image_sets(collector, index, files) or None)


def _read_annotation(collector: Collector, photo: Photo, file: Path) -> None:
    root = _parse(file)
    if root.tag != "annotation":
        raise Fault(file, root.line, f"not Pascal VOC: the outermost element is <{root.tag}>, not <annotation>")
    for size in root.all("size"):
        collector.check_size(photo, (size.value("width"), size.value("height")), file, size.line)
    for item in root.all("object"):
        with collector.recording():
            if not item.all("bndbox"):
                raise Fault(file, item.line, "the object has no <bndbox>")
            for box in item.all("bndbox"):
                x0, y0, x1, y1 = (
                    to_number(box.value(tag), file, box.line, f"<{tag}>") for tag in ("xmin", "ymin", "xmax", "ymax")
                )
                collector.add_box(photo, item.value("name"), (x0, y0, x1, y1), file, box.line)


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
    lists: dict[Path, list[Path]] = defaultdict(list)
    for file in with_suffix(files, ".txt"):
        in_place = "/".join(map(fold, file.parent.parts)).endswith(("imagesets", "imagesets/main"))
        if (in_place or file.parent == index.root) and fold(file.stem) in (*SPLIT_WORDS, "trainval"):
            lists[file.parent].append(file)
    listed: list[tuple[Path, str]] = []
    for siblings in lists.values():
        for file in sorted(siblings, key=lambda file: fold(file.stem) == "trainval"):
            split = SPLIT_WORDS.get(fold(file.stem))
            taken = set() if split else {image for image, _ in listed}
            for line, entry in read_lines(file):
                with collector.recording():
                    parts = written_parts(entry) or [entry]
                    if not is_image(Path(parts[-1])):
                        parts[-1] += ".jpg"  # so that a dot in the stem is not taken for a suffix
                    if (image := index.nearest(file, parts, split)) is None:
                        raise Fault(file, line, f"no image is called '{entry}'")
                    if image not in taken:
                        listed.append((image, split or "train"))
    return listed
