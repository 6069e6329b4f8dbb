import copy
import logging

import pytest
import torch
from support import NARROW, small
from torch import nn

from insulite.compress.distill import Distillation
from insulite.compress.graph import trace
from insulite.compress.settings import DistillationSettings, SparsitySettings
from insulite.compress.sparsity import BNSparsity
from insulite.data.loader import Boxes, Loader, items_of
from insulite.data.pool import Pool
from insulite.data.read import read_dataset
from insulite.data.settings import AugmentSettings
from insulite.detectors.blocks.conv import unit
from insulite.detectors.card import Card
from insulite.detectors.detector import build
from insulite.engine.config.training import OptimizerSettings
from insulite.engine.inference.torch_backend import TorchRunner
from insulite.engine.training import fast_step
from insulite.engine.training.fast_step import FastStep
from insulite.engine.training.muon import COEFFICIENTS, orthogonalised
from insulite.engine.training.objective import Objective
from insulite.engine.training.optim import Optimizer
from insulite.engine.training.schedule import Clock
from insulite.engine.training.step import TrainStep
from insulite.losses.settings import LossSettings

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
EVERY_TERM = DistillationSettings(cd=1, gkd=1, kd=1, correlation=1, sides=1)


def make_loader(data, device="cpu"):
    items = items_of(read_dataset(data).splits["train"], Card(name="", classes=("a",), canvas=(64, 96)))
    settings = AugmentSettings(crop_share=0.5, crop_size=64, mixup=0.5, ignore_below=0.5)
    return Loader(Pool(items, torch.device(device), 2**30, 0), Boxes(items, (64, 96)), (64, 96), 2, settings)


def make_step(pixels, name="yolov8n", optimizer="muon", precision="fp32", teacher=None, sparsity=None, scale=1):
    torch.manual_seed(0)
    model = build(name, "abc", **NARROW)
    terms = [Distillation(model, small(teacher, "abc"), EVERY_TERM)] if teacher else []
    terms += [BNSparsity(model, trace(model), sparsity, 0.3)] if sparsity else []
    step = TrainStep(
        Objective(model, LossSettings(scale=scale), terms, precision), OptimizerSettings(name=optimizer), pixels
    )
    step.control(1e-3, 0.1, 0.01, 0.5)
    return step


def newton_schulz(matrix):
    x = matrix.double() / matrix.norm()
    for _ in range(5):
        gram = x @ x.T
        x = COEFFICIENTS[0] * x + (COEFFICIENTS[1] * gram + COEFFICIENTS[2] * gram @ gram) @ x
    return x.float()


def test_orthogonalisation_equals_the_textbook_iteration():
    low_rank = torch.randn(1, 32, 3) @ torch.randn(1, 3, 288) + 1e-3 * torch.randn(1, 32, 288)
    stacks = [torch.randn(2, 16, 144), torch.randn(1, 40, 16), 1e-6 * torch.randn(3, 32, 32), low_rank]
    for stack, result in zip(stacks, orthogonalised(stacks), strict=True):
        torch.testing.assert_close(result, torch.stack([newton_schulz(matrix) for matrix in stack]), atol=3e-3, rtol=0)
    assert not orthogonalised([torch.zeros(1, 8, 8)])[0].any()


@pytest.mark.parametrize("name", ["sgd", "adam", "adamw", "muon"])
def test_optimisers_equal_torchs(name):
    ours = nn.Sequential(unit(3, 8, 3), unit(8, 12), nn.Conv2d(12, 2, 1))
    theirs, rate = copy.deepcopy(ours), 0.01
    optimizer = Optimizer(ours, OptimizerSettings(name=name, weight_decay=0.1))
    hidden, references = theirs[1].conv.weight, []
    matrix = nn.Parameter(hidden.data[..., 0, 0])
    if name == "muon":
        references.append(torch.optim.Muon([matrix], rate, 0.1, 0.9, adjust_lr_fn="match_rms_adamw"))
    rest = [x for x in theirs.parameters() if x is not hidden or name != "muon"]
    groups = [
        {"params": [x for x in rest if (x.dim() > 1) == decays], "weight_decay": 0.1 * decays}
        for decays in (True, False)
    ]
    kind = {"sgd": torch.optim.SGD, "adam": torch.optim.Adam}.get(name, torch.optim.AdamW)
    references.append(kind(groups, rate, **({"momentum": 0.9, "nesterov": True} if name == "sgd" else {})))
    for _ in range(5):
        for first, second in zip(ours.parameters(), theirs.parameters(), strict=True):
            first.grad = second.grad = torch.randn_like(second)
        matrix.grad = hidden.grad[..., 0, 0]
        optimizer.step(optimizer.weights.take_gradient(), torch.tensor(rate), torch.tensor(1.0))
        for reference in references:
            reference.step()
    tolerance = 6e-4 if name == "muon" else 1e-5  # torch's Muon iterates in bf16
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict(), atol=tolerance, rtol=0)


@pytest.mark.parametrize(
    ("name", "optimizer", "teacher"),
    [("pal-yolov8", "muon", "yolov8n"), ("od-yolov7-tiny", "adam", "yolov8n"), ("yolov8n", "sgd", None)],
)
def test_the_whole_step_reads_nothing_on_the_host(toy_data, name, optimizer, teacher):
    """The meta device has no values, so it refuses whatever a CUDA graph could not record."""
    loader = make_loader(toy_data)
    step = make_step(loader.pool.pixels.to("meta"), name, optimizer, teacher=teacher, sparsity=SparsitySettings())
    addresses = {key: id(tensor) for key, tensor in step.state().items()}
    step(loader.batch(0))
    assert "box" in step.names
    assert {key: id(tensor) for key, tensor in step.state().items()} == addresses


