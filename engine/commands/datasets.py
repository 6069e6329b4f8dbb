"""`insulite audit` and `insulite split`."""

import logging
from typing import Any

from insulite.data import inputs
from insulite.engine import run_folder
from insulite.engine.config.datasets import AuditConfig, SplitConfig
from insulite.engine.reports import datasets

log = logging.getLogger("insulite")
SHOWN = 10


def audit(config: AuditConfig, _: float) -> dict[str, Any]:
    """Write audit.json and report.html. The data set has `passed` if it has neither errors nor leaked twins."""
    out, size = run_folder.create(config, "audit"), config.image_size
    long_side = size if isinstance(size, int) else max(size)
    found = datasets.audit(inputs.located(config.data), out, long_side, config.classes.keep, config.classes.rename)
    errors = [problem for problem in found["problems"] if problem["severity"] == "error"]
    for problem in errors[:SHOWN]:
        log.error("%s%s: %s", problem["file"], f":{problem['line']}" if problem["line"] else "", problem["message"])
    for name, counts in found["splits"].items():
        notes = f", {counts['crowds']} crowds" if counts["crowds"] else ""
        notes += f", {found['leaked'][name]} with a twin in train" if name in found["leaked"] else ""
        notes += f", {near} with a neighbour in train" if (near := found["near_train"].get(name)) else ""
        log.info("%s: %d images, %d boxes%s", name, counts["images"], counts["boxes"], notes)
    for text in found["advice"]:
        log.info("%s", text)
    log.info("%d errors, %d warnings; see %s", len(errors), len(found["problems"]) - len(errors), out / "report.html")
    return found | {"out": out, "passed": not errors and not any(found["leaked"].values())}


def split(config: SplitConfig, _: float) -> dict[str, Any]:
    """Write a list for each split, and a data.yaml that names them."""
    out, data, classes = run_folder.create(config, "split"), inputs.located(config.data), config.classes
    made = datasets.split(
        data, out, config.val, config.test, config.seed, config.group, classes.keep, classes.rename, config.by_place
    )
    for name, counts in made["splits"].items():
        log.info("%s: %d images, %d boxes", name, counts["images"], counts["boxes"])
    log.info("Train with --data %s", made["data"])
    return made | {"out": out}
