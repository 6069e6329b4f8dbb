"""Runs a task on both sides in turn, every time in a fresh process with cold caches, and prints the ratios."""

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
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from threading import TIMEOUT_MAX, Timer
from typing import Any

import torch
from PIL import Image

from insulite.data.read import read_dataset
from insulite.detectors.structures import Detections
from insulite.engine.evaluation.metrics import Scores
from insulite.engine.reports.drawing import font
from tools.benchmarks.common import accuracy_figures

ROOT = Path(__file__).parents[2]
Result = dict[str, Any]
STOPPING_SECONDS = 10


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options, self.scratch, self.results = options, scratch, dict[str, Any]()
        self.deadline = time.monotonic() + 60 * options.within - STOPPING_SECONDS
        self.dataset = read_dataset(options.data)
        fonts = scratch / "peer-settings/Ultralytics"
        fonts.mkdir(parents=True)
        shutil.copy(str(font(10).path), fonts / "Arial.ttf")
        offline = {"YOLO_OFFLINE": "true", "YOLO_AUTOINSTALL": "false", "YOLO_CONFIG_DIR": str(fonts.parent)}
        self.environment = os.environ | offline
        # The peer writes caches beside the labels, and may rewrite photos.
        self.peer_data = shutil.copytree(options.data, scratch / "peer-data") if options.peer else options.data
        (listing := scratch / "validation.txt").write_text(
            "\n".join(str(record.path) for record in self.dataset.splits["val"]), encoding="utf-8"
        )
        self.shared = {
            "validation": str(listing),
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
            (alarm := Timer(min(self.deadline - began, TIMEOUT_MAX), process.kill)).start()
            _, status, usage = os.wait4(process.pid, 0)
            alarm.cancel()
            seconds, process.returncode = time.monotonic() - began, status
            output.seek(0)
            text = output.read()
        if time.monotonic() > self.deadline:
            raise SystemExit(f"stopped after {self.options.within:g} minutes; the rows above are complete")
        if status and must_succeed:
            raise SystemExit(f"{side} failed:\n{text[-3000:]}")
        return text, {"seconds": seconds, "peak_megabytes": usage.ru_maxrss / 1024}

    def run(self, side: str, **task: Any) -> Result:
        script = ["-m", "tools.benchmarks.ours"] if side == "ours" else [Path(__file__).with_name("peer.py")]
        with tempfile.TemporaryDirectory(dir=self.scratch) as out:
            text, measured = self.launch(side, [*script, json.dumps(self.shared | task | {"out": out})])
        result = json.loads(next(line for line in reversed(text.splitlines()) if line.startswith("{")))
        if len(epochs := result.pop("epochs_in_steps", [])) > 1:
            # The second is the first after a checkpoint, and no longer pays for warming up.
            result |= {f"epoch_{number}_seconds": epochs[number - 1] for number in (1, 2, len(epochs))}
            result["images_a_second"] = len(self.dataset.splits["train"]) / statistics.median(epochs[1:])
        if "detections" in result:  # the peer's, scored exactly as ours are
            rows = [torch.tensor(photo).reshape(-1, 6) for photo in result.pop("detections")]
            found = [Detections(row[:, :4], row[:, 4], row[:, 5].long()) for row in rows]
            result |= accuracy_figures(Scores(self.dataset.splits["val"], found, self.dataset.classes).summary())
        return measured | result

    def side_by_side(self, name: str, once: Callable[[str], Result], sides: Sequence[str] | None = None) -> None:
        sides = sides or self.sides
        runs: dict[str, list[Result]] = {side: [] for side in sides}
        for _ in range(self.options.repeats):
            for side in sides:
                runs[side].append(once(side))
        self.report(name, runs)

    def report(self, name: str, runs: dict[str, list[Result]]) -> None:
        self.results[name] = runs
        print(name)
        for key in dict.fromkeys(key for results in runs.values() for key in results[0]):
            figures = {side: [run[key] for run in runs[side]] for side in runs if key in runs[side][0]}
            line = "".join(f"  {side} {statistics.median(values):9.3f}" for side, values in figures.items())
            if len(figures) == 2 and key.endswith("seconds"):
                ratios = sorted(theirs / ours for ours, theirs in zip(*figures.values(), strict=True))
                line += f"  ratio {statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
            print(f"  {key:28}{line}", flush=True)
        if self.options.out:
            self.options.out.write_text(json.dumps(self.results, indent=1), encoding="utf-8")

    def case(self, name: str, alone: bool = False, **task: Any) -> None:
        self.side_by_side(name, lambda side: self.run(side, **task), ["ours"] if alone else None)

    def compiled_together(self, name: str, **task: Any) -> None:
        """Both sides compile at once, which saves minutes, and then take turns for the timed epochs."""
        meeting = Path(tempfile.mkdtemp(dir=self.scratch))

        def once(side: str) -> list[Result]:
            try:
                result = self.run(side, **task, meeting=str(meeting), sides=self.sides)
            finally:
                (meeting / side).touch()  # so that a failure leaves nobody waiting
            return [{key: x for key, x in result.items() if key not in ("seconds", "epoch_1_seconds")}]

        with ThreadPoolExecutor() as workers:
            self.report(name, dict(zip(self.sides, workers.map(once, self.sides), strict=True)))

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
