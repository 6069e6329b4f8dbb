"""Builders of loaders and training steps, for the tests on a CPU and on a card."""

from contextlib import contextmanager

import pytest
import torch
from support import small

from insulite.compress.distill import Distillation
from insulite.compress.graph import trace
from insulite.compress.settings import DistillationSettings
from insulite.compress.sparsity import BNSparsity
from insulite.data import Loader, read_dataset
from insulite.engine.config.training import OptimizerSettings
from insulite.engine.training.objective import Objective
from insulite.engine.training.resume import CheckpointWriter
from insulite.engine.training.step import TrainStep
from insulite.losses.settings import LossSettings

EVERY_TERM = DistillationSettings(cd=1, gkd=1, kd=1, correlation=1, sides=1)


def make_loader(data, device="cpu", **options):
    augment = {"crop_share": 0.5, "crop_size": 64, "mixup": 0.5}
    return Loader(read_dataset(data).splits["train"], (64, 96), 2, augment, device=device, **options)


def make_step(pixels, name="yolov8n", optimizer="muon", precision="fp32", teacher=None, sparsity=None, scale=1):
    torch.manual_seed(0)
    model = small(name, "abc")
    terms = [Distillation(model, small(teacher, "abc"), EVERY_TERM)] if teacher else []
    terms += [BNSparsity(model, trace(model), sparsity, 0.3)] if sparsity else []
    objective = Objective(model, LossSettings(scale=scale), terms, precision)
    return TrainStep(objective, OptimizerSettings(name=optimizer), pixels)


def controls(lr=1e-3, progress=0.1, advance=0.01, ema_rate=0.5):
    return torch.tensor([lr, progress, advance, ema_rate])


@contextmanager
def stopped_after(checkpoints):
    """Inside, a run is interrupted once it has saved this many."""
    saved, real = [], CheckpointWriter.save

    def save(writer, position):
        saved.append(real(writer, position))
        if len(saved) == checkpoints:
            raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(CheckpointWriter, "save", save)
        yield
