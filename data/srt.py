"""Time and position along a video, from the subtitle file that a DJI drone writes beside it."""

import logging
import re
from bisect import bisect_right
from itertools import batched
from pathlib import Path

from insulite.data.exif import NUMBER, Origin, time_in
from insulite.data.formats.text import read_text
from insulite.errors import InputError

log = logging.getLogger("insulite")
STALE_SECONDS = 2  # past the end of a caption, its position no longer holds
_CLOCK = r"(\d{1,3}):(\d\d):(\d\d[,.]\d{1,3})"
_NAMES = {
    "latitude": "latitude",
    "longitude": "longt?itude",  # as the Mavic 2 spells it
    "altitude": "abs_alt|altitude",
    "relative_altitude": "rel_alt|barometer|H",
    "gimbal_yaw": "gb_yaw",
    "gimbal_pitch": "gb_pitch",
    "gimbal_roll": "gb_roll",
}
_FIELDS = {field: re.compile(rf"\b(?:{names}) ?[: ] ?({NUMBER})", re.IGNORECASE) for field, names in _NAMES.items()}
_POSITION = re.compile(rf"\b(?:GPS|RTK) ?\( ?({NUMBER}), ?({NUMBER}), ?{NUMBER}(M?)")


def _seconds(hours: str, minutes: str, seconds: str) -> float:
    return 3600 * int(hours) + 60 * int(minutes) + float(seconds.replace(",", "."))


def _origin(caption: str) -> Origin:
    known = {field: float(match[1]) for field, pattern in _FIELDS.items() if (match := pattern.search(caption))}
    if position := _POSITION.search(caption):
        # Older drones put the longitude first. The Matrice, whose third number is in metres, does not.
        known["latitude"], known["longitude"] = map(
            float, position.group(1, 2) if position[3] else position.group(2, 1)
        )
    return Origin(time_in(caption), **known).checked()


class FlightLog:
    """Of the video at `path`. Without a subtitle file of its name, it knows nothing."""

    def __init__(self, path: Path) -> None:
        self._captions: list[tuple[float, float, str]] = []
        file = next(filter(Path.is_file, map(path.with_suffix, (".SRT", ".srt"))), None)
        if file is None:
            return
        try:
            _, *parts = re.split(rf"{_CLOCK} *--> *{_CLOCK}", read_text(file))
        except InputError as error:
            log.warning("warning: %s; the video's frames get no time or position", error)
            return
        rows = batched(parts, 7, strict=True)
        self._captions = sorted((_seconds(*row[:3]), _seconds(*row[3:6]), row[6]) for row in rows)
        if not any(_origin(caption).latitude is not None for *_, caption in self._captions):
            log.warning("warning: %s: holds no position in a form that DJI's drones write", file)

    def at(self, seconds: float) -> Origin:
        """Of the frame that many seconds into the video."""
        # Captions are timed to the millisecond, and may begin just after their frame.
        index = bisect_right(self._captions, seconds + 0.005, key=lambda caption: caption[0]) - 1
        if not self._captions or seconds > self._captions[max(0, index)][1] + STALE_SECONDS:
            return Origin()
        return _origin(self._captions[max(0, index)][2])
