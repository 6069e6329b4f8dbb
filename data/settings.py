"""Settings of the data set and of augmentation. The defaults are the crop recipe."""

from typing import Annotated, Any

from pydantic import Field

from insulite.settings import Settings

SYNTHETIC = "synthetic"  # as `data`, the drawn demo set
Share = Annotated[float, Field(ge=0, le=1)]
Factor = Annotated[float, Field(gt=0, le=10)]


class ClassSettings(Settings):
    keep: tuple[str, ...] = Field((), description="use only these classes")
    rename: dict[str, str] = Field({}, description="such as '{chip: broken}'; two names given one are merged")


class AugmentSettings(Settings):
    crop_share: Share | None = Field(None, description="of batches that are small crops; fitted to the boxes if unset")
    crop_size: int | None = Field(None, ge=64, le=2048, multiple_of=32, description="a fifth of the long side if unset")
    crop_scale: tuple[Factor, Factor] = Field((0.6, 1.5), description="least and greatest zoom of a crop")
    crop_rotation: float = Field(15.0, ge=0, le=180, description="in degrees either way")
    focus: Share = Field(0.7, description="of crops and mosaic tiles that are placed on a small box")
    mosaic: Share = Field(0.5, description="of whole canvases")
    mixup: Share = Field(0.0, description="of views that are blended with another")
    scale: float = Field(0.35, ge=0, lt=1, description="whole canvases are zoomed by up to this share")
    translate: Share = Field(0.1, description="of the canvas")
    rotation: float = Field(0.0, ge=0, le=180, description="of whole canvases, in degrees either way")
    quarter_turn: Share = Field(0.4, description="of crops and mosaic tiles")
    aspect: float = Field(0.2, ge=0, lt=1, description="width against height changes by up to this")
    flip_horizontal: Share = 0.5
    flip_vertical: Share = 0.5
    hue: float = Field(0.015, ge=0, le=0.5, description="turns either way")
    saturation: Share = 0.5
    value: Share = 0.3
    ignore_below: Share | None = Field(
        None, description="a clipped box that shows less is neither object nor background (YOLOv8's head); 0.5"
    )
    final_share: Share = Field(0.15, description="the end of the run, with no mosaic or mixup and fewer crops")
    photometric: tuple[dict[str, Any], ...] = Field(
        (), description="albumentations transforms, such as '[{name: MotionBlur, p: 0.2}]'"
    )
