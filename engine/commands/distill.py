"""`insulite distill`."""

from typing import Any

from insulite.compress.distill import Distillation
from insulite.detectors import checkpoint
from insulite.engine.config.training import DistillConfig
from insulite.engine.process import seeded
from insulite.engine.training.run import TrainingRun, open_training
from insulite.errors import InputError


def _distill(run: TrainingRun[DistillConfig]) -> None:
    config = run.config
    student, teacher = run.resumed_or(lambda: checkpoint.load(config.weights)), checkpoint.load(config.teacher)
    try:
        with seeded(config.seed):
            term = Distillation(student, teacher, config.distillation)
    except InputError as error:
        raise InputError(f"{config.teacher}: {error}") from None
    # What the teacher saw, started from or was picked on reaches the student too.
    student.add_seen(teacher.seen)
    student.update_card(picked_on_validation=student.card.picked_on_validation or teacher.card.picked_on_validation)
    student.update_card(pretrained=tuple(dict.fromkeys(student.card.pretrained + teacher.card.pretrained)))
    run.start(student)
    run.fit(student, [term], f"distilled from {teacher.card.name}")


def distill(config: DistillConfig, started: float) -> dict[str, Any]:
    """Trains a student with a teacher's help, and returns its metrics."""
    with open_training(config, "distill", started) as run:
        if not run.is_finished:
            _distill(run)
        return run.result()
