import numpy as np
import pytest
import torch
from torch.distributions import Bernoulli, Categorical, kl_divergence

from insulite import losses


def test_the_channel_loss_by_hand():
    teacher = torch.tensor([[1.0, 3], [-2, 0]]).view(1, 2, 1, 2)  # means of 2 and −1
    student = torch.tensor([[5.0, 5], [0, 0]]).view(1, 2, 2, 1)
    assert losses.channel_loss(student, teacher).item() == pytest.approx((3**2 + 1**2) / (2**2 + 1**2))
    assert losses.channel_loss(torch.tensor([[2.0, -1]]), teacher) == 0


def test_the_correlation_loss_is_numpys():
    student = torch.randn(2, 3, 4, 5)
    teacher = 5 * student + 3 * torch.randn(2, 3, 4, 5) + 7
    pearson = [np.corrcoef(student[:, c].flatten(), teacher[:, c].flatten())[0, 1] for c in range(3)]
    assert losses.correlation_loss(student, teacher).item() == pytest.approx(1 - np.mean(pearson), abs=1e-4)
    assert losses.correlation_loss(-teacher, teacher).item() == pytest.approx(2, abs=1e-4)


def test_the_divergences_are_torchs():
    student, teacher = torch.randn(2, 2, 5, 4, 16).double() * 3
    mask = torch.rand(2, 5) < 0.5
    boxes = 16 * kl_divergence(Categorical(logits=teacher / 4), Categorical(logits=student / 4))
    torch.testing.assert_close(losses.box_distribution_loss(student, teacher, mask), boxes[mask].mean())
    student, teacher = student[:, :, 0], teacher[:, :, 0]
    classes = 4 * kl_divergence(Bernoulli(logits=teacher / 2), Bernoulli(logits=student / 2)).sum(2)
    torch.testing.assert_close(losses.kd_loss(student, teacher, mask, 2), classes[mask].mean())
    torch.testing.assert_close(losses.kd_loss(student, teacher, temperature=2), classes.mean())
    assert losses.kd_loss(student, teacher, mask & False) == 0


def test_the_teacher_is_right_with_the_class_and_half_the_box():
    boxes = torch.tensor([[0.0, 0, 10, 6], [0, 0, 10, 4], [0, 0, 10, 10]])
    logits, truth = torch.tensor([[-3.0, -2], [0, 1], [1, 0]]), torch.tensor([0.0, 0, 10, 10])
    assert losses.teacher_is_right(logits, boxes, torch.ones(3), truth).tolist() == [True, False, False]


@pytest.mark.parametrize("name", ["channel_loss", "correlation_loss", "kd_loss", "box_distribution_loss"])
def test_only_the_student_learns_and_nothing_is_read_on_the_host(name):
    student, teacher = (torch.empty(2, 3, 4, 16, device="meta", requires_grad=True) for _ in range(2))
    getattr(losses, name)(student, teacher).backward()
    assert student.grad is not None
    assert teacher.grad is None


def test_the_dense_loss_is_bernoulli_kl_for_each_object_however_many_cells_are_empty():
    student, teacher = torch.randn(2, 2, 9, 3)
    wanted = kl_divergence(*(Bernoulli(logits=x) for x in (teacher, student)))
    padded = (torch.nn.functional.pad(x, (0, 0, 0, 500), value=-20) for x in (student, teacher))
    torch.testing.assert_close(losses.dense_loss(*padded), wanted.sum() / teacher.sigmoid().sum(), rtol=1e-4, atol=0)
