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
NUMBER = r"[-+]?\d{1,9}(?:\.\d{1,20})?"
_DJI = {
    "altitude": "AbsoluteAltitude",
    "relative_altitude": "RelativeAltitude",
    "gimbal_yaw": "GimbalYawDegree",
    "gimbal_pitch": "GimbalPitchDegree",
    "gimbal_roll": "GimbalRollDegree",
}


class Origin(NamedTuple):
    """A photo's time, its WGS 84 position with north and east positive, and its view. What is unknown is None."""

    time: str | None = None  # ISO 8601, on the camera's clock
    latitude: float | None = None  # degrees
    longitude: float | None = None
    altitude: float | None = None  # metres above the sea, as the camera has it
    relative_altitude: float | None = None  # metres above the place of take-off
    gimbal_yaw: float | None = None  # degrees, clockwise from north
    gimbal_pitch: float | None = None  # −90 looks straight down
    gimbal_roll: float | None = None

    def checked(self) -> Origin:
        """Without a position that cannot be one. Cameras that have no fix write zeros."""
        north, east = self.latitude, self.longitude
        has_fix = north is not None and east is not None and (north, east) != (0, 0)
        is_real = has_fix and abs(north or 0) <= 90 and abs(east or 0) <= 180
        return self if is_real else self._replace(latitude=None, longitude=None, altitude=None)


def origin_of(path: Path) -> Origin:
    """Missing or damaged metadata leaves fields empty; the photo itself is still worth inspecting."""
    known: dict[str, Any] = {}
    with suppress(*DECODING_ERRORS), opened(path) as image:
        if isinstance(xmp := image.info.get("xmp"), bytes):
            # Cameras write these as attributes, and editors rewrite them as elements.
            found = dict(re.findall(rf"""drone-dji:(\w+)\s*(?:=\s*["']|>)\s*({NUMBER})""", xmp.decode("latin-1")))
            known |= {field: float(found[name]) for field, name in _DJI.items() if name in found}
        exif = Image.Image.getexif(image)  # PNG's own method would decode every pixel
        with suppress(*DECODING_ERRORS):
            tags = {**exif, **exif.get_ifd(ExifTags.IFD.Exif)}
            stamps = (ExifTags.Base.DateTimeOriginal, ExifTags.Base.DateTimeDigitized, ExifTags.Base.DateTime)
            known["time"] = next(filter(None, (time_in(tags.get(stamp)) for stamp in stamps)), None)
        place = exif.get_ifd(ExifTags.IFD.GPSInfo)
        known["latitude"] = _degrees(place, GPS.GPSLatitude, GPS.GPSLatitudeRef, 90)
        known["longitude"] = _degrees(place, GPS.GPSLongitude, GPS.GPSLongitudeRef, 180)
        with suppress(KeyError, TypeError, ValueError):
            if math.isfinite(metres := round(float(place[GPS.GPSAltitude]), 3)):
                known["altitude"] = -metres if place.get(GPS.GPSAltitudeRef) in (1, b"\x01") else metres
    return Origin(**known).checked()


def time_in(stamp: object) -> str | None:
    """The first time in a text, as ISO 8601. Cameras divide a date by colons, dashes, slashes or dots."""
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
