import os
import tempfile
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from insulite.data.read import match_classes, read_dataset
from insulite.data.split import write_split
from insulite.errors import InputError
from tests.data.label_files import BOX, ROW, SIZE, YOLO, coco, contents, voc

NAMES = ["broken", "cassé", "绝缘子 A"]
PROPERTY = settings(max_examples=20, derandomize=True, deadline=None, database=None)


def four_formats(splits):
    """{split: {stem: [(class, box)]}} as each tool would save it."""
    files = {"yolo/data.yaml": f"train: images/train\nval: images/val\nnames: {NAMES}"}
    for split, photos in splits.items():
        files[f"voc/ImageSets/Main/{split}.txt"] = "\n".join(photos)
        named = {f"{stem}.JPG": objects for stem, objects in photos.items()}
        files[f"coco/annotations/instances_{split}.json"] = coco(named, dict(zip(NAMES, (2, 7, 90), strict=True)))
        for stem, objects in photos.items():
            for folder in (f"yolo/images/{split}", "voc/JPEGImages", f"coco/{split}2017", f"labelme/{split}"):
                files[f"{folder}/{stem}.JPG"] = SIZE
            files[f"yolo/labels/{split}/{stem}.txt"] = "".join(
                f"{NAMES.index(name)} {(x0 + x1) / 400:.6f} {(y0 + y1) / 200:.6f} {(x1 - x0) / 200} {(y1 - y0) / 100}\n"
                for name, (x0, y0, x1, y1) in objects
            )
            files[f"voc/Annotations/{stem}.xml"] = voc(*objects)
            shapes = [{"label": name, "shape_type": "rectangle", "points": [box[2:], box[:2]]} for name, box in objects]
            files[f"labelme/{split}/{stem}.json"] = {"shapes": shapes}
    return files


boxes = st.tuples(st.integers(0, 99), st.integers(0, 49), st.integers(100, 200), st.integers(50, 100))
objects = st.lists(st.tuples(st.sampled_from(NAMES), boxes), max_size=4, unique=True)


@PROPERTY
@given(objects, objects, objects, st.sampled_from([b"\n", b"\r\n", b"\r"]), st.sampled_from([b"", b"\xef\xbb\xbf"]))
def test_all_formats_and_their_split_lists_give_the_same_boxes(lay_out, first, second, third, newline, mark):
    splits = {"train": {"007": first, "a.b c": second}, "val": {"été 塔": third}}
    with tempfile.TemporaryDirectory() as folder:
        root = lay_out(Path(folder), four_formats(splits))
        for path in root.rglob("*"):
            if path.suffix in (".txt", ".xml", ".json", ".yaml"):
                path.write_bytes(mark + path.read_bytes().replace(b"\n", newline) + newline * 2)
        for name in ("yolo", "voc", "coco", "labelme"):
            dataset = read_dataset(root / name)
            assert (contents(dataset), dataset.problems) == (splits, [])
            assert contents(read_dataset(write_split(dataset, dataset.splits, root / "lists" / name))) == splits


@settings(PROPERTY, max_examples=100)
@given(st.data())
def test_a_damaged_file_never_crashes_a_reader(lay_out, data):
    files = four_formats({"train": {"x": [("broken", BOX)]}, "val": {"y": []}})
    name = data.draw(st.sampled_from([name for name in files if files[name] != SIZE]))
    with tempfile.TemporaryDirectory() as folder:
        root = lay_out(Path(folder), {key: files[key] for key in files if key[:3] == name[:3]})
        content = (root / name).read_bytes()
        start = data.draw(st.integers(0, len(content)))
        junk = data.draw(st.binary(max_size=3) | st.sampled_from([b"null", b"[]", b"{}", b"1e999", b"-", b"nan"]))
        (root / name).write_bytes(content[:start] + junk + content[start + data.draw(st.integers(0, 6)) :])
        try:
            dataset = read_dataset(root / name.split("/")[0])
        except InputError:
            return
        for record in (record for records in dataset.splits.values() for record in records):
            assert (record.boxes[:, 2:] > record.boxes[:, :2]).all() and (record.boxes <= SIZE * 2).all()


