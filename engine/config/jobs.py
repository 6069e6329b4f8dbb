"""The commands by name, and the settings of the two that run other commands."""

from typing import Any, Literal, NamedTuple

from pydantic import Field

from insulite.engine.config.common import Command, Location, Runtime
from insulite.engine.config.datasets import AuditConfig, SplitConfig
from insulite.engine.config.export import ExportConfig
from insulite.engine.config.inference import CompareConfig, EvaluateConfig, PredictConfig, ReviewConfig
from insulite.engine.config.training import DistillConfig, PruneConfig, TrainConfig
from insulite.settings import Settings

Stage = Literal["train", "train_teacher", "prune", "distill", "export"]
STAGES: dict[str, type[Command]] = {
    "train": TrainConfig,
    "train_teacher": TrainConfig,
    "prune": PruneConfig,
    "distill": DistillConfig,
    "export": ExportConfig,
}
Section = dict[str, Any]


class PipelineConfig(Command):
    """Train, prune, distil and export as one resumable job.

    A setting of those commands applies to every stage that has it; --prune.epochs and the like apply to one.
    """

    resume: Location | None = Field(None, description="continue the pipeline in this folder")
    minutes: float | None = Field(None, gt=0, description="for the whole pipeline, shared among its stages")
    stages: tuple[Stage, ...] = Field(
        ("train", "prune", "distill", "export"),
        min_length=1,
        description="without train_teacher or a teacher file, the unpruned model teaches",
    )
    max_loss: float = Field(0.02, ge=0, le=1, description="the mAP50 that compression may cost, as a fraction")
    firm_budget: bool = Field(False, description="fail if the budget costs more than that; on if you set a budget")
    train: Section = {}
    train_teacher: Section = {}
    prune: Section = {}
    distill: Section = {}
    export: Section = {}


class Variant(Settings):
    """One row of a sweep."""

    name: str = Field(pattern=r"^\w[\w.+ =-]*$", max_length=80)  # it names a folder
    command: Literal["train", "prune", "distill"] = "train"
    start_from: str | None = None  # an earlier variant, whose model of the same seed is the weights
    taught_by: str | None = None
    settings: Section = {}
    x: float | None = None  # its place on the plot's axis
    paper: dict[str, float] = {}  # the published figures, by column
    hidden: bool = False  # runs for others' sake, and has no row


class SweepConfig(Command):
    """Run each variant with each seed, and tabulate them. Finished cells are reused.

    A setting of train, prune or distill applies to every variant that has it.
    """

    resume: Location | None = Field(None, description="continue the sweep in this folder")
    title: str = "Sweep"
    seeds: tuple[int, ...] = Field((0, 1, 2), min_length=1)
    variants: tuple[Variant, ...] = Field(min_length=1)
    only: tuple[str, ...] = Field((), description="run just these variants, and what they start from")
    x_label: str = Field("", description="of the plot, if variants have an x")
    timing: bool = Field(True, description="measure FPS and the time at batch 32")
    runtime: Runtime = Field("torch", description="where they are measured; the table also gets a plot against it")
    threads: int = Field(1, ge=1, description="for timing on a CPU")


class Job(NamedTuple):
    """A command. Its body is the function of its name in engine/commands."""

    settings: type[Command]
    main: tuple[str, ...]  # the settings that most people need; words before any flag go to the first
    module: str = ""  # if not named like the command


_LENGTH = ("epochs", "minutes")
JOBS = {
    "train": Job(TrainConfig, ("data", "model", "weights", *_LENGTH, "image_size", "batch_size", "out", "resume")),
    "prune": Job(PruneConfig, ("weights", "data", "speedup", "method", *_LENGTH, "out", "resume")),
    "distill": Job(DistillConfig, ("weights", "teacher", "data", *_LENGTH, "out", "resume")),
    "pipeline": Job(PipelineConfig, ("data", "model", "minutes", "speedup", "max_loss", "stages", "out", "resume")),
    "evaluate": Job(EvaluateConfig, ("weights", "data", "split", "against", "out")),
    "predict": Job(PredictConfig, ("source", "weights", "threshold", "recall", "zoom", "tile", "out")),
    "review": Job(ReviewConfig, ("review", "out")),
    "export": Job(ExportConfig, ("weights", "format", "fp16", "int8", "data", "out")),
    "audit": Job(AuditConfig, ("data", "out"), "datasets"),
    "split": Job(SplitConfig, ("data", "val", "test", "group", "out"), "datasets"),
    "sweep": Job(SweepConfig, ("data", "seeds", "only", "out", "resume")),
    "compare": Job(CompareConfig, ("runs", "source", "out")),
}
