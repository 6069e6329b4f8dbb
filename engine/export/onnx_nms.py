"""NMS and box voting, as in detectors/nms.py, appended to an ONNX graph."""

from typing import Any

import numpy as np

from insulite.detectors.card import Card
from insulite.detectors.nms import LEAST_VOTE, MAX_DETECTIONS
from insulite.engine.evaluation.evaluator import LEAST_SCORE
from insulite.engine.inference.export_backends import optional

MOST_VOTERS = 300  # of a class in an image
FLOAT = 1  # ONNX's number for the type
Step = tuple[str, list[str], str, dict[str, Any]]  # operator, inputs, outputs, attributes

_SUPPRESSION: list[Step] = [
    ("Transpose", ["scores"], "by_class", {"perm": [0, 2, 1]}),
    ("NonMaxSuppression", ["boxes", "by_class", "most", "iou", "least"], "kept", {}),  # image, class, candidate
    ("Gather", ["kept", "0,2"], "places", {"axis": 1}),
    ("GatherND", ["boxes", "places"], "corners", {}),
    ("GatherND", ["by_class", "kept"], "flat_scores", {}),
    ("Unsqueeze", ["flat_scores", "1"], "kept_scores", {}),
    ("Cast", ["kept"], "numbers", {"to": FLOAT}),
    ("Gather", ["numbers", "0"], "image", {"axis": 1}),
    ("Gather", ["numbers", "1"], "class", {"axis": 1}),
]


def _area(low: str, high: str, name: str) -> list[Step]:
    return [
        ("Sub", [high, low], f"{name}_signed", {}),
        ("Relu", [f"{name}_signed"], f"{name}_sides", {}),
        ("ReduceProd", [f"{name}_sides", "2"], name, {"keepdims": 0}),
    ]


# For N winners, each with the K best candidates of its image and class.
_VOTING: list[Step] = [
    ("TopK", ["by_class", "voters"], "best_scores best", {"axis": 2}),
    ("Unsqueeze", ["best", "3"], "best_places", {}),
    ("GatherND", ["boxes", "best_places"], "best_boxes", {"batch_dims": 1}),
    ("Gather", ["kept", "0,1"], "lists", {"axis": 1}),
    ("GatherND", ["best_boxes", "lists"], "theirs", {}),  # [N, K, 4]
    ("GatherND", ["best_scores", "lists"], "their_scores", {}),
    ("Unsqueeze", ["corners", "1"], "ours", {}),
    ("Split", ["theirs", "2,2"], "their_low their_high", {"axis": 2}),
    ("Split", ["ours", "2,2"], "our_low our_high", {"axis": 2}),
    ("Max", ["our_low", "their_low"], "low", {}),
    ("Min", ["our_high", "their_high"], "high", {}),
    *_area("low", "high", "shared"),
    *_area("our_low", "our_high", "our_area"),
    *_area("their_low", "their_high", "their_area"),
    ("Add", ["our_area", "their_area"], "both", {}),
    ("Sub", ["both", "shared"], "union", {}),
    ("Mul", ["union", "iou"], "needed", {}),
    ("Greater", ["shared", "needed"], "overlaps", {}),
    ("Div", ["their_scores", "kept_scores"], "shares", {}),
    ("GreaterOrEqual", ["shares", "least_vote"], "counts", {}),
    ("LessOrEqual", ["their_scores", "kept_scores"], "weaker", {}),
    ("And", ["overlaps", "counts"], "near", {}),
    ("And", ["near", "weaker"], "votes", {}),
    ("Mul", ["shares", "shares"], "squares", {}),
    ("Where", ["votes", "squares", "none"], "weights", {}),
    # As offsets from the winner, so that one without voters stays where it is.
    ("Sub", ["theirs", "ours"], "offsets", {}),
    ("Unsqueeze", ["weights", "2"], "columns", {}),
    ("Mul", ["offsets", "columns"], "weighted", {}),
    ("ReduceSum", ["weighted", "1"], "pull", {"keepdims": 0}),
    ("ReduceSum", ["weights", "1"], "total", {}),
    ("Max", ["total", "one"], "divisor", {}),
    ("Div", ["pull", "divisor"], "move", {}),
    ("Add", ["corners", "move"], "voted", {}),
]


def append_nms(graph: Any, card: Card) -> None:
    """Replaces the outputs by `detections` [N, 7]: image in the batch, x0, y0, x1, y1, score, class."""
    onnx = optional("onnx")
    candidates = graph.graph.output[0].type.tensor_type.shape.dim[1].dim_value
    reals = {"iou": card.nms_iou, "least": LEAST_SCORE, "least_vote": LEAST_VOTE, "none": 0, "one": 1}
    constants = {
        "most": np.array([MAX_DETECTIONS]),
        "voters": np.array([min(MOST_VOTERS, candidates)]),
        **{name: np.array([value], np.float32) for name, value in reals.items()},
        **{name: np.array(name.split(","), np.int64) for name in ("0", "1", "2", "3", "0,1", "0,2", "2,2")},
    }
    columns = ["image", "voted" if card.vote else "corners", "kept_scores", "class"]
    steps = [*_SUPPRESSION, *_VOTING * card.vote, ("Concat", columns, "detections", {"axis": 1})]

    def named(names: list[str]) -> list[str]:
        return [name if name in ("boxes", "scores", "detections") else f"nms/{name}" for name in names]

    for name in sorted(constants.keys() & {name for _, inputs, _, _ in steps for name in inputs}):
        graph.graph.initializer.append(onnx.numpy_helper.from_array(constants[name], *named([name])))
    for kind, inputs, outputs, attributes in steps:
        node = onnx.helper.make_node(kind, named(inputs), named(outputs.split()), f"nms/{outputs}/node", **attributes)
        graph.graph.node.append(node)
    del graph.graph.output[:]
    graph.graph.output.append(onnx.helper.make_tensor_value_info("detections", FLOAT, ["count", 7]))
