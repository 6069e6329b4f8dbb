from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from support import small

import insulite
from insulite.data import synthetic
from insulite.engine.inference.torch_backend import TorchRunner

SETTINGS = {"image_size": 96, "threshold": 0.002}


@pytest.fixture(scope="module")
def photos():
    random = np.random.default_rng(0)
    return [np.asarray(synthetic.scene(random, (96, 64))[0]) for _ in range(6)]


def assert_same(found, wanted):
    assert all(len(result.scores) for result in wanted)
    for ours, theirs in zip(found, wanted, strict=True):
        torch.testing.assert_close(ours.scores[0], theirs.scores[0], rtol=0.02, atol=0)


def test_fp16_agrees_with_the_cpu():
    model, pixels = small("pal-yolov8"), torch.randint(256, (3, 64, 96, 3), dtype=torch.uint8)
    runner = TorchRunner(model, torch.device("cuda"))
    for ours, theirs in zip(runner(pixels), TorchRunner(model, torch.device("cpu"), "fp32")(pixels), strict=True):
        torch.testing.assert_close(ours.cpu(), theirs, rtol=0.02, atol=0.01 * float(theirs.max()))
    assert (runner.capture, runner.precision) == (True, "fp16")


def test_fp32_is_obeyed_and_only_detections_leave_the_card(photos, simulator):
    model = insulite.load(device="cuda", precision="fp32", **SETTINGS)
    model(photos)
    before = simulator.counts.copy()
    found = model(photos)
    done = simulator.counts - before
    torch.testing.assert_close(
        found, insulite.load(device="cpu", precision="fp32", **SETTINGS)(photos), atol=1e-3, rtol=0
    )
    assert (done["uploads"], done["replays"]) == (1, 1)
    assert done["bytes fetched"] == 7 * 4 * sum(len(result.scores) for result in found)


def test_threads_and_inference_mode_get_their_own_results(photos):
    model = insulite.load(device="cuda", **SETTINGS)
    with torch.inference_mode():
        wanted = [model(photo) for photo in photos]
    with ThreadPoolExecutor(4) as threads:
        assert_same(list(threads.map(model, photos * 2)), wanted * 2)


def test_models_on_two_cards_do_not_disturb_each_other_or_the_caller(photos):
    if torch.cuda.device_count() < 2:
        pytest.skip("needs two GPUs")
    models = [insulite.load(device=f"cuda:{index}", **SETTINGS) for index in (0, 1)]
    wanted = insulite.load(device="cpu", precision="fp32", **SETTINGS)(photos[:2])
    for model in models:
        assert_same([model(photo) for photo in photos[:2]], wanted)
    assert torch.cuda.current_device() == 0
