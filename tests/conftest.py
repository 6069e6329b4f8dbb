import os
import shutil

# One thread a worker: two OpenMP teams on the same cores are many times slower than either.
os.environ["OMP_NUM_THREADS"] = "1"

import hypothesis
import pytest
import torch
from support import NARROW

import insulite
from insulite.data import synthetic
from insulite.engine.export import latency
from insulite.engine.reports import plots

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))
    latency.SECONDS = 0


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


@pytest.fixture
def no_plots(monkeypatch):
    """For tests of many runs, most of whose time would go into charts."""
    for name in ("curves", "precision_recall", "confusion", "channels", "histograms"):
        monkeypatch.setattr(plots, name, lambda *_: None)


@pytest.fixture(scope="session")
def toy_data(tmp_path_factory):
    return synthetic.generate(tmp_path_factory.mktemp("toy"), train=12, val=4, size=(96, 64), seed=1)


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    return synthetic.generate(tmp_path_factory.mktemp("drawn"), train=96, val=16, size=(160, 96), seed=2)


@pytest.fixture(scope="session")
def trained(data, tmp_path_factory):
    """The result of a run that really learns."""
    out = tmp_path_factory.mktemp("trained")
    recipe = {"device": "cpu", "optimizer": {"lr": 0.012}, "augment": {"mosaic": 0, "scale": 0.15}}
    return insulite.train(data=data, architecture=NARROW, epochs=16, batch_size=4, validate_every=0, out=out, **recipe)


@pytest.fixture
def page():
    """A tab of Chromium. An error in a script, or a request to the network, fails the test."""
    from playwright.sync_api import sync_playwright

    program, faults = shutil.which("chromium") or pytest.skip("needs Chromium"), []
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        tab = browser.new_page()
        tab.on("pageerror", faults.append)
        tab.on("request", lambda request: request.url.startswith(("file:", "data:", "blob:")) or faults.append(request))
        yield tab
    assert not faults
