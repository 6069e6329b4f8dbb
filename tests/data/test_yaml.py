from pathlib import Path

import pytest

from insulite.data.formats.strict_yaml import parse_yaml
from insulite.errors import InputError


def multiplied(line: str) -> str:
    return "a0: &a0 {x: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {line.replace('*', f'*a{n}')}\n" for n in range(25))


def test_values_have_their_plain_meaning_and_sections_can_be_shared():
    text = "a: &a {x: 1.5, y: [no, 010, true, null]}\nb: &b {<<: *a, x: 2}\nc: *b"
    shared = {"x": 2, "y": ["no", "010", True, None]}
    assert parse_yaml(text, Path("f")) == {"a": shared | {"x": 1.5}, "b": shared, "c": shared}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (multiplied("[*, *, *]"), "aliases stand for more"),
        (multiplied("{<<: [*, *, *]}"), "aliases stand for more"),
        ("a: &a [*a]", "f:1: its aliases"),
        ("a: {b: 1,\n b: 2}", "f:2: the key 'b' appears twice"),
        ("a: !!int x", "not valid YAML"),
        ("a: \0", "not valid YAML"),
        ("[" * 5000, "nested deeper"),
    ],
    ids=range(7),
)
def test_faults_are_named(text, message):
    with pytest.raises(InputError, match=message):
        parse_yaml(text, Path("f"))