@pytest.mark.parametrize(
    "files",
    [
        {"Data.YML": "Train: images\nnames: {0: a}", "Images/x.JFIF": SIZE, "LABELS/X.TXT": "\n0\t.5 .5  .2 .2"},
        {"data.yaml": "train: ../train/images\ntest: ../test/images\nnames: [a]\nroboflow: {version: 1}"}
        | {"train/images/x.png": SIZE, "train/labels/x.txt": "0 .4 .4 .6 .5 .5 .6"},
        YOLO | {"data.yaml": "path: .\ntrain: list.txt\nnames: [a]\nis_coco: False", "list.txt": r".\images\x.png"},
        YOLO | {"labels/x.txt": ROW * 2, "images/._x.png": b"litter"},
        {"x.png": SIZE, "x.txt": ROW, "classes.txt": "a\r\n", "x.json": {"altitude": 30}},
        {"obj.names": "a", "train.txt": "data/obj/x.png", "obj/x.png": SIZE, "obj/x.txt": ROW},
        {"JPEGImages/x.jpg": SIZE, "Segmentation/x.png": SIZE, "ImageSets/Main/test.txt": ""}
        | {"Annotations/x.xml": voc(("a", BOX), head="<filename>old.jpg</filename><size><width>0</width></size>")},
        {"x.png": SIZE, "x.xml": ('<?xml version="1.0" encoding="GBK"?>' + voc(("a", BOX), head="塔")).encode("gbk")},
        {
            "x.png": SIZE,
            "x.xml": voc(("a", BOX)).replace("<name>", "<part><bndbox/></part><difficult>1</difficult><name>"),
        },
        {"pictures/x.png": SIZE, "labels.json": coco({"x.png": [("a", BOX)]}, {"a": 0})},
    ],
)
def test_layouts_as_tools_save_them(tmp_path, lay_out, files):
    assert contents(read_dataset(lay_out(tmp_path, files))) == {"train": {"x": [("a", BOX)]}}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (YOLO | {"labels/x.txt": ROW + "0 466 441 493 470"}, "x.txt:2: .*pixels"),
        (YOLO | {"labels/x.txt": "0 .85 .5 .5 .2 .2"}, "x.txt:1: a sixth column"),
        (YOLO | {"labels/x.txt": "\n\n2 .5 .5 .2 .2"}, "x.txt:3: class 2 is out of range"),
        (YOLO | {"labels/x.txt": "0 .5 nan .2 .2"}, "x.txt:1: .*NaN"),
        (YOLO | {"labels/x.txt": ROW.encode("utf-16")}, "x.txt:1: not UTF-8"),
        (YOLO | {"images/x.png": b""}, "x.png: .*the file is empty"),
        (YOLO | {"data.yaml": "train: images\nvall: images"}, "data.yaml:2: .*did you mean 'val'"),
        (YOLO | {"data.yaml": "train: images\ntrain: other"}, "data.yaml:2: .*twice"),
        (YOLO | {"data.yaml": "train: images\nval: gone/images"}, "data.yaml:2: .*does not exist"),
        (YOLO | {"data.yaml": "train: images\nnames: [a]\nnc: 2"}, "data.yaml:3: 'nc' is 2"),
        (YOLO | {"data.yaml": "names: " + "[" * 5000}, "nested deeper"),
        ({"data.yaml": "train: images", "images/x.png": SIZE}, "none of the 1 train images"),
        ({"x.png": SIZE, "x.xml": voc(("a", (90, 50, 20, 30)))}, "x.xml:2: .*negative"),
        ({"x.png": SIZE, "x.xml": voc(head="<size><width>100</width><height>200</height></size>")}, "turned"),
        ({"x.png": SIZE, "x.xml": '<!DOCTYPE a [<!ENTITY b "c">]>' + voc()}, "entity"),
        ({"x.png": SIZE, "x.xml": "<a>" * 100}, "nested deeper"),
        ({"x.png": SIZE, "x.json": "[" * 100_000}, "x.json.*JSON"),
        ({"x.png": SIZE, "x.xml": voc(), "x.txt": ROW}, r"several formats: YOLO \(x.txt\); Pascal VOC \(x.xml\)"),
        ({"x.png": SIZE, "all.json": coco({"y.png": []}, {})}, "all.json:5: the image 'y.png'"),
        ({"x.png": SIZE}, "found 1 .png files"),
        ({"x.png": SIZE, "x.txt": "".join(f"{n} .5 .5 .2 .2\n" for n in range(10_001))}, "more boxes than the limit"),
    ],
)
def test_faults_name_their_file_line_and_cause(tmp_path, lay_out, files, message):
    with pytest.raises(InputError, match=message):
        read_dataset(lay_out(tmp_path, files))


