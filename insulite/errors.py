"""The one exception for faults that the user can mend. It sits in the lowest package so that all can raise it."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """A bad file or setting. The message names it and the cause; the command line prints it and exits with 2."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or else all of them."""
    known = list(known)
    close = difflib.get_close_matches(name.lower(), known, n=1)
    return f"did you mean '{close[0]}'?" if close else f"choose from {', '.join(known)}"
