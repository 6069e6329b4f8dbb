"""Both dense losses against slow versions that go box by box, built on torchvision's overlaps."""

import math

import pytest
import torch
from support import random_targets, small
from torch.nn import functional
from torchvision.ops import box_iou, complete_box_iou, complete_box_iou_loss

from insulite.detectors.heads import decode_dfl
from insulite.detectors.structures import Targets
from insulite.losses import top_k
from insulite.losses.detection import detection_loss
from insulite.losses.settings import LossSettings

HEIGHT, WIDTH = 64, 96


def case(name, seed):
    torch.manual_seed(seed)
    model = small(name)
    model.update_card(canvas=(HEIGHT, WIDTH))
    predictions = model(torch.rand(2, 3, HEIGHT, WIDTH))
    noisy = {
        "boxes": predictions.boxes + torch.rand_like(predictions.boxes) * 3,
        "logits": torch.randn_like(predictions.logits),
    }
    if predictions.objectness is not None:
        noisy["objectness"] = torch.randn_like(predictions.objectness)
    else:
        noisy["dfl_logits"] = predictions.dfl_logits + torch.randn_like(predictions.dfl_logits) / 2
        noisy["boxes"] = decode_dfl(noisy["dfl_logits"], predictions.points, predictions.strides)
    predictions = predictions._replace(**{key: value.detach() for key, value in noisy.items()})
    return model, predictions, random_targets(2, 7, HEIGHT, WIDTH)


def slow_v8(predictions, targets, widen):
    wanted, box_sum, side_sum = torch.zeros_like(predictions.logits), 0, 0
    for image, predicted in enumerate(predictions.boxes):
        owners = {}
        for box, label in zip(*(field[image][targets.valid[image]] for field in targets[:2]), strict=True):
            reach = (box[2:] - box[:2]).clamp(min=widen) / 2
            inside = ((predictions.points - (box[:2] + box[2:]) / 2).abs() < reach).all(1).nonzero()[:, 0].tolist()
            overlap = complete_box_iou(predicted, box[None])[:, 0].clamp(min=0)
            alignment = predictions.logits[image, :, label].sigmoid().sqrt() * overlap**3
            for cell in sorted(inside, key=lambda cell: -alignment[cell])[:10]:
                if cell not in owners or overlap[cell] > owners[cell][0]:
                    owners[cell] = overlap[cell], alignment[cell], box, label
        for cell, (_, alignment, box, label) in owners.items():
            siblings = [owner for owner in owners.values() if owner[2] is box]
            weight = alignment * max(owner[0] for owner in siblings) / (max(owner[1] for owner in siblings) + 1e-9)
            wanted[image, cell, label] = weight
            box_sum += weight * complete_box_iou_loss(predicted[cell], box)
            point = predictions.points[cell]
            distances = (torch.cat([point - box[:2], box[2:] - point]) / predictions.strides[cell]).clamp(0, 14.99)
            for log, distance in zip(predictions.dfl_logits[image, cell].log_softmax(1), distances, strict=True):
                low = int(distance)
                side_sum -= weight * ((low + 1 - distance) * log[low] + (distance - low) * log[low + 1]) / 4
    total = max(wanted.sum(), 1)
    judged = torch.ones_like(wanted)
    for image, slot in (~targets.valid).nonzero():
        box = targets.boxes[image, slot]
        inside = ((predictions.points > box[:2]) & (predictions.points < box[2:])).all(1)
        judged[image, inside & (wanted[image].sum(1) == 0), targets.labels[image, slot]] = 0
    classes = functional.binary_cross_entropy_with_logits(predictions.logits, wanted, judged, reduction="sum")
    return {"box": 7.5 * box_sum / total, "class": 2 * classes / total, "dfl": 1.5 * side_sum / total}


def slow_nominations(boxes, anchors):
    for box in boxes:
        size, centre, start = box[2:] - box[:2], (box[:2] + box[2:]) / 2, 0
        for level, stride in enumerate((8, 16, 32)):
            rows, columns, (x, y) = HEIGHT // stride, WIDTH // stride, (centre / stride).tolist()
            cells = [
                (int(x), int(y)),
                (int(x) + (1 if x % 1 > 0.5 else -1), int(y)),
                (int(x), int(y) + (1 if y % 1 > 0.5 else -1)),
            ]
            for slot, anchor in enumerate(anchors[3 * level : 3 * level + 3]):
                if max(*(size / anchor), *(anchor / size)) < 4:
                    yield from (
                        start + 3 * (row * columns + column) + slot
                        for column, row in cells
                        if 0 <= column < columns and 0 <= row < rows
                    )
            start += 3 * rows * columns


