"""What `predict` may claim of a photo, and the files that it leaves."""

import csv
import json
import shutil
import signal
import subprocess
import time

import cv2
import numpy as np
import pytest
import torch
from PIL import Image
from support import command_line

import insulite
from insulite.data.read import read_dataset
from insulite.detectors import checkpoint
from insulite.detectors.card import Card
from insulite.detectors.structures import Detections
from insulite.detectors.transfer import with_classes
from insulite.engine.cli import main
from insulite.engine.inference.judge import Judge
from insulite.engine.reports import findings


@pytest.fixture
def photos(data, tmp_path):
    """A photo with defects, and one of nothing."""
    (folder := tmp_path / "photos").mkdir()
    shutil.copy(data.parent / "images/val/0001.jpg", folder / "tower.jpg")
    Image.new("RGB", (160, 96), "skyblue").save(folder / "sky.jpg")
    return folder


def changed(weights, folder, **calibration):
    model = checkpoint.load(weights)
    model.update_card(calibration=model.card.calibration.model_copy(update=calibration) if calibration else None)
    checkpoint.save(model, folder / "changed.safetensors")
    return folder / "changed.safetensors"


def inspect(weights, source, *flags):
    out = source.with_name("out")
    status = main("predict", ["--weights", str(weights), "--source", str(source), "--out", str(out), *flags])
    return status, json.loads((out / "summary.json").read_text()), (out / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("flags", "defects", "clean"), [((), 1, 0), (("--threshold", "1"), 0, 1)])
def test_a_photo_without_a_part_is_not_clean(trained, photos, flags, defects, clean):
    status, summary, page = inspect(trained["weights"], photos, *flags)
    assert (status, summary["with_defects"], summary["clean"]) == (0, defects, clean)
    assert summary["unrecognised"] == [str(photos / "sky.jpg")]
    assert "1 of 2 photos were not recognised" in page
    figures = [trained["per_class"][name] for name in ("flashover", "broken")]
    boxes, hits = sum(row["boxes"] for row in figures), round(sum(row["boxes"] * row["recall"] for row in figures))
    assert f"missed {boxes - hits * defects} of {boxes} defects" in page


def test_a_board_whose_model_knows_only_defects_stays_clean(trained, photos, tmp_path):
    figures = checkpoint.load(trained["weights"]).card.calibration.classes
    assert [row.carries_others for row in figures] == [False, False, True]
    flat = tuple(row.model_copy(update={"carries_others": False}) for row in figures)
    _, summary, _ = inspect(changed(trained["weights"], tmp_path, classes=flat), photos, "--context", "[]")
    assert (summary["clean"], summary["unrecognised"]) == (1, [])


def test_an_older_file_counts_photos_without_detections_apart(trained, photos, tmp_path):
    _, summary, page = inspect(changed(trained["weights"], tmp_path), photos)
    assert (summary["unrecognised"], summary["validation"]) == ([str(photos / "sky.jpg")], None)
    assert "Its file is older" in page


def test_a_model_that_has_learnt_nothing_clears_nothing(trained, photos, tmp_path):
    *defects, part = checkpoint.load(trained["weights"]).card.calibration.classes
    blind = (*(row.model_copy(update={"ap50": 0.005}) for row in defects), part)
    status, summary, page = inspect(changed(trained["weights"], tmp_path, classes=blind), photos, "--threshold", "1")
    assert (status, summary["clean"], len(summary["unrecognised"])) == (0, 0, 2)
    assert "No verdict on 2 photos" in page


def test_recall_is_that_of_the_defects():
    def figures(*hits):
        return {"boxes": 10, "ap50": 0.5, "hits": hits, "false_alarms": [(200, 4)]}

    classes = [figures((100, 2), (300, 3), (800, 2)), figures((900, 10))]
    calibration = {"photos": 8, "canvas": (64, 64), "tile": 0, "classes": classes, "scenes": [((1,), 1)]}
    card = Card(name="", classes=("broken", "insulator"), calibration=calibration)
    assert Judge(card, ["insulator"], recall=0.5).threshold == 0.3
    assert Judge(card, [], recall=0.5).threshold == 0.9
    wanted = {"photos": 8, "defects": 10, "missed": 3, "false_alarms": 4}
    assert Judge(card, ["insulator"], recall=0.7).validation() == wanted
    with pytest.raises(insulite.InputError, match=r"highest .* is 0\.7$"):
        Judge(card, ["insulator"], recall=0.71)
    older = Card(name="", classes=card.classes, recall_thresholds=[(0.5, 0.9, 0, 0), (0.75, 0.3, 0, 0)])
    assert Judge(older, ["insulator"], recall=0.5).threshold == 0.3


