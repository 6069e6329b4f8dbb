"""`insulite distill`."""

from pathlib import Path

import torch

from insulite.compress.distill import Distillation
from insulite.data import inputs
from insulite.detectors import checkpoint
from insulite.engine.commands.training import begin, finish, length_of, resumed_or, training_command
from insulite.engine.config.training import DistillConfig
from insulite.engine.training.setup import Session
from insulite.engine.training.trainer import fit
from insulite.errors import InputError

USUAL_EPOCHS = 30


@training_command
def distill(config: DistillConfig, out: Path, started: float) -> None:
    student, teacher = resumed_or(out, lambda: checkpoint.load(config.weights)), checkpoint.load(config.teacher)
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(config.seed)
        try:
            term = Distillation(student, teacher, config.distillation)
        except InputError as error:
            raise InputError(f"{config.teacher}: {error}") from None
    # What the teacher saw, started from or was picked on reaches the student too.
    student.remember(teacher.seen)
    student.amend(picked_on_validation=student.card.picked_on_validation or teacher.card.picked_on_validation)
    student.amend(pretrained=tuple(dict.fromkeys(student.card.pretrained + teacher.card.pretrained)))
    session = Session(config, inputs.read(config.data, config.classes), student, USUAL_EPOCHS)
    begin(session, out)
    fitted = fit(student, [term], session, length_of(session.config, started), out)
    finish(fitted, session, out, f"distilled from {teacher.card.name}", started)
