import copy

import pytest
import torch
from support import controls, random_targets, same_tensors, small

from insulite.compress.distill import Distillation
from insulite.compress.graph import remove_channels, trace
from insulite.compress.settings import DistillationSettings, SparsitySettings
from insulite.compress.sparsity import BNSparsity
from insulite.engine.training.objective import Objective
from insulite.errors import InputError
from insulite.losses.settings import LossSettings

NOTHING = {"cd": 0, "gkd": 0, "kd": 0, "correlation": 0, "sides": 0}
V8, V7 = "pal-yolov8", "yolov7-tiny-fasternet"


def right_about(teacher, images):
    """Targets that the teacher gets right, so that GKD's gate is open."""
    predictions = teacher(images)
    pick = slice(20, 60, 9) if predictions.objectness is None else slice(62, 180, 27)
    labels = predictions.logits[:, pick].argmax(2)
    return random_targets(2, 5, 64, 64)._replace(boxes=predictions.boxes[:, pick].detach(), labels=labels)


@pytest.mark.parametrize(("student", "teacher"), [(V8, "yolov8n"), (V8, V7), (V7, V8), (V7, "yolov7-tiny")])
def test_each_term_alone_teaches_the_student_and_never_moves_the_teacher(student, teacher):
    student, teacher, images = small(student), small(teacher), torch.rand(2, 3, 64, 64)
    groups = trace(student).groups
    student = remove_channels(student, groups, [torch.arange(group.size // 3) for group in groups])
    term = Distillation(student, teacher, DistillationSettings(**dict.fromkeys(NOTHING, 1)))
    before = copy.deepcopy(term.teacher)
    losses = Objective(student, LossSettings(), [term]).train()(images, right_about(teacher, images), controls())
    both_v8 = student.head.per_cell == teacher.head.per_cell == 1
    assert losses.keys() & NOTHING.keys() == NOTHING.keys() - (set() if both_v8 else {"sides"})
    adapters = {"cd": term.mean_adapters, "correlation": term.map_adapters}
    for name in losses.keys() & NOTHING.keys():
        learners = [next(student.parameters()), *(adapters[name].parameters() if name in adapters else [])]
        assert all(
            gradient.abs().sum() > 0 for gradient in torch.autograd.grad(losses[name], learners, retain_graph=True)
        )
    assert same_tensors(term.teacher, before)
    assert not any(parameter.requires_grad for parameter in term.teacher.parameters())


def test_gkd_is_silent_where_the_teacher_is_wrong_and_kd_is_not():
    student, teacher, images = small(V8), small(V8), torch.rand(2, 3, 64, 64)
    for level in teacher.head.levels:
        level.branches[1][2].bias.data[0] += 20
    targets = right_about(teacher, images)
    term = Distillation(student, teacher, DistillationSettings(**NOTHING | {"gkd": 1, "kd": 1}))
    losses = Objective(student, LossSettings(), [term])(images, targets._replace(labels=targets.labels + 1), controls())
    assert losses["gkd"] == 0
    assert losses["kd"] > 0


def test_a_student_that_equals_its_teacher_has_nothing_to_learn():
    model, images = small("yolov8n"), torch.rand(2, 3, 64, 64)
    term = Distillation(model, model, DistillationSettings(**dict.fromkeys(NOTHING, 1)))
    for adapter in (*term.mean_adapters, *term.map_adapters):
        adapter.weight.data.copy_(torch.eye(len(adapter.weight)).view_as(adapter.weight))
        adapter.bias = None
    same, other = (
        Objective(student, LossSettings(), [term]).eval()(images, right_about(model, images), controls())
        for student in (model, small("yolov8n"))
    )
    assert all(abs(same[name]) < other[name] / 2 for name in NOTHING)


def test_classes_are_matched_by_name():
    student = small(V8, "abc")
    assert Distillation(student, small(V8, "cab"), DistillationSettings()).order.tolist() == [1, 2, 0]
    with pytest.raises(InputError, match="teacher's classes"):
        Distillation(student, small(V8, "abd"), DistillationSettings())


@pytest.mark.parametrize("steps", [10, 300])
def test_default_sparsity_empties_its_share_in_a_run_of_any_length(steps):
    model = small("yolov8n")
    graph = trace(model)
    term = BNSparsity(model, graph, SparsitySettings(), share=0.3)
    for step in range(steps):
        term.after_update(model, controls(progress=step / steps, advance=1 / steps))
    scales = term.observe(model)["bn_scales"]
    assert 0.25 < (scales < 1e-4).float().mean() < 0.35
    assert ((scales < 1e-4) | (scales > 0.3)).float().mean() > 0.97


def test_a_fixed_strength_is_the_l1_step():
    model = small("yolov8n")
    term = BNSparsity(model, trace(model), SparsitySettings(strength=2, grouped=False), share=0.3)
    before = term.observe(model)["bn_scales"]
    term.after_update(model, controls(rate=0.4))
    torch.testing.assert_close(term.observe(model)["bn_scales"], (before - 0.8).clamp(min=0))
