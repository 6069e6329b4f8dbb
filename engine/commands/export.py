"""`insulite export`."""

import logging
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from insulite.data import inputs, synthetic
from insulite.data.classes import match_classes
from insulite.data.records import Dataset
from insulite.data.views import first_views
from insulite.detectors import checkpoint
from insulite.detectors.boxes import iou
from insulite.detectors.card import Card
from insulite.detectors.detector import Detector
from insulite.detectors.fuse import fold
from insulite.detectors.nms import LEAST_SCORE, non_max_suppression
from insulite.detectors.resize import with_tensors
from insulite.engine import hardware, provenance, run_folder
from insulite.engine.commands.evaluate import scored
from insulite.engine.config.common import RunInput
from insulite.engine.config.export import ExportConfig
from insulite.engine.evaluation import evaluator
from insulite.engine.export.latency import time_runner
from insulite.engine.export.onnx_graph import labelled, to_onnx
from insulite.engine.export.onnx_nms import append_nms
from insulite.engine.export.quantize import quantize
from insulite.engine.export.standalone import standalone_source
from insulite.engine.inference.export_backends import open_export, optional, require, runner_for
from insulite.engine.inference.input_settings import with_input
from insulite.engine.inference.predictor import Predictor
from insulite.engine.inference.torch_backend import Runner, TorchRunner
from insulite.files import write_json, write_whole

log = logging.getLogger("insulite")
FILES = {"onnx": "model.onnx", "openvino": "model.xml"}
SCORE_TOLERANCE, BOX_TOLERANCE = 1e-4, 0.05
FP16_TOLERANCES = 0.02, 8.0  # of a score, and in pixels of any candidate's box, the many in the background too
USUAL_PHOTO = (4000, 3000)
ROUNDING = 4  # times PyTorch's own distance from the result in double precision


def _write(graph: Any, path: Path) -> None:
    if path.suffix == ".onnx":
        path.write_bytes(graph.SerializeToString())
    else:
        openvino = optional("openvino")
        openvino.save_model(openvino.Core().read_model(graph.SerializeToString()), path, compress_to_fp16=False)


def _pictures(canvas: tuple[int, int]) -> Tensor:
    random = np.random.default_rng(0)
    return torch.from_numpy(np.stack([np.asarray(synthetic.scene(random, canvas[::-1])[0]) for _ in range(3)]))


def _errors(reference: Runner, exported: Runner, pixels: Tensor) -> dict[str, float]:
    boxes, scores = (float((a - b).abs().max()) for a, b in zip(reference(pixels), exported(pixels), strict=True))
    return {"box_error": boxes, "score_error": scores}


def _is_faithful(errors: dict[str, float], model: Detector, reference: Runner, pixels: Tensor) -> bool:
    """A barely trained deep model can amplify rounding past the tolerances, in PyTorch as much as in its export."""
    found = errors["box_error"], errors["score_error"]
    if found[0] <= BOX_TOLERANCE and found[1] <= SCORE_TOLERANCE:
        return True
    exact = fold(with_tensors(model, {}).double())(pixels.permute(0, 3, 1, 2).double() / 255)
    own = [float((a - b).abs().max()) for a, b in zip(reference(pixels), (exact.boxes, exact.scores()), strict=True)]
    return found[0] <= max(BOX_TOLERANCE, ROUNDING * own[0]) and found[1] <= max(SCORE_TOLERANCE, ROUNDING * own[1])


def _nms_agrees(plain: Runner, with_nms: Runner, pixels: Tensor) -> bool:
    """Each picture's best detection must survive the graph's NMS. Ties make the rest of the order arbitrary."""
    card, (boxes, all_scores) = plain.card, plain(pixels)
    all_wanted = non_max_suppression(boxes, all_scores, LEAST_SCORE, card.nms_iou, card.vote)
    for scores, wanted, found in zip(all_scores, all_wanted, non_max_suppression(*with_nms(pixels), 0, 1), strict=True):
        if scores.max() > 2 * LEAST_SCORE and not (
            len(found.scores)
            and abs(found.scores[0] - scores.max()) < 1e-3
            and iou(found.boxes[0], wanted.boxes).max() > 0.9
        ):
            return False
    return True


