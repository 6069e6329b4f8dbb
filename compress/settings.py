"""Settings of pruning and distillation."""

from collections.abc import Callable
from typing import Literal

from pydantic import Field

from insulite.registry import Part, Registry
from insulite.settings import Settings

CRITERIA = Registry(
    "criterion",
    {
        "lamp": "insulite.compress.criteria:lamp",
        "slim": "insulite.compress.criteria:slim",
        "slim-raw": "insulite.compress.criteria:slim_raw",
        "l1": "insulite.compress.criteria:l1",
        "random": "insulite.compress.criteria:random",
    },
)


def register_criterion[Criterion: Part](name: str) -> Callable[[Criterion], Criterion]:
    """A decorator for a pruning criterion, which `method` and `criterion` can then name.

    It maps a ChannelGroup and the model's state dict to scores [group.size]. Scores are compared across all groups, and
    the lowest go first. A third parameter, `generator`, gets a seeded torch.Generator.
    """
    return CRITERIA.register(name)


class SparsitySettings(Settings):
    """The L1 penalty on BN scales that comes before the cut."""

    strength: float | None = Field(
        None,
        gt=0,
        description="lambda of a fixed L1 penalty on all scales; unset, it adapts to empty what the cut needs",
    )
    grouped: bool = Field(True, description="shrink the scales of coupled channels together")


class DistillationSettings(Settings):
    """Weights are relative to the detection loss, so they carry over between model families. 0 leaves a term out."""

    cd: float = Field(0.0, ge=0, description="channel distillation; its weight decays over the run")
    cd_at: Literal["backbone", "neck"] = Field("backbone", description="C3 to C5, or N3 to N5")
    gkd: float = Field(1.0, ge=0, description="guided distillation: class scores where the teacher is right")
    kd: float = Field(0.0, ge=0, description="plain distillation: class scores at all positives")
    dense: float = Field(0.0, ge=0, description="class scores in every cell, background included")
    correlation: float = Field(0.5, ge=0, description="Pearson correlation of the neck's maps")
    sides: float = Field(0.25, ge=0, description="box distillation on the DFL logits, if both heads have them")
    temperature: float = Field(1.0, gt=0, description="softens the class scores in gkd and kd")
