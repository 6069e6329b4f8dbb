"""The inspection report, a page to review findings in, and the same findings as a file."""

import uuid
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from insulite.engine.inference.judge import Judge
from insulite.engine.reports.drawing import class_colours
from insulite.engine.reports.findings import Findings
from insulite.engine.reports.pages import data_uri, write_page
from insulite.engine.reports.review_file import FORMAT_VERSION, Finding, Photo, Review, Site
from insulite.engine.reports.site_plan import site_plan
from insulite.engine.reports.tally import Tally
from insulite.files import write_json

MOST_FINDINGS = 10_000
MOST_EMBEDDED = 1_000  # small pictures, which travel with the page; the others load from crops/
THUMBNAIL_SIDE = 224


def _listed(finding: Finding, photo: Photo, sites: Sequence[Site]) -> dict[str, Any]:
    """As findings.json has it."""
    entry = {"number": finding.number, "site": sites[photo.site].name, "class": finding.label}
    entry |= {"score": round(finding.score, 5), "image": photo.name, "box": finding.box}
    entry |= {"frame": photo.frame, "frames": finding.frames, "seconds": finding.seconds}
    return entry | photo.origin | {"crop": finding.in_crop and f"crops/{finding.number}.jpg"}


def thumbnail(path: Path) -> str:
    """A crop's file, halved, for a page to hold."""
    with Image.open(path) as crop:
        crop.draft("RGB", (THUMBNAIL_SIDE, THUMBNAIL_SIDE))
        return data_uri(crop, 75)


def write_report(out: Path, weights: str, judge: Judge, tally: Tally, findings: Findings) -> dict[str, Any]:
    """Writes report.html and findings.json, and returns what summary.json says of them.

    `weights` is how the page names the model's file.
    """
    sites, everything = findings.by_site()
    sure = [(finding, photo) for finding, photo in everything if finding.score >= judge.threshold]
    write_json(out / "findings.json", [_listed(finding, photo, sites) for finding, photo in sure])
    shown = sorted(everything, key=lambda pair: -pair[0].score)[:MOST_FINDINGS]
    places: dict[int, int] = {}
    by_site: list[list[Finding]] = [[] for _ in sites]
    for finding, photo in shown:
        finding.photo = places.setdefault(id(photo), len(places))
        by_site[photo.site].append(finding)
    review = Review.model_construct(
        format_version=FORMAT_VERSION,
        id=uuid.uuid4().hex,
        model=f"{judge.card.name} ({weights})",
        folder=str(out),
        threshold=judge.threshold,
        classes=list(judge.card.classes),
        defects=judge.defect_names,
        unreadable=tally.unreadable,
        left_out=max(0, len(sure) - len(shown)),
        sites=sites,
        photos=list({id(photo): photo for _, photo in shown}.values()),
        findings=[finding for finding, _ in shown],
    )
    counts = Counter(photo.site for _, photo in sure)
    embedded = [finding.number for finding in review.findings[:MOST_EMBEDDED] if finding.in_crop]
    write_page(
        "inspection.html",
        out / "report.html",
        review=review,
        content=review.model_dump(),
        by_site=by_site,
        counts=counts,
        by_class=Counter(finding.label for finding, _ in sure),
        left_out=len(everything) - len(shown),
        thumbnails={number: thumbnail(out / "crops" / f"{number}.jpg") for number in embedded},
        colours=dict(zip(judge.card.classes, class_colours(judge.card.classes, judge.context), strict=True)),
        plan=site_plan(sites),
        kinds=review.site_kinds(),
        faults=findings.faults,
        weights=weights,
        judge=judge,
        tally=tally,
    )
    listed = [site.model_dump() | {"findings": counts[index]} for index, site in enumerate(sites)]
    return {"findings": len(sure), "sites": listed}
