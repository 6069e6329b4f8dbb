"""When and where a photo was taken."""

import math
import re
from pathlib import Path
from typing import Any, NamedTuple

from PIL import ExifTags, Image

GPS = ExifTags.GPS


class Origin(NamedTuple):
    time: str | None = None  # ISO 8601, on the camera's clock
    latitude: float | None = None
    longitude: float | None = None


def _degrees(tags: dict[int, Any], value: int, side: int, limit: int) -> float | None:
    try:
        degrees = sum(float(part) / 60**index for index, part in enumerate(tags[value]))
    except KeyError, TypeError, ValueError, ZeroDivisionError:
        return None
    sign = -1 if str(tags.get(side, "")).upper().startswith(("S", "W")) else 1
    return round(sign * degrees, 7) if math.isfinite(degrees) and abs(degrees) <= limit else None


def origin_of(path: Path) -> Origin:
    """Missing or damaged metadata leaves fields empty; the photo itself is still worth inspecting."""
    try:
        with Image.open(path) as image:
            exif = Image.Image.getexif(image)  # PNG's own method would decode every pixel
            details, place = exif.get_ifd(ExifTags.IFD.Exif), exif.get_ifd(ExifTags.IFD.GPSInfo)
    except OSError, ValueError, SyntaxError, KeyError:
        return Origin()
    stamp = str(details.get(ExifTags.Base.DateTimeOriginal) or exif.get(ExifTags.Base.DateTime))
    match = re.match(r"([12]\d{3}):(\d\d):(\d\d) (\d\d:\d\d:\d\d)", stamp)
    time = "{}-{}-{}T{}".format(*match.groups()) if match else None
    latitude = _degrees(place, GPS.GPSLatitude, GPS.GPSLatitudeRef, 90)
    longitude = _degrees(place, GPS.GPSLongitude, GPS.GPSLongitudeRef, 180)
    # Cameras without a fix write zeros.
    has_fix = latitude is not None and longitude is not None and (latitude, longitude) != (0, 0)
    return Origin(time, latitude, longitude) if has_fix else Origin(time)
