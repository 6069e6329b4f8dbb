"""The pruner on modules that are not ours."""

import copy
import dataclasses

import pytest
import torch
from support import lively, same_tensors, small
from torch import nn
from torch.nn import functional
from torch.utils.flop_counter import FlopCounterMode
from torchvision import models

from insulite.compress import find_cut, prune, recalibrate
from insulite.detectors import Cost
from insulite.errors import InputError


def flops(module, x):
    with FlopCounterMode(display=False) as counter, torch.no_grad():
        module(x)
    return counter.get_total_flops()


def masked(module, cut):
    """The whole module, with the removed channels zeroed where they enter a layer that mixes channels."""
    module = copy.deepcopy(module)
    for group, removed in zip(cut.graph.groups, cut.removed, strict=True):
        for member in group.members:
            layer = module.get_submodule(member.tensor.rpartition(".")[0])
            reading = 0 if isinstance(layer, nn.ConvTranspose2d) else 1
            if isinstance(layer, nn.Linear | nn.modules.conv._ConvNd) and member.is_kernel and member.axis == reading:
                layer.weight.data.index_fill_(reading, member.positions[removed], 0)
    return module


def assert_equals_mask(module, cut, x):
    expected = masked(module, cut)(x)
    assert not torch.allclose(expected, module(x), rtol=1e-7, atol=0)
    torch.testing.assert_close(cut.model(x), expected, rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize(
    "name",
    [
        *("resnet18", "mobilenet_v2", "mobilenet_v3_small", "efficientnet_b0", "regnet_y_400mf", "densenet121"),
        *("shufflenet_v2_x0_5", "googlenet"),
    ],
)
def test_torchvisions_classifiers_meet_the_budget_and_equal_their_masks(name):
    module = models.get_model(name, num_classes=10, **({"init_weights": False} if name == "googlenet" else {}))
    module, x = lively(module).double().requires_grad_(False), torch.randn(2, 3, 64, 64).double()
    recalibrate(module, [torch.randn(4, 3, 64, 64).double()])  # so that the input reaches the output
    cut = find_cut(module, x[:1], speedup=2)
    assert 2 <= flops(module, x) / flops(cut.model, x) <= 2.2
    assert bool(cut.graph.unknown) == name.startswith("shufflenet")
    assert_equals_mask(module, cut, x)
    cut.model.train()(x)  # GoogLeNet's auxiliary heads run only now


class Around(nn.Module):
    """Convolutions before and after a function of a map of 32 channels."""

    def __init__(self, function, width=32, **parts):
        super().__init__()
        self.stem, self.first = nn.Conv2d(3, 64, 3, padding=1), nn.Conv2d(64, 32, 1)
        self.function, self.parts, self.last = function, nn.ModuleDict(parts), nn.Conv2d(width, 5, 1)
        self.scale = nn.Parameter(torch.randn(32))

    def forward(self, x):
        return self.last(self.function(self, self.first(self.stem(x).relu()) * self.scale[:, None, None]))


def excited(self, x):
    batch, channels, _, _ = x.size()
    gate = self.parts.gate(functional.adaptive_avg_pool2d(x, 1).view(batch, channels))
    return x * gate.view(batch, channels, 1, 1).expand_as(x)


def asserting(_, x):
    assert x.shape[1] == 32
    return x


def overwritten(_, x):
    x[:, 3] = 0
    return x


def through(*layers):
    return Around(lambda self, x: self.parts.inner(x), inner=nn.Sequential(*layers))


FOLLOWED = {
    "functions": lambda: Around(lambda _, x: functional.hardswish(x).add_(torch.tanh(2 - x)) / 3 if x.dim() else x),
    "excitation": lambda: Around(excited, gate=nn.Sequential(nn.Linear(32, 16), nn.GELU(), nn.Linear(16, 32))),
    "mean": lambda: Around(lambda _, x: x * x.mean((2, 3), keepdim=True) + x.amax(3)[..., None]),
    "concatenation": lambda: Around(lambda _, x: torch.cat((x, x.sigmoid()), dim=-3), 64),
    "tokens": lambda: Around(
        lambda self, x: self.parts.mix(x.permute(0, 2, 3, 1)).movedim(3, 1), mix=nn.Linear(32, 32)
    ),
    "grouped": lambda: through(nn.Conv2d(32, 64, 3, groups=8), nn.PReLU(64), nn.Conv2d(64, 32, 1)),
    "depthwise": lambda: through(nn.Conv2d(32, 32, 3, 1, 1, groups=32, padding_mode="reflect"), nn.Dropout2d()),
    "norms": lambda: through(nn.GroupNorm(8, 32), nn.InstanceNorm2d(32, affine=True), nn.LayerNorm([8, 8])),
    "transposed": lambda: through(nn.ConvTranspose2d(32, 32, 2, 2), nn.Upsample(scale_factor=2), nn.MaxPool2d(2)),
    "flatten": lambda: through(nn.Flatten(), nn.Linear(32 * 64, 32), nn.BatchNorm1d(32), nn.Unflatten(1, (-1, 1, 1))),
}
LEFT_WHOLE = {
    "view": lambda: Around(lambda _, x: x.view(-1, 32 * 64).view(-1, 32, 8, 8)),
    "div": lambda: Around(lambda _, x: x / x.shape[1]),
    "split": lambda: Around(lambda _, x: torch.cat(x.split([16, x.shape[1] - 16], 1)[::-1], 1)),
    "chunk": lambda: Around(lambda _, x: torch.mul(*x.chunk(2, 1)), 16),
    "getitem": lambda: Around(lambda _, x: x[:, :16], 16),
    "setitem": lambda: Around(overwritten),
    "softmax": lambda: Around(lambda _, x: x.softmax(1)),
    "mean": lambda: Around(lambda _, x: x * x.mean(1, keepdim=True)),
    "layer_norm": lambda: Around(lambda _, x: functional.layer_norm(x, x.shape[1:])),
}


@pytest.mark.parametrize("name", FOLLOWED)
def test_usual_operations_are_followed(name):
    module, x = lively(FOLLOWED[name]()).double(), torch.randn(2, 3, 8, 8).double()
    cut = find_cut(module, x[:1], speedup=4, criterion="random", multiple=4)
    assert not cut.graph.unknown
    assert cut.model.first.out_channels < 32
    assert flops(module, x) / flops(cut.model, x) >= 4
    assert_equals_mask(module, cut, x)


@pytest.mark.parametrize("name", LEFT_WHOLE)
def test_what_cannot_be_followed_stays_whole_and_is_named(name):
    module, x = LEFT_WHOLE[name]().double(), torch.randn(2, 3, 8, 8).double()
    cut = find_cut(module, x[:1])
    assert f"{name} in Around" in cut.graph.unknown
    assert cut.model.first.out_channels == 32
    assert_equals_mask(module, cut, x)


def test_a_module_that_asserts_its_width_keeps_it():
    class Strict(nn.Module):
        def forward(self, x):
            return asserting(self, x.relu())

    module, x = through(Strict()).double(), torch.randn(2, 3, 8, 8).double()
    cut = find_cut(module, x)
    assert cut.graph.unknown == ["relu in parts.inner.0"]
    assert_equals_mask(module, cut, x)


def test_several_inputs_shared_layers_and_outputs_in_any_container():
    @dataclasses.dataclass
    class Both:
        first: torch.Tensor
        second: torch.Tensor

    class Twins(nn.Module):
        def __init__(self):
            super().__init__()
            self.left = self.right = nn.Sequential(nn.Linear(6, 64), nn.ReLU(), nn.Linear(64, 32))

        def forward(self, first, second):
            return Both(self.left(first), self.right(second))

    inputs = torch.randn(1, 6), torch.randn(1, 6)
    smaller = prune(Twins(), inputs)
    assert smaller.left[0].weight is smaller.right[0].weight
    assert (smaller.left[0].out_features, smaller(*inputs).second.shape) == (32, (1, 32))


def test_a_criterion_as_a_function_a_parameter_budget_and_an_untouched_original():
    module = nn.Sequential(nn.ReLU(inplace=True), nn.Linear(4, 64), nn.BatchNorm1d(64), nn.Dropout(), nn.Linear(64, 2))
    before, x, state = copy.deepcopy(module), -torch.ones(1, 4), torch.get_rng_state()
    # Each hidden unit has 4 + 1 + 2 + 2 parameters.
    smaller = prune(module, x, parameters=9 * 24 + 2, criterion=lambda group, _: torch.arange(group.size))
    assert torch.equal(smaller[1].weight, module[1].weight[-24:])
    assert same_tensors(module, before)
    assert module.training and smaller.training and (x == -1).all()
    assert torch.equal(state, torch.get_rng_state())


def test_a_detector_needs_no_example():
    model = small("yolov8n")
    assert 1.5 <= Cost(model).gflops() / Cost(prune(model, speedup=1.5)).gflops() <= 1.65


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"speedup": 100}, "out of reach"),
        ({"speedup": 0.5}, "at least 1"),
        ({"speedup": 2, "parameters": 9}, "one budget"),
        ({"criterion": "lamb"}, "did you mean 'lamp'"),
        ({"criterion": lambda group, state: torch.ones(3)}, "each of the 64 channels of 0"),
    ],
)
def test_bad_requests_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        prune(nn.Sequential(nn.Linear(4, 64), nn.Linear(64, 2)), torch.zeros(1, 4), **options)
