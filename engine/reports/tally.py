"""The account of an inspection: each photo shows a defect, shows none, was not recognised or was not inspected."""

import logging
from pathlib import Path
from typing import Any, NamedTuple

from insulite.engine.inference.judge import Judge
from insulite.engine.inference.sources import Sources
from insulite.engine.reports.detection_files import Inspected

log = logging.getLogger("insulite")
MOST_LOGGED = 10


class Run(NamedTuple):
    """A photo, or frames of one file in a row."""

    name: str
    file: Path | None
    frames: list[int | None]

    def __str__(self) -> str:
        first, last = self.frames[0], self.frames[-1]
        if first is None:
            return self.name
        return f"{self.name}: frame {first}" if first == last else f"{self.name}: frames {first} to {last}"


class Tally:
    """Counts photos as they come, and words the result alike for the terminal, summary.json and the report."""

    def __init__(self, judge: Judge, sources: Sources) -> None:
        self._judge, self.unreadable, self.skipped = judge, sources.unreadable, sources.skipped
        self.photos = self.with_defects = self.clean = self.unrecognised = 0
        self.runs: dict[str, list[Run]] = {"clean": [], "unrecognised": []}
        self._latest = ""

    def add(self, photo: Inspected) -> str:
        """One photo that was inspected. Returns its group: with_defects, clean or unrecognised."""
        source, has_defects = photo.source, not set(photo.detections.labels.tolist()).isdisjoint(self._judge.defects)
        group = "with_defects" if has_defects else "clean" if photo.recognised else "unrecognised"
        self.photos += 1
        setattr(self, group, getattr(self, group) + 1)
        if (runs := self.runs.get(group)) is not None:
            if not (group == self._latest and source.frame and runs[-1].name == source.name):
                runs.append(Run(source.name, source.file, []))
            runs[-1].frames.append(source.frame)
        self._latest = group
        return group

    def verdict(self) -> str:
        """The result in a line. It reads as an all-clear only if every photo earned one."""
        if self._judge.distrust:
            line = f"No verdict on {self.photos} photos: {self._judge.distrust}"
            line += f"; it marked {self.with_defects} of them" * bool(self.with_defects)
        elif self.unrecognised:
            line = f"{self.unrecognised} of {self.photos} photos were not recognised, and are not cleared"
            if self.with_defects or self.clean:
                line += f"; of the others, {self.with_defects} show a defect and in {self.clean} none was found"
        else:
            line = f"{self.with_defects} of {self.photos} photos show a defect"
        count = len(self.unreadable)
        what = "file, folder or run of frames was" if count == 1 else "files, folders or runs of frames were"
        return line + f"; {count} {what} not inspected" * bool(count)

    def log_gaps(self) -> None:
        """Names what was passed over, not inspected or not recognised."""
        for message in self.skipped[:MOST_LOGGED]:
            log.info("Passed over %s", message)
        if len(self.skipped) > MOST_LOGGED:
            log.info("Passed over %d more", len(self.skipped) - MOST_LOGGED)
        for message in self.unreadable:
            log.warning("warning: not inspected: %s", message)
        if runs := list(map(str, self.runs["unrecognised"])):
            lines = runs[:MOST_LOGGED] + [f"and {len(runs) - MOST_LOGGED} more"] * (len(runs) > MOST_LOGGED)
            log.warning("warning: not recognised. %s\n  %s", self._judge.why_unrecognised(), "\n  ".join(lines))

    def summary(self) -> dict[str, Any]:
        """The counts and lists of summary.json."""
        return {
            "verdict": self.verdict(),
            "photos": self.photos,
            "with_defects": self.with_defects,
            "clean": self.clean,
            "unrecognised": [
                str(run._replace(frames=[frame])) for run in self.runs["unrecognised"] for frame in run.frames
            ],
            "unreadable": self.unreadable,
            "skipped": self.skipped,
        }
