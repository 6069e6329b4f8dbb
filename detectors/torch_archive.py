"""Reads what torch.save wrote without importing or calling anything that the file names."""

import math
import pickle
import zipfile
from collections import OrderedDict
from functools import cache
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from insulite.errors import InputError

STORAGES = {
    "FloatStorage": torch.float32,
    "HalfStorage": torch.float16,
    "BFloat16Storage": torch.bfloat16,
    "DoubleStorage": torch.float64,
    "LongStorage": torch.int64,
}
MAX_EXPANSION = 20  # torch.save does not compress, and weights zipped again barely shrink


class StandIn:
    """Takes the place of any object in the file. It keeps the object's attributes in `state`, and does nothing."""

    kind = origin = ""  # the name of the object's class, and of that class's module
    state: dict[str, Any] = {}

    def __init__(self, *_: Any, **__: Any) -> None:
        pass

    def __call__(self, *_: Any) -> StandIn:
        return StandIn()

    def __setstate__(self, state: Any) -> None:
        self.state = state if isinstance(state, dict) else {}

    def __setitem__(self, *_: Any) -> None:
        pass

    def extend(self, _: Any) -> None:
        """Lets a subclass of list be read."""

    def __getitem__(self, name: str | int) -> Any:
        """An attribute; of a module, also a parameter, a buffer or a child. None if it has no such thing."""
        places = [self.state, *(self.state.get(key, {}) for key in ("_parameters", "_buffers", "_modules"))]
        return next((place[str(name)] for place in places if str(name) in place), None)

    def children(self) -> list[StandIn]:
        """A module's own submodules, in order."""
        return list(self.state.get("_modules", {}).values())

    __iter__ = None  # else Python would iterate through __getitem__, without end


def _tensor(storage: Tensor | None, offset: int, shape: tuple[int, ...], strides: tuple[int, ...]) -> Tensor | None:
    """None for a kind of tensor that no weight is: of another type, or with more values than are stored."""
    if storage is None or math.prod(shape) > len(storage):
        return None
    return storage.as_strided(shape, strides, offset)


class _Reader(pickle.Unpickler):
    def __init__(self, archive: zipfile.ZipFile, folder: str) -> None:
        super().__init__(archive.open(f"{folder}/data.pkl"))
        self.stored = cache(lambda key: bytearray(archive.read(f"{folder}/data/{key}")))

    def find_class(self, module: str, name: str) -> Any:
        # A pickle can set attributes on what it is given, so it gets nothing that outlives this reading and can change.
        match module, name:
            case "collections", "OrderedDict":
                return OrderedDict
            case "torch._utils", "_rebuild_tensor_v2":
                return lambda *arguments: _tensor(*arguments[:4])
            case "torch._utils", "_rebuild_parameter" | "_rebuild_parameter_with_state":
                return lambda tensor, *_: tensor
        return type("StandIn", (StandIn,), {"kind": name, "origin": module, "state": {}})

    def persistent_load(self, reference: Any) -> Tensor | None:
        _, storage, key, *_ = reference
        content = self.stored(key)
        return torch.frombuffer(content, dtype=STORAGES[storage.kind]) if content and storage.kind in STORAGES else None


def read_archive(path: Path) -> Any:
    """The saved object, with its tensors on the CPU and a StandIn for everything but Python's plain data."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
            folder = names[0].partition("/")[0]
            if f"{folder}/constants.pkl" in names:
                raise InputError("is a TorchScript export; give the .pt that training wrote")
            if f"{folder}/data.pkl" not in names:
                raise InputError("is a zip archive, but not a model that torch.save wrote")
            if sum(entry.file_size for entry in archive.infolist()) > MAX_EXPANSION * path.stat().st_size:
                raise InputError(f"unpacks to over {MAX_EXPANSION} times its size, which no model does")
            return _Reader(archive, folder).load()
    except InputError:
        raise
    except Exception as error:  # a damaged pickle can raise anything
        raise InputError(f"is a damaged PyTorch file ({error}); copy it again") from error
