"""Runs each case on both sides in turn, every time in a fresh process with cold caches, and prints the ratios."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import cycle, pairwise
from pathlib import Path
from typing import Any

from PIL import Image

from data.read import read_dataset
from engine.drawing import font

ROOT = Path(__file__).parents[2]
Result = dict[str, Any]
CPU_CASES = ("help", "train", "steps", "evaluate", "predict", "arrays", "export", "cuts", "audit")
GPU_CASES = ("train", "defaults", "steps", "arrays")


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options, self.scratch, self.results = options, scratch, dict[str, Any]()
        self.dataset = read_dataset(options.data)
        fonts = scratch / "peer-settings/Ultralytics"
        fonts.mkdir(parents=True)
        shutil.copy(str(font(10).path), fonts / "Arial.ttf")
        offline = {"YOLO_OFFLINE": "true", "YOLO_AUTOINSTALL": "false", "YOLO_CONFIG_DIR": str(fonts.parent)}
        self.environment = os.environ | offline
        # The peer writes caches beside the labels, and may rewrite photos.
        self.peer_data = shutil.copytree(options.data, scratch / "peer-data") if options.peer else options.data
        self.shared = {
            "gpu": options.gpu,
            "data": str(options.data),
            "peer_data": str(self.peer_data / "data.yaml"),
            "weights": str(scratch / "model.safetensors"),
            "peer_weights": str(scratch / "model.pt"),
        }
        for side in self.sides:
            self.run(side, job="prepare", names=self.dataset.classes, classes=len(self.dataset.classes))

    @property
    def sides(self) -> list[str]:
        return ["ours", "peer"] if self.options.peer else ["ours"]

    def launch(self, side: str, arguments: Sequence[object], must_succeed: bool = True) -> tuple[str, Result]:
        with tempfile.TemporaryDirectory(dir=self.scratch) as cache, tempfile.TemporaryFile("w+") as output:
            caches = dict.fromkeys(("XDG_CACHE_HOME", "TORCHINDUCTOR_CACHE_DIR", "TRITON_CACHE_DIR"), cache)
            for stale in self.peer_data.rglob("*.cache") if side == "peer" else ():
                stale.unlink()
            # Fonts are scanned once for a user's whole life, not for each command.
            environment = self.environment | caches | {"MPLCONFIGDIR": str(self.scratch / "fonts")}
            command = [sys.executable if side == "ours" else self.options.peer, *map(str, arguments)]
            began = time.monotonic()
            process = subprocess.Popen(
                command, cwd=ROOT if side == "ours" else self.scratch, env=environment, stdout=output, stderr=output
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds, process.returncode = time.monotonic() - began, status
            output.seek(0)
            text = output.read()
        if status and must_succeed:
            raise SystemExit(f"{side} failed:\n{text[-3000:]}")
        return text, {"seconds": seconds, "peak_megabytes": usage.ru_maxrss / 1024}

    def run(self, side: str, **task: Any) -> Result:
        script = ["-m", "tools.benchmarks.ours"] if side == "ours" else [Path(__file__).with_name("peer.py")]
        with tempfile.TemporaryDirectory(dir=self.scratch) as out:
            text, measured = self.launch(side, [*script, json.dumps(self.shared | task | {"out": out})])
        result = json.loads(next(line for line in reversed(text.splitlines()) if line.startswith("{")))
        if len(ends := result.pop("epoch_ends", [])) > 1:
            epoch = statistics.median(later - earlier for earlier, later in pairwise(ends))
            result |= {"epoch_seconds": epoch, "images_a_second": len(self.dataset.splits["train"]) / epoch}
        return measured | result

    def side_by_side(self, name: str, once: Callable[[str], Result], sides: Sequence[str] | None = None) -> None:
        sides = sides or self.sides
        runs: dict[str, list[Result]] = {side: [] for side in sides}
        for _ in range(self.options.repeats):
            for side in sides:
                runs[side].append(once(side))
        self.results[name] = runs
        print(name)
        for key in runs["ours"][0]:
            figures = {side: [run[key] for run in runs[side]] for side in sides if key in runs[side][0]}
            line = "".join(f"  {side} {statistics.median(values):9.3f}" for side, values in figures.items())
            if len(figures) == 2 and key.endswith("seconds"):
                ratios = sorted(theirs / ours for ours, theirs in zip(*figures.values(), strict=True))
                line += f"  ratio {statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
            print(f"  {key:28}{line}", flush=True)
        if self.options.out:
            self.options.out.write_text(json.dumps(self.results, indent=1), encoding="utf-8")

    def case(self, name: str, alone: bool = False, **task: Any) -> None:
        self.side_by_side(name, lambda side: self.run(side, **task), ["ours"] if alone else None)

    def large_photos(self, count: int) -> Path:
        """The given camera photos, repeated; or else validation photos enlarged to 24 megapixels."""
        (folder := self.scratch / f"large-{count}").mkdir()
        originals = list(self.options.photos)
        for index, record in enumerate([] if originals else self.dataset.splits["val"][:3]):
            originals.append(self.scratch / f"large-{index}.jpg")
            Image.open(record.path).convert("RGB").resize((6000, 4000)).save(originals[-1], quality=92)
        for index, original in zip(range(count), cycle(originals)):
            (folder / f"{index}.jpg").symlink_to(original.absolute())
        return folder


def run_case(bench: Bench, case: str) -> None:
    gpu, photos = bench.options.gpu, str(bench.dataset.splits["val"][0].path.parent)
    if case == "help":
        for name, ours, peer in (
            ("help", ["--help"], ["help"]),
            ("a misspelt setting", ["--epoch", "1"], ["train", "epoch=1"]),
        ):
            words = {
                "ours": ["tools/train.py", *ours],
                "peer": ["-c", "from ultralytics.cfg import entrypoint; entrypoint()", *peer],
            }
            bench.side_by_side(name, lambda side, words=words: bench.launch(side, words[side], False)[1])  # type: ignore[misc]
    elif case in ("train", "shaped", "streamed"):
        task: Result = (
            {"size": 640, "batch": 32, "epochs": 8}
            if gpu
            else {"size": 320, "batch": 16, "epochs": bench.options.epochs}
        )
        task |= {"square": case != "shaped", "cache_gb": 0.05 if case == "streamed" else None}
        bench.case(f"{case}: YOLOv8n, size {task['size']}, batch {task['batch']}", case != "train", job="train", **task)
    elif case == "defaults":
        bench.case("100 epochs with each side's defaults", job="train", epochs=100)
    elif case == "accuracy":
        bench.case("3 minutes of the default recipe", True, job="train", minutes=3)
    elif case == "steps":
        bench.case("milliseconds a step", True, job="steps", size=640 if gpu else 320, batch=32 if gpu else 8)
    elif case == "predict":
        large = str(bench.large_photos(60))
        bench.case("predict the validation photos", job="predict", source=photos, draw=False)
        bench.case("predict 60 large photos", job="predict", source=large, draw=False)
        bench.case("predict and draw 60 large photos", job="predict", source=large, draw=True)
    elif case == "memory":
        for count in (200, 2000):
            bench.case(
                f"predict {count} large photos", True, job="predict", source=str(bench.large_photos(count)), draw=False
            )
    elif case == "arrays":
        for batch in (1, 32):
            bench.case(f"arrays in, boxes out, batch {batch}", job="arrays", source=photos, batch=batch)
    else:
        bench.case(case, case in ("cuts", "audit", "split"), job=case)


def main() -> int:
    known = sorted({*CPU_CASES, *GPU_CASES, "shaped", "streamed", "accuracy", "memory", "split"})
    parser = argparse.ArgumentParser("tools/benchmark.py", description=__doc__)
    parser.add_argument(
        "--data", type=lambda text: Path(text).absolute(), required=True, help="a YOLO folder with a data.yaml"
    )
    parser.add_argument("--peer", type=os.path.abspath, help="the Python of an environment with ultralytics")
    parser.add_argument("--gpu", action="store_true", help="run the GPU cases")
    parser.add_argument("--cases", nargs="+", choices=known)
    parser.add_argument("--photos", nargs="+", type=Path, default=[], help="large camera JPEGs")
    parser.add_argument("--epochs", type=int, default=3, help="of training on a CPU")
    parser.add_argument("--repeats", type=int, help="3 on a CPU and 1 on a GPU, if unset")
    parser.add_argument("--out", type=Path, help="a JSON file, rewritten after each case")
    options = parser.parse_args()
    options.repeats = options.repeats or (1 if options.gpu else 3)
    if not options.gpu:
        os.environ["CUDA_VISIBLE_DEVICES"] = ""
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        for case in options.cases or (GPU_CASES if options.gpu else CPU_CASES):
            run_case(bench, case)
    return 0
