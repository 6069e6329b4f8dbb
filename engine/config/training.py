"""Settings of the commands that train."""

from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from insulite.compress.settings import CRITERIA, DistillationSettings, SparsitySettings
from insulite.data.settings import AugmentSettings
from insulite.detectors.spec import DEFAULT_MODEL, MODELS, Architecture
from insulite.engine.config.common import (
    BY_PLACE,
    PRECISION,
    WEIGHTS,
    DataCommand,
    Epochs,
    Location,
    ModelFile,
    ModelInput,
    Precision,
    Runtime,
    absolute,
)
from insulite.losses.settings import LossSettings
from insulite.settings import Settings, one_of

AUTO = "auto"  # the default pruning method. It needs photos, and so is no criterion of the library's pruner


def _method(name: str) -> str:
    return name if name == AUTO else CRITERIA.check(name)


def _weights_source(source: str) -> str:
    return source if source.startswith("hf:") else str(absolute(Path(source)))


class OptimizerSettings(Settings):
    """The optimiser, its learning-rate schedule, and the EMA of the weights."""

    name: Literal["muon", "adamw", "adam", "sgd"] = Field("muon", description="muon uses AdamW outside convolutions")
    lr: float | None = Field(None, gt=0, description="if unset: muon 0.003, adamw 0.002, adam 0.001, sgd 0.01")
    momentum: float = Field(0.9, ge=0, lt=1, description="Nesterov momentum, or Adam's first beta")
    weight_decay: float | None = Field(None, ge=0, description="if unset: 0.05, or 0.0005 for the coupled sgd and adam")
    warmup: float = Field(0.05, ge=0, lt=1, description="share of the run")
    schedule: Literal["linear", "cosine"] = "linear"
    final_lr: float = Field(0.01, ge=0, le=1, description="share of lr at the end")
    clip: float = Field(10.0, gt=0, description="greatest gradient norm")
    ema_span: float = Field(0.05, ge=0, le=1, description="the saved EMA spans this share of the steps")

    def resolved(self) -> Self:
        """With the learning rate and weight decay that suit the optimiser, where they are unset."""
        lr = self.lr or {"muon": 0.003, "adamw": 0.002, "adam": 0.001, "sgd": 0.01}[self.name]
        usual = 0.0005 if self.name in ("sgd", "adam") else 0.05
        return self.model_copy(
            update={"lr": lr, "weight_decay": usual if self.weight_decay is None else self.weight_decay}
        )


class TrainerSettings(Settings):
    """What the training loop itself can be told."""

    optimizer: OptimizerSettings = OptimizerSettings()
    loss: LossSettings = LossSettings()
    precision: Precision = PRECISION
    capture: bool = Field(True, description="run the step as a CUDA graph on a GPU")
    compile: Literal["auto", "none", "loss", "all"] = Field("auto", description="auto goes by the run's length")
    validate_every: int | None = Field(None, ge=0, description="epochs; if unset, as often as 4% of the time allows")
    pick: Literal["last", "best"] = Field("last", description="best is scored on the test split, or marked as picked")

    @model_validator(mode="after")
    def _can_pick(self) -> Self:
        if self.pick == "best" and self.validate_every == 0:
            raise ValueError("pick: best needs validation, which validate_every: 0 turns off")
        return self


class FitConfig(TrainerSettings, ModelInput, DataCommand):
    """What train, prune and distill share."""

    usual_epochs: ClassVar[int] = 30

    resume: Location | None = Field(None, description="continue the run in this folder")
    epochs: Epochs | None = Field(None, description="100 for train and up to 30 after it, unless minutes is given")
    minutes: float | None = Field(None, gt=0, description="a wall-clock budget for the whole command")
    batch_size: int | None = Field(None, ge=1, le=4096, description="whole images a step, over all processes")
    seed: int = Field(0, ge=0, lt=2**32)
    allow_leaks: bool = Field(False, description="train on twins of the validation photos; scores are marked leaked")
    by_place: bool = BY_PLACE
    cache_gb: float | None = Field(None, gt=0, description="GiB of photos held on the device; the rest streams")
    augment: AugmentSettings = AugmentSettings()

    @model_validator(mode="after")
    def _one_length(self) -> Self:
        if self.epochs is not None and self.minutes is not None:
            raise ValueError("give epochs or minutes, not both")
        return self

    def resolved(self) -> Self:
        """With the defaults that depend on other settings filled in."""
        is_open = self.epochs is None and self.minutes is None
        return self.model_copy(update={"epochs": self.usual_epochs}) if is_open else self


