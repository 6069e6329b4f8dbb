"""Photos as upright 8-bit RGB, decoded the same way for training, scoring and prediction."""

import logging
import math
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from PIL.ExifTags import Base as Tag

from insulite.data.image_files import DECODING_ERRORS, opened, page_count

__all__ = ["IMAGE_SUFFIXES", "image_size", "page_count", "read_image", "stored_size", "to_rgb"]

log = logging.getLogger("insulite")
IMAGE_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".bmp", ".tif", ".tiff", ".webp", ".avif", ".pgm", ".ppm"}
)
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_MISSING_ROWS = 24  # a JPEG that lacks this many is refused; a block has up to 16


def image_size(path: Path) -> tuple[int, int]:
    """The upright (width, height) in pixels, from the header alone."""
    with opened(path) as image:
        return _upright_size(image)


def stored_size(path: Path) -> tuple[int, int]:
    """The (width, height) in pixels before the EXIF orientation is applied."""
    with opened(path) as image:
        return image.size


def read_image(path: Path, long_side: int | None = None, page: int = 0) -> tuple[Image.Image, tuple[int, int]]:
    """The upright RGB picture and its full (width, height). A JPEG may come reduced, to no less than `long_side`.

    `page` counts from 0 to below `page_count(path)`. A file that cannot be shown truly raises an InputError.
    """
    with opened(path, page) as image:
        size = _upright_size(image)
        if image.format in ("JPEG", "MPO"):
            _load_jpeg(path, image, long_side)
        elif image.mode in ("RGB", "RGBA") and _has_16_bits(image):
            return _deep_colour(path, image), size
        return to_rgb(image), size


def to_rgb(image: Image.Image) -> Image.Image:
    """Any picture as upright RGB. Transparent parts become white. Applying this twice changes nothing."""
    orientation = _orientation(image)
    if image.mode.startswith(("I", "F")):
        pixels = np.asarray(image)
        grey = _stretched(pixels) if _is_radiometric(pixels) else _eight_bits(pixels)
        if getattr(image, "tag_v2", {}).get(Tag.PhotometricInterpretation) == 0:  # zero is white
            grey = 255 - grey
        if "transparency" in image.info:
            grey[pixels == image.info["transparency"]] = 255
        image = Image.fromarray(grey)
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return _upright(image.convert("RGB"), orientation)


def _orientation(image: Image.Image) -> int:
    if image.format == "TIFF":  # Pillow turns these itself
        return 1
    exif = Image.Exif()  # `getexif` would also obey what an editor left in XMP, which labelling tools do not
    try:
        exif.load(image.info.get("exif", b""))
        orientation = exif.get(Tag.Orientation, 1)
    except DECODING_ERRORS:  # viewers and labelling tools ignore damaged metadata too
        return 1
    return orientation if orientation in _TO_UPRIGHT else 1


def _upright_size(image: Image.Image) -> tuple[int, int]:
    return (image.height, image.width) if _orientation(image) >= 5 else image.size


def _upright(image: Image.Image, orientation: int) -> Image.Image:
    if orientation != 1:
        image = image.transpose(_TO_UPRIGHT[orientation])
    image.info = {}  # or the orientation would be applied again
    return image


@lru_cache(maxsize=1024)
def _warn_once(message: str) -> None:
    """Training may load a photo in every epoch."""
    log.warning("warning: %s", message)


def _load_jpeg(path: Path, image: Any, long_side: int | None) -> None:
    """Some thermal cameras leave out a JPEG's last blocks. The rest is sound, so only a greater loss is refused."""
    height, file = image.height, image.fp
    if long_side is not None:
        scale = long_side / max(image.size)
        image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
    end_marker = [b"\xff\xd9"]
    if not image.info.get("progressive"):  # which loses detail everywhere instead
        image.load_read = lambda count: file.read(count) or (end_marker.pop() if end_marker else b"")
    image.load()
    if not end_marker:
        # The decoder makes missing blocks mid-grey. Colour bleeds into their top row, hence more than one block.
        rows = np.asarray(image)[-math.ceil(_MISSING_ROWS * image.height / height) :]
        if rows.min() >= 127 and rows.max() <= 128:
            raise ValueError("image file is truncated")
        _warn_once(f"{path}: the file ends early; its last rows of pixels may be missing")


def _full_scale(pixels: np.ndarray, peak: float) -> float:
    """The smallest sensor range (8, 10, 12, 14 or 16 bits) that holds `peak`; floats may span 0 to 1."""
    ranges = [1] * (pixels.dtype.kind == "f") + [2**bits - 1 for bits in range(8, 17, 2)]
    return next((full for full in ranges if peak <= full), peak)


def _eight_bits(pixels: np.ndarray) -> np.ndarray:
    values = np.nan_to_num(pixels.astype(np.float32), posinf=0).clip(min=0)
    return np.rint(values * (255 / _full_scale(pixels, float(values.max())))).astype(np.uint8)


def _span(pixels: np.ndarray) -> tuple[float, float]:
    """The least and the greatest value. Dead pixels do not count, but a hot spot is what the inspector is after."""
    values = pixels[np.isfinite(pixels)]
    return (float(np.quantile(values, 0.001, method="lower")), float(values.max())) if values.size else (0, 0)


def _is_radiometric(pixels: np.ndarray) -> bool:
    """Temperatures and raw thermal counts use a sliver of their range, far from zero or below it."""
    low, high = _span(pixels)
    full = _full_scale(pixels, high)
    if pixels.dtype.kind == "f":
        return low < high and (low < 0 or high > 1)
    return low < high and (low < 0 or (high > 255 and low > high / 2 and high - low < full / 4))


def _stretched(pixels: np.ndarray) -> np.ndarray:
    _warn_once("radiometric frames are each shown from their coldest to their hottest pixel, not on one scale")
    low, high = _span(pixels)
    values = np.nan_to_num((pixels.astype(np.float64) - low) / (high - low))
    return np.rint(values.clip(0, 1) * 255).astype(np.uint8)


def _has_16_bits(image: Any) -> bool:
    if image.format == "TIFF":
        return image.tag_v2[Tag.BitsPerSample][0] == 16
    return image.format in ("PNG", "PPM") and any(sign in str(image.tile[0].args) for sign in (";16", "65535"))


def _deep_colour(path: Path, image: Any) -> Image.Image:
    """Pillow keeps only the high byte of 16-bit colour, which leaves 12-bit data nearly black. OpenCV keeps both."""
    import cv2

    if image.format == "TIFF" and image.tag_v2.get(Tag.PlanarConfiguration) == 2:  # which OpenCV would scramble
        if np.asarray(image)[..., :3].max() < 64:
            raise ValueError("its colours lie in separate planes and use under 15 of their 16 bits; interleave them")
        return to_rgb(image)
    frame = image.tell()
    _, pages = cv2.imdecodemulti(np.fromfile(path, np.uint8), cv2.IMREAD_UNCHANGED, range=(frame, frame + 1))
    if not pages:
        raise ValueError("the file is truncated or damaged")
    pixels = pages[0]
    colour = _eight_bits(pixels[..., 2::-1])
    if image.has_transparency_data and pixels.shape[2] == 4:
        colour = np.dstack([colour, (pixels[..., 3] // 256).astype(np.uint8)])
    return _upright(to_rgb(Image.fromarray(colour)), _orientation(image))
