"""Settings of the data set and of augmentation. The defaults are the crop recipe."""

from typing import Annotated, Any

from pydantic import Field

from insulite.settings import Settings

SYNTHETIC = "synthetic"  # as `data`, the drawn demo set
Share = Annotated[float, Field(ge=0, le=1)]
Factor = Annotated[float, Field(gt=0, le=10)]


class ClassSettings(Settings):
    """Which of a data set's classes to use, and under which names."""

    keep: tuple[str, ...] = Field((), description="use only these classes")
    rename: dict[str, str] = Field({}, description="such as '{chip: broken}'; two names given one are merged")


class AugmentSettings(Settings):
    """A batch holds either whole images, some of them mosaics, or small crops."""

    crop_share: Share | None = Field(None, description="share of batches that are small crops; if unset, by the boxes")
    crop_size: int | None = Field(
        None, ge=64, le=2048, multiple_of=32, description="pixels; if unset, a fifth of the long side"
    )
    crop_scale: tuple[Factor, Factor] = Field((0.6, 1.5), description="least and greatest zoom of a crop")
    crop_rotation: float = Field(15.0, ge=0, le=180, description="rotation of crops, in degrees either way")
    focus: Share = Field(0.7, description="probability that a crop or mosaic tile is placed on a small box")
    magnified: Share = Field(0.6, description="with zoom, the share of views that show an enlarged part")
    distant: Share = Field(0.15, description="with zoom, the share of views that show a close-up as if from afar")
    mosaic: Share = Field(0.5, description="probability of mosaic")
    mixup: Share = Field(0.0, description="probability of mixup")
    scale: float = Field(0.35, ge=0, lt=1, description="whole images are zoomed by up to this share")
    translate: Share = Field(0.1, description="greatest shift, as a share of the image")
    rotation: float = Field(0.0, ge=0, le=180, description="rotation of whole images, in degrees either way")
    quarter_turn: Share = Field(0.4, description="probability that a crop or mosaic tile is turned by 90°")
    aspect: float = Field(0.2, ge=0, lt=1, description="width against height changes by up to this")
    flip_horizontal: Share = Field(0.5, description="probability")
    flip_vertical: Share = Field(0.5, description="probability")
    hue: float = Field(0.015, ge=0, le=0.5, description="HSV jitter, as a share of the colour wheel")
    saturation: Share = Field(0.5, description="HSV jitter, as a share")
    value: Share = Field(0.3, description="HSV jitter, as a share")
    ignore_below: Share | None = Field(
        None, description="a clipped box that shows less is neither object nor background; 0.5"
    )
    final_share: Share = Field(0.15, description="the end of the run, with no mosaic or mixup and fewer crops")
    photometric: tuple[dict[str, Any], ...] = Field(
        (), description="albumentations transforms, such as '[{name: MotionBlur, p: 0.2}]'"
    )
