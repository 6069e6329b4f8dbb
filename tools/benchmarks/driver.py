"""Times insulite and Ultralytics side by side."""

import argparse
import math
import os
import tempfile
from pathlib import Path

from insulite.detectors.spec import DEFAULT_MODEL
from tools.benchmarks.bench import Bench, Result

CPU_CASES = ("help", "train", "unvalidated", "steps", "evaluate", "predict", "arrays", "export", "cuts", "audit")
GPU_CASES = ("arrays", "train", "defaults")  # the shortest first, in case the minutes run out
TRAINING_CASES = ("train", "unvalidated", "shaped", "streamed")


def run_case(bench: Bench, case: str) -> None:
    """Runs and prints the rows of one case."""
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
    elif case in TRAINING_CASES:
        task: Result = (
            {"size": 640, "batch": 32, "epochs": 8}
            if gpu
            else {"size": 320, "batch": 16, "epochs": bench.options.epochs}
        )
        task |= {"square": case != "shaped", "cache_gb": 0.05 if case == "streamed" else None}
        task["validates"] = case == "train" and not gpu
        name = f"{case}: YOLOv8n, size {task['size']}, batch {task['batch']}"
        if gpu and case == "train":
            bench.compiled_together(name, job="train", **task)
        else:
            bench.case(name, case in ("shaped", "streamed"), job="train", **task)
    elif case == "defaults":
        bench.case("100 epochs of each side's own recipe", job="train", epochs=100, batch=32)
    elif case == "accuracy":
        minutes = bench.options.minutes
        for model in bench.options.models:
            side = "peer" if model.startswith("peer-") else "ours"
            result = bench.run(side, job="accuracy", minutes=minutes, model=model.removeprefix("peer-"))
            bench.report(f"{model} after {minutes:g} minutes", {side: [result]})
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
    known = sorted({*CPU_CASES, *GPU_CASES, *TRAINING_CASES, "accuracy", "memory", "split"})
    parser = argparse.ArgumentParser("tools/benchmark.py", description=__doc__)
    parser.add_argument(
        "--data", type=lambda text: Path(text).absolute(), required=True, help="a YOLO folder with a data.yaml"
    )
    parser.add_argument("--peer", type=os.path.abspath, help="the Python of an environment with ultralytics")
    parser.add_argument("--gpu", action="store_true", help="run the GPU cases")
    parser.add_argument("--cases", nargs="+", choices=known)
    parser.add_argument("--photos", nargs="+", type=Path, default=[], help="large camera JPEGs")
    parser.add_argument("--epochs", type=int, default=5, help="of training on a CPU")
    parser.add_argument("--minutes", type=float, default=3, help="of training, for the accuracy case")
    parser.add_argument("--models", nargs="+", default=[DEFAULT_MODEL], help="for that case; such as peer-yolo26n")
    parser.add_argument("--repeats", type=int, help="3 on a CPU and 1 on a GPU, if unset")
    parser.add_argument("--within", type=float, help="stop after this many minutes; 10 on a GPU, if unset")
    parser.add_argument("--out", type=Path, help="a JSON file, rewritten after each case")
    options = parser.parse_args()
    options.repeats = options.repeats or (1 if options.gpu else 3)
    options.within = options.within or (10 if options.gpu else math.inf)
    if not options.peer and any(model.startswith("peer-") for model in options.models):
        parser.error("the peer's models need --peer")
    if not options.gpu:
        os.environ["CUDA_VISIBLE_DEVICES"] = ""
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        for case in options.cases or (GPU_CASES if options.gpu else CPU_CASES):
            run_case(bench, case)
    return 0
