"""The confirmed findings by site, for a crew: as CSV, as KML, and as a page that prints."""

import csv
import html
import io
from collections import Counter
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from insulite.engine.reports.detection_files import VIEW
from insulite.engine.reports.drawing import class_colours
from insulite.engine.reports.inspection import thumbnail
from insulite.engine.reports.pages import write_page
from insulite.engine.reports.review_file import Finding, Review
from insulite.engine.reports.site_plan import site_plan
from insulite.engine.reports.tables import inert
from insulite.files import write_whole

type Work = dict[int, list[Finding]]  # by the site's index
COLUMNS = (
    "site",
    "latitude",
    "longitude",
    "finding",
    "class",
    "note",
    "score",
    "image",
    "frame",
    "seconds",
    "time",
    *VIEW,
)


def _csv(review: Review, work: Work) -> bytes:
    table = csv.writer(sheet := io.StringIO())
    table.writerow(COLUMNS)
    for index, findings in work.items():
        for finding in findings:
            site, photo = review.sites[index], review.photos[finding.photo]
            row = (site.name, site.latitude, site.longitude, finding.number, finding.label, finding.note)
            seen = (
                round(finding.score, 3),
                photo.name,
                photo.frame,
                photo.seconds,
                *map(photo.origin.get, ("time", *VIEW)),
            )
            table.writerow(map(inert, row + seen))
    return sheet.getvalue().encode(errors="backslashreplace")


def _kml(review: Review, work: Work) -> bytes:
    def add(parent: ElementTree.Element, tag: str, text: str = "") -> ElementTree.Element:
        child = ElementTree.SubElement(parent, tag)
        child.text = "".join(letter if letter.isprintable() else " " for letter in text)  # XML has no control codes
        return child

    root = ElementTree.Element("kml", xmlns="http://www.opengis.net/kml/2.2")
    add(document := add(root, "Document"), "name", "Work list")
    for index, findings in work.items():
        site, counts, mark = review.sites[index], Counter(own.label for own in findings), add(document, "Placemark")
        add(mark, "name", f"{site.name}: " + ", ".join(f"{count} {label}" for label, count in counts.items()))
        lines = [f"{own.label}, {Path(review.photos[own.photo].name).name}. {own.note}" for own in findings]
        add(mark, "description", "<br>".join(map(html.escape, lines)))  # which map programs show as HTML
        if site.latitude is not None:
            add(add(mark, "Point"), "coordinates", f"{site.longitude},{site.latitude}")
    ElementTree.indent(root)
    return ElementTree.tostring(root, "utf-8", xml_declaration=True)


def _gaps(review: Review, work: Work) -> list[str]:
    """Why a site that is not on the list may need a crew all the same, and what the map lacks."""

    def named(indices: set[int]) -> str:
        return ", ".join(review.sites[index].name for index in sorted(indices))

    waiting = [review.photos[finding.photo].site for finding in review.findings if review.is_open(finding)]
    doubtful = {index for index, site in enumerate(review.sites) if site.unrecognised}
    unplaced = {index for index in work if review.sites[index].latitude is None}
    gaps = {
        f"Findings without a verdict are not on this list: {len(waiting)}, at {named(set(waiting))}.": waiting,
        f"The report had no room for {review.left_out} more findings.": review.left_out,
        f"The model did not recognise some pictures of {named(doubtful)}.": doubtful,
        f"Files, folders or runs of frames that were not inspected: {len(review.unreadable)}.": review.unreadable,
        f"Without a position, and so not on the map: {named(unplaced)}.": unplaced,
    }
    return [gap for gap, cause in gaps.items() if cause]


def write_worklist(review: Review, out: Path) -> dict[str, Any]:
    """Writes worklist.csv, .kml and .html. Returns the verdict, the sites on the list, and its gaps."""
    work: Work = {}
    for finding in sorted(review.findings, key=lambda own: (review.photos[own.photo].site, own.number)):
        if finding.verdict == "confirmed":
            work.setdefault(review.photos[finding.photo].site, []).append(finding)
            if finding.picture is None and (crop := Path(review.folder, "crops", f"{finding.number}.jpg")).is_file():
                finding.picture = thumbnail(crop)  # in a long report, only the surest have theirs in the page
    confirmed, gaps = sum(map(len, work.values())), _gaps(review, work)
    verdict = f"Confirmed defects: {confirmed}, at {len(work)} of {len(review.sites)} sites."
    write_whole(out / "worklist.csv", _csv(review, work))
    write_whole(out / "worklist.kml", _kml(review, work))
    colours = dict(
        zip(review.classes, class_colours(review.classes, set(review.classes) - set(review.defects)), strict=True)
    )
    values = {"review": review, "work": work, "verdict": verdict, "gaps": gaps, "colours": colours}
    write_page("worklist.html", out / "worklist.html", **values, plan=site_plan(review.sites))
    return {
        "verdict": verdict,
        "confirmed": confirmed,
        "sites": [review.sites[index].name for index in work],
        "gaps": gaps,
    }
