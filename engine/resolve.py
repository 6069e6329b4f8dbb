"""From layers to one command's checked settings. Every fault names its file. Nothing here imports torch."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from detectors.errors import InputError, suggestion
from detectors.settings import Settings
from engine.config import Command
from engine.jobs import JOBS, STAGES, PipelineConfig, SweepConfig
from engine.layers import Layer, merged, nested, read_layers

Config = TypeVar("Config", bound=Settings)
# What a pipeline's own top level does not hand to a stage, although the stage has a setting of that name.
NOT_SHARED = {
    "train": set(),
    "train_teacher": {"model", "architecture", "weights"},
    "prune": {"weights"},
    "distill": {"weights"},
    "export": {"weights", "image_size", "batch_size"},
}
INCIDENTAL = {"out", "resume", "device", "capture", "compile"}
MOVABLE = {"data", "teacher"}  # a run may be resumed on a machine that keeps these elsewhere


def section_of(kind: type[Settings], key: str) -> type[Settings] | None:
    annotation = kind.model_fields[key].annotation
    return annotation if isinstance(annotation, type) and issubclass(annotation, Settings) else None


def setting_names(kind: type[Settings]) -> Iterator[str]:
    """All of them, those in sections with a dot."""
    for key in kind.model_fields:
        section = section_of(kind, key)
        yield from [key] if section is None else (f"{key}.{name}" for name in setting_names(section))


def _fault(layer: Layer, message: str) -> InputError:
    return InputError(f"{layer.source}: {message}" if layer.source else message)


def check_keys(layer: Layer, kinds: Sequence[type[Settings]], prefix: str = "") -> None:
    """Every key must be a setting of one of `kinds`."""
    for key, value in layer.values.items():
        owners = [kind for kind in kinds if key in kind.model_fields]
        if not owners:
            names = dict.fromkeys(name for kind in kinds for name in (*kind.model_fields, *setting_names(kind)))
            inside = [name for name in names if name.endswith(f".{key}")]
            hint = f"did you mean '{inside[0]}'?" if inside else suggestion(key, names)
            raise _fault(layer, f"'{prefix}{key}' is not a setting; {hint if '?' in hint else 'see --help'}")
        if (section := section_of(owners[0], key)) and isinstance(value, dict):
            check_keys(Layer(layer.source, value), [section], f"{prefix}{key}.")


def validated(kind: type[Config], layers: Sequence[Layer]) -> Config:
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
        raise _fault((givers or layers)[-1], f"{where}: {cause}" if where else cause) from None


def _gives(values: Any, location: Sequence[str | int]) -> bool:
    if not location or not isinstance(values, dict):
        return True
    return location[0] in values and _gives(values[location[0]], location[1:])


def stage_layers(stage: str, layers: Sequence[Layer], withheld: set[str]) -> list[Layer]:
    """What a pipeline's layers say to one stage: each layer's shared settings, then its section."""
    result = []
    for source, values in layers:
        shared = {key: values[key] for key in values if key in STAGES[stage].model_fields and key not in withheld}
        result += [Layer(source, shared), Layer(source, values.get(stage) or {})]
    return result


def _check_pipeline_keys(layer: Layer) -> None:
    check_keys(layer, [PipelineConfig, *STAGES.values()])
    for stage, kind in STAGES.items():
        if not isinstance(section := layer.values.get(stage) or {}, dict):
            raise _fault(layer, f"'{stage}' is a section of settings; is this a data.yaml? That goes to --data")
        check_keys(Layer(layer.source, section), [kind], f"{stage}.")


def _pipeline(layers: Sequence[Layer]) -> PipelineConfig:
    for layer in layers:
        _check_pipeline_keys(layer)
    own = {key: value for key, value in merged(layers).items() if key in PipelineConfig.model_fields}
    config = validated(PipelineConfig, [Layer(layers[-1].source, own | {stage: {} for stage in STAGES})])
    sections = {}
    for stage in STAGES:
        parts = stage_layers(stage, layers, NOT_SHARED[stage] | {"out", "resume"})
        sections[stage] = merged(parts)
        # The pipeline's minutes withdraw a stage's earlier length, but are its own to share out.
        givers = [index for index, part in enumerate(parts) if "minutes" in part.values]
        if givers and givers[-1] % 2 == 0:
            sections[stage].pop("minutes", None)
        if stage in config.stages:
            # Checked now, with stand-ins for the files that earlier stages will write.
            files = {key: "." for key in ("weights", "teacher") if key in STAGES[stage].model_fields}
            required = {key: value for key, value in files.items() if STAGES[stage].model_fields[key].is_required()}
            checked = validated(STAGES[stage], [Layer("", required), *parts])
            paths = {key: str(value) for key, value in checked if isinstance(value, Path) and key in sections[stage]}
            sections[stage] |= paths
    first = next(stage for stage in STAGES if stage in config.stages and stage != "train_teacher")
    if first != "train" and not sections[first].get("weights"):
        if not (weights := sections["train"].get("weights")):
            raise InputError("'weights' is required when the stages leave out train")
        sections[first]["weights"] = str(Path(weights).absolute())
    return config.model_copy(update={stage: sections[stage] if stage in config.stages else {} for stage in STAGES})


def _sweep(layers: Sequence[Layer]) -> SweepConfig:
    """Afterwards each variant's settings are complete but for its seed, its folder and other variants' models."""
    for layer in layers:
        _check_pipeline_keys(
            Layer(layer.source, {k: v for k, v in layer.values.items() if k not in SweepConfig.model_fields})
        )
        if "seed" in layer.values:
            raise _fault(layer, "a sweep takes 'seeds', not 'seed'")
    own = [
        Layer(source, {k: v for k, v in values.items() if k in SweepConfig.model_fields}) for source, values in layers
    ]
    config = validated(SweepConfig, own)
    # A variant overrides the file that lists it, and later layers override the variant.
    last = max(index for index, layer in enumerate(layers) if "variants" in layer.values)
    variants = {}
    for variant in config.variants:
        kind, source = STAGES[variant.command], f"{layers[last].source}: variant '{variant.name}'".removeprefix(": ")
        links = {"weights": variant.start_from, "teacher": variant.taught_by}
        for link in filter(None, links.values()):
            if link not in variants:
                raise InputError(f"{source}: '{link}' is not an earlier variant")
        if variant.name in variants:
            raise InputError(f"{source}: the name is used twice")
        settings = dict(variant.settings)
        included = read_layers(settings.pop("cfg", []))
        withheld = {"out", "resume"} | ({"model", "architecture", "weights"} if variant.start_from else set())
        mine = Layer(source, nested(settings))
        check_keys(mine, [kind])
        before, after = (
            stage_layers(variant.command, part, withheld) for part in (layers[: last + 1], layers[last + 1 :])
        )
        parts = [*before, *stage_layers(variant.command, included, withheld), mine, *after]
        stand_ins = Layer("", {key: "." for key, link in links.items() if link})
        checked = validated(kind, [*parts, stand_ins]).model_dump(
            mode="json", exclude_unset=True, exclude=set(stand_ins.values)
        )
        variants[variant.name] = variant.model_copy(update={"settings": checked})
    for name in config.only:
        if name not in variants:
            raise InputError(f"only: '{name}' is not a variant; {suggestion(name, variants)}")
    return config.model_copy(update={"variants": tuple(variants.values())})


def _resolve(command: str, layers: Sequence[Layer]) -> Command:
    if command == "pipeline":
        return _pipeline(layers)
    if command == "sweep":
        return _sweep(layers)
    kind, own = JOBS[command].settings, []
    for layer in layers:
        # A pipeline's recipe serves each single command too, with the parts that concern it.
        if layer.source and layer.values.keys() & {*STAGES, "stages"}:
            _check_pipeline_keys(layer)
            shared = {key: value for key, value in layer.values.items() if key in kind.model_fields}
            own += (
                stage_layers(command, [layer], NOT_SHARED[command] - {"weights"})
                if command in STAGES
                else [Layer(layer.source, shared)]
            )
        else:
            check_keys(layer, [kind])
            own.append(layer)
    return validated(kind, own)


def resolve(command: str, files: Sequence[str | Path] | str | Path, flags: Mapping[str, Any]) -> Command:
    layers = [*read_layers(files), Layer("", nested(flags))]
    folder = merged(layers).get("resume")
    if folder is None or "resume" not in JOBS[command].settings.model_fields:
        return _resolve(command, layers)
    path = Path(folder).expanduser() / "config.yaml"
    if not path.is_file():
        raise InputError(f"{folder}: no run to resume, since it has no config.yaml")
    saved_layers = read_layers(path)
    saved, config = _resolve(command, saved_layers), _resolve(command, [*saved_layers, *layers])
    if command != "sweep" and (changed := differences(saved.model_dump(), config.model_dump(), INCIDENTAL | MOVABLE)):
        raise InputError(
            f"{folder}: a resumed run keeps its settings, but '{changed[0]}' differs; "
            "to train further, start a new run with --weights"
        )
    return config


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
