"""Settings of the detection loss."""

from collections.abc import Callable
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from insulite.registry import Part, Registry
from insulite.settings import Settings, one_of

_SHIPPED = ("iou", "giou", "diou", "ciou", "eiou", "siou", "mpdiou", "piou2")
BOX_LOSSES = Registry("box loss", {name: f"insulite.losses.iou:{name}_loss" for name in _SHIPPED})


def register_box_loss[Loss: Part](name: str) -> Callable[[Loss], Loss]:
    """A decorator for a box regression loss, which `loss.box` can then name.

    It maps predicted and true pixel xyxy boxes [..., 4] to a loss [...] for each pair. That must be finite also for the
    boxes without area that pad a batch. A third parameter, `diagonal_squared`, gets the image's, in square pixels.
    """
    return BOX_LOSSES.register(name)


class LossSettings(Settings):
    """The box loss, the assigner's settings, and the gain of each part of the loss."""

    box: Annotated[str, one_of(BOX_LOSSES)] = Field("ciou", description=f"one of {', '.join(BOX_LOSSES)}")
    focaler: bool = Field(False, description="wrap the box loss in Focaler")
    focaler_low: float = Field(0.0, ge=0, le=1, description="Focaler's d")
    focaler_high: float = Field(0.95, ge=0, le=1, description="Focaler's u")
    assigner: Literal["tal", "simota"] | None = Field(
        None, description="for YOLOv7's head: YOLOv8's loss, or its own. If unset, simota if a gain is given, else tal"
    )
    box_gain: float | None = Field(None, ge=0, description="7.5 with tal, 0.05 with simota")
    class_gain: float | None = Field(None, ge=0, description="2 with tal, 0.5 (times classes / 80) with simota")
    dfl_gain: float = Field(1.5, ge=0, description="YOLOv8's head only")
    objectness_gain: float = Field(1.0, ge=0, description="with simota only")
    widen: float = Field(16.0, ge=0, description="shorter sides count as this many pixels when cells are assigned")
    overlap_power: int = Field(3, ge=1, le=12, description="the IoU's exponent in TAL, YOLOv8's assigner")
    scale: float = Field(1.0, gt=0, description="multiplies the total; the papers' SGD rates assume the batch size")

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.focaler_low >= self.focaler_high:
            raise ValueError("focaler_low must be below focaler_high")
        return self

    def resolved(self) -> Self:
        """With the assigner. Gains given for YOLOv7's head, as in every config of 0.1, are in SimOTA's units."""
        has_gains = self.model_fields_set & {"box_gain", "class_gain", "objectness_gain"}
        return self.model_copy(update={"assigner": self.assigner or ("simota" if has_gains else "tal")})
