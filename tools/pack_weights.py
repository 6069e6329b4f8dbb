"""Writes a model file as the one in the package is: in half precision, and with the figures that `predict` needs."""

import argparse
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from insulite.data import inputs
    from insulite.data.classes import match_classes
    from insulite.data.settings import ClassSettings
    from insulite.detectors import checkpoint
    from insulite.engine.config.common import ModelInput
    from insulite.engine.evaluation import evaluator
    from insulite.engine.evaluation.exposure import leaked
    from insulite.engine.inference.predictor import Predictor

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--data", type=Path, required=True, help="the set that the model was trained and validated on")
    parser.add_argument("--credit", help="for the data; it joins the model's history, unless it is there already")
    options = parser.parse_args()
    if options.out.exists():
        parser.error(f"{options.out} exists")
    model = checkpoint.load(options.weights)
    dataset = match_classes(inputs.read(options.data, ClassSettings()), model.card.classes)
    train, val = inputs.without_leaks(dataset), inputs.records_of(dataset, "val")
    if options.credit and options.credit not in model.card.history:
        model.add_history(options.credit)
    # BN's variances can pass half precision's range, and are too few to matter for the size.
    halves = {name: x.half() for name, x in model.state_dict().items() if x.dim() > 1}
    checkpoint.save(model, options.out, halves)
    # The figures are those of the rounded weights, which are the ones that will run.
    scores = evaluator.score(Predictor.open(options.out, ModelInput(device="cpu")), val)
    model.card = evaluator.calibrated(model.card, scores, train, int(leaked(model.seen, val, ()).sum()))
    checkpoint.save(model, options.out, halves)
    print(evaluator.table(scores.summary()))
