"""Scores say what they are."""

import json
import shutil
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import matplotlib
import pytest
from PIL import ExifTags, Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

import insulite
from insulite.data.leaks import find_leaks
from insulite.data.read import read_dataset
from insulite.engine.evaluation.evaluator import caveats
from insulite.engine.evaluation.exposure import independent_groups
from insulite.engine.reports import plots


def copied(data, root, source, target, numbers, change=lambda photo: photo, **options):
    for kind in ("images", "labels"):
        (root / kind / target).mkdir(parents=True, exist_ok=True)
    for number in numbers:
        name = f"{source}-{number}"
        photo = change(Image.open(data.parent / f"images/{source}/{number:04}.jpg"))
        photo.save(root / f"images/{target}/{name}.jpg", quality=95, **options)
        shutil.copy(data.parent / f"labels/{source}/{number:04}.txt", root / f"labels/{target}/{name}.txt")
    (root / "classes.txt").write_text("flashover\nbroken\ninsulator\n")
    return root


def test_an_unsplit_folder_is_scored_whole_and_its_new_photos_apart(trained, data, tmp_path, no_plots):
    copied(data, tmp_path / "set", "train", "", range(4))
    for kind in ("images", "labels"):
        folder = shutil.copytree(data.parent / kind / "val", tmp_path / "set" / kind, dirs_exist_ok=True).parent
    metrics = insulite.evaluate(weights=trained["weights"], data=folder, out=tmp_path / "out")
    assert (metrics["split"], metrics["images"]["val"], metrics["leaked"]) == ("all", 20, 4)
    assert metrics["unseen"]["images"] == 16
    assert metrics["unseen"]["map50"] == pytest.approx(trained["map50"], abs=1e-6)
    truth = COCO(tmp_path / "out/coco_labels.json")
    evaluation = COCOeval(truth, truth.loadRes(str(tmp_path / "out/coco_results.json")), "bbox")
    evaluation.params.maxDets = [1, 10, 300]
    evaluation.evaluate()
    evaluation.accumulate()
    evaluation.summarize()
    ours = [metrics["map50"], metrics["by_size"]["small"]["map50_95"], metrics["by_size"]["medium"]["map50_95"]]
    assert ours == pytest.approx(evaluation.stats[[1, 3, 4]], abs=1e-6)


def test_coco_results_have_the_sets_own_ids(trained, data, tmp_path, no_plots):
    photo = {"id": 4711, "file_name": str(data.parent / "images/val/0001.jpg"), "width": 160, "height": 96}
    box = {"id": 1, "image_id": 4711, "category_id": 7, "bbox": [10, 10, 50, 50]}
    categories = [{"id": 7, "name": "insulator"}, {"id": 20, "name": "broken"}, {"id": 30, "name": "flashover"}]
    (tmp_path / "set.json").write_text(json.dumps({"images": [photo], "annotations": [box], "categories": categories}))
    metrics = insulite.evaluate(weights=trained["weights"], data=tmp_path / "set.json", out=tmp_path / "out")
    results = json.loads((tmp_path / "out/coco_results.json").read_text())
    assert {entry["image_id"] for entry in results} == {4711}
    best = insulite.predict(weights=trained["weights"], source=photo["file_name"])[0]
    assert {"id": results[0]["category_id"], "name": best["class"]} in categories
    assert caveats(metrics) == "leaves out flashover, broken: no box in the scored photos"
    assert metrics["interval_95"]["map50"] == [0, 1]


def test_neighbours_of_training_photos_are_marked_and_drawn_together(trained, data, tmp_path, no_plots):
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.GPSInfo).update({1: "N", 2: (47.0, 0.0, 0.0), 3: "E", 4: (8.0, 0.0, 0.0)})
    copied(data, tmp_path / "set", "train", "train", range(2), exif=exif)
    copied(data, tmp_path / "set", "val", "val", range(3), exif=exif)
    folder = copied(data, tmp_path / "set", "val", "val", range(3, 8))
    metrics = insulite.evaluate(weights=trained["weights"], data=folder, out=tmp_path / "out")
    assert (metrics["near_train"], metrics["leaked"], metrics["groups"]) == (3, 0, 6)
    assert caveats(metrics).startswith("NEAR TRAIN: 3 ")
    assert len(set(independent_groups(read_dataset(folder).splits["val"])[:3])) == 1


def test_turned_copies_of_training_photos_count_as_leaked(trained, data, tmp_path, no_plots):
    copied(data, tmp_path / "set", "train", "train", range(6))
    folder = copied(data, tmp_path / "set", "train", "val", range(6), lambda photo: photo.rotate(6, Image.BICUBIC))
    splits = read_dataset(folder).splits
    twins = {held_out for _, held_out in find_leaks(splits["train"], splits["val"])}
    assert insulite.evaluate(weights=trained["weights"], data=folder, out=tmp_path / "out")["leaked"] >= len(twins) > 2


def test_a_score_without_boxes_or_training_says_so():
    metrics = {"leaked": 0, "picked_on_validation": False, "per_class": {"a": {"boxes": 0}}, "not_trained": ["a"]}
    assert caveats(metrics) == "NO SCORE: the scored photos have no boxes; no training box of a"


@pytest.mark.filterwarnings("error")
def test_plots_on_threads_take_any_name_and_change_nothing_global(tmp_path):
    history = [{"epoch": 1, "loss": {r"$\broken{ 绝缘子 $": 1.0}}]
    plots.curves(history, "", tmp_path / "first.png")
    before = sys.stdout, list(warnings.filters), True
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda number: plots.curves(history, "$_$", tmp_path / f"{number}.png"), range(3)))
    assert (sys.stdout, warnings.filters, matplotlib.rcParams["text.parse_math"]) == before
    assert len({(tmp_path / f"{number}.png").read_bytes() for number in range(3)}) == 1
