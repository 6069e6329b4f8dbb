"""Settings of the commands that run a model on photos."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from insulite.engine.config.common import (
    Command,
    DataCommand,
    Location,
    ModelFile,
    RunInput,
    Sources,
    listed,
)

CONTEXT = ("insulator",)


class EvaluateConfig(RunInput, DataCommand):
    """Score a model or an export with COCO's mAP."""

    weights: ModelFile = Field(description="a model file, a YOLOv8 .pt, an exported .onnx or .xml, or 'included'")
    split: Literal["train", "val", "test"] | None = Field(None, description="val if unset, or all of an unsplit set")
    batch_size: int | None = Field(None, ge=1, le=4096)
    threshold: float = Field(0.001, ge=0, le=1, description="least confidence that is scored; a higher one lowers mAP")
    against: ModelFile | None = Field(None, description="a second model, for a paired comparison")
    seed: int = Field(0, ge=0, description="of the bootstrap")


class PredictConfig(RunInput, Command):
    """Find defects in photos or video, and write an inspection report."""

    weights: ModelFile | None = Field(
        None, description="a model file, a YOLOv8 .pt, an exported .onnx or .xml; else 'included'"
    )
    source: Sources = Field(min_length=1, description="files, folders, glob patterns or videos")
    threshold: float | None = Field(None, ge=0, le=1, description="least confidence; the one validation chose if unset")
    recall: float | None = Field(
        None, gt=0, le=1, description="use the threshold that found this share of the defects on validation"
    )
    batch_size: int | None = Field(None, ge=1, le=4096)
    draw: bool = Field(True, description="write drawn images and videos, and put pictures in the report")
    labels: Annotated[tuple[Literal["yolo", "coco"], ...], BeforeValidator(listed)] = Field(
        (), description="also save the results as labels: yolo, coco"
    )
    context: tuple[str, ...] = Field(CONTEXT, description="classes that are parts or scenery, not defects")
    frame_step: int = Field(1, ge=1, description="look at every n-th frame of a video")

    @model_validator(mode="after")
    def _one_threshold(self) -> Self:
        if self.threshold is not None and self.recall is not None:
            raise ValueError("give threshold or recall, not both")
        return self


class CompareConfig(RunInput, Command):
    """Draw several runs or models together: curves, detections side by side, and heat maps."""

    runs: tuple[ModelFile, ...] = Field(min_length=1, description="run folders or model files")
    source: Sources = Field((), description="photos for the detections and heat maps")


class ReviewConfig(Command):
    """Turn a review, saved from predict's report, into a crew's work list and a data set to train on."""

    review: Location = Field(description="the review.json that the report saved")
