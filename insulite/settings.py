"""The base of every group of settings. Nothing here imports torch, so that --help and a typo answer at once."""

from collections.abc import Collection
from typing import Any

from pydantic import AfterValidator, BaseModel, ConfigDict

from insulite.errors import suggestion


class Settings(BaseModel):
    """A group of settings: immutable, finite, and with no key that it does not know."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )


def one_of(table: Collection[str]) -> Any:
    """Marks a string setting as a name in `table`, so that a new entry there needs no other change."""

    def check(name: str) -> str:
        if name not in table:
            raise ValueError(f"'{name}' is unknown; {suggestion(name, table)}")
        return name

    return AfterValidator(getattr(table, "check", check))  # a Registry also says how to add a name


def imported(path: str) -> Any:
    """What a table entry such as 'insulite.losses.iou:siou_loss' names."""
    from pkgutil import resolve_name

    return resolve_name(path)
