"""Writes a model file with its weights in half precision, as the one in the package is."""

import argparse
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from insulite.detectors import checkpoint

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--credit", required=True, help="for the data; it joins the model's history")
    options = parser.parse_args()
    if options.out.exists():
        parser.error(f"{options.out} exists")
    model = checkpoint.load(options.weights)
    model.record(options.credit)
    # BN's variances can pass half precision's range, and are too few to matter for the size.
    checkpoint.save(model, options.out, {name: x.half() for name, x in model.state_dict().items() if x.dim() > 1})
