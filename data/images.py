"""Photos as upright 8-bit RGB, decoded the same way for training, scoring and prediction."""

import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageFile, UnidentifiedImageError

from insulite.data.limits import MAX_IMAGE_BYTES, MAX_PIXELS
from insulite.errors import InputError

IMAGE_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".bmp", ".tif", ".tiff", ".webp", ".avif", ".pgm", ".ppm"}
)
# Named, because Pillow would hand some other formats (EPS) to an outside program.
_FORMATS = ("JPEG", "PNG", "BMP", "TIFF", "WEBP", "PPM", "GIF", "AVIF")
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, KeyError, struct.error)


def image_size(path: Path) -> tuple[int, int]:
    """The upright (width, height), from the header alone."""
    with _opened(path) as image:
        return _upright_size(image)


def read_image(path: Path, long_side: int | None = None) -> tuple[Image.Image, tuple[int, int]]:
    """The upright RGB picture and its full (width, height). A JPEG may come reduced, to no less than `long_side`."""
    with _opened(path) as image:
        size = _upright_size(image)
        if long_side is not None:
            scale = long_side / max(size)
            image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
        if image.mode in ("RGB", "RGBA") and any(";16" in str(tile.args) for tile in image.tile):
            return _deep_colour(path, image), size
        return to_rgb(image), size


def to_rgb(image: Image.Image) -> Image.Image:
    """Any picture as upright RGB. Transparent parts become white. Applying this twice changes nothing."""
    orientation = _orientation(image)
    if image.mode.startswith(("I", "F")):
        image = Image.fromarray(_eight_bits(np.asarray(image)))
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return _upright(image.convert("RGB"), orientation)


@contextmanager
def _opened(path: Path) -> Iterator[ImageFile.ImageFile]:
    too_large = f"{path}: the image is too large; the limit is {MAX_PIXELS // 10**6} megapixels"
    # Pillow's own guard would warn about the 100-megapixel cameras that inspection drones carry.
    if Image.MAX_IMAGE_PIXELS is not None and Image.MAX_IMAGE_PIXELS < MAX_PIXELS:
        Image.MAX_IMAGE_PIXELS = MAX_PIXELS
    try:
        if Path(path).stat().st_size > MAX_IMAGE_BYTES:
            raise InputError(f"{path}: the file is too large; the limit for an image is {MAX_IMAGE_BYTES >> 20} MiB")
        with Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise InputError(too_large)
            yield image
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(too_large) from None
    except UnidentifiedImageError:
        raise InputError(f"{path}: not an image in a supported format ({', '.join(_FORMATS)})") from None
    except _DECODING_ERRORS as error:
        raise InputError(f"{path}: cannot read the image: {getattr(error, 'strerror', None) or error}") from None


def _orientation(image: Image.Image) -> int:
    if image.format == "TIFF":  # Pillow turns these itself
        return 1
    try:
        # The base method, since PNG's own decodes every pixel to look for metadata behind them.
        orientation = Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1)
    except _DECODING_ERRORS:  # viewers and labelling tools ignore damaged metadata too
        return 1
    return orientation if orientation in _TO_UPRIGHT else 1


def _upright_size(image: Image.Image) -> tuple[int, int]:
    return (image.height, image.width) if _orientation(image) >= 5 else image.size


def _upright(image: Image.Image, orientation: int) -> Image.Image:
    if orientation != 1:
        image = image.transpose(_TO_UPRIGHT[orientation])
    image.info = {}  # or the orientation would be applied again
    return image


def _eight_bits(pixels: np.ndarray) -> np.ndarray:
    """Scale by the smallest sensor depth (8, 10, 12, 14 or 16 bits) that holds the data; floats may span 0 to 1."""
    values = np.nan_to_num(pixels.astype(np.float32), posinf=0).clip(min=0)
    peak = float(values.max())
    ranges = [1] * (pixels.dtype.kind == "f") + [2**bits - 1 for bits in range(8, 17, 2)]
    full = next((full for full in ranges if peak <= full), peak)
    return np.rint(values * (255 / full)).astype(np.uint8)


def _deep_colour(path: Path, image: Image.Image) -> Image.Image:
    """Pillow keeps only the high byte of 16-bit colour, which leaves 12-bit data nearly black."""
    import cv2

    orientation = _orientation(image)
    image.load()  # OpenCV would accept a truncated file
    flags = cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH | cv2.IMREAD_IGNORE_ORIENTATION
    pixels = cv2.imdecode(np.fromfile(path, np.uint8), flags)
    if pixels is None:
        raise InputError(f"{path}: cannot read this kind of 16-bit colour image")
    if pixels.dtype == np.uint8:  # 16 bits a pixel, not a channel
        return to_rgb(image)
    return _upright(Image.fromarray(_eight_bits(pixels[..., ::-1])), orientation)
