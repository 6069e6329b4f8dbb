"""Settings of `export`."""

from typing import Literal, Self

from pydantic import Field, model_validator

from insulite.data.settings import ClassSettings
from insulite.engine.config.common import (
    BY_PLACE,
    SEARCH,
    WEIGHTS,
    ZOOM,
    ZOOM_CANVAS,
    Command,
    DataSets,
    ImageSize,
    ModelFile,
    Search,
    Zoom,
    ZoomCanvas,
)


class ExportConfig(Command):
    """Write a model as ONNX or OpenVINO, then run and check the file."""

    weights: ModelFile = WEIGHTS
    format: Literal["onnx", "openvino"] = "onnx"
    data: DataSets | None = Field(None, description="to score the file; INT8 also calibrates on its training photos")
    classes: ClassSettings = ClassSettings()
    by_place: bool = BY_PLACE
    image_size: ImageSize | None = Field(None, description="the long side, or height and width; as trained if unset")
    zoom: Zoom = ZOOM
    search: Search = SEARCH
    zoom_canvas: ZoomCanvas = ZOOM_CANVAS
    batch_size: int = Field(1, ge=1, le=4096, description="fixed in the file, unless dynamic")
    dynamic: bool = Field(False, description="accept any batch size")
    nms: bool = Field(False, description="put NMS in the graph")
    fp16: bool = Field(False, description="half precision, for GPUs and NPUs; input and outputs stay float32")
    int8: bool = False
    max_drop: float = Field(0.015, ge=0, description="fail if INT8 loses more mAP50 than this")
    seed: int = Field(0, ge=0)

    @model_validator(mode="after")
    def _calibration(self) -> Self:
        if self.int8 and self.fp16:
            raise ValueError("give int8 or fp16, not both")
        if self.int8 and self.data is None:
            raise ValueError("int8 needs data, to calibrate on")
        return self
