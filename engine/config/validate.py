"""Checks layers against a command's settings. Every fault names its file."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from insulite.engine.config.load import Layer, merged, nested
from insulite.errors import InputError, suggestion
from insulite.settings import Settings

INCIDENTAL = {"out", "resume", "device", "capture", "compile"}
# A run may be resumed on a machine that keeps its inputs elsewhere, and has other hardware.
MOVABLE = {"data", "weights", "teacher", "precision", "cache_gb"}


def section_of(kind: type[Settings], key: str) -> type[Settings] | None:
    """The kind of the section `key`, or None for a plain setting."""
    annotation = kind.model_fields[key].annotation
    return annotation if isinstance(annotation, type) and issubclass(annotation, Settings) else None


def settings_of(kind: type[Settings], prefix: str = "") -> dict[str, FieldInfo]:
    """All of them by name, those in sections with a dot."""
    fields: dict[str, FieldInfo] = {}
    for key, field in kind.model_fields.items():
        section = section_of(kind, key)
        fields |= {prefix + key: field} if section is None else settings_of(section, f"{prefix}{key}.")
    return fields


def _is_switch(annotation: Any) -> bool:
    return annotation is bool or any(map(_is_switch, get_args(annotation)))


def fault_in(layer: Layer, message: str) -> InputError:
    """An error that names the layer's file."""
    return InputError(f"{layer.source}: {message}" if layer.source else message)


def check_keys(layer: Layer, kinds: Sequence[type[Settings]], prefix: str = "") -> None:
    """Every key must be a setting of one of `kinds`."""
    for key, value in layer.values.items():
        owners = [kind for kind in kinds if key in kind.model_fields]
        if not owners:
            names = dict.fromkeys(name for kind in kinds for name in (*kind.model_fields, *settings_of(kind)))
            inside = [name for name in names if name.endswith(f".{key}")]
            inside += ["weights"] * (key == "model" and "weights" in names)
            hint = f"did you mean '{inside[0]}'?" if inside else suggestion(key, names)
            raise fault_in(layer, f"'{prefix}{key}' is not a setting; {hint if '?' in hint else 'see --help'}")
        if isinstance(value, bool) and not any(_is_switch(kind.model_fields[key].annotation) for kind in owners):
            raise fault_in(layer, f"'{prefix}{key}' needs a value; it is not a switch")
        if (section := section_of(owners[0], key)) and isinstance(value, dict):
            check_keys(Layer(layer.source, value), [section], f"{prefix}{key}.")


def validated[Config: Settings](kind: type[Config], layers: Sequence[Layer]) -> Config:
    """The settings that `layers` give. A fault names the last layer that gave the setting."""
    try:
        return kind.model_validate(merged(layers))
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(str(part) for part in fault["loc"] if "[" not in str(part) and part not in ("bool", "int"))
        if fault["type"] == "missing":
            raise InputError(f"'{where}' is required") from None
        givers = [layer for layer in layers if fault["loc"] and _gives(layer.values, fault["loc"])]
        cause = fault["msg"].removeprefix("Value error, ")
        if fault["type"] != "value_error":
            cause = f"{cause[0].lower()}{cause[1:]}, got {str(fault['input'])[:60]!r}"
        raise fault_in((givers or layers)[-1], f"{where}: {cause}" if where else cause) from None


def from_keywords[Config: Settings](kind: type[Config], keywords: Mapping[str, Any]) -> Config:
    """Checked settings from a function's keyword arguments."""
    check_keys(layer := Layer("", nested(keywords)), [kind])
    return validated(kind, [layer])


def _gives(values: Any, location: Sequence[str | int]) -> bool:
    if not location or not isinstance(values, dict):
        return True
    return location[0] in values and _gives(values[location[0]], location[1:])


def differences(first: Mapping[str, Any], second: Mapping[str, Any], ignored: set[str] = INCIDENTAL) -> list[str]:
    """The settings, dotted, in which two runs differ in a way that matters to their results."""
    names = []
    for key in sorted((first.keys() | second.keys()) - ignored):
        ours, theirs = first.get(key), second.get(key)
        if isinstance(ours, dict) and isinstance(theirs, dict):
            names += [f"{key}.{name}" for name in differences(ours, theirs, ignored)]
        elif ours != theirs:
            names.append(key)
    return names
