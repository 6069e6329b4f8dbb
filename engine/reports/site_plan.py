"""Where the sites lie, for a drawing with north at the top."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from insulite.data.places import EARTH_RADIUS
from insulite.engine.reports.review_file import Site

WIDTH, MOST_HEIGHT, MARGIN = 480, 300, 28  # in the drawing's units
LEAST_METRES = 200


def site_plan(sites: Sequence[Site]) -> dict[str, Any] | None:
    """The size, each located site's index with its x and y, and the scale bar. None if no site has a position."""
    located = {index: (site.latitude, site.longitude) for index, site in enumerate(sites) if site.latitude is not None}
    if not located:
        return None
    north, east = np.radians(np.array(list(located.values()), float)).T
    east = (east - east[0] + math.pi) % math.tau  # in one piece across the date line
    metres = EARTH_RADIUS * np.stack([east * math.cos(north.mean()), -north], 1)
    extent = np.ptp(metres, axis=0)
    scale = float(((np.array([WIDTH, MOST_HEIGHT]) - 2 * MARGIN) / extent.clip(min=LEAST_METRES)).min())
    height = round(extent[1] * scale + 2 * MARGIN)
    points = ((metres - metres.min(0) - extent / 2) * scale + (WIDTH / 2, height / 2)).round(1).tolist()
    bar = max(x for power in range(9) for x in (10**power, 2 * 10**power, 5 * 10**power) if x * scale <= WIDTH / 4)
    return {
        "width": WIDTH,
        "height": height + 16,
        "points": [(index, *point) for index, point in zip(located, points, strict=True)],
        "bar": round(bar * scale, 1),
        "bar_text": f"{bar} m" if bar < 1000 else f"{bar // 1000} km",
    }
