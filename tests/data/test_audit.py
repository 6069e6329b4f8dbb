import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import ImageOps

from insulite.data.read import read_dataset
from insulite.engine.cli import main
from insulite.engine.reports.datasets import audit, split
from tests.data.label_files import BOX, SIZE, coco


@pytest.fixture
def leaky(tmp_path, lay_out, scene):
    files = {"data.yaml": "train: images/train\nval: images/val\nnames: [speck, <script>]"}
    photos = {f"train/{n}": scene(n) for n in range(6)} | {"val/a": ImageOps.flip(scene(0)), "val/b": scene(9)}
    for name, photo in photos.items():
        files |= {f"images/{name}.jpg": photo, f"labels/{name}.txt": "0 .5 .5 .05 .05\n1 .5 .5 .5 .5"}
    (tmp_path / "out").mkdir()
    return lay_out(tmp_path / "set", files)


def test_audit_lists_leaks_faults_and_advice_and_leaves_the_data_alone(leaky, tmp_path):
    (leaky / "images/train/5.jpg").write_bytes((leaky / "images/train/5.jpg").read_bytes()[:3000])
    (leaky / "labels/val/b.txt").write_text("0 .5 .5 .05 .05\n<b>1</b> .5 .5 .5 .5")
    before = {path: path.stat().st_mtime_ns for path in leaky.rglob("*")}
    summary = audit(leaky, tmp_path / "out", 96)
    assert summary == json.loads((tmp_path / "out/audit.json").read_text())
    assert summary["leaked"] == {"val": 1}
    assert [(found["images"], found["boxes"]) for found in summary["splits"].values()] == [(5, 10), (2, 3)]
    assert [(Path(found["file"]).name, found["line"]) for found in summary["problems"]] == [
        ("b.txt", 2),
        ("5.jpg", None),
    ]
    assert any("'speck'" in text and "--image_size 224" in text for text in summary["advice"])
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert "<script>" not in page and "<b>1</b>" not in page
    assert page.count("src=") == page.count('src="data:') == 2 + 7
    assert before == {path: path.stat().st_mtime_ns for path in leaky.rglob("*")}


def test_split_removes_the_leak_keeps_class_settings_and_shows_later_edits(leaky, tmp_path):
    made = split(leaky, tmp_path / "out", 0.25, 0, 0, None, ["dot"], {"speck": "dot"})
    summary = audit(Path(made["data"]), tmp_path, 640)
    assert (summary["classes"], summary["leaked"]) == (["dot"], {"val": 0})
    assert [found["images"] for found in summary["splits"].values()] == [6, 2]
    (leaky / "labels/val/b.txt").write_text("")
    assert (
        sum(len(record.boxes) for records in read_dataset(tmp_path / "out").splits.values() for record in records) == 7
    )


def test_audit_exits_with_1_for_a_leak_or_an_error_but_not_for_a_warning(leaky, tmp_path):
    def status(name: str, data: Path = leaky) -> int:
        return main("audit", ["--data", str(data), "--out", str(tmp_path / name)])

    assert status("leak") == 1
    (leaky / "images/val/a.jpg").unlink()
    assert status("warning") == 0
    (leaky / "labels/val/b.txt").write_text("7 .5 .5 .1 .1")
    assert status("error") == 1
    assert status("absent", tmp_path / "nowhere") == 2


def test_crowds_are_counted_apart_and_a_class_of_crowds_alone_is_pointed_out(tmp_path, lay_out):
    labels = coco({"x.png": [("a", BOX), ("b", BOX)]}, {"a": 1, "b": 2})
    labels["annotations"][1]["iscrowd"] = 1
    summary = audit(lay_out(tmp_path / "set", {"x.png": SIZE, "labels.json": labels}), tmp_path)
    counts = summary["splits"]["train"]
    assert (counts["boxes"], counts["crowds"], counts["per_class"]) == (1, 1, {"a": 1, "b": 0})
    assert "1 of 1 'b' boxes are crowds" in summary["problems"][0]["message"]
    assert any("no boxes of 'b' in train" in text for text in summary["advice"])


def test_the_data_commands_start_without_torch():
    code = "import sys, insulite.data.leaks, insulite.engine.reports.datasets; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=False).returncode == 0


def test_accented_paths_survive_a_split_under_an_ascii_locale(leaky, tmp_path):
    for name in ("images/val/b.jpg", "labels/val/b.txt"):
        (leaky / name).rename((leaky / name).with_stem("塔 é"))
    code = (
        "import sys, pathlib; from insulite.engine.reports.datasets import audit, split;"
        "data, out = map(pathlib.Path, sys.argv[1:]);"
        "split(data, out); sys.exit(len(audit(out, out.parent)['problems']))"
    )
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", code, leaky.rename(tmp_path / "données"), tmp_path / "out"]
    subprocess.run(command, cwd=Path(__file__).parents[2], env=ascii_only, check=True)
