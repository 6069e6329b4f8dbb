"""`insulite review`."""

import logging
import shlex
from typing import Any

from insulite.engine import run_folder
from insulite.engine.config.inference import ReviewConfig
from insulite.engine.reports.corrections import write_corrections
from insulite.engine.reports.review_file import Review
from insulite.engine.reports.worklist import write_worklist
from insulite.errors import InputError
from insulite.files import write_json

log = logging.getLogger("insulite")


def review(config: ReviewConfig, _: float) -> dict[str, Any]:
    """Writes the work list and the data set. Returns summary.json's content, and under "data" that set, if any."""
    saved = Review.read(config.review)
    if not any(finding.verdict for finding in saved.findings):
        raise InputError(f"{config.review}: has no verdict; confirm or reject findings in the report, and save again")
    with run_folder.open_run(config, "review") as out:
        summary = write_worklist(saved, out) | write_corrections(saved, out)
        write_json(out / "summary.json", summary)
    for gap in summary["gaps"] + [f"left out of the data set: {cause}" for cause in summary["missing"]]:
        log.warning("warning: %s", gap)
    log.info("%s See %s, .csv and .kml", summary["verdict"], out / "worklist.html")
    log.info("Photos in the data set: %d; not reviewed to the end: %d", summary["photos"], summary["unfinished"])
    if summary["photos"]:
        log.info("Learn from them: insulite train --weights MODEL --data FIRST-SET %s", shlex.quote(str(out)))
    return summary | {"out": out, "data": out if summary["photos"] else None}
