import csv
import json
import shutil

import cv2
import numpy as np
import pytest
import torch
from PIL import ExifTags, Image

import insulite
from insulite.data.read import read_dataset
from insulite.detectors import checkpoint
from insulite.detectors.boxes import iou

HOSTILE = '=1+1"><img src=x onerror=document.title=1>'


@pytest.fixture(scope="module")
def photo(data):
    return Image.open(data.parent / "images/val/0001.jpg").convert("RGB")


@pytest.fixture(scope="module")
def inspected(trained, data, photo, tmp_path_factory):
    """A folder with GPS data, awkward names and a broken file, run by a model with an awkward class name."""
    root = tmp_path_factory.mktemp("flight")
    source = shutil.copytree(data.parent / "images/val", root / "photos")
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = "2026:05:04 13:02:01"
    exif.get_ifd(ExifTags.IFD.GPSInfo).update({1: "S", 2: (33.0, 30.0, 0.0), 3: "W", 4: (70.0, 15.0, 36.0)})
    photo.save(source / "<b>tower é.JPG", exif=exif)
    photo.save(source / "0001.png")
    (source / "broken.jpg").write_bytes(b"not a photo")
    model = checkpoint.load(trained["weights"])
    model.update_card(classes=("flashover", "broken", HOSTILE), category_ids=(2, 7, 90))
    checkpoint.save(model, root / "model.safetensors")
    found = insulite.predict(
        weights=root / "model.safetensors", source=source, labels=["yolo", "coco"], threshold=0.1, out=root / "out"
    )
    return found, root / "out"


def test_every_kind_of_input_gives_the_same_boxes(trained, photo, tmp_path):
    photo.save(tmp_path / "a.png")
    model, pixels = insulite.load(trained["weights"]), np.array(photo)
    tensor = torch.from_numpy(pixels).permute(2, 0, 1)
    first, *others = model([tmp_path / "a.png", str(tmp_path / "a.png"), photo, pixels, tensor, tensor / 255])
    assert len(first.boxes)
    for other in [*others, *model(torch.stack([tensor] * 2))]:
        torch.testing.assert_close(other, first, atol=1e-3, rtol=0)
    listed = insulite.predict(weights=trained["weights"], source=pixels)
    assert [entry["box"] for entry in listed] == pytest.approx(first.boxes.numpy(), abs=0.01)
    with pytest.raises(insulite.InputError, match="from 0 to 1"):
        model(pixels.astype(float))


@pytest.mark.parametrize("one_batch_a_core", [True, False])
def test_mixed_shapes_on_several_threads_keep_their_order(trained, photo, one_batch_a_core):
    model = insulite.load(trained["weights"], device="cpu")
    model.batch_size, model.runner.one_batch_a_core = 3, one_batch_a_core
    photos = [photo.crop((index, 0, 60 if index % 7 == 2 else 160, 96)) for index in range(20)]
    alone = [model(single) for single in photos]
    torch.set_num_threads(2)
    try:
        torch.testing.assert_close(model(photos), alone, atol=1e-2, rtol=0)
        assert torch.get_num_threads() == 2
    finally:
        torch.set_num_threads(1)


@pytest.mark.parametrize(("orientation", "undo"), list(enumerate([None, 0, 3, 1, 5, 2, 6, 4], 1)))
def test_boxes_are_in_the_upright_photos_own_pixels(trained, photo, tmp_path, orientation, undo):
    large, exif = photo.resize((1600, 960), Image.Resampling.BICUBIC), Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    (large if undo is None else large.transpose(undo)).save(tmp_path / "a.jpg", exif=exif, quality=95)
    model = insulite.load(trained["weights"])
    assert iou(model(photo).boxes[0] * 10, model(tmp_path / "a.jpg", 0.05).boxes).max() > 0.85


