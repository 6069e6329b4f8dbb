"""Run under torchrun by test_training.py: a whole run, then one that is stopped and resumed."""

import contextlib
import sys
from pathlib import Path

import torch

import insulite
from insulite.engine import distributed
from insulite.engine.commands import prune
from insulite.engine.export import latency
from insulite.engine.training.step import TrainStep

command, cfg, folder = getattr(insulite, sys.argv[1]), sys.argv[2], Path(sys.argv[3])
prune.RECALIBRATION_STEPS = 2
real_step, steps_left, latency.SECONDS = TrainStep.__call__, -1, 0


def watched_step(step, *inputs):
    global steps_left, state
    if (steps_left := steps_left - 1) == 0:
        raise KeyboardInterrupt
    real_step(step, *inputs)
    state = step.state()


TrainStep.__call__ = watched_step
with distributed.joined():
    command(cfg, out=folder / "whole")
    torch.save(state, folder / f"rank-{distributed.rank()}.pt")
    steps_left = 6
    with contextlib.suppress(KeyboardInterrupt):
        command(cfg, out=folder / "stopped")
    assert not (folder / "stopped/model.safetensors").exists()
    command(resume=folder / "stopped")
