"""Runs the GPU tests on a simulated card, so that a machine without one still tests the CUDA path."""

import os
import subprocess
import sys

import pytest
import torch
from support import ROOT

CARDS = {
    "two-with-bf16": ({"FAKE_CUDA_DEVICES": "2", "TORCH_CUBLAS_WORKSPACE_CACHE": "1"}, "not fp16"),
    "one-with-fp16": ({"FAKE_CUDA_CAPABILITY": "7.5", "FAKE_CUDA_GB": "1"}, "fp16"),
}


@pytest.mark.skipif(
    sys.platform != "linux" or torch.version.cuda is None or torch.cuda.is_available(),
    reason="needs a CUDA build of torch for Linux, and no GPU",
)
@pytest.mark.parametrize("card", CARDS)
def test_the_cuda_path_on_a_simulated_card(card, tmp_path):
    settings, chosen = CARDS[card]
    tests = ["-m", "pytest", "-n", "0", "-q", "tests/cuda", "-k", chosen, f"--basetemp={tmp_path}"]
    command = [sys.executable, "tests/fake_cuda.py", *tests]
    result = subprocess.run(command, cwd=ROOT, env=os.environ | settings, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-6000:] + result.stderr[-2000:]
    assert " passed" in result.stdout
    assert "skipped" not in result.stdout