@pytest.mark.parametrize(("name", "teacher"), [("pal-yolov8", "od-yolov7-tiny"), ("od-yolov7-tiny", "pal-yolov8")])
def test_a_bf16_step_is_close_to_an_fp32_one(toy_data, name, teacher):
    loader = make_loader(toy_data)
    full, half = (make_step(loader.pool.pixels, name, precision=kind, teacher=teacher) for kind in ("fp32", "bf16"))
    full(loader.batch(0))
    half(loader.batch(0))
    assert sum(half.mean_losses().values()) == pytest.approx(sum(full.mean_losses().values()), rel=0.2)
    assert half.optimizer.updates == 1


@pytest.mark.parametrize("optimizer", ["muon", "sgd"])
def test_a_non_finite_loss_changes_nothing(toy_data, optimizer):
    loader = make_loader(toy_data)
    step = make_step(loader.pool.pixels, optimizer=optimizer, sparsity=SparsitySettings())
    step(loader.batch(0))
    before, poisoned = copy.deepcopy(step.state()), loader.batch(1)
    poisoned.views.colours[0] = torch.nan
    step(poisoned)
    torch.testing.assert_close(step.state(), before | {"failures": torch.tensor(1.0)}, rtol=0, atol=0)
    step(loader.batch(2))
    assert step.failures == 0
    assert not torch.equal(step.weights.values, before["weights"])


@pytest.mark.parametrize(("precision", "scale"), [("fp32", 32), ("bf16", 1)])
def test_the_sparsity_penalty_ignores_precision_and_loss_scale(toy_data, precision, scale):
    loader, scales = make_loader(toy_data), []
    for sparsity in (None, SparsitySettings(strength=10, grouped=False)):
        step = make_step(loader.pool.pixels, optimizer="sgd", precision=precision, sparsity=sparsity, scale=scale)
        step(loader.batch(0))
        scales.append(step.objective.model.neck.out3.merge.norm.weight)
    torch.testing.assert_close(scales[0] - scales[1], torch.full_like(scales[0], 10 * 1e-3))


def test_the_average_follows_weights_and_statistics(toy_data):
    loader = make_loader(toy_data)
    step = make_step(loader.pool.pixels)
    before = copy.deepcopy(step.objective.model.state_dict())
    step(loader.batch(0))
    for name, tensor in step.averaged().state_dict().items():
        if tensor.is_floating_point():
            torch.testing.assert_close(tensor, (before[name] + step.objective.model.state_dict()[name]) / 2)


@pytest.mark.parametrize("failing", [True, False])
def test_capturing_or_failing_to_equals_eager_steps(toy_data, monkeypatch, caplog, failing):
    def record(function, _):
        function()
        if failing:
            raise RuntimeError("operation not permitted when stream is capturing")
        return function, None

    def broken_compiler(*_, **__):
        return lambda *_: 1 / 0

    monkeypatch.setattr(fast_step, "record", record)
    monkeypatch.setattr(torch, "compile", broken_compiler)
    monkeypatch.setattr(logging.getLogger("insulite"), "propagate", True)
    loader = make_loader(toy_data)
    eager, other = make_step(loader.pool.pixels), make_step(loader.pool.pixels)
    fast = FastStep(other, "all" if failing else "none", capture=True)
    for index in range(5):
        eager(loader.batch(index))
        fast(loader.batch(index))
    torch.testing.assert_close(other.state(), eager.state(), rtol=0, atol=0)
    assert ("Compiling failed" in caplog.text, "Capturing failed" in caplog.text) == (failing, failing)


def test_a_schedule_by_the_clock_ends_on_time_despite_a_pause(monkeypatch):
    now = 0.0
    monkeypatch.setattr("time.monotonic", lambda: now)
    clock = Clock(None, deadline=100, reserve=lambda pace: 20 * pace)
    while not clock.finished:
        progress = clock.next_progress()
        assert progress - clock.progress < 0.02
        now += 0.5 + 15 * (clock.step in (0, 60))
        clock.tick(progress)
    assert now == pytest.approx(90, abs=0.6)


@needs_gpu
@pytest.mark.parametrize(
    ("name", "teacher", "level"),
    [("yolov8n", None, "loss"), ("pal-yolov8", "yolov8n", "none"), ("od-yolov7-tiny", "yolov8n", "none")],
)
def test_captured_and_eager_steps_agree_on_a_gpu(toy_data, name, teacher, level):
    loader = make_loader(toy_data, "cuda")
    eager, other = (
        make_step(loader.pool.pixels, name, "sgd", teacher=teacher, sparsity=SparsitySettings(strength=1)) for _ in "ab"
    )
    fast, start = FastStep(other, level, capture=True), eager.weights.values.clone()
    for index in range(4):
        eager(loader.batch(index))
        fast(loader.batch(index))
    assert fast.capture
    assert fast.compiled == (level != "none")
    assert other.mean_losses() == pytest.approx(eager.mean_losses(), rel=0.02)
    assert (other.weights.values - eager.weights.values).norm() < 0.1 * (eager.weights.values - start).norm()


@needs_gpu
def test_inference_on_a_gpu_agrees_with_the_cpu():
    model, pixels = small("pal-yolov8"), torch.randint(256, (3, 64, 96, 3), dtype=torch.uint8)
    runner = TorchRunner(model, torch.device("cuda"))
    for ours, theirs in zip(runner(pixels), TorchRunner(model, torch.device("cpu"))(pixels), strict=True):
        torch.testing.assert_close(ours.cpu(), theirs, rtol=0.02, atol=0.01 * float(theirs.max()))
    assert runner.capture
