"""Finds defects with the model that was exported beside this file. It gives the boxes that `insulite predict` gives.

    python detect.py photo.jpg flight.mp4 0      # a number is a camera; prints a line of JSON for each picture

    from detect import Detector
    boxes, scores, labels = Detector()(rgb_array)

It needs Python 3.10, numpy, OpenCV, and ONNX Runtime or OpenVINO.
"""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import cv2
import numpy as np

from insulite.data.boxes import iou
from insulite.detectors.nms import LEAST_VOTE
from insulite.engine.inference.fusion import Found
from insulite.engine.inference.passes import Passes


def suppress(boxes: np.ndarray, scores: np.ndarray, least: float, overlap: float, vote: bool) -> Found:
    """Per-class NMS of `boxes` [A, 4] with `scores` [A, C]. With `vote`, a winner becomes the mean of its rivals."""
    cells, labels = np.nonzero(scores >= least * (LEAST_VOTE if vote else 1))
    order = np.argsort(-scores[cells, labels], kind="stable")
    found = Found(boxes[cells], scores[cells, labels], labels).only(order)
    voted, open_, kept = found.boxes.copy(), found.scores >= least, []
    while open_.any():
        kept.append(best := int(open_.argmax()))
        rest = found.only(np.arange(best, len(open_)))
        same = (rest.labels == rest.labels[0]) & (iou(rest.boxes, rest.boxes[0]) > overlap)
        same[0] = True
        open_[best:] &= ~same
        if vote:
            shares = rest.scores[same] / max(rest.scores[0], 1e-30)
            voted[best] = np.average(rest.boxes[same], 0, shares**2 * (shares >= LEAST_VOTE))
    return found._replace(boxes=voted).only(kept)


class Detector:
    """Call it on a photo's path or on RGB bytes [H, W, 3], for its boxes (xyxy), scores and labels."""

    def __init__(self, model: str | Path | None = None, threshold: float | None = None) -> None:
        here = Path(__file__).parent
        path = Path(model or next(iter(here.glob("model.xml")), here / "model.onnx"))
        if path.suffix == ".onnx":
            os.environ["ORT_DISABLE_TELEMETRY"] = "1"
            import onnxruntime

            local = [name for name in onnxruntime.get_available_providers() if "Azure" not in name]
            session = onnxruntime.InferenceSession(path.read_bytes(), providers=local)
            self._infer = lambda images: session.run(None, {"images": images})
            header = session.get_modelmeta().custom_metadata_map["insulite"]
        else:
            sys.modules.setdefault("openvino_telemetry", None)  # type: ignore[arg-type]
            import openvino

            network = openvino.Core().read_model(path)
            compiled = openvino.compile_model(network, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
            self._infer = lambda images: list(compiled(images).values())
            header = network.get_rt_info(["framework", "insulite"]).astype(str)
        self._header = json.loads(header, object_hook=lambda fields: SimpleNamespace(**fields))
        self.card, self.classes = self._header.card, self._header.card.classes
        self.card.canvas = tuple(self.card.canvas)
        self.threshold = self.card.threshold if threshold is None else threshold

    def _detect(self, canvas: np.ndarray) -> Found:
        images = np.zeros((self._header.batch_size or 1, 3, *canvas.shape[:2]), np.float32)
        images[0] = canvas.transpose(2, 0, 1) / np.float32(255)
        outputs, least = self._infer(images), Passes.least(self.card, self.threshold)
        if not all(np.isfinite(output).all() for output in outputs):  # which would look like all clear
            raise ValueError("the model's outputs are not finite; export it without --fp16")
        if not self._header.nms:
            return suppress(outputs[0][0], outputs[1][0], least, self.card.nms_iou, self.card.vote)
        rows = outputs[0][(outputs[0][:, 0] == 0) & (outputs[0][:, 5] >= least)]
        return Found(rows[:, 1:5], rows[:, 5], rows[:, 6].astype(np.int64)).only(np.argsort(-rows[:, 5], kind="stable"))

    def __call__(self, photo: str | Path | np.ndarray) -> Found:
        size, read = (photo.shape[1::-1], lambda _: photo) if isinstance(photo, np.ndarray) else _opened(Path(photo))
        passes = Passes(size, read, self.card, self.threshold)
        closer = passes.closer([self._detect(canvas) for canvas in passes.first()])
        return passes.result([self._detect(canvas) for canvas in closer])


def _opened(path: Path) -> tuple[Any, Callable[[int], np.ndarray]]:
    """Like insulite, it decodes a large JPEG at a half, a quarter or an eighth of its size where that is enough."""
    content = np.fromfile(path, np.uint8)
    if not len(content) or (whole := cv2.imdecode(content, cv2.IMREAD_COLOR)) is None:
        raise ValueError("not a picture that OpenCV can decode")

    def read(long_side: int) -> np.ndarray:
        share, is_jpeg = long_side / max(whole.shape[:2]), content[:2].tobytes() == b"\xff\xd8"
        room = min(side // np.ceil(side * share) for side in whole.shape[:2]) * is_jpeg
        flags = [getattr(cv2, f"IMREAD_REDUCED_COLOR_{step}") for step in (8, 4, 2) if step <= room]
        pixels: Any = cv2.imdecode(content, flags[0]) if flags else whole
        return cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)

    return whole.shape[1::-1], read


def _pictures(source: str) -> Iterator[tuple[int | None, Any]]:
    if not source.isdecimal() and Path(source).is_file() and cv2.haveImageReader(source):
        yield None, source
        return
    video, number = cv2.VideoCapture(int(source)) if source.isdecimal() else cv2.VideoCapture(source), 0
    while (frame := video.read()[1]) is not None:
        yield number, cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)
        number += 1
    if number == 0 or source.isdecimal() or number < 0.98 * video.get(cv2.CAP_PROP_FRAME_COUNT) - 1:
        raise ValueError(f"could not be read after {number} frames" if number else "cannot be opened, or is no picture")


def main() -> int:
    """Returns 1 if a source could not be read to its end."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="+", help="photos, videos, or a camera's number")
    parser.add_argument("--model", help="the one beside this file, if unset")
    parser.add_argument("--threshold", type=float, help="the least confidence; the model's own, if unset")
    options = parser.parse_args()
    detector, status = Detector(options.model, options.threshold), 0
    for source in options.sources:
        try:
            for frame, picture in _pictures(source):
                found = [
                    {"class": detector.classes[label], "score": round(score, 5), "box": [round(x, 2) for x in box]}
                    for box, score, label in zip(*(field.tolist() for field in detector(picture)), strict=True)
                ]
                print(json.dumps({"image": source, "frame": frame, "detections": found}), flush=True)
        except ValueError as error:
            print(f"error: {source}: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
