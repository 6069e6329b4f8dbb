"""One photo's detections as the library returns them."""

import io
from collections import Counter
from pathlib import Path
from typing import Any, Self

from PIL import Image

from insulite.data.images import read_image
from insulite.detectors.structures import Detections
from insulite.engine.inference.photos import Photo, as_image, as_picture

SHOWN_SIDE = 1280


class Result(Detections):
    """Unpacks as `boxes` [N, 4] (xyxy in the upright photo's pixels), `scores` [N], best first, and `labels` [N]."""

    classes: tuple[str, ...]  # the model's, which `labels` index
    photo: Photo  # as it was given

    @classmethod
    def of(cls, detections: Detections, classes: tuple[str, ...], photo: Photo) -> Self:
        """`detections`, which a model with these `classes` made on `photo`."""
        result = cls(*detections)
        result.classes, result.photo = classes, photo
        return result

    def _replace(self, **fields: Any) -> Self:  # type: ignore[misc]
        return self.of(super()._replace(**fields), self.classes, self.photo)

    @property
    def names(self) -> list[str]:
        """Each detection's class name."""
        return [self.classes[label] for label in self.labels.tolist()]

    def draw(self) -> Image.Image:
        """A copy of the photo with the boxes, their names and their scores."""
        from insulite.engine.reports.drawing import draw_boxes

        photo = self.photo
        picture = read_image(Path(photo))[0] if isinstance(photo, str | Path) else as_image(as_picture(photo))
        return draw_boxes(picture, self.boxes.numpy(), self.labels.numpy(), self.classes, self.scores.numpy())

    def __repr__(self) -> str:
        return f"Result({', '.join(f'{count} {name}' for name, count in Counter(self.names).items()) or 'nothing'})"

    def _repr_jpeg_(self) -> bytes:
        """What a notebook shows."""
        picture, encoded = self.draw(), io.BytesIO()
        picture.thumbnail((SHOWN_SIDE, SHOWN_SIDE))
        picture.save(encoded, "JPEG", quality=90)
        return encoded.getvalue()
