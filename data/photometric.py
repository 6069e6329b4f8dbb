"""Extra colour, blur and noise transforms from albumentations, which is imported only if a config lists some."""

import inspect
import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from insulite.errors import InputError, suggestion


class Photometric:
    def __init__(self, listed: Sequence[Mapping[str, Any]]) -> None:
        os.environ["NO_ALBUMENTATIONS_UPDATE"] = "1"  # or the import asks PyPI for a newer version
        import albumentations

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
            self._transforms.append((known[name], arguments))
        try:
            result = self(np.zeros((64, 64, 3), np.uint8), 0)
        except (ValueError, TypeError, KeyError) as error:
            raise InputError(f"augment.photometric: {error}") from error
        if result.dtype != np.uint8:
            raise InputError("augment.photometric: the transforms must keep 8-bit pixels")

    def __call__(self, pixels: np.ndarray, seed: int) -> np.ndarray:
        # Built anew for each photo, since transforms keep their random state and photos load on several threads.
        transforms = [kind(**arguments) for kind, arguments in self._transforms]
        return self._compose(transforms, seed=seed)(image=pixels)["image"]
