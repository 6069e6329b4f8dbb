"""Builds layers whose tensors are about to be replaced, without drawing on the process's random numbers.

torch.random.fork_rng would not do: it rewinds the generator that all threads share. These modes act on one thread.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode

DRAWS = (torch.rand, torch.randn, torch.randint, torch.randperm, torch.normal, Tensor.uniform_, Tensor.normal_)


class OwnRandomness(TorchFunctionMode):
    """Within it, initialisation draws from a generator of its own."""

    def __init__(self) -> None:
        self.generator = torch.Generator()

    def __torch_function__(self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if (func in DRAWS or "generator" in kwargs) and kwargs.get("generator") is None:
            kwargs = kwargs | {"generator": self.generator}
        return func(*args, **kwargs)


class _NoValues(TorchFunctionMode):
    """Skips the arithmetic of initialisation. On the meta device it is slow: it imports torch's compiler."""

    def __torch_function__(self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if func is torch.randn:
            return torch.empty(*args, **kwargs)
        if func is torch.tensor:  # a few constants
            return func(*args, **kwargs | {"device": "cpu"})
        if getattr(func, "__module__", None) == "torch.nn.init":
            return kwargs["tensor"]
        if func in (Tensor.uniform_, Tensor.normal_, Tensor.mul, Tensor.add):
            return args[0]
        return func(*args, **kwargs)


@contextmanager
def without_weights() -> Iterator[None]:
    """Within it, the shipped layers get their shapes, but no values and no memory."""
    with torch.device("meta"), _NoValues():
        yield