@pytest.mark.parametrize("field", [{"canvas": (0, 0)}, {"canvas": (64, 50)}, {"canvas": (64000, 64)}, {"tile": 3}])
def test_a_card_out_of_range_is_refused(field):
    with pytest.raises(ValueError, match=next(iter(field))):
        Card(name="", classes=("a",), **field)


def test_the_included_model_has_its_figures_until_its_classes_change():
    model = checkpoint.load(checkpoint.INCLUDED)
    judge = Judge(model.card, ["insulator"])
    assert (judge.parts, judge.has_learnt, judge.validation()["defects"]) == ([2], True, 732)
    assert with_classes(model, ["rust", "insulator"]).card.calibration is None


@pytest.mark.parametrize("kind", ["yolo", "coco"])
def test_labels_point_at_undrawn_pictures(trained, photos, tmp_path, kind):
    tower = Image.open(photos / "tower.jpg")
    shutil.copy(photos / "tower.jpg", photos / "two\nlines.jpg")
    video = cv2.VideoWriter(str(photos / "clip.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, tower.size)
    for _ in range(2):
        video.write(np.array(tower)[..., ::-1].copy())
    video.release()
    found = insulite.predict(weights=trained["weights"], source=photos, labels=kind, out=(out := tmp_path / "out"))
    records = {record.path: record for record in read_dataset(out).splits["train"]}
    written = [out / "frames" / name for name in ("clip/000000.jpg", "clip/000001.jpg", "two%0Alines.jpg")]
    assert set(records) == {photos / "sky.jpg", photos / "tower.jpg", *written}
    boxes = [entry["box"] for entry in found if entry["image"].endswith("tower.jpg")]
    assert records[photos / "tower.jpg"].boxes == pytest.approx(np.array(boxes), abs=0.02)
    assert np.abs(np.array(Image.open(written[0]), int) - np.array(tower)).max() < 80
    rows = csv.DictReader((out / "detections.csv").read_text(encoding="utf-8").splitlines())
    assert {(row["frame"], row["seconds"]) for row in rows} == {("", ""), ("0", "0.0"), ("1", "0.1")}
    if kind == "coco":
        assert json.loads((out / "labels.coco.json").read_text())["annotations"][0]["segmentation"] == []


def test_a_photo_deleted_before_it_is_drawn_keeps_its_detections(trained, photos, monkeypatch):
    illustrate = findings.Findings.illustrate

    def deleting(self, photo):
        photo.source.photo.unlink()
        return illustrate(self, photo)

    monkeypatch.setattr(findings.Findings, "illustrate", deleting)
    status, summary, page = inspect(trained["weights"], photos)
    assert (status, summary["photos"], summary["with_defects"]) == (0, 2, 1)
    assert "inspected, but not drawn" in page


def test_result_files_are_valid_after_a_kill(trained, photos, tmp_path):
    for number in range(2000):
        (photos / f"{number}.jpg").hardlink_to(photos / "tower.jpg")
    out = tmp_path / "out"
    command = command_line("predict", weights=trained["weights"], source=photos, labels="coco", out=out)
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (out / "images/1010.jpg").exists():
            time.sleep(0.01)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert json.loads((out / "detections.json").read_text())
    assert json.loads((out / "detections.geojson").read_text())["features"]
    assert json.loads((out / "labels.coco.json").read_text())["images"]
    assert not (out / "summary.json").exists()


def test_a_faint_part_does_not_clear_a_photo():
    judge = Judge(insulite.load().card, ["insulator"])
    faint, sure = (Detections(torch.ones(1, 4), torch.tensor([score]), torch.tensor([2])) for score in (0.45, 0.6))
    assert judge.card.threshold < 0.45
    assert (judge.recognises(faint), judge.recognises(sure)) == (False, True)
