"""NMS and box voting, appended to an ONNX graph."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from insulite.detectors.boxes import iou
from insulite.detectors.card import Card
from insulite.detectors.nms import LEAST_SCORE, voted
from insulite.engine.export.onnx_graph import FLOAT, traced
from insulite.engine.inference.export_backends import optional

MOST_VOTERS = 300  # of a class in an image


class _Rows(nn.Module):
    """From what ONNX's NMS operator keeps, as rows of image, class and candidate, to the detections."""

    def __init__(self, card: Card, candidates: int) -> None:
        super().__init__()
        self.card, self.candidates, self.voters = card, candidates, min(MOST_VOTERS, candidates)

    def forward(self, boxes: Tensor, by_class: Tensor, kept: Tensor) -> Tensor:
        # A made-up first row, dropped at the end, spares the runtimes empty tensors, which not all their kernels take.
        kept = torch.cat([torch.zeros(1, 3, dtype=torch.long), kept])
        images, labels, cells = kept[:, 0], kept[:, 1], kept[:, 2]
        boxes, lists, start = boxes.reshape(-1, 4), images * len(self.card.classes) + labels, images * self.candidates
        winners, scores = boxes[start + cells], by_class.reshape(-1)[lists * self.candidates + cells]
        if self.card.vote:
            their_scores, best = (part[lists] for part in by_class.reshape(-1, self.candidates).topk(self.voters))
            theirs = boxes[start[:, None] + best]
            votes = (iou(winners[:, None], theirs) > self.card.nms_iou) & (their_scores <= scores[:, None])
            their_scores = their_scores * (votes & (best != cells[:, None]))
            owners = (torch.ones_like(best).cumsum(0) - 1).reshape(-1)
            winners = voted(winners, scores, owners, theirs.reshape(-1, 4), their_scores.reshape(-1))
        return torch.cat([images[:, None].float(), winners, scores[:, None], labels[:, None].float()], 1)[1:]


def append_nms(graph: Any, card: Card) -> None:
    """Replaces the outputs by `detections` [N, 7]: image in the batch, x0, y0, x1, y1, score, class."""
    onnx = optional("onnx")
    candidates = graph.graph.output[0].type.tensor_type.shape.dim[1].dim_value
    overlap, least = np.array([[card.nms_iou], [LEAST_SCORE]], np.float32)
    limits = {"most": np.array([candidates]), "iou": overlap, "least": least}
    graph.graph.initializer.extend(onnx.numpy_helper.from_array(value, name) for name, value in limits.items())
    graph.graph.node.extend(
        [
            onnx.helper.make_node("Transpose", ["scores"], ["by_class"], "nms/transpose", perm=[0, 2, 1]),
            onnx.helper.make_node("NonMaxSuppression", ["boxes", "by_class", *limits], ["kept"], "nms/suppress"),
        ]
    )
    examples = {
        "boxes": torch.zeros(2, candidates, 4),
        "by_class": torch.zeros(2, len(card.classes), candidates),
        "kept": torch.zeros(3, 3, dtype=torch.long),
    }
    free = {"boxes": {0: "batch"}, "by_class": {0: "batch"}, "kept": {0: "count"}}
    rows = traced(_Rows(card, candidates), examples, ["detections"], free).graph
    rows = onnx.compose.add_prefix_graph(rows, "nms/", rename_inputs=False, rename_outputs=False)
    graph.graph.initializer.extend(rows.initializer)
    graph.graph.node.extend(rows.node)
    del graph.graph.output[:]
    graph.graph.output.append(onnx.helper.make_tensor_value_info("detections", FLOAT, ["count", 7]))
