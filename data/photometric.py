"""Extra colour, blur and noise transforms from albumentations, which is imported only if a config lists some."""

import inspect
import os
import threading
from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import Any

import numpy as np

from insulite.errors import InputError, suggestion

_NO_UPDATE = "NO_ALBUMENTATIONS_UPDATE"
_importing = threading.Lock()


def _albumentations() -> ModuleType:
    """Its import asks PyPI for a newer version unless a variable forbids it, which is set for that moment alone."""
    with _importing:
        usual, os.environ[_NO_UPDATE] = os.environ.get(_NO_UPDATE), "1"
        try:
            import albumentations
        finally:
            del os.environ[_NO_UPDATE]
            os.environ.update({} if usual is None else {_NO_UPDATE: usual})
    return albumentations


class Photometric:
    """The transforms `listed` as {name: ..., argument: ...}, each tried once so that none fails in mid-training."""

    def __init__(self, listed: Sequence[Mapping[str, Any]]) -> None:
        albumentations = _albumentations()
        self._compose = albumentations.Compose
        known = {
            name: kind
            for name, kind in inspect.getmembers(albumentations, inspect.isclass)
            if issubclass(kind, albumentations.ImageOnlyTransform)
        }
        self._transforms = []
        for entry in listed:
            arguments = dict(entry)
            name = str(arguments.pop("name", ""))
            if name not in known:
                raise InputError(
                    f"augment.photometric: '{name}' is not a transform that leaves boxes in place; "
                    + suggestion(name, known)
                )
            accepted = inspect.signature(known[name]).parameters
            for key in arguments.keys() - accepted.keys():  # albumentations would only warn
                raise InputError(f"augment.photometric: {name} has no '{key}'; {suggestion(key, accepted)}")
            self._check(known[name], arguments)
            self._transforms.append((known[name], arguments))

    def _check(self, kind: type, arguments: dict[str, Any]) -> None:
        trial = np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8)
        try:
            kind(**arguments)
            result = self._compose([kind(**arguments | {"p": 1})], seed=0)(image=trial)["image"]
        except Exception as error:  # each transform fails in a way of its own
            raise InputError(f"augment.photometric: {kind.__name__}: {error}") from error
        # FromFloat returns bytes, but expects floats.
        if (result.dtype, result.shape) != (trial.dtype, trial.shape) or kind.__name__ == "FromFloat":
            raise InputError(f"augment.photometric: {kind.__name__} must take and keep 8-bit RGB pixels")

    def __call__(self, pixels: np.ndarray, seed: int) -> np.ndarray:
        """uint8 [H, W, 3] in and out. The same `seed` gives the same result."""
        # Built anew for each photo, since transforms keep their random state and photos load on several threads.
        transforms = [kind(**arguments) for kind, arguments in self._transforms]
        return self._compose(transforms, seed=seed)(image=pixels)["image"]
