"""Exports open as their tools write them, and nothing is ever paired with a namesake or a drawing."""

import os
from pathlib import Path

import pytest
from PIL import Image

from insulite.data.formats.paths import OUTPUT_MARKER
from insulite.data.read import read_dataset
from insulite.errors import InputError
from tests.data.label_files import BOX, ROW, SIZE, YOLO, coco, contents, voc

XML = voc(("a", BOX))
ONE = {"train": {"x": [("a", BOX)]}}


def listing(*names):
    return coco({name: [("a", BOX)] for name in names}, {"a": 1})


def labelled(*stems):
    return {f"{stem}.png": SIZE for stem in stems} | {f"{stem}.txt": ROW for stem in stems}


def photos(dataset, root):
    """The labelled photos of each split, by their paths."""
    assert dataset.classes == ("a",)
    return {
        split: [one.path.relative_to(root).as_posix() for one in records if one.boxes.tolist() == [list(BOX)]]
        for split, records in dataset.splits.items()
    }


EXPORTS = {
    "CVAT COCO": (
        {f"annotations/instances_{name}.json": listing("x.png") for name in ("default", "north", "Validation")},
        {"train": ["images/default/x.png", "images/north/x.png"], "val": ["images/Validation/x.png"]},
    ),
    "CVAT VOC": (
        {"Annotations/n/x.xml": XML, "Annotations/s/x.xml": XML, "labelmap.txt": "a:::"}
        | {"ImageSets/Main/default.txt": "n/x", "ImageSets/Main/Validation.txt": "s/x"},
        {"train": ["JPEGImages/n/x.png"], "val": ["JPEGImages/s/x.png"]},
    ),
    "CVAT YOLO": (
        labelled("obj_default_data/x", "obj_Validation_data/x")
        | {"obj.data": "default = data/default.txt\nValidation = data/Validation.txt\nnames = data/obj.names"}
        | {f"{name}.txt": f"data/obj_{name}_data/x.png" for name in ("default", "Validation")}
        | {"obj.names": "a"},
        {"train": ["obj_default_data/x.png"], "val": ["obj_Validation_data/x.png"]},
    ),
    "CVAT Ultralytics": (
        {"data.yaml": "Train: Train.txt\nnames: {0: a}\npath: .", "Train.txt": "data/images/Train/x.png"}
        | {"labels/Train/x.txt": ROW},
        {"train": ["images/Train/x.png"]},
    ),
    "Darknet": (
        labelled("data/obj/x", "data/obj/y")
        | {"cfg/obj.data": "classes= 1\ntrain  = data/train.txt\nvalid = data/test.txt\nnames = data/obj.names"}
        | {"data/train.txt": "data/obj/x.png", "data/test.txt": "data/obj/y.png"}
        | {"data/obj.names": "a", "data/coco.names": "person"},
        {"train": ["data/obj/x.png"], "val": ["data/obj/y.png"]},
    ),
    "Label Studio YOLO": (
        {"labels/x.txt": ROW, "classes.txt": "a", "notes.json": {"categories": [{"id": 0, "name": "a"}]}},
        {"train": ["images/x.png"]},
    ),
    "Label Studio uploads": (
        {"export.json": listing("/data/upload/3/0a-x.png", r"..\..\media\upload\3\1b-y.png")},
        {"train": ["images/0a-x.png", "images/1b-y.png"]},
    ),
    "Label Studio local files": (
        {"result.json": listing("/data/local-files/?d=north%20line/x.png", "/data/local-files/?d=south/x.png")},
        {"train": ["north line/x.png", "south/x.png"]},
    ),
    "Supervision": (
        {f"{split}/data.yaml": "names: [a]\nnc: 1" for split in ("train", "valid")}
        | {"train/labels/x.txt": ROW, "valid/labels/x.txt": ROW},
        {"train": ["train/images/x.png"], "val": ["valid/images/x.png"]},
    ),
    "names alone": ({"data.yaml": "names: [a]", "labels/x.txt": ROW}, {"train": ["images/x.png"]}),
    "COCO files that share a folder": (
        {"train.json": listing("x.png"), "val.json": listing("y.png")},
        {"train": ["train/x.png"], "val": ["train/y.png"]},
    ),
    "COCO files in a subfolder": ({"splits/val.json": listing("x.png")}, {"val": ["images/x.png"]}),
    "images sorted by class": ({"train/annotations/x.xml": XML}, {"train": ["train/images/cracks/x.png"]}),
    "folders of any name": ({"标注/x.xml": XML}, {"train": ["图片/x.png"]}),
    "splits in the folders' names": (
        {"train_labels/x.xml": XML, "valid_labels/x.xml": XML},
        {"train": ["train_images/x.png"], "val": ["val_images/x.png"]},
    ),
}


@pytest.mark.parametrize(("files", "expected"), EXPORTS.values(), ids=EXPORTS)
def test_exports_open_as_they_come(tmp_path, lay_out, files, expected):
    lay_out(tmp_path, files | {path: SIZE for paths in expected.values() for path in paths})
    dataset = read_dataset(tmp_path)
    assert (photos(dataset, tmp_path), dataset.problems) == (expected, [])


