"""Every command's settings. Nothing here imports torch."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from insulite.compress.settings import CRITERIA, DistillationSettings, SparsitySettings
from insulite.data.settings import SYNTHETIC, AugmentSettings, ClassSettings
from insulite.detectors.spec import DEFAULT_MODEL, MODELS, Architecture
from insulite.losses.settings import LossSettings
from insulite.settings import Settings, one_of

MAX_IMAGE_SIZE = 4096


def _absolute(path: Path) -> Path:
    """A saved config must mean the same from any folder."""
    return path if str(path) == SYNTHETIC and not path.exists() else path.expanduser().absolute()


def _weights_source(source: str) -> str:
    return source if source.startswith("hf:") else str(_absolute(Path(source)))


def _sides(value: Any) -> Any:
    sides = re.split(r"[x×, ]+", value.strip("[] ")) if isinstance(value, str) else value
    sides = sides if isinstance(sides, list | tuple) else [sides]
    if len(sides) not in (1, 2) or not all(str(side).isdecimal() for side in sides):
        raise ValueError("give the long side, or height and width, in pixels")
    if any(int(side) % 32 or not 64 <= int(side) <= MAX_IMAGE_SIZE for side in sides):
        raise ValueError(f"sides must be multiples of 32, from 64 to {MAX_IMAGE_SIZE}")
    return int(sides[0]) if len(sides) == 1 else tuple(map(int, sides))


def _tile(value: bool | int) -> bool | int:
    if value is not True and value and value < 64:
        raise ValueError("a tile has at least 64 pixels; 0 turns tiling off")
    return value


def _listed(value: Any) -> Any:
    """One value stands for a list of one, and a batch of images for a list of its images."""
    return tuple(value) if isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 4 else (value,)


Sources = Annotated[tuple[Any, ...], BeforeValidator(_listed)]
Location = Annotated[Path, AfterValidator(_absolute)]
ImageSize = Annotated[int | tuple[int, int], BeforeValidator(_sides)]
Tile = Annotated[bool | int, AfterValidator(_tile)]
Epochs = Annotated[float, Field(ge=0)]
Runtime = Literal["torch", "onnx", "openvino"]

DATA = Field(description=f"a data.yaml, a COCO JSON or a data set's folder; '{SYNTHETIC}' for the demo set")
WEIGHTS = Field(description="a model file")


class OptimizerSettings(Settings):
    name: Literal["muon", "adamw", "adam", "sgd"] = Field("muon", description="muon uses AdamW outside convolutions")
    lr: float | None = Field(None, gt=0, description="if unset: muon 0.003, adamw 0.002, adam 0.001, sgd 0.01")
    momentum: float = Field(0.9, ge=0, lt=1, description="Nesterov momentum, or Adam's first beta")
    weight_decay: float | None = Field(None, ge=0, description="if unset: 0.05, or 0.0005 for the coupled sgd and adam")
    warmup: float = Field(0.05, ge=0, lt=1, description="share of the run")
    schedule: Literal["linear", "cosine"] = "linear"
    final_lr: float = Field(0.01, ge=0, le=1, description="share of lr at the end")
    clip: float = Field(10.0, gt=0, description="greatest gradient norm")
    ema_span: float = Field(0.05, ge=0, le=1, description="the saved weights average over this share of the steps")

    def resolved(self) -> Self:
        lr = self.lr or {"muon": 0.003, "adamw": 0.002, "adam": 0.001, "sgd": 0.01}[self.name]
        usual = 0.0005 if self.name in ("sgd", "adam") else 0.05
        return self.model_copy(
            update={"lr": lr, "weight_decay": usual if self.weight_decay is None else self.weight_decay}
        )


class Command(Settings):
    out: Location | None = Field(None, description="a new or empty folder for the results; under runs/ if unset")


class DataCommand(Command):
    data: Location = DATA
    classes: ClassSettings = ClassSettings()


class ModelInput(Settings):
    """How photos reach a model. What is unset comes from its file."""

    image_size: ImageSize | None = Field(None, description="the long side, or height and width")
    tile: Tile | None = Field(None, description="also look at windows of this many of a photo's pixels; 0 for none")
    nms_iou: float | None = Field(None, gt=0, le=1, description="overlap at which the weaker of two boxes goes")
    vote: bool | None = Field(None, description="average each box with those that it suppresses")
    device: str = Field("auto", description="auto, cpu, cuda or cuda:N")


class FitConfig(ModelInput, DataCommand):
    resume: Location | None = Field(None, description="continue the run in this folder")
    epochs: Epochs | None = Field(None, description="100 for train and 30 after it, unless minutes is given")
    minutes: float | None = Field(None, gt=0, description="a wall-clock budget for the whole command")
    batch_size: int | None = Field(None, ge=1, le=4096, description="whole canvases a step, over all processes")
    seed: int = Field(0, ge=0, lt=2**32)
    allow_leaks: bool = Field(False, description="train on twins of the validation photos; scores are marked leaked")
    cache_gb: float | None = Field(None, gt=0, description="GiB of photos held on the device; the rest streams")
    precision: Literal["auto", "fp32", "bf16", "fp16"] = "auto"
    capture: bool = Field(True, description="run the step as a CUDA graph on a GPU")
    compile: Literal["auto", "none", "loss", "all"] = Field("auto", description="auto goes by the run's length")
    validate_every: int | None = Field(None, ge=0, description="epochs; if unset, as often as 4%% of the time allows")
    pick: Literal["last", "best"] = Field("last", description="best is scored on the test split, or marked as picked")
    optimizer: OptimizerSettings = OptimizerSettings()
    loss: LossSettings = LossSettings()
    augment: AugmentSettings = AugmentSettings()

    @model_validator(mode="after")
    def _one_length(self) -> Self:
        if self.epochs is not None and self.minutes is not None:
            raise ValueError("give epochs or minutes, not both")
        if self.pick == "best" and self.validate_every == 0:
            raise ValueError("pick: best needs validation, which validate_every: 0 turns off")
        return self


class TrainConfig(FitConfig):
    """Train a detector, from scratch or from a model file."""

    model: Annotated[str, one_of(MODELS)] | None = Field(None, description=f"{', '.join(MODELS)}; else {DEFAULT_MODEL}")
    architecture: Architecture = Architecture()
    weights: Location | None = Field(None, description="start from this model file; its classes may differ")
    pretrained: Annotated[str, AfterValidator(_weights_source)] | None = Field(
        None, description="ImageNet weights for the resnet18 backbone: a folder, or hf:OWNER/NAME to download them"
    )

    @model_validator(mode="after")
    def _one_start(self) -> Self:
        if self.weights and (self.model or self.architecture.model_fields_set):
            raise ValueError("give model or weights, not both: a model file holds its own architecture")
        if self.weights and self.pretrained:
            raise ValueError("give pretrained or weights, not both")
        return self


class PruneConfig(FitConfig):
    """Cut a model's channels to a budget, and fine-tune it."""

    weights: Location = WEIGHTS
    method: Annotated[str, one_of(CRITERIA)] = Field("lamp", description=", ".join(CRITERIA))
    speedup: float | None = Field(None, ge=1, description="budget: this many times fewer FLOPs; 2 if none is given")
    parameters: int | None = Field(None, gt=0, description="budget: at most this many parameters")
    latency_ms: float | None = Field(None, gt=0, description="budget: time for one canvas in `runtime` on this machine")
    runtime: Runtime = Field("torch", description="where latency is measured")
    threads: int = Field(1, ge=1, description="for measuring latency")
    multiple: int = Field(16, ge=1, le=128, description="widths are multiples of this, or of half in narrow layers")
    sparsity_epochs: Epochs | None = Field(None, description="before the cut; as long as fine-tuning for slim, else 0")
    sparsity: SparsitySettings = SparsitySettings()

    @model_validator(mode="after")
    def _one_budget(self) -> Self:
        if sum(budget is not None for budget in (self.speedup, self.parameters, self.latency_ms)) > 1:
            raise ValueError("give one budget: speedup, parameters or latency_ms")
        return self


