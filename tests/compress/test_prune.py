import copy

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import CLASSES, lively, same_tensors, small
from torch import nn

from insulite.compress import criteria
from insulite.compress.graph import remove_channels, trace
from insulite.compress.pruning import cut_to, flop_budget, parameter_budget, recalibrate
from insulite.compress.select import select
from insulite.detectors import checkpoint
from insulite.detectors.blocks.conv import ImplicitConv, conv_bn_act
from insulite.detectors.blocks.odconv import ODConv
from insulite.detectors.cost import Cost
from insulite.detectors.detector import build
from insulite.detectors.fuse import fold
from insulite.detectors.resize import with_tensors
from insulite.detectors.spec import BLOCKS, MODELS
from insulite.errors import InputError


def masked(model, groups, removed):
    """The whole model with the removed channels zeroed where they enter a layer that mixes channels."""
    model = copy.deepcopy(model)
    for group, channels in zip(groups, removed, strict=True):
        for member in group.members:
            name, _, kind = member.tensor.rpartition(".")
            layer = model.get_submodule(name)
            if member.axis == 1 and kind == "weight" and isinstance(layer, nn.Conv2d | nn.Linear | ODConv):
                layer.weight.data[:, member.positions[channels]] = 0
    return model


def some_of(groups):
    return [torch.randperm(group.size)[: torch.randint(1, group.size, ())] for group in groups]


@pytest.mark.parametrize("name", BLOCKS)
def test_every_block_prunes_reloads_folds_and_captures(name):
    whole = lively(nn.Sequential(conv_bn_act(3, 16), BLOCKS[name](16, 32), ImplicitConv(32, 5))).double()
    graph, x = trace(whole), torch.randn(2, 3, 16, 24).double()
    assert not graph.unknown
    removed = some_of(graph.groups)
    cut = remove_channels(whole, graph.groups, removed)
    assert cut[0].conv.out_channels < 16
    assert cut[2].in_channels < 32
    expected = masked(whole, graph.groups, removed)(x)
    assert not torch.allclose(expected, whole(x))
    for version in (cut, with_tensors(whole, cut.state_dict()), fold(cut)):
        torch.testing.assert_close(version(x), expected, rtol=1e-9, atol=1e-9)
    # The meta device refuses every read of a value, as a CUDA graph does.
    cut.to("meta").train()(x.to("meta")).sum().backward()
    assert all(parameter.grad is not None for parameter in cut.parameters())


@pytest.mark.parametrize("name", MODELS)
def test_every_model_equals_its_masked_original_and_stays_pruned(name, tmp_path):
    whole, images = small(name), torch.rand(2, 3, 32, 64)
    graph = trace(whole)
    assert not graph.unknown
    removed = some_of(graph.groups)
    cut = remove_channels(whole, graph.groups, removed)
    torch.testing.assert_close(
        cut.outputs(images), masked(whole, graph.groups, removed).outputs(images), rtol=1e-5, atol=1e-5
    )
    checkpoint.save(cut, tmp_path / "cut")
    assert same_tensors(checkpoint.load(tmp_path / "cut"), cut)
    again = [group for group in trace(cut).groups if group.size > 1]
    assert remove_channels(cut, again, some_of(again))(images).boxes.shape == whole(images).boxes.shape


@pytest.mark.parametrize(
    ("name", "criterion", "speedup"),
    [
        ("yolov8n", "lamp", 1.2),
        ("pal-yolov8", "slim", 1.7),
        ("od-yolov7-tiny", "slim-raw", 2),
        ("yolov7-tiny", "l1", 3),
        ("yolov8n", "random", 8),
    ],
)
def test_a_flop_budget_is_met_and_passed_by_at_most_a_tenth(name, criterion, speedup):
    model = lively(build(name, CLASSES))
    cut = cut_to(model, criterion, flop_budget(model, speedup))
    assert speedup <= Cost(model).gflops() / Cost(cut.model).gflops() <= 1.1 * speedup
    assert all(
        (group.size - len(gone)) % 8 == 0
        for group, gone in zip(cut.graph.groups, cut.removed, strict=True)
        if len(gone)
    )


def test_a_parameter_budget_and_an_unreachable_one():
    model = small("yolov8n")
    assert 100_000 / 1.1 <= Cost(cut_to(model, "lamp", parameter_budget(100_000)).model).parameters <= 100_000
    with pytest.raises(InputError, match=r"out of reach.*still needs [\d,]+ parameters"):
        cut_to(model, "lamp", parameter_budget(1000))


@given(st.lists(st.integers(4, 90), min_size=1, max_size=8), st.floats(0.3, 1))
def test_selection_never_empties_a_group_or_breaks_the_budget(sizes, share):
    budget = max(share * sum(sizes), sum(min(size, 8) for size in sizes))
    widths = select([torch.rand(size) for size in sizes], 16, sum, budget, "channels")
    assert sum(widths) <= budget
    assert all(min(size, 8) <= width <= size for size, width in zip(sizes, widths, strict=True))


def test_lamp_and_slim_by_hand():
    model = nn.Sequential(conv_bn_act(3, 3), nn.Conv2d(3, 1, 1)).requires_grad_(False)
    model[0].conv.weight.copy_(torch.diag(torch.tensor([2.0, 1, 3]))[..., None, None])
    model[0].norm.weight.copy_(torch.tensor([-2.0, 0, 1]))
    model[1].weight.fill_(1)
    arguments = trace(model).groups[0], model.state_dict(), torch.Generator()
    assert criteria.lamp(*arguments).tolist() == pytest.approx([9 / 20, 2 / 22, 1])  # squares sum to 9, 2 and 11
    assert criteria.slim(*arguments).tolist() == pytest.approx([2, 0, 1])


def test_an_unknown_operation_keeps_its_channels_and_is_named():
    graph = trace(nn.Sequential(conv_bn_act(3, 8), nn.ChannelShuffle(2), conv_bn_act(8, 8), nn.Conv2d(8, 1, 1)))
    assert [group.name for group in graph.groups] == ["2.conv"]
    assert len(graph.unknown) == 1


def test_recalibration_takes_the_plain_mean():
    layer, batches = nn.BatchNorm2d(2, momentum=0.03), torch.randn(5, 4, 2, 3, 3) + 7
    recalibrate(layer, batches)
    torch.testing.assert_close(layer.running_mean, batches.mean((0, 1, 3, 4)))
    assert layer.momentum == 0.03