@pytest.mark.parametrize(
    "files",
    [
        {"a/x.png": SIZE, "b/y.png": SIZE, "all.json": listing("a/x.png", "b/x.png", "b/y.png")},
        {"a/x.png": SIZE, "a/all.json": listing("x.png"), "b/all.json": listing("x.png")},
        {"images/x.png": SIZE, "all.json": listing(r"D:\old\x.png")},
        {"images/x.png": SIZE, "all.json": listing("x.jpg")},
        {"a/images/x.png": SIZE, "all.json": listing("images/x.png")},
        {"images/x.png": SIZE, "result.json": listing("b/x.png")},
        {"a/JPEGImages/x.png": SIZE, "a/Annotations/x.xml": XML, "b/Annotations/y.xml": XML},
        {"images/a/x.png": SIZE, "annotations/instances_b.json": listing("x.png")},
        {"train/x.png": SIZE, "train.json": listing("x.png"), "val.json": listing("x.png")},
        {"images/x.png": SIZE, "result.json": listing("/data/local-files/?d=a/x.png", "/data/local-files/?d=b/x.png")},
        {"images/a/x.png": SIZE, "Annotations/b/x.xml": XML},
        {"a/JPEGImages/x.png": SIZE, "a/Annotations/x.xml": XML, "b/Annotations/x.xml": XML},
        {"images/train/x.png": SIZE, "labels/train/x.txt": ROW, "labels/val/y.txt": ROW},
        {"JPEGImages/a/x.png": SIZE, "Annotations/a/x.xml": XML, "ImageSets/Main/val.txt": "b/x"},
        YOLO | {"data.yaml": "path: /gone\ntrain: images"},
        YOLO | {"data.yaml": "path: images\ntrain: images"},
        YOLO | {"data.yaml": "train: images\ntest: gone"},
        YOLO | {"data.yaml": "train: list.txt", "list.txt": "/other/flight/images/x.png"},
        YOLO | {"data.yaml": "train: list.txt", "list.txt": "images/x.png\nb/images/x.png"},
        labelled("a/images/x") | {"data.yaml": "train: ../a/images"},
        labelled("images/val/x") | {"data.yaml": "train: images/val\nval: b/images/val"},
    ],
)
def test_what_is_missing_is_never_replaced_by_a_namesake(tmp_path, lay_out, files):
    with pytest.raises(InputError, match="does not exist"):
        read_dataset(lay_out(tmp_path / "set", files))


@pytest.mark.parametrize(
    "files",
    [
        {"a/x.png": SIZE, "b/y.png": SIZE, "all.json": listing("x.png", "y.png")},
        {"a/x.png": SIZE, "b/x.png": SIZE, "Annotations/x.xml": XML},
        {"a/x.png": SIZE, "b/x.png": SIZE, "labels/x.txt": ROW, "data.yaml": "train: a\nval: b"},
    ],
)
def test_a_name_that_could_mean_two_photos_is_refused(tmp_path, lay_out, files):
    with pytest.raises(InputError, match="cannot tell"):
        read_dataset(lay_out(tmp_path, files))


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_a_link_to_a_missing_folder_is_an_error(tmp_path, lay_out):
    (lay_out(tmp_path, YOLO) / "images/north").symlink_to(tmp_path / "unmounted")
    with pytest.raises(InputError, match="unmounted, which does not exist"):
        read_dataset(tmp_path)


def test_the_label_of_a_deleted_photo_does_not_pass_to_its_mask(tmp_path, lay_out):
    files = {"JPEGImages/x.jpg": SIZE, "SegmentationClass/y.png": SIZE}
    assert contents(read_dataset(lay_out(tmp_path, files | {f"Annotations/{n}.xml": XML for n in "xy"}))) == ONE


def test_cvat_turns_boxes_and_calls_its_masks_crowds(tmp_path, lay_out):
    labels = coco({"x.png": [("a", (60, 40, 140, 60)), ("a", BOX)]}, {"a": 1})
    labels["annotations"][0]["attributes"] = {"occluded": False, "rotation": 270.0}
    labels["annotations"][1] |= {"attributes": {"occluded": False}, "iscrowd": 1, "segmentation": {"counts": []}}
    angle = "<attributes><attribute><name>rotation</name><value>30</value></attribute></attributes></object>"
    lay_out(
        tmp_path, {"c/x.png": SIZE, "c/all.json": labels, "v/x.png": SIZE, "v/x.xml": XML.replace("</object>", angle)}
    )
    [record] = read_dataset(tmp_path / "c").splits["train"]
    assert (record.boxes.tolist(), record.crowd.any()) == ([[90, 10, 110, 90], list(BOX)], False)
    assert read_dataset(tmp_path / "v").splits["train"][0].boxes[0] == pytest.approx([77.68, 31.34, 122.32, 68.66])


