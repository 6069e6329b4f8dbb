"""When and where a photo was taken."""

import math
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from PIL import ExifTags, Image

from insulite.data.image_files import DECODING_ERRORS, opened

GPS = ExifTags.GPS


class Origin(NamedTuple):
    """A photo's time and its WGS 84 position in degrees, north and east positive. What is unknown is None."""

    time: str | None = None  # ISO 8601, on the camera's clock
    latitude: float | None = None
    longitude: float | None = None


def origin_of(path: Path) -> Origin:
    """Missing or damaged metadata leaves fields empty; the photo itself is still worth inspecting."""
    time = latitude = longitude = None
    with suppress(*DECODING_ERRORS), opened(path) as image:
        exif = Image.Image.getexif(image)  # PNG's own method would decode every pixel
        with suppress(*DECODING_ERRORS):
            tags = {**exif, **exif.get_ifd(ExifTags.IFD.Exif)}
            stamps = (ExifTags.Base.DateTimeOriginal, ExifTags.Base.DateTimeDigitized, ExifTags.Base.DateTime)
            time = next(filter(None, (_time(tags.get(stamp)) for stamp in stamps)), None)
        place = exif.get_ifd(ExifTags.IFD.GPSInfo)
        latitude = _degrees(place, GPS.GPSLatitude, GPS.GPSLatitudeRef, 90)
        longitude = _degrees(place, GPS.GPSLongitude, GPS.GPSLongitudeRef, 180)
    # Cameras without a fix write zeros.
    has_fix = latitude is not None and longitude is not None and (latitude, longitude) != (0, 0)
    return Origin(time, latitude, longitude) if has_fix else Origin(time)


def _time(stamp: object) -> str | None:
    """The standard puts colons in the date, but cameras also write dashes, slashes and dots."""
    match = re.search(r"([12]\d{3})\D(\d\d)\D(\d\d)\D(\d\d)\D(\d\d)\D(\d\d)", str(stamp))
    with suppress(ValueError):  # an unset clock gives month 0
        return match and datetime.fromisoformat("{}-{}-{}T{}:{}:{}".format(*match.groups())).isoformat()
    return None


def _degrees(tags: dict[int, Any], value: int, side: int, limit: int) -> float | None:
    try:
        whole, *rest = map(float, tags[value] if isinstance(tags[value], tuple) else [tags[value]])
    except KeyError, TypeError, ValueError:
        return None
    # Unused minutes or seconds are written as 0/0, and some writers put the sign on the numbers.
    degrees = abs(whole) + sum(abs(part) / 60**index for index, part in enumerate(rest, 1) if not math.isnan(part))
    letter = tags.get(side, "")
    letter = letter.decode("latin-1") if isinstance(letter, bytes) else str(letter)
    negative = letter.upper().startswith(("S", "W")) or any(part < 0 for part in (whole, *rest))
    return round(-degrees if negative else degrees, 7) if degrees <= limit else None
