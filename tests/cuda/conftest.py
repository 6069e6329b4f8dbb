import sys

import pytest
import torch


@pytest.fixture(autouse=True)
def _needs_gpu():
    if not torch.cuda.is_available():
        pytest.skip("needs a GPU")


@pytest.fixture
def simulator():
    """For tests that count what a real card does not tell."""
    return sys.modules.get("fake_cuda") or pytest.skip("needs the simulated card")


@pytest.fixture
def is_exact():
    """The simulated card rounds the same way every time. A real one sums in any order."""
    return "fake_cuda" in sys.modules
