import pytest
import torch
from support import small
from torch import nn

from insulite.compress.fisher import SCARCITY, fisher
from insulite.compress.graph import remove_channels, trace
from insulite.compress.pruning import Cut, cut_to, flop_budget
from insulite.compress.refit import refit
from insulite.detectors import checkpoint
from insulite.detectors.transfer import afresh


@pytest.mark.parametrize(("kernel", "stride", "dilation"), [(1, 1, 1), (3, 2, 1), (3, 1, 2)])
def test_a_refit_makes_up_for_a_channel_that_the_others_imply(kernel, stride, dilation):
    whole = nn.Sequential(nn.Conv2d(8, 6, 1), nn.Conv2d(6, 4, kernel, stride, kernel // 2, dilation)).eval()
    with torch.no_grad():
        for tensor in whole[0].parameters():
            tensor[0] = 2 * tensor[1] - tensor[2]
    images = torch.randn(8, 8, 20, 24)
    graph, removed = trace(whole, images), [torch.tensor([0])]
    cut = Cut(remove_channels(whole, graph.groups, removed), graph, removed)
    unseen = torch.randn(2, 8, 16, 16)
    before = (cut.model(unseen) - whole(unseen)).norm()
    refit(cut, whole, images)
    assert (cut.model(unseen) - whole(unseen)).norm() < 0.06 * before


@pytest.mark.parametrize("name", ["lite", "pal-yolov8", "od-yolov7-tiny"])
def test_a_refitted_detector_is_nearer_to_the_uncut_one_and_leaves_that_as_it_was(name):
    whole, images = small(name), torch.rand(24, 3, 128, 128)
    cut, wanted = cut_to(whole, "l1", flop_budget(whole, 1.3), 4), whole(images).logits
    before = (cut.model(images).logits - wanted).norm()
    refit(cut, whole, images)
    assert (cut.model(images).logits - wanted).norm() < 0.5 * before
    assert torch.equal(whole(images).logits, wanted)


@pytest.mark.parametrize("name", ["lite", "od-yolov7-tiny"])
def test_fisher_information_is_zero_just_for_channels_that_nothing_reads(name):
    model = small(name)
    graph, state = trace(model), model.state_dict()
    for tensor, axis, positions, _, is_kernel in graph.groups[1].members:
        if is_kernel and axis:
            state[tensor].index_fill_(axis, positions[2:3], 0)
    criterion = fisher(model, graph, torch.rand(2, 2, 3, 64, 64), by_size=False)
    assert (criterion(graph.groups[1], state) == 0).nonzero().tolist() == [[2]]
    assert all(parameter.grad is None for parameter in model.parameters())


def test_fisher_spreads_a_deep_cut_over_the_layers(monkeypatch):
    def narrowest(scarcity):
        monkeypatch.setattr("insulite.compress.fisher.SCARCITY", scarcity)
        cut = cut_to(model, criterion, flop_budget(model, 3), 2, graph=graph)
        return min(1 - len(removed) / group.size for group, removed in zip(graph.groups, cut.removed, strict=True))

    graph = trace(model := checkpoint.load(checkpoint.INCLUDED))
    criterion = fisher(model, graph, torch.rand(2, 2, 3, 64, 64), by_size=False)
    assert narrowest(SCARCITY) > 2 * narrowest(0)


def test_a_reset_keeps_the_pruned_shapes_and_starts_like_a_new_layer():
    whole = small("lite")
    cut = cut_to(whole, "l1", flop_budget(whole, 2), 4).model
    cut.add_history("trained; 7 steps on 3 photos")
    cut.add_history("pruned 2.00× by l1; 5 steps on 3 photos")
    fresh = afresh(cut)
    assert (cut.card.steps, fresh.card.steps) == (12, 0)
    for new, old in zip(fresh.modules(), cut.modules(), strict=True):
        if isinstance(new, nn.Conv2d):
            assert new.weight.shape == old.weight.shape
            assert new.weight.abs().max().item() == pytest.approx(new.weight[0].numel() ** -0.5, rel=0.15)
        elif isinstance(new, nn.BatchNorm2d):
            assert (new.weight == new.running_var).all()
