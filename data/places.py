"""Which photos were taken at one place. They show the same tower, so one in train flatters the score of the others.

Two photos are neighbours if they were taken under NEAR_METRES apart or, if either has no GPS, within NEAR_SECONDS.
"""

import itertools
from collections.abc import Hashable, Iterator, Sequence
from datetime import datetime

import numpy as np

from insulite.data.exif import Origin, origin_of
from insulite.data.records import Record
from insulite.data.twins.search import connected

NEAR_METRES = 30
NEAR_SECONDS = 60
# A chain of neighbours that goes further or lasts longer than a visit to one tower is a flight.
_FLIGHT_METRES = 150
_FLIGHT_SECONDS = 600
_SITE_METRES = 100  # across, at most
EARTH_RADIUS = 6_371_000


def near(records: Sequence[Record], others: Sequence[Record]) -> np.ndarray:
    """bool [N]: which of the N `records` have a neighbour among `others`."""
    points, times = _whereabouts(records)
    located, found = _known(points), np.zeros(len(records), bool)
    if not located.any() and np.isnan(times).all():
        return found
    other_points, other_times = _whereabouts(others)
    also_located = _known(other_points)
    found[located] = _nearest(points[located], np.unique(other_points[also_located], axis=0))[0] < NEAR_METRES
    for chosen, rivals in ((located, other_times[~also_located]), (~located, other_times)):
        first, last = _within_a_minute(times[chosen], np.sort(rivals[~np.isnan(rivals)]))
        found[chosen] |= first < last
    return found


def place_groups(
    records: Sequence[Record], share: float = 0.2, bound: Sequence[tuple[int, int]] = ()
) -> list[list[int]]:
    """The positions in `records` of each place's photos: chains of neighbours. Every record is in one group.

    An unbroken flight, or a place that holds nearly all photos, is cut into stretches of about `share` of the records.
    The pairs of positions in `bound`, such as twins, end up in one group.
    """
    points, times = _whereabouts(records)
    stretch = max(1, share * len(records))
    bundles = {member: bundle[0] for bundle in connected(len(records), bound) for member in bundle}
    links = list(bound)
    for group in connected(len(records), [*_links_in_space(points), *_links_in_time(times, _known(points))]):
        parts = [group]
        if (count := round(len(group) / stretch)) > 1:
            course, is_flight = _course(points[group], times[group])
            if is_flight or len(records) - len(group) < stretch / 2:
                # One member speaks for its bundle, or a bundle across a cut would join the stretches again.
                speakers = set({bundles[member]: member for member in group}.values())
                parts = [[group[n] for n in part if group[n] in speakers] for part in _cut(course, count)]
        links += [(part[0], member) for part in parts for member in part]
    return connected(len(records), links)


def sites_of(origins: Sequence[Origin], folders: Sequence[Hashable]) -> list[list[int]]:
    """The positions in `origins` of the pictures of each site, such as a tower. Every picture is in one.

    Those with GPS form chains of neighbours, and a flight is cut at its longest steps. One without joins the picture
    with GPS that is nearest in time, within a minute; or else those of its folder, as far as their times chain.
    """
    points, times = _located(origins)
    located, links = _known(points), list[tuple[int, int]]()
    chains = [np.array(chain) for chain in connected(len(origins), list(_links_in_space(points))) if len(chain) > 1]
    while chains:
        chain = chains.pop()
        course, is_flight = _course(points[chain], times[chain], _SITE_METRES)
        if is_flight:
            order = np.argsort(course, kind="stable")
            middles = (course[order][1:] + course[order][:-1]) / 2
            centrality = np.minimum(middles - course.min(), course.max() - middles)
            chains += np.split(chain[order], [(np.diff(course[order]).round(2) * centrality**0.25).argmax() + 1])
        else:
            links += [(chain[0], member) for member in chain.tolist()]
    anchors = np.flatnonzero(located & ~np.isnan(times))
    anchors = anchors[np.argsort(times[anchors], kind="stable")]
    anchor_times, latest = times[anchors], dict[Hashable, int]()
    for index in np.flatnonzero(~located)[np.argsort(times[~located], kind="stable")].tolist():
        first, last = _within_a_minute(times[index], anchor_times)
        if first < last:
            links.append((index, int(anchors[first + np.abs(anchor_times[first:last] - times[index]).argmin()])))
            continue
        key = folders[index], np.isnan(times[index])
        if key in latest and not times[index] - times[latest[key]] > NEAR_SECONDS:
            links.append((index, latest[key]))
        latest[key] = index
    return sorted(map(sorted, connected(len(origins), links)))


