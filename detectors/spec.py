"""What a model is made of."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from insulite.errors import InputError, suggestion
from insulite.registry import Registry
from insulite.settings import Settings, one_of

STRIDES = (8, 16, 32)  # pixels a cell, on each level
SMALLEST_IMAGE = 64  # pixels a side

BACKBONES = Registry(
    "backbone",
    {
        "csp": "insulite.detectors.backbones:csp",
        "elan-tiny": "insulite.detectors.backbones:elan_tiny",
        "fasternet": "insulite.detectors.backbones:fasternet",
        "elan": "insulite.detectors.backbones:elan",
        "resnet18": "insulite.detectors.backbones:resnet18",
    },
)
NECKS = {
    "csp": "insulite.detectors.necks:csp",
    "elan-tiny": "insulite.detectors.necks:elan_tiny",
    "od-slim": "insulite.detectors.necks:od_slim",
    "elan": "insulite.detectors.necks:elan",
}
HEADS = {
    "distribution": "insulite.detectors.heads:distribution",
    "shared": "insulite.detectors.heads:shared",
    "coupled": "insulite.detectors.heads:coupled",
    "implicit": "insulite.detectors.heads:implicit",
    "decoupled": "insulite.detectors.heads:decoupled",
    "repconv": "insulite.detectors.heads:repconv",
}
# Each takes input and output channels, then keywords. The tests prune, reload, fold and capture every one.
BLOCKS = Registry(
    "block",
    {
        "conv": "insulite.detectors.blocks.conv:strided",
        "adown": "insulite.detectors.blocks.adown:ADown",
        "c2f": "insulite.detectors.blocks.csp:c2f",
        "c2f-pki": "insulite.detectors.blocks.pki:c2f_pki",
        "plain": "insulite.detectors.blocks.plain:plain",
        "sppf": "insulite.detectors.blocks.pyramids:SPPF",
        "spp-tiny": "insulite.detectors.blocks.pyramids:SPPTiny",
        "sppcspc": "insulite.detectors.blocks.pyramids:SPPCSPC",
        "elan": "insulite.detectors.blocks.elan:ELAN",
        "pool-down": "insulite.detectors.blocks.elan:PoolDown",
        "repconv": "insulite.detectors.blocks.conv:RepConv",
        "implicit": "insulite.detectors.blocks.conv:ImplicitConv",
        "faster-stage": "insulite.detectors.blocks.fasternet:faster_stage",
        "gsconv": "insulite.detectors.blocks.slimneck:GSConv",
        "vovgscsp": "insulite.detectors.blocks.slimneck:VoVGSCSP",
        "odconv": "insulite.detectors.blocks.odconv:odconv_bn_act",
    },
)
STAGE_BLOCKS = BLOCKS.only("c2f", "c2f-pki", "plain")
DOWNSAMPLING_BLOCKS = BLOCKS.only("conv", "adown")


class Architecture(Settings):
    """Any backbone fits any neck and head. The other fields shape the `csp` parts and the `distribution` head."""

    backbone: Annotated[str, one_of(BACKBONES)] = "csp"
    neck: Annotated[str, one_of(NECKS)] = "csp"
    head: Annotated[str, one_of(HEADS)] = "distribution"
    widths: tuple[Annotated[int, Field(ge=8, le=2048, multiple_of=4)], ...] = Field(
        (16, 32, 64, 128, 256), min_length=5, max_length=5, description="channels at strides 2 to 32"
    )
    blocks: tuple[Annotated[str, one_of(STAGE_BLOCKS)], ...] = Field(
        ("c2f",) * 8, min_length=8, max_length=8, description="four backbone stages, then four in the neck"
    )
    depths: tuple[Annotated[int, Field(ge=0, le=32)], ...] = Field(
        (1, 2, 2, 1, 1, 1, 1, 1), min_length=8, max_length=8, description="repeats in each of those stages"
    )
    downsampling: Annotated[str, one_of(DOWNSAMPLING_BLOCKS)] = "conv"
    strip_growth: int = Field(0, ge=0, le=8, multiple_of=2, description="PKI block j has strips of 11 + growth * j")
    head_width: int | None = Field(None, ge=8, le=1024, description="of both towers; YOLOv8's rule if unset")

    def registered_parts(self) -> list[str]:
        """The names of its parts that a user has registered."""
        blocks = [name for name in dict.fromkeys((*self.blocks, self.downsampling)) if name in BLOCKS.registered]
        return [self.backbone] * (self.backbone in BACKBONES.registered) + blocks

    def unused_fields(self) -> set[str]:
        """The fields that none of its parts reads."""
        unused = set() if self.head in ("distribution", "shared") else {"head_width"}
        if "csp" not in (self.backbone, self.neck) and self.backbone not in BACKBONES.registered:
            unused |= {"widths", "blocks", "depths", "downsampling", "strip_growth"}
        return unused


_LITE = {"head": "shared", "widths": (16, 32, 48, 96, 96), "blocks": ("plain",) * 8, "depths": (0, 2, 2, 3, 1, 1, 1, 1)}
_PKI = {"blocks": ("c2f-pki",) * 6 + ("c2f",) * 2}
MODELS: dict[str, dict[str, Any]] = {
    "lite": _LITE,
    "resnet18": {**_LITE, "backbone": "resnet18"},
    "yolov8n": {},
    "yolov8s": {"widths": (32, 64, 128, 256, 512)},
    "yolov8n-pki": _PKI,
    "pal-yolov8": {**_PKI, "downsampling": "adown"},
    "yolov7-tiny": {"backbone": "elan-tiny", "neck": "elan-tiny", "head": "coupled"},
    "yolov7-tiny-fasternet": {"backbone": "fasternet", "neck": "elan-tiny", "head": "implicit"},
    "yolov7-tiny-slimneck": {"backbone": "fasternet", "neck": "od-slim", "head": "implicit"},
    "od-yolov7-tiny": {"backbone": "fasternet", "neck": "od-slim", "head": "decoupled"},
    "yolov7": {"backbone": "elan", "neck": "elan", "head": "repconv"},
}
DEFAULT_MODEL = "lite"


def architecture_of(model: str, changes: Mapping[str, Any]) -> Architecture:
    """A named model's architecture with `changes`. A change that would have no effect is refused.

    Architecture itself allows such values, because stored models have them.
    """
    if model not in MODELS:
        raise InputError(f"model '{model}' is unknown; {suggestion(model, MODELS)}")
    usual, changed = Architecture(**MODELS[model]), Architecture(**{**MODELS[model], **changes})
    if idle := [name for name in sorted(changed.unused_fields()) if getattr(changed, name) != getattr(usual, name)]:
        raise InputError(
            f"{', '.join(f'architecture.{name}' for name in idle)} would have no effect on {model} (backbone "
            f"{changed.backbone}, neck {changed.neck}, head {changed.head}); leave that out, and prune the model to "
            "make it smaller"
        )
    return changed
