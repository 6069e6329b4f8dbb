"""What a model file says about its model besides the layers."""

from pydantic import Field

from insulite.settings import Settings


class Card(Settings):
    """How to run a model and where it came from. It travels in the model file and in exports."""

    name: str
    classes: tuple[str, ...] = Field(min_length=1)
    canvas: tuple[int, int] = (640, 640)  # height and width in training
    fixed_canvas: bool = False  # else only the long side is fixed, and the short one follows each photo
    tile: int = 0  # a window's long side in the photo's pixels; 0 for whole photos only
    nms_iou: float = 0.5
    vote: bool = True
    threshold: float = 0.25  # the score with the best mean F1 on validation
    recall_thresholds: tuple[tuple[float, float, float, float], ...] = ()  # recall, score, misses, false alarms
    category_ids: tuple[int, ...] | None = None  # each class's id in the COCO file it was trained on
    picked_on_validation: bool = False
    pretrained: tuple[str, ...] = ()  # the outside weights that it or its teachers started from
    history: tuple[str, ...] = ()
