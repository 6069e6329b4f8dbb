"""Gives a trained model another class list, or fresh weights."""

from collections.abc import Sequence

from insulite.detectors.card import Card
from insulite.detectors.detector import Detector
from insulite.detectors.resize import with_tensors


def with_classes(model: Detector, classes: Sequence[str]) -> Detector:
    """A copy in which classes known by name keep their outputs, and new ones start from the prior."""
    known = model.card.classes
    fresh = Detector(model.architecture, model.card.model_copy(update={"classes": tuple(classes)}))
    tensors = dict(model.state_dict())
    for predictor in model.head.class_predictors():
        for kind in ("weight", "bias", "gain"):
            name = f"head.{predictor}.{kind}"
            if name not in tensors:
                continue
            old = tensors[name].unflatten(0, (model.head.per_cell, -1))
            geometry = old.shape[1] - len(known)
            # Zero weights suit a predictor of any input width, so a pruned model needs no other case.
            new = old.new_zeros(len(old), geometry + len(classes), *old.shape[2:])
            if kind != "weight":
                new.copy_(fresh.get_parameter(name).detach().view_as(new))
            new[:, :geometry] = old[:, :geometry]
            for index, label in enumerate(classes):
                if label in known:
                    new[:, geometry + index] = old[:, geometry + known.index(label)]
            tensors[name] = new.flatten(0, 1)
    changed = with_tensors(model, tensors)
    if tuple(classes) != known:  # what validation measured was of the other classes
        changed.card = changed.card.uncalibrated()
        changed.update_card(threshold=Card.model_fields["threshold"].default, zoom=0, parts=None)
    changed.update_card(classes=tuple(classes), category_ids=None)
    return changed


def afresh(model: Detector) -> Detector:
    """An untrained model with the card, the anchors and the shapes of `model`, which may be pruned."""
    fresh, tensors = Detector(model.architecture, model.card).state_dict(), {}
    for name, old in model.state_dict().items():
        if not name.endswith("anchors"):
            new = fresh[name][tuple(map(slice, old.shape))]
            # A kernel's initial spread goes by its number of inputs.
            tensors[name] = new * (fresh[name][0].numel() / new[0].numel()) ** 0.5 if new.dim() > 1 else new
    changed = with_tensors(model, tensors)
    changed.add_history("weights reset")
    return changed
