"""The forms in which the library takes a photo."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from insulite.data.images import image_size, read_image, to_rgb
from insulite.errors import InputError

Photo = str | Path | Image.Image | np.ndarray | torch.Tensor


def opened(photo: Photo) -> tuple[tuple[int, int], Callable[[int], np.ndarray]]:
    """The upright (width, height), and what reads its RGB bytes: from a JPEG reduced, to no less than a long side."""
    if isinstance(photo, str | Path):
        return image_size(Path(photo)), lambda long_side: np.asarray(read_image(Path(photo), long_side)[0])
    pixels = np.asarray(as_picture(photo))
    return (pixels.shape[1], pixels.shape[0]), lambda _: pixels


def as_image(picture: Image.Image | np.ndarray) -> Image.Image:
    """`picture` for Pillow."""
    return picture if isinstance(picture, Image.Image) else Image.fromarray(picture)


def as_picture(photo: Image.Image | np.ndarray | torch.Tensor) -> Image.Image | np.ndarray:
    """Upright RGB. Arrays are [H, W] or [H, W, C] and tensors [C, H, W]; floats run from 0 to 1."""
    if isinstance(photo, Image.Image):
        return to_rgb(photo)
    if isinstance(photo, torch.Tensor):
        photo = photo.detach().cpu()
        photo = (photo.movedim(0, -1) if photo.dim() == 3 and len(photo) <= 4 else photo).numpy()
    if not isinstance(photo, np.ndarray):
        raise InputError(f"a photo is a path, a PIL image, an array or a tensor, not a {type(photo).__name__}")
    if photo.ndim not in (2, 3) or photo.size == 0 or (photo.ndim == 3 and photo.shape[2] > 4):
        raise InputError(f"an image array is [height, width] or [height, width, channels], not {list(photo.shape)}")
    if photo.dtype.kind == "f":
        if not (photo.min() >= 0 and photo.max() <= 1):
            raise InputError("an image of floats must run from 0 to 1")
        photo = np.rint(photo * 255).astype(np.uint8)
    if photo.dtype != np.uint8:
        raise InputError(f"an image array holds uint8 or floats, not {photo.dtype}")
    # RGB bytes stay as they are: a frame of the right size then reaches the model without a conversion.
    return (
        photo
        if photo.shape[2:] == (3,)
        else to_rgb(Image.fromarray(photo.reshape(photo.shape[:2]) if photo.shape[2:] == (1,) else photo))
    )
