"""Kinds of setting that several commands share."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer

from insulite.data.settings import SYNTHETIC, ClassSettings
from insulite.detectors.card import MOST_SEARCH, MOST_ZOOM
from insulite.settings import Settings

MAX_IMAGE_SIZE = 4096
INCLUDED = Path(__file__).parents[2] / "detectors/weights/insulators.safetensors"


def absolute(path: Path) -> Path:
    """A saved config must mean the same from any folder."""
    return path if str(path) == SYNTHETIC and not path.exists() else path.expanduser().absolute()


def model_file(path: Path) -> Path:
    """`path`, or for the name "included" the insulator model that comes with the package."""
    return INCLUDED if str(path) == "included" else absolute(path)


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


def listed(value: Any) -> Any:
    """One value stands for a list of one, and a batch of images for a list of its images."""
    return tuple(value) if isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 4 else (value,)


Sources = Annotated[tuple[Any, ...], BeforeValidator(listed)]
Location = Annotated[Path, AfterValidator(absolute)]
# Saved under its name too, since its place changes with the installation.
ModelFile = Annotated[
    Path,
    AfterValidator(model_file),
    PlainSerializer(lambda path: "included" if path == INCLUDED else str(path), when_used="json"),
]
DataSets = Annotated[
    Location | Annotated[tuple[Location, ...], Field(min_length=1)],
    BeforeValidator(lambda value: value[0] if isinstance(value, list | tuple) and len(value) == 1 else value),
]
ImageSize = Annotated[int | tuple[int, int], BeforeValidator(_sides)]
Tile = Annotated[bool | int, AfterValidator(_tile)]
Zoom = Annotated[int, Field(ge=0, le=MOST_ZOOM)] | None
Search = Annotated[int, Field(ge=0, le=MOST_SEARCH)] | None
ZoomCanvas = Annotated[float, Field(ge=0.25, le=2)] | None
Epochs = Annotated[float, Field(ge=0)]
Precision = Literal["auto", "fp32", "bf16", "fp16"]
Runtime = Literal["torch", "onnx", "openvino"]

_A_SET = f"a data.yaml, a COCO JSON or a data set's folder; '{SYNTHETIC}' for the demo set"
DATA = Field(description=_A_SET)
DATA_SETS = Field(description=f"{_A_SET}. Several are joined")
PRECISION: Any = Field("auto", description="auto, fp32, bf16 or fp16; auto is the fastest that the hardware has")
ZOOM: Any = Field(None, description="magnified passes on each part, such as an insulator; 0 for one pass")
SEARCH: Any = Field(
    None, description="with zoom, look for small parts in up to N×N windows of a large photo; 0 for none"
)
ZOOM_CANVAS: Any = Field(None, description="with zoom, the input's sides as a share of those in training")
BY_PLACE = Field(True, description="an automatic validation split keeps the photos of one place together")
WEIGHTS = Field(description="a model file, a YOLOv8 .pt, or 'included'")


class Command(Settings):
    """What every command takes."""

    out: Location | None = Field(None, description="a new or empty folder for the results; under runs/ if unset")


class DataCommand(Command):
    """A command that reads a data set."""

    data: DataSets = DATA_SETS
    classes: ClassSettings = ClassSettings()


class OneSetCommand(DataCommand):
    """A command that takes no more than one."""

    data: Location = DATA


class ModelInput(Settings):
    """How photos reach a model. What is unset comes from its file."""

    image_size: ImageSize | None = Field(None, description="the input size: the long side, or height and width")
    tile: Tile | None = Field(None, description="also look at windows of this many of a photo's pixels; 0 for none")
    zoom: Zoom = ZOOM
    search: Search = SEARCH
    nms_iou: float | None = Field(None, gt=0, le=1, description="the IoU above which NMS drops the weaker of two boxes")
    vote: bool | None = Field(None, description="box voting: average each box with those that it suppresses")
    device: str = Field("auto", description="auto, cpu, cuda, cuda:N or mps")
    precision: Precision = PRECISION


class RunInput(ModelInput):
    """How photos reach a model that only runs."""

    zoom_canvas: ZoomCanvas = ZOOM_CANVAS


class LoadSettings(RunInput):
    """What `insulite.load` takes."""

    threshold: float | None = Field(None, ge=0, le=1)