def test_whatever_is_repaired_or_left_out_is_shown(tmp_path, lay_out):
    rows = ROW + ROW + "0 .5 .5 0 .2\n1 .95 .5 .2 .2\n7 .5 .5 .2 .2"
    lay_out(tmp_path, YOLO | {"labels/x.txt": rows, "labels/orphan.txt": ROW, "images/bare.png": SIZE})
    dataset = read_dataset(tmp_path, strict=False)
    assert contents(dataset) == {"train": {"bare": [], "x": [("a", BOX), ("b", (170, 40, 200, 60))]}}
    assert {(problem.file.name, problem.line, problem.severity) for problem in dataset.problems} == {
        *(("x.txt", line, "warning") for line in (2, 3, 4)),
        ("x.txt", 5, "error"),
        ("orphan.txt", None, "warning"),
        ("bare.png", None, "warning"),
    }


def test_label_folders_merge_but_flights_keep_their_own(tmp_path, lay_out):
    files = {f"{flight}/images/{stem}.png": SIZE for flight, stem in ("Ax", "Bx", "Ay")}
    labels = {"A/labels/one/x": "a", "A/labels/two/x": "b", "B/labels/one/x": "c", "B/labels/one/y": "stray"}
    lay_out(tmp_path, files | {f"{path}.xml": voc((name, BOX)) for path, name in labels.items()})
    dataset = read_dataset(tmp_path)
    assert dataset.classes == ("a", "b", "c")
    assert [record.labels.tolist() for record in dataset.splits["train"]] == [[0, 1], [], [2]]


def test_coco_classes_go_by_name_and_keep_their_ids(tmp_path, lay_out):
    train = coco({"x.png": [("a", BOX), ("b", BOX)]}, {"b": 5, "a": 0, "all": 9})
    train["categories"][0]["supercategory"] = "all"
    train["annotations"][1]["iscrowd"] = 1
    val = coco({"x.png": [("b", BOX)]}, {"b": 5})
    files = {"train/_annotations.coco.json": train, "valid/_annotations.coco.json": val}
    dataset = read_dataset(lay_out(tmp_path, files | {"train/x.png": SIZE, "valid/x.png": SIZE}))
    assert (dataset.classes, dataset.category_ids) == (("a", "b"), (0, 5))
    assert dataset.splits["train"][0].crowd.tolist() == [False, True]
    assert (dataset.splits["val"][0].labels.tolist(), dataset.splits["val"][0].path.parent.name) == ([1], "valid")
    assert match_classes(dataset, ["b", "a"]).category_ids == (5, 0)


def test_labelme_circles_have_a_box_and_lines_do_not(tmp_path, lay_out):
    shapes = [{"label": "a", "shape_type": kind, "points": [[50, 50], [53, 54]]} for kind in ("circle", "line")]
    dataset = read_dataset(lay_out(tmp_path, {"x.png": SIZE, "x.json": {"shapes": shapes}}))
    assert contents(dataset)["train"]["x"] == [("a", (45, 45, 55, 55))]
    assert "line is not a box" in dataset.problems[0].message


def test_names_stay_text_and_accents_match_however_composed(tmp_path, lay_out):
    files = {"data.yaml": "train: images\nnames: [no, 010]", "images/é.png": SIZE}
    dataset = read_dataset(lay_out(tmp_path, files | {unicodedata.normalize("NFD", "labels/é.txt"): ROW}))
    assert (dataset.classes, dataset.problems) == (("no", "010"), [])


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_linked_photos_keep_their_labels_and_circles_end(tmp_path, lay_out):
    root = lay_out(tmp_path / "set", YOLO)
    (root / "images/x.png").rename(tmp_path / "stored.png")
    (root / "images/x.png").symlink_to(tmp_path / "stored.png")
    (root / "images/again").symlink_to(root / "images")
    assert contents(read_dataset(root)) == {"train": {"x": [("a", BOX)]}}


def test_classes_are_picked_merged_and_matched(tmp_path, lay_out):
    small = (1, 2, 3, 4)
    lay_out(tmp_path, {"x.png": SIZE, "x.xml": voc(("a", BOX), ("b", BOX), ("b", small), ("c", BOX), ("dent", BOX))})
    dataset = read_dataset(tmp_path, keep=["c", "flaw"], rename={"a": "flaw", "b": "flaw"})
    assert dataset.classes == ("c", "flaw")
    assert contents(dataset)["train"]["x"] == [("flaw", BOX), ("flaw", small), ("c", BOX)]
    assert np.array_equal(match_classes(dataset, ["flaw", "other", "c"]).splits["train"][0].labels, [0, 0, 2])
    with pytest.raises(InputError, match="boxes of 'c'"):
        match_classes(dataset, ["flaw"])
    with pytest.raises(InputError, match="did you mean 'dent'"):
        read_dataset(tmp_path, keep=["dnet"])
