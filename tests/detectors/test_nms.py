import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import random_targets
from torchvision import ops

from insulite.detectors.nms import non_max_suppression


def test_nms_works_within_each_class():
    boxes = torch.tensor([[0.0, 0, 10, 10], [1, 0, 11, 10], [50, 50, 60, 60]])
    (found,) = non_max_suppression(boxes[None], torch.tensor([[[0.9, 0.0], [0.8, 0.7], [0.1, 0.3]]]), 0.25, 0.6)
    assert found.labels.tolist() == [0, 1, 1]
    assert torch.equal(found.boxes, boxes)


@given(
    st.integers(0, 1000), st.sampled_from([0, 40, 900]), st.sampled_from([0.1, 0.5, 0.9]), st.sampled_from([None, 300])
)
def test_a_batch_agrees_with_torchvision(seed, count, overlap, limit):
    torch.manual_seed(seed)
    boxes, scores = random_targets(2, count, 300, 400).boxes, torch.randperm(4 * count).view(2, count, 2) / 3600
    for own_boxes, own_scores, found in zip(
        boxes, scores, non_max_suppression(boxes, scores, 0.003, overlap, limit=limit), strict=True
    ):
        cells, labels = (own_scores >= 0.003).nonzero().unbind(1)
        wanted = torch.cat([torch.where(labels == label)[0][
            ops.nms(own_boxes[cells[labels == label]], own_scores[cells[labels == label], label], overlap)
        ] for label in (0, 1)])  # fmt: skip
        wanted = wanted[own_scores[cells, labels][wanted].argsort(descending=True)][:limit]
        assert torch.equal(found.boxes, own_boxes[cells[wanted]])
        assert torch.equal(found.labels, labels[wanted])


@pytest.mark.parametrize("vote", [False, True])
def test_no_detection_is_dropped_for_lack_of_room(vote):
    corners = torch.cartesian_prod(torch.arange(70.0), torch.arange(70.0)) * 12
    boxes = torch.cat([corners, corners + 10], 1).repeat(2, 1)
    (found,) = non_max_suppression(boxes[None], 0.5 + torch.rand(1, len(boxes), 1) / 2, 0.25, 0.5, vote)
    assert torch.equal(found.boxes.unique(dim=0), boxes.unique(dim=0))
    assert len(found.boxes) == 4900


def test_a_voted_box_is_the_mean_of_its_own_class_whatever_the_threshold():
    boxes = torch.tensor([[0.0, 0, 10, 10], [2, 0, 12, 10], [0, 1, 10, 11], [50, 50, 60, 60], [9, 9, 9, 9]])
    scores = torch.tensor([[0.8, 0], [0.4, 0], [0.01, 0.3], [0.7, 0], [0.6, 0]])
    for threshold in (0.5, 0.001):
        (found,) = non_max_suppression(boxes[None], scores[None], threshold, 0.5, vote=True)
        torch.testing.assert_close(found.boxes[:3], torch.stack([(4 * boxes[0] + boxes[1]) / 5, boxes[3], boxes[4]]))