def test_results_agree_across_formats_and_one_broken_photo_is_listed(inspected):
    found, out = inspected
    assert json.loads((out / "detections.json").read_text()) == found
    rows = list(csv.DictReader((out / "detections.csv").open(encoding="utf-8")))
    assert [float(row["x1"]) for row in rows] == [entry["box"][2] for entry in found]
    assert f"'{HOSTILE}" in {row["class"] for row in rows}
    located = [row for row in json.loads((out / "detections.geojson").read_text())["features"] if row["geometry"]]
    assert located[0]["geometry"]["coordinates"] == [-70.26, -33.5]
    assert located[0]["properties"]["time"] == "2026-05-04T13:02:01"
    assert "broken.jpg" in json.loads((out / "summary.json").read_text())["unreadable"][0]
    assert len(list((out / "images").iterdir())) == len(list((out / "labels").iterdir())) == 18
    relabelled = read_dataset(out / "labels.coco.json")
    assert relabelled.category_ids == (2, 7, 90)
    boxes = {str(record.path): record.boxes for record in relabelled.splits["train"]}
    assert boxes[found[0]["image"]][0] == pytest.approx(found[0]["box"], abs=0.02)
    x0, y0, x1, y1 = found[0]["box"]
    row = np.loadtxt(out / "labels/0000.txt", ndmin=2)[0]
    assert row[1:] * (160, 96, 160, 96) == pytest.approx([(x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0], abs=0.02)


def test_the_report_filters_in_a_browser_and_names_stay_text(inspected, page):
    found, out = inspected
    page.goto((out / "report.html").as_uri())
    for name in ("flashover", "broken"):
        page.get_by_role("checkbox", name=name).uncheck()
    page.get_by_role("slider").fill("0.5")
    expected = sum(entry["class"] == HOSTILE and entry["score"] >= 0.5 for entry in found)
    assert 0 < expected == page.locator("figure:visible").count() < len(found)
    page.locator("figure:visible", has_text="<b>tower é.JPG").first.click()
    assert "-33.5, -70.26" in page.inner_text("dialog")
    assert page.title() == "Inspection report"


def test_video_patterns_and_a_wanted_recall(trained, data, photo, tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "flight.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, photo.size)
    for _ in range(5):
        video.write(np.array(photo)[..., ::-1].copy())
    video.release()
    weights = trained["weights"]
    found = insulite.predict(weights=weights, source=tmp_path / "flight.avi", frame_step=2, out=tmp_path / "out")
    assert {entry["frame"] for entry in found} == {0, 2, 4}
    assert iou(torch.tensor(found[0]["box"]), insulite.load(weights)(photo, 0.05).boxes).max() > 0.8
    few, many = (
        insulite.predict(weights=weights, source=f"{data.parent}/**/val/00*.jpg", recall=recall)
        for recall in (0.1, 0.5)
    )
    assert 0 < len(few) < len(many)
    with pytest.raises(insulite.InputError, match="no such file"):
        insulite.predict(weights=weights, source=tmp_path / "nothing.jpg")


def test_tiles_train_score_and_travel_in_the_file(trained, data, tmp_path, no_plots):
    tiled = insulite.train(
        weights=trained["weights"], data=data, image_size=96, tile=96, zoom=0, epochs=1, out=tmp_path / "tiled"
    )
    assert insulite.load(tiled["weights"]).card.tile == 96
    whole = insulite.evaluate(weights=tiled["weights"], data=data, tile=0, out=tmp_path / "whole")
    assert tiled["gflops_at_input"] == pytest.approx(5 * whole["gflops_at_input"])


def test_compare_draws_curves_detections_and_heat_maps(trained, data, tmp_path):
    runs = [trained["out"], trained["out"] / "checkpoint.safetensors"]
    out = insulite.compare(runs=runs, source=data.parent / "images/val/0001.jpg", out=tmp_path / "out")["out"]
    assert Image.open(out / "curves.png").width > 1000
    assert Image.open(out / "detections/0001.jpg").size == Image.open(out / "heat_maps/0001.jpg").size == (324, 120)


def test_the_included_model_is_the_default_and_keeps_its_credit(photo):
    model = insulite.load()
    found = insulite.predict(source=photo, threshold=0.01)
    assert [entry["score"] for entry in found] == pytest.approx(model(photo, 0.01).scores.tolist(), abs=1e-4)
    assert found
    assert model.classes == ("pollution-flashover", "broken", "insulator")
    assert "CC BY 4.0" in model.card.history[-1]
    assert checkpoint.INCLUDED.stat().st_size < 3e6
