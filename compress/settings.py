"""Settings of pruning and distillation."""

from typing import Literal

from pydantic import Field

from insulite.settings import Settings

# Each maps (ChannelGroup, state dict, random generator) to a score per channel; the lowest go first.
CRITERIA = {
    "lamp": "insulite.compress.criteria:lamp",
    "slim": "insulite.compress.criteria:slim",
    "slim-raw": "insulite.compress.criteria:slim_raw",
    "l1": "insulite.compress.criteria:l1",
    "random": "insulite.compress.criteria:random",
}


class SparsitySettings(Settings):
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
    correlation: float = Field(0.5, ge=0, description="Pearson correlation of the neck's maps")
    sides: float = Field(0.25, ge=0, description="box distributions, where both heads have them")
    temperature: float = Field(1.0, gt=0)
