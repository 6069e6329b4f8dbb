from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from insulite.data.records import Record
from insulite.detectors.structures import Detections
from insulite.engine.evaluation import coco_results
from insulite.engine.evaluation.metrics import Scores


def record(boxes, labels, crowd=None):
    return Record(
        Path(),
        100,
        100,
        np.array(boxes, np.float32).reshape(-1, 4),
        np.array(labels, int),
        np.array(crowd or [0] * len(labels), bool),
    )


def detections(boxes, scores, labels):
    return Detections(
        torch.tensor(np.array(boxes)).float().reshape(-1, 4), torch.tensor(scores).float(), torch.tensor(labels).long()
    )


def random_case(seed):
    """With tied scores, crowds, empty photos, and a class that has no box."""
    random, records, found = np.random.default_rng(seed), [], []
    for count in [3, *random.integers(0, 6, 7)]:
        corners = random.uniform(0, 60, (count, 2))
        boxes, labels = (
            np.hstack([corners, corners + random.uniform(15, 40, (count, 2))]),
            random.integers(2, size=count),
        )
        records.append(record(boxes, labels, [index and random.random() < 0.2 for index in range(count)]))
        guesses = np.repeat(boxes, 2, 0) + random.normal(0, 2, (2 * count, 4))
        guessed = np.where(random.random(2 * count) < 0.8, np.repeat(labels, 2), 2)
        found.append(
            detections(guesses, np.sort(random.integers(1, 9, 2 * count) / 10)[::-1].tolist(), guessed.tolist())
        )
    return records, found


def by_pycocotools(records, found):
    def xywh(box):
        return [box[0], box[1], box[2] - box[0], box[3] - box[1]]

    truth = COCO()
    rows = [
        (image, *row)
        for image, r in enumerate(records)
        for row in zip(r.boxes.tolist(), r.labels.tolist(), r.crowd.tolist(), strict=True)
    ]
    annotations = [
        {"id": n + 1, "image_id": i, "bbox": xywh(b), "category_id": c, "iscrowd": k, "area": xywh(b)[2] * xywh(b)[3]}
        for n, (i, b, c, k) in enumerate(rows)
    ]
    truth.dataset = {
        "info": {},
        "images": [{"id": i} for i in range(len(records))],
        "categories": [{"id": c} for c in range(3)],
        "annotations": annotations,
    }
    truth.createIndex()
    results = [
        {"image_id": i, "bbox": xywh(b), "score": s, "category_id": c}
        for i, d in enumerate(found)
        for b, s, c in zip(*(x.tolist() for x in d), strict=True)
    ]
    evaluation = COCOeval(truth, truth.loadRes(results), "bbox")
    evaluation.evaluate()
    evaluation.accumulate()
    evaluation.summarize()
    return evaluation.stats[[1, 0, 3, 4]].tolist()


@given(st.integers(0, 10_000))
def test_map_and_its_resampling_equal_pycocotools(seed):
    records, found = random_case(seed)
    scores = Scores(records, found, "abc")
    summary, (*expected, small, medium) = scores.summary(), by_pycocotools(records, found)
    by_size = coco_results.by_pycocotools(coco_results.in_coco_form(scores, None))
    sizes = [-1 if size["map50_95"] is None else size["map50_95"] for size in by_size.values()]
    assert sizes == pytest.approx([expected[1], small, medium, -1], abs=1e-6)
    assert [summary["map50"], summary["map50_95"]] == pytest.approx(expected, abs=1e-6)
    assert summary["per_class"]["c"]["map50"] is None
    assert scores.resampled(np.ones(8)) == pytest.approx(expected, abs=1e-6)
    assert scores.resampled(np.arange(8) < 5) == pytest.approx(by_pycocotools(records[:5], found[:5])[:2], abs=1e-6)


def test_more_than_a_hundred_boxes_in_a_photo_all_count():
    boxes = [[x, y, x + 5, y + 5] for x in range(0, 90, 6) for y in range(0, 90, 6)]
    assert Scores([record(boxes, [0] * 225)], [detections(boxes, [0.9] * 225, [0] * 225)], "a").summary()[
        "map50"
    ] == pytest.approx(1)


def test_the_operating_point_by_hand():
    boxes = [[0, 0, 10, 10], [20, 0, 30, 10], [40, 0, 50, 10], [60, 0, 70, 10]]
    stray = [0, 50, 10, 60]
    found = detections(
        [boxes[0], stray, boxes[1], boxes[2], *[stray] * 4, boxes[3]], [0.9, 0.8, 0.7, 0.6, *[0.4] * 4, 0.2], [0] * 9
    )
    scores = Scores([record(boxes, [0] * 4), record([], [])], [found, detections([], [], [])], "a")
    summary = scores.summary()
    assert (summary["precision"], summary["recall"]) == (0.75, 0.75)
    assert 0.4 < summary["threshold"] < 0.6
    assert scores.confusion().tolist() == [[3, 1], [1, 0]]


def test_the_confusion_matrix_agrees_with_precision_and_recall():
    boxes = [[0, 0, 10, 10], [20, 0, 30, 10], [40, 40, 100, 100]]
    found = detections([boxes[0], boxes[0], boxes[1], [50, 50, 60, 60]], [0.9, 0.9, 0.9, 0.9], [1, 0, 1, 0])
    scores = Scores([record(boxes, [0, 0, 0], [False, False, True])], [found], "ab")
    assert scores.summary()["precision"] == 1
    assert scores.confusion().tolist() == [[1, 1, 0], [0, 0, 0], [0, 1, 0]]


def test_no_detections_score_zero():
    assert Scores([record([[0, 0, 9, 9]], [0])], [detections([], [], [])], "a").summary()["map50"] == 0
