"""The library as a caller's program meets it."""

import inspect
import io
import logging
import pickle
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest
import torch
from PIL import Image
from support import NARROW, TOY, small

import insulite
from insulite.detectors import checkpoint
from insulite.engine import hardware


@pytest.fixture(scope="module")
def photo(data):
    return np.array(Image.open(data.parent / "images/val/0001.jpg"))


def process_state():
    return {
        "threads": (torch.get_num_threads(), ThreadPoolExecutor().submit(torch.get_num_threads).result()),
        "torch": (torch.get_float32_matmul_precision(), torch.backends.cudnn.benchmark, torch.is_grad_enabled()),
        "random": (torch.get_rng_state().tolist(), np.random.get_state()[1].tolist()),
        "pillow": Image.MAX_IMAGE_PIXELS,
        "streams": (sys.stdout, sys.stderr),
        "logging": (list(logging.root.handlers), logging.root.level, logging.root.manager.disable),
        "warnings": [entry for entry in warnings.filters if entry[1] is None and entry[3] is None],
    }


@pytest.mark.parametrize("mode", [torch.no_grad, torch.inference_mode])
def test_commands_work_in_the_callers_mode_and_leave_its_process_as_it_was(mode, toy_data, tmp_path, no_plots):
    torch.set_float32_matmul_precision("medium")
    try:
        with mode():
            before = process_state()
            run = insulite.train(data=toy_data, architecture=NARROW, epochs=1, out=tmp_path / "a", **TOY)
            insulite.export(weights=run["weights"], out=tmp_path / "b")
            insulite.load(run["weights"])([Image.new("RGB", (64, 64))] * 3)
            assert process_state() == before
    finally:
        torch.set_float32_matmul_precision("highest")
    assert run["steps"] == 3


def test_the_callers_freed_arrays_go_back_to_the_system(trained):
    insulite.load(trained["weights"])(Image.new("RGB", (64, 64)))
    arrays = [np.ones(2**26, np.uint8) for _ in range(8)]
    held = psutil.Process().memory_info().rss
    del arrays
    assert held - psutil.Process().memory_info().rss > 2**28


def test_threads_get_the_results_that_one_would(trained, data, toy_data, tmp_path):
    def work(number):
        if number % 2:
            return insulite.evaluate(weights=trained["weights"], data=data, out=tmp_path / str(number))["map50"]
        run = insulite.train(data=toy_data, architecture=NARROW, epochs=1, out=tmp_path / str(number), **TOY)
        return run["weights"].read_bytes()

    alone, before = [work(10), work(11)], process_state()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(work, range(4))) == alone * 2
    assert process_state() == before


def test_edits_and_hooks_on_a_loaded_model_count(trained, photo):
    model, calls = insulite.load(trained["weights"], precision="fp32", zoom=0), []
    before = model(photo)
    model.model.neck.out3[0].conv.register_forward_hook(lambda *_: calls.append(1))
    torch.testing.assert_close(model(photo), before, atol=1e-2, rtol=0)
    for level in model.model.head.levels:
        level.branches[1].bias.data -= 100
    assert (len(before.boxes) > 0, len(model(photo).boxes), calls) == (True, 0, [1, 1])


def test_precision_is_obeyed_and_boxes_are_decoded_in_fp32(trained, photo):
    full, half = (insulite.load(trained["weights"], precision=name, device="cpu", zoom=0) for name in ("fp32", "bf16"))
    exact = checkpoint.load(trained["weights"])(torch.from_numpy(photo).permute(2, 0, 1)[None] / 255).scores().max()
    assert full(photo).scores[0] == pytest.approx(exact.item(), abs=1e-5)
    assert 1e-5 < abs(half(photo).scores[0] - exact) < 0.05
    boxes = half.runner(torch.from_numpy(photo)[None])[0]
    assert (boxes != boxes.bfloat16()).float().mean() > 0.9


def test_outputs_that_are_not_finite_are_an_error_and_not_an_empty_result(tmp_path, photo):
    model = small("lite")
    for layer in model.backbone.modules():
        if isinstance(layer, torch.nn.Conv2d):
            layer.weight.data *= 1e12
    checkpoint.save(model, tmp_path / "model.safetensors")
    with pytest.raises(insulite.InputError, match="not finite"):
        insulite.load(tmp_path / "model.safetensors")(photo)


def test_a_result_unpacks_names_its_classes_and_draws_itself(trained, photo):
    result = insulite.load(trained["weights"], imgsz=160, iou=0.5, conf=0.2)(photo)
    boxes, scores, labels = result
    assert scores.min() >= 0.2
    assert result.names == [("flashover", "broken", "insulator")[label] for label in labels]
    assert "insulator" in repr(result) == repr(pickle.loads(pickle.dumps(result)))
    x0, y0, _, y1 = boxes[0].tolist()
    changed = (np.array(result.draw()) != photo).any(2)
    assert changed[int((y0 + y1) / 2), int(x0) - 1]
    assert changed.mean() < 0.6
    assert Image.open(io.BytesIO(result._repr_jpeg_())).size == (160, 96)


def test_every_function_has_a_signature_and_mps_is_never_chosen(monkeypatch):
    assert "path" in inspect.signature(insulite.load).parameters
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    assert hardware.choose_device("auto").type != "mps"
    assert hardware.choose_precision("auto", hardware.choose_device("mps")) == "fp32"


def test_a_trainer_learns_and_never_takes_over_a_folder_unasked(trained, data, tmp_path):
    splits, model = insulite.data.read_dataset(data).splits, checkpoint.load(trained["weights"])
    loader = insulite.data.Loader(splits["train"][:8], 160, 4, parts=model.card.parts)
    trainer = insulite.Trainer(model, loader, val=splits["val"], out=tmp_path / "run", optimizer={"lr": 1e-4})
    tuned = trainer.fit(epochs=2)
    assert (trainer.steps, len(trainer.history), tuned.card.has_learnt) == (4, 2, True)
    assert trainer.scores.summary()["map50"] == pytest.approx(trained["map50"], abs=0.1)
    with pytest.raises(insulite.InputError, match="resume=True"):
        trainer.fit(epochs=2)
    with pytest.raises(insulite.InputError, match="did you mean 'optimizer'"):
        insulite.Trainer(model, loader, optimiser={})