def _build(
    config: ExportConfig, model: Detector, dataset: Dataset | None, path: Path
) -> tuple[dict[str, Any], list[str]]:
    """Writes the file and runs it. Returns what was measured, and the checks that failed."""
    batch_size = None if config.dynamic else config.batch_size
    graph, pixels = to_onnx(model, batch_size, config.fp16), _pictures(model.card.canvas)
    reference = TorchRunner(model, torch.device("cpu"), "fp32")
    result: dict[str, Any] = {
        "format": config.format,
        "fp16": config.fp16,
        "int8": config.int8,
        "canvas": model.card.canvas,
    }
    _write(graph, path)
    result |= _errors(reference, open_export(path), pixels)
    faults = []
    is_near = config.fp16 and result["score_error"] <= FP16_TOLERANCES[0] and result["box_error"] <= FP16_TOLERANCES[1]
    if not (is_near or _is_faithful(result, model, reference, pixels)):
        faults.append(
            f"it differs from PyTorch by {result['score_error']:.2g} in score and {result['box_error']:.2g} px"
        )
    if dataset and config.int8:
        result["map50_fp32"] = scored(Predictor(open_export(path)), dataset, "val")[1]["map50"]
        photos = inputs.without_leaks(dataset)
        graph, result["float_convolutions"] = quantize(graph, photos, config.format, config.max_drop, config.seed)
        _write(labelled(graph, model, batch_size, nms=False), path)
    if config.nms:
        plain = open_export(path)
        append_nms(graph, model.card)
        _write(labelled(graph, model, batch_size, nms=True), path)
        if not _nms_agrees(plain, open_export(path), pixels):
            faults.append("its NMS disagrees with PyTorch's")
    result["latency_ms"] = time_runner(runner_for(path, config.format, 1), 1, batch_size or 1, patience=0.2)
    result["megabytes"] = sum(file.stat().st_size for file in path.parent.iterdir()) / 1e6
    if dataset:
        scores, metrics = scored(Predictor(open_export(path)), dataset, "val")
        evaluator.report(metrics, scores, path.parent)
        result = metrics | result
        if config.int8 and (drop := result["map50_fp32"] - result["map50"]) > config.max_drop:
            faults.append(f"INT8 loses {drop:.3f} of mAP50, more than max_drop {config.max_drop}")
    return result, faults


def _cost(result: dict[str, Any], card: Card) -> str:
    """A photo takes one pass of the network for itself, and more for its windows and parts."""
    milliseconds = result["latency_ms"]
    if not (card.tile or card.zoom):
        return f"{milliseconds:.1f} ms a photo"
    passes = result.get("passes") or len(first_views(USUAL_PHOTO, card)) + bool(card.zoom)
    photo = "a photo of {}×{}".format(*USUAL_PHOTO) + " with one part" * bool(card.zoom)
    photo = "a validation photo" if "passes" in result else photo
    return f"{passes * milliseconds:.0f} ms for {photo} ({passes:.3g} passes of {milliseconds:.1f} ms)"


def export(config: ExportConfig, _: float) -> dict[str, Any]:
    """Writes and checks the file. Returns what was measured, with "passed"."""
    require(config.format)
    with (
        run_folder.open_run(config, "export") as out,
        tempfile.TemporaryDirectory() as draft,
        torch.inference_mode(False),
    ):
        model, dataset = checkpoint.load(config.weights), None
        model.card = with_input(model.card, RunInput(**config.model_dump(include=set(RunInput.model_fields))))
        model.update_card(fixed_canvas=True)
        if config.data:
            dataset = inputs.read(config.data, config.classes, by_place=config.by_place)
        matched = dataset and match_classes(dataset, model.card.classes)
        with hardware.memory_advice("lower --batch_size or --image_size"):
            result, faults = _build(config, model, matched, Path(draft, FILES[config.format]))
        if faults:  # only a file that has passed its checks reaches the folder
            log.error("error: the export was not written: %s", "; ".join(faults))
            return result | {"passed": False, "faults": faults}
        # The config comes first: with it and without metrics, the folder is an export that may be run again.
        run_folder.save_config(config, out)
        provenance.record(config, out, dataset)
        for file in Path(draft).iterdir():
            write_whole(out / file.name, file.read_bytes())
        write_whole(out / "detect.py", standalone_source().encode())
        write_json(out / run_folder.METRICS, result)
    path = out / FILES[config.format]
    log.info(
        "Saved %s, with detect.py to run it: %.1f MB; on one thread, %s",
        path,
        result["megabytes"],
        _cost(result, model.card),
    )
    return result | {"passed": True, "out": out, "weights": path}
