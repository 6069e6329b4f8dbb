"""Hands the settings of a pipeline or a sweep down to the runs it consists of."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from insulite.engine.config.jobs import STAGES, PipelineConfig, SweepConfig
from insulite.engine.config.load import RECIPES, Layer, merged, nested, read_layers
from insulite.engine.config.validate import check_keys, fault_in, validated
from insulite.errors import InputError, suggestion
from insulite.settings import Settings

BUDGETS = ("speedup", "parameters", "latency_ms")
# What a pipeline's own top level does not hand to a stage, although the stage has a setting of that name.
NOT_SHARED = {
    "train": set(),
    "train_teacher": {"model", "architecture", "weights", "pretrained"},
    "prune": {"weights", "distillation"},
    "distill": {"weights"},
    "export": {"weights", "image_size", "batch_size"},
}


def stage_layers(stage: str, layers: Sequence[Layer], withheld: set[str]) -> list[Layer]:
    """What a pipeline's layers say to one stage: each layer's shared settings, then its section."""
    result = []
    for source, values in layers:
        shared = {key: values[key] for key in values if key in STAGES[stage].model_fields and key not in withheld}
        result += [Layer(source, shared), Layer(source, values.get(stage) or {})]
    return result


def check_pipeline_keys(layer: Layer, owner: type[Settings] = PipelineConfig) -> None:
    """Every key must be a setting of `owner` or of some stage."""
    check_keys(layer, [owner, PipelineConfig, *STAGES.values()])
    for stage, kind in STAGES.items():
        if not isinstance(section := layer.values.get(stage) or {}, dict):
            raise fault_in(layer, f"'{stage}' is a section of settings; is this a data.yaml? That goes to --data")
        check_keys(Layer(layer.source, section), [kind], f"{stage}.")


def resolve_pipeline(layers: Sequence[Layer]) -> PipelineConfig:
    """Afterwards each stage's section holds all that it was given, checked."""
    for layer in layers:
        check_pipeline_keys(layer)
    own = {key: value for key, value in merged(layers).items() if key in PipelineConfig.model_fields}
    config = validated(PipelineConfig, [Layer(layers[-1].source, own | {stage: {} for stage in STAGES})])
    sections: dict[str, dict[str, Any]] = {}
    first = next((stage for stage in STAGES if stage in config.stages and stage != "train_teacher"), "train")
    for stage in STAGES:
        if stage not in config.stages:
            continue
        # Without train, the first stage that takes weights gets the pipeline's own.
        withheld = NOT_SHARED[stage] - ({"weights"} if stage == first else set()) | {"out", "resume"}
        parts = stage_layers(stage, layers, withheld)
        # Checked now, with stand-ins for the files that earlier stages will write.
        given, fields = merged(parts), STAGES[stage].model_fields
        needed = [key for key in ("weights", "teacher") if key in fields and fields[key].is_required()]
        stand_ins: dict[str, str] = {key: "." for key in needed if key not in given}
        if stage == first and "weights" in stand_ins:
            raise InputError("'weights' is required when the stages leave out train")
        sections[stage] = _given(validated(STAGES[stage], [*parts, Layer("", stand_ins)]), stand_ins)
        if not _has_own_minutes(stage, layers):  # the pipeline's withdraw an earlier length, but are its to share out
            sections[stage].pop("minutes", None)
    for stage, section in sections.items():
        for key in section.keys() & (
            {"out", "resume"} if stage in (first, "train_teacher") else {"out", "resume", "weights"}
        ):
            raise InputError(f"{stage}.{key} cannot be set: the pipeline passes it from stage to stage")
    return config.model_copy(update=sections | {"firm_budget": _has_firm_budget(layers)})


def _has_firm_budget(layers: Sequence[Layer]) -> bool:
    """Whether the last word on the budget is the user's, and not that of a shipped recipe or the default."""
    for source, values in reversed(layers):
        if values.get("firm_budget") is not None:
            return validated(PipelineConfig, [Layer(source, {"firm_budget": values["firm_budget"]})]).firm_budget
        if any(given.get(key) for given in (values, values.get("prune") or {}) for key in BUDGETS):
            return not (source and Path(source).resolve().is_relative_to(RECIPES.resolve()))
    return False


def _has_own_minutes(stage: str, layers: Sequence[Layer]) -> bool:
    """Whether the last word on minutes is in the stage's section, rather than the pipeline's."""
    for _, values in reversed(layers):
        if "minutes" in (section := values.get(stage) or {}) or "minutes" in values:
            return "minutes" in section
    return False


def _given(config: Settings, stand_ins: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that were given, in one spelling, so that two requests can be compared."""
    return config.model_dump(mode="json", exclude_unset=True, exclude=set(stand_ins))


def resolve_sweep(layers: Sequence[Layer]) -> SweepConfig:
    """Afterwards each variant's settings are complete but for its seed, its folder and other variants' models."""
    for layer in layers:
        check_pipeline_keys(layer, SweepConfig)
        if "seed" in layer.values:
            raise fault_in(layer, "a sweep takes 'seeds', not 'seed'")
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
        withheld = {"out", "resume"} | (NOT_SHARED["train_teacher"] if variant.start_from else set())
        withheld |= {"epochs", "minutes"} if settings.get("reset") else set()  # a control's length is its model's
        mine = Layer(source, nested(settings))
        check_keys(mine, [kind])
        before, after = (
            stage_layers(variant.command, part, withheld) for part in (layers[: last + 1], layers[last + 1 :])
        )
        parts = [*before, *stage_layers(variant.command, included, withheld), mine, *after]
        stand_ins = {key: "." for key, link in links.items() if link}
        checked = validated(kind, [*parts, Layer("", stand_ins)])
        variants[variant.name] = variant.model_copy(update={"settings": _given(checked, stand_ins)})
    for name in config.only:
        if name not in variants:
            raise InputError(f"only: '{name}' is not a variant; {suggestion(name, variants)}")
    return config.model_copy(update={"variants": tuple(variants.values())})