def _whereabouts(records: Sequence[Record]) -> tuple[np.ndarray, np.ndarray]:
    return _located([origin_of(record.path) for record in records])


def _located(origins: Sequence[Origin]) -> tuple[np.ndarray, np.ndarray]:
    """[N, 3] metres from the Earth's centre, and [N] seconds on the camera's clock. What is unknown is NaN."""
    north, east = np.radians(np.array([origin[1:3] for origin in origins], float).reshape(-1, 2)).T
    points = np.stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)], axis=1)
    times = [time and (datetime.fromisoformat(time) - datetime(2000, 1, 1)).total_seconds() for time, *_ in origins]
    return EARTH_RADIUS * points, np.array(times, float)


def _known(points: np.ndarray) -> np.ndarray:
    return ~np.isnan(points[:, 0])


def _nearest(points: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each point, the distance to the nearest of `others` and its position; infinite if none is a neighbour."""
    from scipy.spatial import KDTree  # slow to import, and most sets have no GPS

    return KDTree(others).query(points, distance_upper_bound=NEAR_METRES)


def _within_a_minute(times: np.ndarray, ordered: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each time, the start and end of the slice of `ordered` that is near it."""
    return np.searchsorted(ordered, times - NEAR_SECONDS), np.searchsorted(ordered, times + NEAR_SECONDS, "right")


def _links_in_space(points: np.ndarray) -> Iterator[tuple[int, int]]:
    """Enough pairs of neighbours to chain them all. Listing every pair would be quadratic where a drone hovered.

    The points of a small cube are all neighbours. Cubes are coloured so that only one of a colour is within reach of
    any point, and so the nearest point of each colour leads to every cube that is.
    """
    located = np.flatnonzero(_known(points))
    cubes = np.floor(points[located] / (NEAR_METRES / 1.75)).astype(np.int64)
    _, firsts, cube_of = np.unique(cubes, axis=0, return_index=True, return_inverse=True)
    leaders = located[firsts][cube_of]
    yield from zip(located.tolist(), leaders.tolist(), strict=True)
    distinct, kept = np.unique(points[located], axis=0, return_index=True)
    leaders, colours = leaders[kept], cubes[kept] % 5 @ (25, 5, 1)
    for colour in np.unique(colours)[:-1]:
        own, later = colours == colour, colours > colour
        distances, nearest = _nearest(distinct[later], distinct[own])
        close = distances < NEAR_METRES
        yield from set(zip(leaders[later][close].tolist(), leaders[own][nearest[close]].tolist(), strict=True))


def _links_in_time(times: np.ndarray, located: np.ndarray) -> Iterator[tuple[int, int]]:
    """Successive photos are linked if both lie within a minute of one that has no GPS."""
    order = np.argsort(times)[: np.count_nonzero(~np.isnan(times))]
    first, last = _within_a_minute(times[order][~located[order]], times[order])
    open_slices = np.cumsum(np.bincount(first, minlength=len(order)) - np.bincount(last - 1, minlength=len(order)))
    return itertools.compress(itertools.pairwise(order.tolist()), open_slices)


def _course(points: np.ndarray, times: np.ndarray, metres: float = _FLIGHT_METRES) -> tuple[np.ndarray, bool]:
    """How far along its chain each photo lies, [N], and whether the chain is a flight."""
    located, timed = _known(points), ~np.isnan(times)
    if located.any():
        # By position rather than time, since a flight may come back along the same line.
        centred = points - points[located].mean(axis=0)
        axis = np.linalg.svd(centred[located], full_matrices=False).Vh[0]
        along = centred @ (axis * np.sign(axis[np.abs(axis).argmax()]))  # the sign differs between machines
        if np.ptp(along[located]) > metres:
            if (anchors := np.flatnonzero(located & timed)).size:
                anchors = anchors[np.argsort(times[anchors])]
                along[~located] = np.interp(times[~located], times[anchors], along[anchors])
            return along, True
    lasts = timed.any() and np.ptp(times[timed]) > _FLIGHT_SECONDS
    return np.nan_to_num(times), bool(lasts and located.mean() < 0.5)


def _cut(course: np.ndarray, count: int) -> list[np.ndarray]:
    """The positions in each of `count` stretches. A cut moves a little to fall where the step is longest."""
    order = np.argsort(course, kind="stable")
    steps, reach = np.diff(course[order]).round(), len(course) // count // 5
    cuts = []
    for number in range(1, count):
        even = number * len(course) // count
        cuts.append(max(range(even - reach, even + reach + 1), key=lambda cut: (steps[cut - 1], -abs(cut - even))))
    return np.split(order, cuts)