class TrainConfig(FitConfig):
    """Train a detector, from scratch or from a model file."""

    usual_epochs: ClassVar[int] = 100

    model: Annotated[str, one_of(MODELS)] | None = Field(None, description=f"{', '.join(MODELS)}; else {DEFAULT_MODEL}")
    architecture: Architecture = Architecture()
    weights: ModelFile | None = Field(None, description="start from this model file, YOLOv8 .pt or 'included'")
    reset: bool = Field(
        False, description="a control: the shape of --weights from scratch, for as many steps as that took"
    )
    pretrained: Annotated[str, AfterValidator(_weights_source)] | None = Field(
        None, description="ImageNet weights for the resnet18 backbone: a folder, or hf:OWNER/NAME to download them"
    )

    @model_validator(mode="after")
    def _one_start(self) -> Self:
        if self.weights and (self.model or self.architecture.model_fields_set):
            raise ValueError("give model or weights, not both: a model file holds its own architecture")
        if self.reset and not self.weights:
            raise ValueError("reset needs weights, whose shape it takes")
        if self.weights and self.pretrained:
            raise ValueError("give pretrained or weights, not both")
        # `build` refuses changes that a model ignores. Release 0.1 let them pass and saved them in the run's config,
        # which is known by stating every setting: there they stop counting as changes.
        if self.model and self.model_fields_set >= {"seed", "allow_leaks", "cache_gb", "capture", "compile", "pick"}:
            whole = Architecture(**MODELS[self.model] | self.architecture.model_dump(exclude_unset=True))
            self.architecture.model_fields_set.difference_update(whole.unused_fields())
        return self


class PruneConfig(FitConfig):
    """Cut a model's channels to a budget, and fine-tune it."""

    weights: ModelFile = WEIGHTS
    method: Annotated[str, AfterValidator(_method)] = Field(AUTO, description=", ".join([AUTO, *CRITERIA]))
    refit: bool | None = Field(None, description=f"refit each layer to the uncut one by least squares; on for {AUTO}")
    taught: bool | None = Field(None, description=f"the uncut model teaches the fine-tuning; on for {AUTO}")
    speedup: float | None = Field(None, ge=1, description="budget: this many times fewer FLOPs; 2 if none is given")
    parameters: int | None = Field(None, gt=0, description="budget: at most this many parameters")
    latency_ms: float | None = Field(None, gt=0, description="budget: time for one canvas in `runtime` on this machine")
    runtime: Runtime = Field("torch", description="where latency is measured")
    threads: int = Field(1, ge=1, description="for measuring latency")
    multiple: int = Field(16, ge=1, le=128, description="widths are multiples of this, or of half in narrow layers")
    sparsity_epochs: Epochs | None = Field(None, description="before the cut; as long as fine-tuning for slim, else 0")
    sparsity: SparsitySettings = SparsitySettings()
    distillation: DistillationSettings = DistillationSettings()

    @model_validator(mode="after")
    def _one_budget(self) -> Self:
        if sum(budget is not None for budget in (self.speedup, self.parameters, self.latency_ms)) > 1:
            raise ValueError("give one budget: speedup, parameters or latency_ms")
        return self

    def resolved(self) -> Self:
        """With the defaults that depend on other settings filled in. By the clock, sparsity_epochs stays unset."""
        config, changes = super().resolved(), dict[str, float | None]()
        # Every other method is as it was published, unless these are asked for.
        changes |= {key: self.method == AUTO for key in ("refit", "taught") if getattr(self, key) is None}
        if self.speedup is None and self.parameters is None and self.latency_ms is None:
            changes["speedup"] = 2.0
        if self.sparsity_epochs is None:
            changes["sparsity_epochs"] = config.epochs if self.method.startswith("slim") else 0
        return config.model_copy(update=changes)


class DistillConfig(FitConfig):
    """Train a student with a teacher's help."""

    weights: ModelFile = Field(description="the student's model file")
    teacher: ModelFile = Field(description="the teacher's model file")
    distillation: DistillationSettings = DistillationSettings()
