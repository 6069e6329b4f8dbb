"""From config files and flags to one command's settings."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from insulite.engine.config.common import Command
from insulite.engine.config.jobs import JOBS, STAGES
from insulite.engine.config.load import CONFIG, Layer, merged, nested, read_layers, saved_command
from insulite.engine.config.multi_run import (
    NOT_SHARED,
    check_pipeline_keys,
    resolve_pipeline,
    resolve_sweep,
    stage_layers,
)
from insulite.engine.config.validate import INCIDENTAL, MOVABLE, check_keys, differences, validated
from insulite.errors import InputError


def _resolve(command: str, layers: Sequence[Layer]) -> Command:
    if command == "pipeline":
        return resolve_pipeline(layers)
    if command == "sweep":
        return resolve_sweep(layers)
    kind, own = JOBS[command].settings, []
    for layer in layers:
        # A pipeline's recipe serves each single command too, with the parts that concern it.
        if layer.source and layer.values.keys() & {*STAGES, "stages"}:
            check_pipeline_keys(layer)
            if command in STAGES:
                own += stage_layers(command, [layer], NOT_SHARED[command] - {"weights"})
            else:
                own.append(Layer(layer.source, {key: x for key, x in layer.values.items() if key in kind.model_fields}))
        else:
            check_keys(layer, [kind])
            own.append(layer)
    return validated(kind, own)


def resolve(command: str, files: Sequence[str | Path] | str | Path, flags: Mapping[str, Any]) -> Command:
    """`command`'s checked settings. Those of a run that it resumes come first, and may not change."""
    layers = [*read_layers(files), Layer("", nested(flags))]
    folder = merged(layers).get("resume")
    if not isinstance(folder, str | Path) or "resume" not in JOBS[command].settings.model_fields:
        return _resolve(command, layers)
    owner = saved_command(Path(folder).expanduser())
    if owner is None:
        raise InputError(f"{folder}: no run to resume, since it has no {CONFIG} of one")
    if owner != command:
        advice = f"continue it with `insulite {owner} --resume`" if owner != "export" else "run that command again"
        raise InputError(f"{folder}: belongs to `{owner}`, not `{command}`; {advice}")
    saved_layers = read_layers(Path(folder).expanduser() / CONFIG)
    saved, config = _resolve(command, saved_layers), _resolve(command, [*saved_layers, *layers])
    changed = differences(saved.model_dump(), config.model_dump(), INCIDENTAL | MOVABLE)
    # A pipeline or sweep may change what has not run yet, and checks that itself.
    if changed and command in STAGES:
        raise InputError(
            f"{folder}: a resumed run keeps its settings, but '{changed[0]}' differs; "
            "to train further, start a new run with --weights"
        )
    return config
