"""The package as a user installs it."""

import os
import re
import subprocess
import sys
import tarfile
import zipfile

from support import ROOT

PROLOGUE = """
import data, engine, insulite
assert (data.OWNER, engine.OWNER) == ("user", "user") and "site" in insulite.__file__
"""
EPILOGUE = """
assert sum(x.numel() for x in smaller.parameters()) < 0.7 * sum(x.numel() for x in network.parameters())
assert table["rows"][1]["gflops"] / table["rows"][2]["gflops"] >= 1.5
assert trainer.history[-1]["loss"]["quiet"] > 0
assert insulite.load("quiet.safetensors").classes == dataset.classes
assert insulite.load().classes[-1] == "insulator"
assert insulite.export("flagship", weights="included", image_size=64)["passed"]
"""


def run(*command, **options):
    result = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr[-4000:]
    return result.stdout


def test_the_wheel_runs_the_manuals_examples_beside_a_users_own_modules(tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path, cwd=ROOT)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as archive:
        archive.extractall(tmp_path / "source")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=next(tmp_path.glob("source/*")))
    wheel, site, home = next(tmp_path.glob("*.whl")), tmp_path / "site", tmp_path / "home"
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {"insulite"}
    assert "insulite/py.typed" in names
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)

    (home / "data").mkdir(parents=True)
    for name in ("data.py", "engine.py", "losses.py"):
        (home / name).write_text("OWNER = 'user'\n")
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text(encoding="utf-8"), re.DOTALL)
    (home / "paper.py").write_text("\n".join([PROLOGUE, *examples, EPILOGUE]), encoding="utf-8")
    there = {"cwd": home, "env": os.environ | {"PYTHONPATH": str(site)}}
    run(sys.executable, "paper.py", **there)
    assert run(sys.executable, site / "bin/insulite", "--version", **there) == f"insulite {wheel.name.split('-')[1]}\n"