def slow_v7(predictions, targets, anchors):
    wanted, by_level = torch.zeros_like(predictions.objectness), {8: [], 16: [], 32: []}
    for image, predicted in enumerate(predictions.boxes):
        boxes, labels = (field[image][targets.valid[image]] for field in targets[:2])
        nominated, owners = list(slow_nominations(boxes, anchors)), {}
        roots = predictions.scores()[image, nominated].sqrt()
        for box, label in zip(boxes, labels, strict=True):
            overlap, one_hot = box_iou(predicted[nominated], box[None])[:, 0], functional.one_hot(label, 3).float()
            cost = (
                functional.binary_cross_entropy(roots, one_hot.expand_as(roots), reduction="none").sum(1)
                - 3 * (overlap + 1e-8).log()
            )
            for place in cost.argsort(stable=True)[: max(1, math.floor(overlap.sort().values[-10:].sum()))].tolist():
                if place not in owners or cost[place] < owners[place][0]:
                    owners[place] = cost[place], box, one_hot
        for place, (_, box, one_hot) in owners.items():
            slot = nominated[place]
            loss = complete_box_iou_loss(predicted[slot], box)
            wanted[image, slot] = max(wanted[image, slot], 1 - loss)
            classes = functional.binary_cross_entropy_with_logits(predictions.logits[image, slot], one_hot)
            by_level[int(predictions.strides[slot])].append((loss, classes))
    box, classes = sum(torch.tensor(rows).mean(0) for rows in by_level.values() if rows)
    objectness = sum(
        weight
        * functional.binary_cross_entropy_with_logits(
            *(x[:, predictions.strides == stride] for x in (predictions.objectness, wanted))
        )
        for stride, weight in ((8, 4), (16, 1), (32, 0.4))
    )
    return {"box": 0.05 * box, "class": 0.5 * 3 / 80 * classes, "objectness": (WIDTH / 640) ** 2 * objectness}


@pytest.mark.parametrize(("seed", "widen"), [(0, 0), (1, 16), (2, 16), (3, 0)])
def test_the_task_aligned_loss(seed, widen):
    model, predictions, targets = case("yolov8n", seed)
    losses, _ = detection_loss(model, LossSettings(widen=widen))(predictions, targets)
    torch.testing.assert_close(losses, slow_v8(predictions, targets, widen), rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("seed", range(4))
def test_the_anchor_loss(seed):
    model, predictions, targets = case("yolov7-tiny-fasternet", seed)
    losses, _ = detection_loss(model, LossSettings(assigner="simota"))(predictions, targets)
    torch.testing.assert_close(losses, slow_v7(predictions, targets, model.head.anchors), rtol=1e-4, atol=1e-6)


def test_by_default_an_anchor_head_learns_its_final_scores_by_the_task_aligned_loss():
    model, predictions, targets = case("yolov7-tiny-fasternet", 0)
    merged = predictions._replace(logits=predictions.scores().double().logit().float(), objectness=None)
    loss = detection_loss(model, LossSettings())
    torch.testing.assert_close(loss(predictions, targets)[0], loss(merged, targets)[0], rtol=1e-4, atol=0)
    assert list(loss(predictions, targets)[0]) == ["box", "class"]
    assert "objectness" in detection_loss(model, LossSettings(objectness_gain=1))(predictions, targets)[0]


@pytest.mark.parametrize("name", ["yolov8n", "yolov7-tiny-fasternet"])
def test_padding_and_chunking_change_nothing(name, monkeypatch):
    model, predictions, targets = case(name, 0)
    loss = detection_loss(model, LossSettings(box="mpdiou", focaler=True))
    expected = loss(predictions, targets)[0]
    spare = Targets(torch.tensor([0.0, 0, 1, 1]).expand(2, 9, 4), torch.zeros(2, 9).long(), torch.zeros(2, 9).bool())
    monkeypatch.setattr(top_k, "MAX_PAIRS", 1)
    torch.testing.assert_close(
        loss(predictions, Targets(*(torch.cat(pair, 1) for pair in zip(targets, spare, strict=True))))[0], expected
    )
    background, assignment = loss(predictions, spare)
    assert background["box"] == 0
    assert sum(background.values()).isfinite()
    assert not assignment.positive.any()
