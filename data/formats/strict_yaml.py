"""The one YAML reader, for data.yaml, configs and flags. Stricter than `safe_load`, and bounded in time and memory."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml

from insulite.data.formats.text import Fault, read_text
from insulite.data.limits import MAX_ALIASED_CHARACTERS, MAX_NESTING, MAX_YAML_BYTES

_TOO_DEEP = f"nested deeper than the limit of {MAX_NESTING}"


def parse_yaml(text: str, source: Path) -> Any:
    """Lists, dicts, numbers and texts. `no`, `010` and dates stay text until a setting wants something else."""
    return _parse(text, source, _typed)[0]


def read_yaml(path: Path) -> dict[str, tuple[int | None, Any]]:
    """Top-level key -> (line, value). All scalars stay text, so that a class called `null` or `1.50` keeps its name."""
    content, root = _parse(read_text(path, MAX_YAML_BYTES), path, lambda node: node.value)
    if not isinstance(content, dict):
        raise Fault(path, None, "expected keys such as 'train', 'val' and 'names'")
    lines = {key.value: key.start_mark.line + 1 for key, _ in root.value}
    return {key: (lines.get(key), None if value in ("", "~", "null") else value) for key, value in content.items()}


def _parse(text: str, source: Path, scalar: Callable[[yaml.Node], Any]) -> tuple[Any, Any]:
    """The content and its root node."""
    try:
        _check_size(text, source)
        root = yaml.compose(text, yaml.SafeLoader)
        return root and _plain(root, source, scalar, 0), root
    except Fault:
        raise
    except (yaml.YAMLError, ValueError, KeyError) as error:  # the last two from scalars such as `!!int x`
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).splitlines()[0]
        raise Fault(source, mark and mark.line + 1, f"not valid YAML: {cause}") from None


def _check_size(text: str, source: Path) -> None:
    """Before anything is built, since a few lines of aliases to aliases can stand for gigabytes."""
    size = aliased = 0
    sizes: dict[str | None, int] = {}  # by anchor
    unfinished: list[tuple[str | None, int]] = []  # each open collection's anchor, and the size before it
    for event in yaml.parse(text, yaml.SafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            unfinished.append((event.anchor, size))
            sizes[event.anchor] = MAX_ALIASED_CHARACTERS + 1  # an alias from within would never end
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = unfinished.pop()
            size += 1
            sizes[anchor] = size - before
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1 + len(event.value)
            size += sizes[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            size += sizes.get(event.anchor, 0)
            aliased += sizes.get(event.anchor, 0)
        line = event.start_mark.line + 1 if event.start_mark else None
        if len(unfinished) > MAX_NESTING:
            raise Fault(source, line, _TOO_DEEP)
        if aliased > MAX_ALIASED_CHARACTERS:
            cause = f"its aliases stand for more than the limit of {MAX_ALIASED_CHARACTERS} characters"
            raise Fault(source, line, cause)


def _plain(node: yaml.Node, source: Path, scalar: Callable[[yaml.Node], Any], depth: int) -> Any:
    if depth > MAX_NESTING:  # through aliases
        raise Fault(source, node.start_mark.line + 1, _TOO_DEEP)
    if isinstance(node, yaml.ScalarNode):
        return scalar(node)
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, source, scalar, depth + 1) for item in node.value]
    content = {}
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise Fault(source, key.start_mark.line + 1, "a key must be plain text")
        if key.value in content:
            raise Fault(source, key.start_mark.line + 1, f"the key '{key.value}' appears twice")
        content[key.value] = _plain(value, source, scalar, depth + 1)
    inherited = content.pop("<<", [])
    for section in inherited if isinstance(inherited, list) else [inherited]:
        if not isinstance(section, dict):
            raise Fault(source, node.start_mark.line + 1, "'<<' must name a section of keys, or a list of them")
        content = section | content
    return content


def _typed(node: yaml.Node) -> Any:
    word = node.tag.endswith((":bool", ":timestamp")) and node.value.lower() not in ("true", "false")
    octal = node.tag.endswith(":int") and len(node.value) > 1 and node.value.startswith("0")
    return node.value if word or octal else yaml.constructor.SafeConstructor().construct_object(node)
