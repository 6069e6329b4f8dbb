"""What a model's detections may be taken to mean, going by the validation figures in its card."""

from collections.abc import Sequence

import numpy as np
import torch

from insulite.detectors.card import Card, Histogram
from insulite.detectors.structures import Detections
from insulite.errors import InputError

WEAK = 0.5  # of the threshold: from here a defect is offered to whoever reviews
FINE_TUNING = (
    "label about 20 of them and fine-tune it: insulite train --weights MODEL --data LABELLED --minutes 10, where "
    "MODEL is its file or 'included'."
)
PARTS_KEPT, SURE_ENOUGH = 0.97, 0.6  # a part's confidence: what this share reached on validation, and at most that
NEARLY_ALL = 0.9  # of the training photos


def _at_least(histogram: Histogram) -> np.ndarray:
    """int [1001]: the count at or above each thousandth of confidence."""
    counts = np.zeros(1001, int)
    for thousandths, count in histogram:
        counts[thousandths] += count
    return counts[::-1].cumsum()[::-1]


class Judge:
    """Tells defects from context and clean photos from unrecognised ones, at a `threshold` or for a wanted `recall`.

    `defects` and `parts` are class numbers. A part is what a photo must show for the lack of a defect to count.
    """

    def __init__(
        self, card: Card, context: Sequence[str], threshold: float | None = None, recall: float | None = None
    ) -> None:
        self.card, named = card, {name.casefold() for name in context}
        scenery = [index for index, name in enumerate(card.classes) if name.casefold() in named]
        self.defects = [index for index in range(len(card.classes)) if index not in scenery] or scenery
        self.defect_names = [card.classes[index] for index in self.defects]
        self.context = [name for name in card.classes if name not in self.defect_names]
        self.parts = self._parts(scenery)
        self._figures = [card.calibration.classes[index] for index in self.defects] if card.calibration else []
        self._boxes = sum(figures.boxes for figures in self._figures)
        self._hits = _at_least(sum((figures.hits for figures in self._figures), ()))
        self.threshold = card.threshold if threshold is None else threshold
        if recall is not None:
            self.threshold = self._threshold_for(recall)
        # Parts are judged at thresholds of their own, whatever is asked of defects.
        self._sure = torch.tensor([self._sure_from(index) for index in range(len(card.classes))])
        self.least_confidence = min(WEAK * self.threshold, card.threshold)
        self.has_learnt = card.calibration.has_learnt(self.defects) if card.calibration else None

    def _parts(self, scenery: list[int]) -> list[int]:
        """Several kinds of part, such as glass and porcelain insulators, may fill the training photos between them."""
        if (calibration := self.card.calibration) is None:
            return []
        parts = {*scenery, *(index for index, figures in enumerate(calibration.classes) if figures.carries_others)}
        share = sum(share for scene, share in calibration.scenes if parts.intersection(scene))
        return sorted(parts) if share >= NEARLY_ALL - 1e-9 else []

    def _sure_from(self, index: int) -> float:
        """The model's threshold suits faint defects. At that, any strange pattern would pass for a part."""
        if self.card.calibration is None or index not in self.parts:
            return self.card.threshold
        hits = _at_least(self.card.calibration.classes[index].hits)
        kept = hits >= max(1, PARTS_KEPT * hits[round(1000 * self.card.threshold)])
        return max(self.card.threshold, min(SURE_ENOUGH, (kept.sum() - 1) / 1000))

    def _recalls(self) -> list[tuple[float, float]]:
        """Recalls of the defects on validation, with the threshold of each."""
        if self.card.calibration:
            return [(hits / self._boxes, step / 1000) for step, hits in enumerate(self._hits) if step and self._boxes]
        # An older file has the mean over all classes. The defects' is at least what is left if the rest had 1.
        classes, defects = len(self.card.classes), len(self.defects)
        return [(1 - (1 - mean) * classes / defects, score) for mean, score, _, _ in self.card.recall_thresholds]

    def _threshold_for(self, wanted: float) -> float:
        recalls, names = self._recalls(), ", ".join(self.defect_names)
        if not recalls:
            raise InputError(
                f"recall: the model's file has no validation figures for {names}; give a threshold instead"
            )
        if enough := [threshold for recall, threshold in recalls if recall >= wanted - 1e-9]:
            return max(enough)
        highest = np.floor(max(0, max(recalls)[0]) * 100 + 1e-7) / 100  # rounded down, so that asking for it works
        reached = "reached on validation" if self.card.calibration else "can be sure of, going by its older file,"
        raise InputError(
            f"recall {wanted:g} of {names} is out of reach: the highest that the model {reached} is {highest:g}"
        )

    @property
    def distrust(self) -> str:
        """Why the model can clear no photo at all; empty if it can."""
        if self.has_learnt is False:
            return "the model has not learnt to find defects"
        return "the model was never validated on a defect" if self.card.calibration and not self._boxes else ""

    def reported(self, found: Detections) -> Detections:
        """Those of `found`, which reach down to `least_confidence`, that pass the threshold."""
        return Detections(*(field[found.scores >= self.threshold] for field in found))

    def candidates(self, found: Detections) -> Detections:
        """The defects among `found`, down to a little under the threshold."""
        chosen = torch.isin(found.labels, torch.tensor(self.defects)) & (found.scores >= WEAK * self.threshold)
        return Detections(*(field[chosen] for field in found))

    def recognises(self, found: Detections) -> bool:
        """Whether a photo with these detections, down to `least_confidence`, is clean if it has no defect."""
        sure = set(found.labels[found.scores >= self._sure[found.labels]].tolist())
        if self.card.calibration is None:
            return bool(sure)
        return not self.distrust and (not self.parts or not sure.isdisjoint(self.parts))

    def why_unrecognised(self) -> str:
        """A sentence for the photos that `recognises` turns down."""
        if self.distrust:
            return f"These photos are not cleared, because {self.distrust}."
        if self.card.calibration is None:
            return (
                "The model detected nothing at all in these photos. Its file is older or of an unfinished run, and "
                "does not say what its training photos showed, so they may be clean or just strange to it."
            )
        parts = " or ".join(self.card.classes[index] for index in self.parts)
        return (
            f"The model found no {parts} in them, though nearly all its training photos showed one. Check them by eye. "
            f"If they show a kind that it does not know, {FINE_TUNING}"
        )

    def validation(self) -> dict[str, int] | None:
        """The photos of validation, and its defects, misses and false alarms at the threshold; None if not known."""
        if self.card.calibration is None:
            return None
        step = int(np.ceil(self.threshold * 1000 - 1e-6))
        false_alarms = _at_least(sum((figures.false_alarms for figures in self._figures), ()))
        counts = {"defects": self._boxes, "missed": self._boxes - self._hits[step], "false_alarms": false_alarms[step]}
        return {"photos": self.card.calibration.photos} | {key: int(count) for key, count in counts.items()}

    def track_record(self) -> str:
        """How many defects the model missed on validation, with whatever makes that figure doubtful."""
        calibration, counts = self.card.calibration, self.validation()
        if calibration is None or counts is None:
            return "Its file does not say how many defects it missed on validation; `insulite evaluate` measures that."
        if not self._boxes:
            return "Its validation photos had no defect, so how many it misses is unknown."
        notes = [
            f"On {counts['photos']} validation photos it missed {counts['missed']} of {self._boxes} defects "
            f"({counts['missed'] / self._boxes:.0%}) at this confidence, with "
            f"{counts['false_alarms'] / max(1, counts['photos']):.2f} false alarms a photo."
        ]
        for name, figures in zip(self.defect_names, self._figures, strict=True):
            if figures.train_boxes == 0:
                notes.append(f"It had no {name} to train on.")
            elif not figures.boxes:
                notes.append(f"They had no {name}.")
        if calibration.leaked:
            notes.append(f"It had trained on {calibration.leaked} of those photos, so it will miss more on new ones.")
        if len({(max(run.canvas), run.tile, run.zoom) for run in (calibration, self.card)}) > 1:
            notes.append("That was measured with another image size, tile or zoom than this run's.")
        return " ".join(notes)
