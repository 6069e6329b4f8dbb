"""Settings arrive in layers: config files in order, then flags. A later layer wins."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from insulite.data.formats.strict_yaml import parse_yaml as parse
from insulite.data.formats.text import read_text
from insulite.data.limits import MAX_YAML_BYTES
from insulite.errors import InputError, suggestion

RECIPES = Path(__file__).parents[2] / "configs"
CONFIG = "config.yaml"
# The keys by which each command's saved config is told from those that follow it here.
SIGNS = {
    "sweep": ("variants", "seeds"),
    "pipeline": ("stages", "train_teacher"),
    "export": ("format", "int8"),
    "prune": ("method", "allow_leaks"),
    "distill": ("teacher", "allow_leaks"),
    "train": ("model", "allow_leaks"),
}
ALIASES = {
    "imgsz": "image_size",
    "batch": "batch_size",
    "conf": "threshold",
    "iou": "nms_iou",
    "half": "fp16",
}  # YOLO's words
# Giving one of these in a later layer withdraws the others.
ALTERNATIVES = (
    ({"epochs"}, {"minutes"}),
    ({"model", "architecture", "pretrained"}, {"weights"}),
    ({"speedup"}, {"parameters"}, {"latency_ms"}),
    ({"threshold"}, {"recall"}),
)


class Layer(NamedTuple):
    """The settings of one file, or of the flags."""

    source: str  # for messages; empty for flags and keyword arguments
    values: dict[str, Any]


def nested(values: Mapping[str, Any]) -> dict[str, Any]:
    """Dotted keys as sections: {'a.b': 1} gives {'a': {'b': 1}}. Aliases get their settings' names."""
    result: dict[str, Any] = {}
    for key, value in values.items():
        head, _, rest = str(key).partition(".")
        head = ALIASES.get(head, head)
        if rest:
            value = {rest: value}
        # Class names are the user's own, dots included.
        section = isinstance(value, Mapping) and head != "rename"
        result = _joined(result, {head: nested(value) if section else value})
    return result


def _joined(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    result = dict(earlier)
    for key, value in later.items():
        both_sections = isinstance(value, dict) and isinstance(result.get(key), dict)
        result[key] = _joined(result[key], value) if both_sections else value
    return result


def merged(layers: Iterable[Layer]) -> dict[str, Any]:
    """What all `layers` say together."""
    result: dict[str, Any] = {}
    for _, values in layers:
        given = {key for key, value in values.items() if value is not None}
        for choices in ALTERNATIVES:
            withdrawn = {key for choice in choices if not choice & given for key in choice}
            if any(choice & given for choice in choices):
                result = {key: value for key, value in result.items() if key not in withdrawn}
        result = _joined(result, values)
    return _without_nulls(result)


def _without_nulls(values: Mapping[str, Any]) -> dict[str, Any]:
    """null gives a setting, or a whole section, its default back."""
    return {
        key: _without_nulls(value) if isinstance(value, dict) and key != "rename" else value
        for key, value in values.items()
        if value is not None
    }


def _locate(name: str, including: Path | None) -> Path:
    """A bare name may be a shipped recipe's. A copy of a recipe still finds those that it includes by their paths."""
    if (path := (including.parent if including else Path()) / Path(name).expanduser()).is_file():
        return path
    recipes = {recipe.stem: recipe for recipe in sorted(RECIPES.rglob("*.yaml"))}
    bare = name.removeprefix("configs/").removeprefix("papers/").removesuffix(".yaml") if including else name
    if bare not in recipes and Path(name).stem in recipes:
        raise InputError(f"{name}: no such config file; the shipped recipe is --cfg {Path(name).stem}")
    if bare not in recipes:
        raise InputError(f"{name}: no such config file or shipped recipe; {suggestion(Path(name).stem, recipes)}")
    return recipes[bare]


def read_layers(names: Sequence[str | Path] | str | Path, within: tuple[Path, ...] = ()) -> list[Layer]:
    """Each file's layer, after those of the files that its own `cfg` key lists."""
    layers = []
    for name in names if isinstance(names, list | tuple) else [names]:
        path = _locate(str(name), within[-1] if within else None)
        if path.resolve() in within:
            raise InputError(f"{path}: includes itself through 'cfg'")
        values = parse(read_text(path, MAX_YAML_BYTES), path) or {}
        if not isinstance(values, dict):
            raise InputError(f"{path}: expected settings as 'key: value' lines")
        layers += read_layers(values.pop("cfg", None) or [], (*within, path.resolve()))
        layers.append(Layer(str(path), nested(values)))
    return layers


def saved_command(folder: Path) -> str | None:
    """The command whose config.yaml `folder` holds, if any."""
    try:
        keys = read_layers(folder / CONFIG)[-1].values.keys() if (folder / CONFIG).is_file() else ()
    except InputError:  # somebody else's file
        return None
    return next((command for command, signs in SIGNS.items() if all(key in keys for key in signs)), None)
