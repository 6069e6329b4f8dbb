"""The inspection report: the photos with the surest defects first, each with zoomed crops."""

import heapq
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from insulite.engine.inference.judge import Judge
from insulite.engine.reports.detection_files import Finding
from insulite.engine.reports.drawing import class_colour, draw_boxes
from insulite.engine.reports.pages import data_uri, write_page
from insulite.engine.reports.pictures import save_jpeg, with_detections
from insulite.engine.reports.tally import Tally
from insulite.errors import InputError

log = logging.getLogger("insulite")
MOST_PHOTOS = 300  # which keeps the page, and the memory, small for a flight of any length
MOST_CROPS = 12
DRAWN_SIDE, THUMBNAIL_SIDE, CROP_SIDE = 1500, 480, 160


def _crop(picture: Image.Image, box: Sequence[float], label: int) -> Image.Image:
    """A square around `box`, which is in the picture's pixels, with room for its surroundings."""
    side = min(max(2 * (box[2] - box[0]), 2 * (box[3] - box[1]), 32), *picture.size)
    left, top = (min(max(0, (box[axis] + box[axis + 2] - side) / 2), picture.size[axis] - side) for axis in (0, 1))
    crop = picture.resize((CROP_SIDE, CROP_SIDE), Image.Resampling.BICUBIC, (left, top, left + side, top + side))
    moved = [(value - (left, top)[axis % 2]) * CROP_SIDE / side for axis, value in enumerate(box)]
    return draw_boxes(crop, [moved], [label], [""] * (label + 1))


class Inspection:
    """Gathers report.html. Classes that are not defects are drawn, but neither ranked nor cropped."""

    def __init__(self, judge: Judge) -> None:
        self._judge, self._classes = judge, judge.card.classes
        self._best: list[tuple[float, int, dict[str, Any]]] = []
        self._added = 0

    def describe(self, finding: Finding, drawn_path: Path | None) -> dict[str, Any]:
        """One photo's part of the page, with pictures if there is a path to draw to. Safe on any thread."""
        defects = [entry for entry in finding.entries(self._classes) if entry["class"] in self._judge.defect_names]
        source = finding.source
        entry = {"name": source.name, "frame": source.frame, "seconds": source.seconds, "defects": defects}
        entry |= finding.origin._asdict() | {"thumbnail": None, "fault": None}
        try:
            if drawn_path is not None:
                self._illustrate(entry, finding, drawn_path)
        except InputError as error:  # the photo has gone since it was inspected, and its detections still hold
            entry["fault"] = f"inspected, but not drawn: {error}"
            log.warning("warning: %s", entry["fault"])
        return entry

    def _illustrate(self, entry: dict[str, Any], finding: Finding, drawn_path: Path) -> None:
        source, defects = finding.source, entry["defects"]
        picture = source.picture(DRAWN_SIDE)
        shrink = max(1, max(picture.size) // DRAWN_SIDE)
        drawn = with_detections(picture.reduce(shrink), finding.size, finding.detections, self._classes)
        save_jpeg(drawn, drawn_path, 88)
        if defects:
            drawn.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE), Image.Resampling.BILINEAR)
            entry["thumbnail"] = data_uri(drawn)
            # A speck deserves the photo's full detail; a large defect does not need it.
            least = min(max(box[2] - box[0], box[3] - box[1], 1) for box in (defect["box"] for defect in defects))
            if (wanted := min(1.0, CROP_SIDE / 4 / least) * max(finding.size)) > max(picture.size):
                picture = source.picture(round(wanted))
        for defect in defects[:MOST_CROPS]:
            box = [value * picture.width / finding.size[0] for value in defect["box"]]
            defect["crop"] = data_uri(_crop(picture, box, self._classes.index(defect["class"])))

    def add(self, entry: dict[str, Any]) -> None:
        """Keeps what `describe` gave, if it is among the surest."""
        self._added += 1
        if entry["defects"]:
            keep = heapq.heappush if len(self._best) < MOST_PHOTOS else heapq.heappushpop
            keep(self._best, (entry["defects"][0]["score"], -self._added, entry))

    def write(self, path: Path, weights: str, tally: Tally) -> None:
        """`weights` is how the page names the model's file."""
        names = self._judge.defect_names
        write_page(
            "inspection.html",
            path,
            photos=[entry for _, _, entry in sorted(self._best, reverse=True)],
            classes=[(name, tally.defects[name], class_colour(self._classes.index(name))) for name in names],
            weights=weights,
            judge=self._judge,
            tally=tally,
        )
