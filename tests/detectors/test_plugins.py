"""A user's own parts, registered by name."""

import subprocess
import sys
from importlib import import_module

import pytest
import torch
from support import CLASSES, NARROW, ROOT, TOY, lively
from torch import nn
from torch.utils.flop_counter import FlopCounterMode
from torchvision import ops

import insulite
from insulite import compress, detectors, losses
from insulite.compress.settings import CRITERIA
from insulite.detectors import blocks
from insulite.detectors.spec import BACKBONES, BLOCKS
from insulite.losses.settings import BOX_LOSSES


class Excited(nn.Module):
    def __init__(self, in_channels, out_channels, stride=1):
        super().__init__()
        self.conv_bn_act = blocks.ConvBNAct(
            nn.Conv2d(in_channels, out_channels, 3, stride, 1), out_channels, nn.Hardswish
        )
        self.local = nn.Conv2d(out_channels, out_channels, 3, padding=1, groups=out_channels)
        self.gate = ops.SqueezeExcitation(out_channels, 16)
        self.register_buffer("half_of", torch.tensor(0.5), persistent=False)

    def forward(self, x):
        return self.gate(self.local(self.conv_bn_act(x))) * self.half_of


class Tower(nn.Module):
    def __init__(self):
        super().__init__()
        self.stages = nn.ModuleList(
            ops.Conv2dNormActivation(*sizes) for sizes in [(3, 16, 9, 8), (16, 24, 3, 2), (24, 40, 3, 2)]
        )

    def forward(self, x):
        return [x := stage(x) for stage in self.stages]


@pytest.fixture(autouse=True)
def _registered():
    detectors.register_block("excited")(Excited)
    detectors.register_block("excited-down")(lambda inputs, outputs: Excited(inputs, outputs, 2))
    detectors.register_backbone("tower")(Tower)
    yield
    for table in (BLOCKS, BACKBONES, BOX_LOSSES, CRITERIA):
        table.registered.clear()


OWN = NARROW | {"backbone": "tower", "blocks": ["excited"] * 8, "downsampling": "excited-down"}


def test_own_parts_are_counted_cut_folded_saved_and_reloaded(tmp_path):
    model, images = lively(detectors.build("lite", CLASSES, **OWN)), torch.rand(1, 3, 96, 160)
    with FlopCounterMode(display=False) as counter:
        model.outputs(images)
    assert detectors.Cost(model).gflops(96, 160) == pytest.approx(counter.get_total_flops() / 1e9)
    cut = compress.find_cut(model, speedup=2)
    assert not cut.graph.unknown
    assert cut.model.neck.out3.local.groups < 32
    detectors.save(cut.model, tmp_path / "model")
    state = torch.get_rng_state()
    loaded = detectors.load(tmp_path / "model")
    assert torch.equal(state, torch.get_rng_state())
    for version in (loaded, detectors.fold(loaded)):  # the ConvBNAct's convolution has a bias
        torch.testing.assert_close(version.outputs(images), cut.model.outputs(images))
    del BLOCKS.registered["excited"]
    with pytest.raises(insulite.InputError, match=r"'excited' is unknown.*--plugins"):
        detectors.load(tmp_path / "model")


@pytest.mark.usefixtures("no_plots")
def test_own_parts_work_by_name_in_a_sweep_and_export(toy_data, tmp_path):
    called = set()

    @losses.register_box_loss("corners")
    def corners(predicted, target, eps=1.0):
        called.add(("loss", eps))
        return (predicted - target).abs().mean(-1) / 64

    @compress.register_criterion("last-first")
    def last_first(group, state):
        called.add("criterion")
        return torch.linspace(1, 0, group.size)

    variants = [
        {"name": "whole", "settings": {"architecture": OWN, "loss.box": "corners"}},
        {
            "name": "cut",
            "command": "prune",
            "start_from": "whole",
            "settings": {"method": "last-first", "speedup": 1.3},
        },
    ]
    settings = TOY | {"data": toy_data, "epochs": 1, "batch_size": 12, "out": tmp_path / "sweep"}
    whole, cut = insulite.sweep(**settings, variants=variants, seeds=[0], timing=False)["rows"]
    assert whole["gflops"] / cut["gflops"] >= 1.3
    assert called == {("loss", 1.0), "criterion"}
    pytest.importorskip("onnxruntime")
    assert insulite.export(weights=tmp_path / "sweep/cut/seed-0/model.safetensors", out=tmp_path / "export")["passed"]


def test_a_block_gets_only_the_options_that_it_names_and_may_be_registered_again():
    given = []

    @detectors.register_block("excited")
    def again(inputs, outputs, repeats):
        given.append(repeats)
        return nn.Conv2d(inputs, outputs, 1)

    detectors.build("yolov8n", CLASSES, **NARROW, blocks=["excited"] * 8)
    assert given == [1, 2, 2, 1, 1, 1, 1, 1]


def test_mistakes_are_named():
    for register, name in [(detectors.register_block, "c2f"), (losses.register_box_loss, "ciou")]:
        with pytest.raises(insulite.InputError, match="comes with insulite"):
            register(name)
    with pytest.raises(insulite.InputError, match=r"downsampling, 'excited' must turn .* into \(48, 8, 8\)"):
        detectors.build("lite", CLASSES, downsampling="excited")
    detectors.register_backbone("tower")(lambda: nn.Conv2d(3, 8, 1))
    with pytest.raises(insulite.InputError, match="three maps at strides"):
        detectors.build("lite", CLASSES, backbone="tower")
    losses.register_box_loss("mean")(lambda predicted, target: (predicted - target).mean())
    with pytest.raises(insulite.InputError, match="one value for each pair"):
        losses.box_loss(losses.LossSettings(box="mean"))(torch.rand(2, 5, 4), torch.rand(2, 5, 4), 1)


@pytest.mark.parametrize("package", ["detectors", "detectors.blocks", "losses", "compress"])
def test_every_public_name_exists(package):
    module = import_module(f"insulite.{package}")
    assert all(getattr(module, name) is not None for name in module.__all__)


def test_the_packages_open_without_torch():
    script = "import sys, insulite.detectors, insulite.losses, insulite.compress; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