class DistillConfig(FitConfig):
    """Train a student with a teacher's help."""

    weights: Location = Field(description="the student's model file")
    teacher: Location = Field(description="the teacher's model file")
    distillation: DistillationSettings = DistillationSettings()


class EvaluateConfig(ModelInput, DataCommand):
    """Score a model or an export with pycocotools."""

    weights: Location = Field(description="a model file, or an exported .onnx or .xml")
    split: Literal["train", "val", "test"] = "val"
    batch_size: int | None = Field(None, ge=1, le=4096)
    against: Location | None = Field(None, description="a second model, for a paired comparison")
    seed: int = Field(0, ge=0, description="of the bootstrap")


class PredictConfig(ModelInput, Command):
    """Find defects in photos or video, and write an inspection report."""

    weights: Location | None = Field(
        None, description="a model file, or an exported .onnx or .xml; the included insulator model if unset"
    )
    source: Sources = Field(min_length=1, description="files, folders, glob patterns or videos")
    threshold: float | None = Field(None, ge=0, le=1, description="least score; the one validation chose if unset")
    recall: float | None = Field(None, gt=0, le=1, description="use the threshold that gave this recall on validation")
    batch_size: int | None = Field(None, ge=1, le=4096)
    draw: bool = Field(True, description="write drawn images, and put pictures in the report")
    labels: Annotated[tuple[Literal["yolo", "coco"], ...], BeforeValidator(_listed)] = Field(
        (), description="also save the results as labels: yolo, coco"
    )
    context: tuple[str, ...] = Field(("insulator",), description="classes that are not defects, for the ranking")
    frame_step: int = Field(1, ge=1, description="look at every n-th frame of a video")

    @model_validator(mode="after")
    def _one_threshold(self) -> Self:
        if self.threshold is not None and self.recall is not None:
            raise ValueError("give threshold or recall, not both")
        return self


