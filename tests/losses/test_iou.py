import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torchvision import ops

from insulite.losses.dfl import dfl_loss
from insulite.losses.iou import box_loss
from insulite.losses.settings import BOX_LOSSES, LossSettings

PREDICTED = torch.tensor(
    [[10, 10, 50, 50], [10, 10, 50, 50], [10, 20, 70, 50], [0, 0, 20, 10], [40, 30, 60, 70], [10, 10, 90, 61]]
)
TRUE = torch.tensor(
    [[10, 10, 50, 50], [30, 30, 70, 70], [25, 10, 55, 80], [50, 40, 80, 90], [20, 20, 80, 80], [11, 10, 90, 60]]
)
DIAGONAL = 2 * 100**2
# The box loss, Focaler's d if it is wrapped, and its values on the pairs above.
VALUES = [
    ("iou", None, [0, 0.8571429, 0.7000000, 1.0000000, 0.7777778, 0.0318627]),
    ("giou", None, [0, 1.0793651, 0.9857143, 1.7638889, 0.7777778, 0.0318627]),
    ("diou", None, [0, 0.9682540, 0.7117647, 1.4568966, 0.7777778, 0.0319183]),
    ("ciou", None, [0, 0.9682540, 0.7561587, 1.4718892, 0.7799252, 0.0319183]),
    ("eiou", None, [0, 0.9682540, 1.2882953, 1.6700524, 1.3333333, 0.0324590]),
    ("siou", None, [0, 0.9623035, 0.7499311, 1.4180355, 0.8090345, 0.0319304]),
    ("mpdiou", None, [0, 0.9371429, 0.7725000, 1.7050000, 0.8277778, 0.0319627]),
    ("piou2", None, [0, 1.3698278, 1.0274283, 1.4987935, 0.9136001, 0.0234228]),
    ("iou", 0, [0, 0.8496241, 0.6842105, 1.0000000, 0.7660819, 0]),
    ("ciou", 0, [0, 0.9607352, 0.7403692, 1.4718892, 0.7682293, 0.0000555]),
    ("eiou", 0, [0, 0.9607352, 1.2725058, 1.6700524, 1.3216374, 0.0005963]),
    ("siou", 0, [0, 0.9547847, 0.7341416, 1.4180355, 0.7973386, 0.0000677]),
    ("siou", 0.05, [0, 1.0019861, 0.7721533, 1.4180355, 0.8398987, 0.0000677]),
]
boxes = st.tuples(*[st.floats(0, 100)] * 2, *[st.floats(1, 100)] * 2).map(
    lambda box: torch.tensor([box[0], box[1], box[0] + box[2], box[1] + box[3]], dtype=torch.float64)
)


@pytest.mark.parametrize(("name", "low", "expected"), VALUES)
def test_reference_values(name, low, expected):
    loss = box_loss(LossSettings(box=name, focaler=low is not None, focaler_low=low or 0))
    assert loss(PREDICTED.double(), TRUE.double(), DIAGONAL).tolist() == pytest.approx(expected, abs=1e-6)


@given(boxes, boxes)
def test_agreement_with_torchvision(first, second):
    for name, reference in (
        ("giou", ops.generalized_box_iou_loss),
        ("diou", ops.distance_box_iou_loss),
        ("ciou", ops.complete_box_iou_loss),
    ):
        assert box_loss(LossSettings(box=name))(first, second, 0).item() == pytest.approx(
            reference(first, second).item(), abs=1e-5
        )


@pytest.mark.parametrize("name", BOX_LOSSES)
def test_gradients_are_finite_on_empty_and_equal_boxes(name):
    predicted = torch.tensor([[5.0, 5, 5, 5], [0, 0, 0, 0], [1, 2, 3, 4], [0, 0, 9, 0]], requires_grad=True)
    true = torch.tensor([[0.0, 0, 9, 9], [0, 0, 0, 0], [1, 2, 3, 4], [4, 4, 4, 4]])
    box_loss(LossSettings(box=name, focaler=True))(predicted, true, DIAGONAL).sum().backward()
    assert predicted.grad.isfinite().all()


def test_dfl_is_cross_entropy_with_the_two_nearest_bins():
    logits = torch.randn(4, 16)
    log = logits.log_softmax(1)
    expected = (
        -(log[0, 0] + 0.75 * log[1, 3] + 0.25 * log[1, 4] + log[2, 7] + 0.01 * log[3, 14] + 0.99 * log[3, 15]) / 4
    )
    assert dfl_loss(logits, torch.tensor([-2, 3.25, 7, 40])).item() == pytest.approx(expected.item(), abs=1e-5)
