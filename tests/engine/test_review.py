"""From a flight to findings, through the report in a browser, to a work list and back into training."""

import csv
import json
import shutil
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

import insulite
from insulite.data import inputs, read_dataset, synthetic
from insulite.data.images import read_image
from insulite.data.settings import ClassSettings
from insulite.engine.cli import main
from insulite.engine.reports import inspection
from insulite.engine.reports.findings import CROP_SIDE

NOTE = '=1+1, "third" <b>disc</b>'
XMP = b'<rdf:Description drone-dji:RelativeAltitude="+31.20" drone-dji:GimbalPitchDegree="-12.0"/>'


def film(path, pictures):
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, pictures[0].shape[1::-1])
    for pixels in pictures:
        video.write(cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))
    video.release()


@pytest.fixture(scope="module")
def flight(trained, tmp_path_factory):
    """Three towers of three photos, 1 km apart, and a video that sways before a fourth."""
    root, random = tmp_path_factory.mktemp("flight"), np.random.default_rng(5)
    scenes = (synthetic.scene(random, (160, 96)) for _ in range(200))
    damaged = [(picture, boxes) for picture, boxes in scenes if sum(box[0] < 2 for box in boxes) == 2]
    (root / "card").mkdir()
    for index, (picture, _) in enumerate(damaged[:9]):
        exif = Image.Exif()
        exif.get_ifd(ExifTags.IFD.GPSInfo).update(
            {1: "N", 2: (47.0, 0.6 * (index // 3), index % 3 / 4), 3: "E", 4: (8.0,), 6: 450.5}
        )
        picture.save(root / f"card/#{index} é.jpg", exif=exif, xmp=XMP, quality=95)
    wide = np.pad(np.asarray(damaged[9][0]), ((0, 0), (6, 6), (0, 0)), "edge")
    film(root / "card/clip.avi", [wide[:, shift : shift + 160].copy() for shift in (0, 6, 12, 6) * 8])
    (root / "card/clip.SRT").write_text(
        "1\n00:00:00,000 --> 00:00:04,000\n[latitude: 47.05] [longitude: 8.0] [rel_alt: 9.5]"
    )
    insulite.predict(weights=trained["weights"], source=root / "card", out=root / "out")
    return root / "out"


def test_a_defect_in_a_video_is_one_finding_and_each_has_its_site_and_view(flight):
    summary, findings = (json.loads((flight / f"{name}.json").read_text()) for name in ("summary", "findings"))
    filmed = [finding for finding in findings if finding["frame"] is not None]
    assert summary["findings"] == len(findings) == sum(site["findings"] for site in summary["sites"])
    assert [(round(site["latitude"], 2), site["photos"]) for site in summary["sites"]] == [
        (47, 3),
        (47.01, 3),
        (47.02, 3),
        (47.05, 32),
    ]
    assert [(one["site"], one["frames"] > 20, one["relative_altitude"]) for one in filmed] == [
        ("Site 4", True, 9.5)
    ] * 2
    row = next(csv.DictReader((flight / "detections.csv").open(encoding="utf-8")))
    assert (row["altitude"], row["relative_altitude"], row["gimbal_pitch"]) == ("450.5", "31.2", "-12.0")
    assert len(list((flight / "images").rglob("*"))) == 10
    video = cv2.VideoCapture(str(flight / "images/clip.mp4"))
    assert (video.get(cv2.CAP_PROP_FRAME_COUNT), video.get(cv2.CAP_PROP_FPS)) == (32, 10)


def saved(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save review").click()
    download.value.save_as(path)
    return json.loads(path.read_text(encoding="utf-8"))


def test_a_review_survives_a_reload_and_becomes_a_work_list_and_a_training_set(
    flight, page, trained, data, tmp_path, no_plots
):
    page.goto((flight / "report.html").as_uri())
    cards = [page.locator(f"#site-{site} figure:visible") for site in range(4)]
    page.keyboard.press("ArrowRight")
    for _ in range(cards[0].count()):  # the first tower by keyboard: all false alarms, after one slip
        for key in ("c", "u", "x"):
            page.keyboard.press(key)
    page.keyboard.press("n")
    page.keyboard.type(NOTE)
    for key in ("Enter", "1", "Escape"):  # of the second, one finding alone
        page.keyboard.press(key)
    cards[3].first.locator("img").click()  # the video by mouse
    expect(page.locator("#large")).to_have_js_property("naturalWidth", CROP_SIDE)
    assert page.get_attribute("#original", "href").startswith(f"{(flight.parent / 'card/clip.avi').as_uri()}#t=")
    page.select_option("#label", "broken")
    page.locator("dialog").get_by_role("button", name="Confirm").click()
    page.get_by_role("button", name="Close").click()
    cards[3].last.get_by_role("button", name="Reject").click()
    progress = page.inner_text("#progress")
    page.reload()
    assert page.inner_text("#progress") == progress
    assert progress.startswith(f"{cards[0].count() + 3} of ") and ", 2 confirmed" in progress
    review = saved(page, tmp_path / "review.json")

    result = insulite.review(review=tmp_path / "review.json", out=tmp_path / "corrections")
    rows = list(csv.DictReader((result["out"] / "worklist.csv").open(encoding="utf-8")))
    assert [(row["site"], row["class"], row["note"]) for row in rows] == [
        ("Site 2", "flashover", f"'{NOTE}"),
        ("Site 4", "broken", ""),
    ]
    places = [node.text for node in ElementTree.parse(result["out"] / "worklist.kml").iterfind(".//{*}coordinates")]
    assert places == [f"{row['longitude']},{row['latitude']}" for row in rows]
    page.goto((result["out"] / "worklist.html").as_uri())
    assert page.locator("h2").all_inner_texts() == ["Site 2", "Site 4"]
    assert NOTE in page.inner_text("body") and "at Site 2, Site 3." in page.inner_text("body")

    corrections = read_dataset(result["data"])
    frames = [record for record in corrections.splits["train"] if record.path.parent.name == "frames"]
    photos = {record.path.name: record for record in corrections.splits["train"] if record not in frames}
    assert photos.keys() == {f"#{index} é.jpg" for index in range(3)}  # the second tower's has another finding
    assert {label for record in photos.values() for label in record.labels[~record.crowd].tolist()} == {2}
    assert frames and all(record.labels[~record.crowd & (record.labels < 2)].tolist() == [1] for record in frames)
    video = cv2.VideoCapture(str(flight.parent / "card/clip.avi"))
    original = [video.read()[1] for _ in range(32)][int(frames[0].path.stem[-6:])]
    assert np.abs(np.asarray(read_image(frames[0].path)[0], int) - original[..., ::-1]).mean() < 3
    again = insulite.train(weights=trained["weights"], data=[data, result["data"]], epochs=0.2, out=tmp_path / "again")
    assert again["images"] == {"train": 96 + 3 + len(frames), "val": 16}

    # In another browser, the file brings the verdicts back.
    page.goto((flight / "report.html").as_uri())
    page.evaluate("localStorage.clear()")
    page.reload()
    page.set_input_files("#file", tmp_path / "review.json")
    page.get_by_text("2 confirmed").wait_for()
    assert saved(page, tmp_path / "second.json") == review


def test_weak_findings_show_on_request_and_a_long_report_says_what_it_leaves_out(
    flight, page, trained, tmp_path, monkeypatch
):
    monkeypatch.setattr(inspection, "MOST_FINDINGS", 12)
    monkeypatch.setattr(inspection, "MOST_EMBEDDED", 2)
    scores = sorted(one["score"] for one in json.loads((flight / "findings.json").read_text()) if one["frame"] is None)
    shared = {"weights": trained["weights"], "source": f"{flight.parent}/card/*.jpg", "threshold": scores[-5] - 1e-5}
    insulite.predict(**shared, out=tmp_path / "out")
    page.goto((tmp_path / "out/report.html").as_uri())
    assert page.locator("figure:visible").count() == 5
    page.keyboard.press("w")
    assert page.locator("figure:visible").count() == 12
    assert "are left out" in page.inner_text("body")
    page.locator("figure").last.scroll_into_view_if_needed()
    expect(page.locator("figure img").last).to_have_js_property("naturalWidth", CROP_SIDE)  # from its file


@pytest.mark.parametrize(
    ("content", "cause"),
    [("[]", "press Save"), ('{"findings": []}', "not a review"), ('{"findings": [], "format_version": 1}', "damaged")],
)
def test_another_file_is_refused_by_its_cause(tmp_path, capsys, content, cause):
    (tmp_path / "review.json").write_text(content)
    assert main("review", [str(tmp_path / "review.json"), "--out", str(tmp_path / "out")]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_joined_sets_share_classes_by_name_keep_the_first_split_and_guard_it(toy_data, tmp_path, no_plots):
    first = shutil.copytree(toy_data.parent, tmp_path / "first", ignore=shutil.ignore_patterns("val", "data.yaml"))
    (first / "classes.txt").write_text("flashover\nbroken\ninsulator\n")
    alone = inputs.read(first, ClassSettings())
    (second := tmp_path / "second").mkdir()
    (second / "classes.txt").write_text("nest\ninsulator\n")
    for name, source in (("twin", alone.splits["val"][0].path), ("new", toy_data.parent / "images/val/0000.jpg")):
        Image.open(source).transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(second / f"{name}.png")
        (second / f"{name}.txt").write_text("0 .2 .2 .1 .1\n1 .5 .5 .4 .4\n")
    both = inputs.read([first, second], ClassSettings())
    assert [record.path for record in both.splits["val"]] == [record.path for record in alone.splits["val"]]
    assert [both.classes[label] for label in both.splits["train"][-1].labels] == ["nest", "insulator"]
    assert main("train", ["--data", str(first), str(second), "--epochs", "0", "--out", str(tmp_path / "out")]) == 0
    assert insulite.train(resume=tmp_path / "out")["images"]["train"] == len(alone.splits["train"]) + 1