class ExportConfig(Command):
    """Write a model as ONNX or OpenVINO, then run and check the file."""

    weights: Location = WEIGHTS
    format: Literal["onnx", "openvino"] = "onnx"
    data: Location | None = Field(None, description="to score the file; INT8 also calibrates on its training photos")
    classes: ClassSettings = ClassSettings()
    image_size: ImageSize | None = Field(None, description="the long side, or height and width; as trained if unset")
    batch_size: int = Field(1, ge=1, le=4096, description="fixed in the file, unless dynamic")
    dynamic: bool = Field(False, description="accept any batch size")
    nms: bool = Field(False, description="put NMS in the graph")
    int8: bool = False
    max_drop: float = Field(0.015, ge=0, description="fail if INT8 loses more mAP50 than this")
    seed: int = Field(0, ge=0)

    @model_validator(mode="after")
    def _calibration(self) -> Self:
        if self.int8 and self.data is None:
            raise ValueError("int8 needs data, to calibrate on")
        return self


class AuditConfig(DataCommand):
    """List a data set's faults and the photos that leak between its splits."""

    image_size: ImageSize = Field(640, description="the training size, for advice on small boxes")


class SplitConfig(DataCommand):
    """Split a data set so that no photo has a twin in another split."""

    val: float = Field(0.2, gt=0, lt=1)
    test: float = Field(0.0, ge=0, lt=1)
    seed: int = Field(0, ge=0)
    group: str | None = Field(None, description="keep together: 'folder', or a regular expression on the path")


class CompareConfig(ModelInput, Command):
    """Draw several runs or models together: curves, detections side by side, and heat maps."""

    runs: tuple[Location, ...] = Field(min_length=1, description="run folders or model files")
    source: Sources = Field((), description="photos for the detections and heat maps")
