import copy
import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from steps import controls, make_loader, make_step
from torch import nn

from insulite.compress.settings import SparsitySettings
from insulite.detectors.blocks.conv import conv_bn_act
from insulite.engine import cuda_graphs
from insulite.engine.config.training import OptimizerSettings
from insulite.engine.training.fast_step import FastStep, worthwhile_compiling
from insulite.engine.training.muon import COEFFICIENTS, orthogonalised
from insulite.engine.training.optim import Optimizer
from insulite.engine.training.schedule import Clock, learning_rate
from insulite.threads import workers


def take(step, batch):
    FastStep(step, "none", capture=False)(batch, controls())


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
    for stack, result in zip(stacks[:2], orthogonalised(stacks[:2], torch.bfloat16), strict=True):
        assert (result[0] - newton_schulz(stack[0])).norm() < 0.08 * newton_schulz(stack[0]).norm()


@pytest.mark.parametrize("name", ["sgd", "adam", "adamw", "muon"])
def test_optimisers_equal_torchs(name):
    ours = nn.Sequential(conv_bn_act(3, 8, 3), conv_bn_act(8, 12), nn.Conv2d(12, 2, 1))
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
    take(step, loader.batch(0))
    assert "box" in step.names
    assert {key: id(tensor) for key, tensor in step.state().items()} == addresses


@pytest.mark.parametrize(("name", "teacher"), [("pal-yolov8", "od-yolov7-tiny"), ("od-yolov7-tiny", "pal-yolov8")])
def test_a_bf16_step_is_close_to_an_fp32_one(toy_data, name, teacher):
    loader = make_loader(toy_data)
    full, half = (make_step(loader.pool.pixels, name, precision=kind, teacher=teacher) for kind in ("fp32", "bf16"))
    take(full, loader.batch(0))
    take(half, loader.batch(0))
    assert sum(half.mean_losses().values()) == pytest.approx(sum(full.mean_losses().values()), rel=0.2)
    assert half.optimizer.updates == 1


@pytest.mark.parametrize("optimizer", ["muon", "sgd"])
def test_a_non_finite_loss_changes_nothing(toy_data, optimizer):
    loader = make_loader(toy_data)
    step = make_step(loader.pool.pixels, optimizer=optimizer, sparsity=SparsitySettings())
    take(step, loader.batch(0))
    before, poisoned = copy.deepcopy(step.state()), loader.batch(1)
    poisoned.views.blends[0] = torch.nan
    take(step, poisoned)
    torch.testing.assert_close(step.state(), before | {"failures": torch.tensor(1.0)}, rtol=0, atol=0)
    take(step, loader.batch(2))
    assert step.failures == 0
    assert not torch.equal(step.weights.values, before["weights"])


@pytest.mark.parametrize(("precision", "scale"), [("fp32", 32), ("bf16", 1)])
def test_the_sparsity_penalty_ignores_precision_and_loss_scale(toy_data, precision, scale):
    loader, scales = make_loader(toy_data), []
    for sparsity in (None, SparsitySettings(strength=10, grouped=False)):
        step = make_step(loader.pool.pixels, optimizer="sgd", precision=precision, sparsity=sparsity, scale=scale)
        take(step, loader.batch(0))
        scales.append(step.objective.model.neck.out3.merge.norm.weight)
    torch.testing.assert_close(scales[0] - scales[1], torch.full_like(scales[0], 10 * 1e-3))


def test_the_average_follows_weights_and_statistics(toy_data):
    loader = make_loader(toy_data)
    step = make_step(loader.pool.pixels)
    before = copy.deepcopy(step.objective.model.state_dict())
    take(step, loader.batch(0))
    for name, tensor in step.ema_model().state_dict().items():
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

    monkeypatch.setattr(cuda_graphs, "record", record)
    monkeypatch.setattr(torch.cuda, "graph_pool_handle", object)
    monkeypatch.setattr(torch, "compile", broken_compiler)
    monkeypatch.setattr(logging.getLogger("insulite"), "propagate", True)
    loader = make_loader(toy_data)
    eager, other = make_step(loader.pool.pixels), make_step(loader.pool.pixels)
    fast = FastStep(other, "all" if failing else "none", capture=True)
    for index in range(5):
        take(eager, loader.batch(index))
        fast(loader.batch(index), controls())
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
        clock.catch_up()
    assert now == pytest.approx(90, abs=0.6)


def test_a_schedule_by_the_clock_ends_on_time_on_a_card_that_lags_behind(monkeypatch):
    host = device = 0.0
    monkeypatch.setattr("time.monotonic", lambda: host)
    clock = Clock(None, deadline=20)
    while not clock.finished:
        clock.tick(clock.next_progress())
        host += 0.001
        device = max(device, host) + 0.02
        if clock.queued == 32 or not clock.knows_pace:
            host = device
            clock.catch_up()
    assert device == pytest.approx(20, abs=0.05)


@pytest.mark.parametrize("schedule", ["linear", "cosine"])
def test_the_learning_rate_warms_up_and_then_follows_torchs_schedule(schedule):
    settings = OptimizerSettings(lr=0.02, warmup=0.1, final_lr=0.05, schedule=schedule)
    optimizer = torch.optim.SGD([nn.Parameter(torch.zeros(1))], 0.02)
    if schedule == "linear":
        reference = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.05, 100)
    else:
        reference = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, 100, 0.001)
    for index in range(101):
        assert learning_rate(settings, index / 100) == pytest.approx(reference.get_last_lr()[0] * min(1, index / 10))
        optimizer.step()
        reference.step()


def test_the_fp16_loss_scale_halves_on_overflow_grows_back_and_leaves_the_update_alone(toy_data):
    loader = make_loader(toy_data)
    full, half = (make_step(loader.pool.pixels, "lite", "sgd", precision) for precision in ("fp32", "fp16"))
    start = half.weights.values.clone()
    half.loss_scale.fill_(2.0**30)
    take(half, loader.batch(0))
    assert (half.loss_scale, half.optimizer.updates) == (2**29, 0)
    half.loss_scale.fill_(64)
    take(half, loader.batch(0))
    take(full, loader.batch(0))
    assert half.loss_scale == pytest.approx(64 * 2 ** (1 / 500))
    assert (half.weights.values - full.weights.values).norm() < 0.2 * (full.weights.values - start).norm()


def test_compiling_is_chosen_only_if_it_pays_for_every_shape():
    assert [worthwhile_compiling(seconds, 2) for seconds in (100, 600, 3600)] == ["none", "loss", "all"]
    assert worthwhile_compiling(100, 1) == "loss"


def test_no_background_thread_gets_more_than_one_core_and_new_threads_keep_theirs():
    torch.set_num_threads(2)
    try:
        with workers() as pool:
            assert pool.submit(torch.get_num_threads).result() == 1
            with ThreadPoolExecutor(1) as callers:
                assert callers.submit(torch.get_num_threads).result() == torch.get_num_threads() == 2
    finally:
        torch.set_num_threads(1)
