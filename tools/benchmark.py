"""Times insulite beside Ultralytics, which runs in an environment of its own. docs/speed.md has the method."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from tools.benchmarks.driver import main

    sys.exit(main())
