"""Settings of the commands that examine a data set."""

from pydantic import Field

from insulite.engine.config.common import ImageSize, OneSetCommand


class AuditConfig(OneSetCommand):
    """List a data set's faults and the photos that leak between its splits."""

    image_size: ImageSize = Field(640, description="the training size, for advice on small boxes")


class SplitConfig(OneSetCommand):
    """Split a data set so that no photo has a twin, or a photo of the same place, in another split."""

    val: float = Field(0.2, gt=0, lt=1)
    test: float = Field(0.0, ge=0, lt=1)
    seed: int = Field(0, ge=0)
    group: str | None = Field(None, description="keep together: 'folder', or a regular expression on the path")
    by_place: bool = Field(True, description="keep together the photos of one place, by their GPS or times")