def test_label_studio_alone_states_the_stored_size_beside_upright_boxes(tmp_path, lay_out):
    exif = Image.Exif()
    exif[274] = 6
    Image.new("RGB", SIZE[::-1]).save(tmp_path / "x.jpg", exif=exif)
    labels = listing("x.jpg")
    labels["images"][0] |= {"width": 100, "height": 200}
    lay_out(tmp_path, {"result.json": labels, "other.json": labels})
    assert contents(read_dataset(tmp_path / "result.json")) == ONE
    with pytest.raises(InputError, match="without its EXIF orientation"):
        read_dataset(tmp_path / "other.json")


@pytest.mark.parametrize(
    ("row", "keys", "box"),
    [
        ("0 .5 .5 .2 .2 .48 .48 1 0 0 0", "", BOX),
        ("0 .5 .5 .2 .2 .48 .48 2", "", BOX),
        ("0 .5 .5 .2 .2 .1 .1", "kpt_shape: [1, 2]", BOX),
        ("0 .5 .5 .9 .5 .9 .7 1 .9 .6 1\n0 .1 .1 .3 .1 .2 .2", "", (100, 50, 200, 100)),
    ],
)
def test_key_points_are_told_from_polygons(tmp_path, lay_out, row, keys, box):
    lay_out(tmp_path, YOLO | {"labels/x.txt": row, "data.yaml": f"{YOLO['data.yaml']}\n{keys}"})
    assert contents(read_dataset(tmp_path))["train"]["x"][-1] == ("a", box)


OUTPUTS = [[OUTPUT_MARKER], ["detections.json", "detections.csv"], ["config.yaml", "batch.jpg"]]


@pytest.mark.parametrize("signs", OUTPUTS)
@pytest.mark.parametrize("index", [{}, {"data.yaml": "train: images\nnames: [a]"}])
def test_thumbnails_and_output_inside_a_data_set_are_not_photos(tmp_path, lay_out, signs, index):
    files = {"images/x.png": SIZE, "labels/x.txt": ROW, "classes.txt": "a", "images/@eaDir/x.png/THUMB.jpg": SIZE}
    found = YOLO | dict.fromkeys(signs, b"")
    dataset = read_dataset(lay_out(tmp_path, files | index | {f"images/found/{name}": found[name] for name in found}))
    assert (contents(dataset), dataset.problems) == (ONE, [])


@pytest.mark.parametrize("signs", OUTPUTS[:2])
@pytest.mark.parametrize("data", ["found", "found/labels", "found/images", "folder.yaml", "list.yaml", "all.json"])
def test_drawn_pictures_are_refused_however_they_are_reached(tmp_path, lay_out, signs, data):
    files = {f"found/{name}": "[]" for name in signs} | {"found/images/x.png": SIZE, "found/labels/x.txt": ROW}
    files |= {"folder.yaml": "train: found/images", "list.yaml": "train: list.txt", "list.txt": "found/images/x.png"}
    with pytest.raises(InputError, match="insulite drew"):
        read_dataset(lay_out(tmp_path, files | {"all.json": listing("found/images/x.png")}) / data)


def test_predicted_labels_pair_with_the_listed_originals_and_frames(tmp_path, lay_out):
    originals = [tmp_path / "flight/x.png", tmp_path / "found/frames/x.png"]
    files = {"flight/x.png": SIZE, "flight/x.txt": "0 .1 .1 .1 .1", "found/frames/x.png": SIZE}
    found = {OUTPUT_MARKER: "", "images/x.png": SIZE, "labels/1.txt": ROW, "labels/2.txt": ""}
    found |= {"train.txt": "\n".join(map(str, originals)), "files.txt": "labels/1.txt\nlabels/2.txt"}
    found |= {"data.yaml": "train: train.txt\nlabels: files.txt\nnames: [a]"}
    dataset = read_dataset(lay_out(tmp_path, files | {f"found/{name}": found[name] for name in found}) / "found")
    assert {one.path: one.boxes.tolist() for one in dataset.splits["train"]} == {
        originals[0]: [[*BOX]],
        originals[1]: [],
    }
    (tmp_path / "found/files.txt").write_text("labels/1.txt")
    with pytest.raises(InputError, match="lists 1 files, but the splits list 2"):
        read_dataset(tmp_path / "found")


@pytest.mark.parametrize("data", ["locked/set", "data.yaml"])
def test_a_folder_that_may_not_be_entered_is_not_called_missing(tmp_path, lay_out, monkeypatch, data):
    def lstat(path):  # permissions do not bind root, as whom tests may run
        if tmp_path / "locked" in path.parents:
            raise PermissionError(13, "Permission denied")
        return os.lstat(path)

    lay_out(tmp_path, {"data.yaml": "train: locked/set", "locked/set/x.png": SIZE})
    monkeypatch.setattr(Path, "lstat", lstat)
    with pytest.raises(InputError, match="Permission denied"):
        read_dataset(tmp_path / data)
