import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from insulite.data.exif import Origin
from insulite.data.places import sites_of
from insulite.data.srt import FlightLog

METRE = 1 / 111_195  # in degrees of latitude


def at(north=None, minute=None):
    time = None if minute is None else f"2026-05-04T13:{int(minute):02}:{int(minute % 1 * 60):02}"
    return Origin(time) if north is None else Origin(time, 47 + north * METRE, 8.0)


@given(st.lists(st.integers(120, 400), min_size=1, max_size=6), st.integers(0, 99))
def test_an_unbroken_flight_is_cut_between_the_towers_at_which_it_lingered(spans, seed):
    towers = np.cumsum([0, *spans])
    lingering = (towers[:, None] + np.random.default_rng(seed).uniform(-8, 8, (len(towers), 12))).ravel()
    places = [*lingering, *np.arange(0, towers[-1], 20)]
    sites = sites_of([at(north) for north in places], [""] * len(places))
    assert sorted(index for site in sites for index in site) == list(range(len(places)))
    assert all(np.ptp([places[index] for index in site]) <= 100.1 for site in sites)
    holding = [[site for site in sites if set(site) & set(range(12 * n, 12 * n + 12))] for n in range(len(towers))]
    assert [len(own) for own in holding] == [1] * len(towers)


def test_without_gps_the_time_decides_and_then_the_folder():
    origins = [
        at(0, 0),
        at(500, 1),
        at(None, 0.8),
        at(None, 20),
        at(None, 20.5),
        at(None, 40),
        at(None, 40),
        at(),
        at(),
        at(),
    ]
    assert sites_of(origins, "aaaaaababb") == [[0], [1, 2], [3, 4], [5], [6], [7], [8, 9]]


@pytest.mark.parametrize(
    ("caption", "wanted"),
    [
        (
            '<font size="28">FrameCnt: 2\n2026-05-04 13:02:01.123\n[iso: 100] [latitude: -33.5] [longitude: 151.25] '
            "[rel_alt: 30.100 abs_alt: 450.2] [gb_yaw: 10.5 gb_pitch: -30.0 gb_roll: 0.0] </font>",
            Origin("2026-05-04T13:02:01", -33.5, 151.25, 450.2, 30.1, 10.5, -30, 0),
        ),
        (
            "2019-09-25 01:22:35,118,697\n[latitude : 41.4] [longtitude : 2.2] [altitude: 100.5]",
            Origin("2019-09-25T01:22:35", 41.4, 2.2, 100.5),
        ),
        (
            "HOME(149.0,-20.0) 2017.08.05 14:11:51\nGPS(149.02,-20.25,16) BAROMETER:1.9\nISO:100",
            Origin("2017-08-05T14:11:51", -20.25, 149.02, None, 1.9),
        ),
        ("F/2.8, ISO 100, GPS (8.6, 47.1, 19), D 24.5m, H 6.00m, H.S 0.1m/s", Origin(None, 47.1, 8.6, None, 6)),
        ("GPS(36.6146,-6.1120,0.0M) BAROMETER:0.3M", Origin(None, 36.6146, -6.112, None, 0.3)),
        ("[latitude: 0.000000] [longitude: 0.000000] [rel_alt: 1.0 abs_alt: 0.0]", Origin(relative_altitude=1)),
    ],
)
def test_the_subtitles_of_each_generation_of_drone(tmp_path, caption, wanted):
    text = f"\ufeff1\n00:00:00,000 --> 00:00:01,000\nnothing\n\n2\n00:00:01,000 --> 00:00:02,000\n{caption}\n"
    (tmp_path / "DJI_0001.SRT").write_text(text, encoding="utf-8", newline="\r\n")
    flight = FlightLog(tmp_path / "DJI_0001.MP4")
    assert [flight.at(seconds) for seconds in (0.9, 1, 60)] == [Origin(), wanted, Origin()]
