"""The account of an inspection: each photo shows a defect, shows none, was not recognised or was not inspected."""

import logging
from collections import Counter
from typing import Any

from insulite.engine.inference.judge import Judge
from insulite.engine.inference.sources import Sources
from insulite.engine.reports.detection_files import Finding

log = logging.getLogger("insulite")
MOST_LOGGED = 10


class Tally:
    """Counts photos as they come, and words the result alike for the terminal, summary.json and the report."""

    def __init__(self, judge: Judge, sources: Sources) -> None:
        self._judge, self.unreadable, self.skipped = judge, sources.unreadable, sources.skipped
        self.photos = self.with_defects = 0
        self.defects: Counter[str] = Counter()  # detections, by class
        self.unrecognised: list[tuple[str, int | None]] = []  # name and frame
        self._runs: list[list[int]] = []  # the first and last place in `unrecognised` of frames in a row
        self._in_run = False

    def add(self, finding: Finding) -> None:
        """One photo that was inspected."""
        judge, source = self._judge, finding.source
        defects = [judge.card.classes[label] for label in finding.detections.labels.tolist() if label in judge.defects]
        self.photos, self.with_defects = self.photos + 1, self.with_defects + bool(defects)
        self.defects.update(defects)
        is_strange = not defects and not finding.recognised
        if is_strange:
            if self._in_run and source.frame and self.unrecognised[-1][0] == source.name:
                self._runs[-1][1] += 1
            else:
                self._runs.append([len(self.unrecognised)] * 2)
            self.unrecognised.append((source.name, source.frame))
        self._in_run = is_strange

    @property
    def clean(self) -> int:
        """The photos that were recognised and show no defect."""
        return self.photos - self.with_defects - len(self.unrecognised)

    def _name(self, first: int, last: int) -> str:
        name, frame = self.unrecognised[first]
        if frame is None:
            return name
        return f"{name}: frame {frame}" if first == last else f"{name}: frames {frame} to {self.unrecognised[last][1]}"

    def unrecognised_runs(self) -> list[str]:
        """The photos that were not recognised, with successive frames on one line."""
        return [self._name(*run) for run in self._runs]

    def verdict(self) -> str:
        """The result in a line. It reads as an all-clear only if every photo earned one."""
        if self._judge.distrust:
            line = f"No verdict on {self.photos} photos: {self._judge.distrust}"
            line += f"; it marked {self.with_defects} of them" * bool(self.with_defects)
        elif self.unrecognised:
            line = f"{len(self.unrecognised)} of {self.photos} photos were not recognised, and are not cleared"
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
        if runs := self.unrecognised_runs():
            lines = runs[:MOST_LOGGED] + [f"and {len(runs) - MOST_LOGGED} more"] * (len(runs) > MOST_LOGGED)
            log.warning("warning: not recognised. %s\n  %s", self._judge.why_unrecognised(), "\n  ".join(lines))

    def summary(self) -> dict[str, Any]:
        """The counts and lists of summary.json."""
        return {
            "verdict": self.verdict(),
            "photos": self.photos,
            "with_defects": self.with_defects,
            "clean": self.clean,
            "unrecognised": [self._name(index, index) for index in range(len(self.unrecognised))],
            "unreadable": self.unreadable,
            "skipped": self.skipped,
        }
