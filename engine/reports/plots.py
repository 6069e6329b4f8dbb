"""Charts. Figure objects only, so that nothing global changes in a user's program."""

import textwrap
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.figure import Figure

from insulite.engine.evaluation.metrics import RECALLS, Scores
from insulite.engine.reports.drawing import class_colours
from insulite.files import replacing

History = Sequence[Mapping[str, Any]]
MOST_IN_LEGEND = 20
LONGEST_TICK = 22  # characters, for which the confusion matrix's margins have room
_drawing = threading.Lock()  # Matplotlib's caches are not safe on several threads


def plain(text: str) -> str:
    """Users' text as Matplotlib draws it without a warning: no formulas, and no letters that its font lacks."""
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    return "".join(letter if font.get_char_index(ord(letter)) else "?" for letter in text).replace("$", r"\$")


@contextmanager
def chart(
    path: Path,
    panels: int = 1,
    size: tuple[float, float] = (5.5, 4.2),
    title: str = "",
    margins: tuple[float, float] = (0.8, 0.55),
) -> Iterator[list[Any]]:
    """Yields the axes and saves a PNG afterwards. A panel's `size`, and the left and bottom `margins`, are in inches.

    The margins are given because a layout engine would draw everything twice.
    """
    with _drawing:
        lines = textwrap.wrap(title, int(12 * size[0] * panels))
        top = 0.2 + 0.17 * len(lines)
        width, height = size[0] * panels, size[1] + top
        figure = Figure((width, height), 100)
        figure.set_layout_engine("none")  # whatever the caller's rcParams say
        figure.suptitle("\n".join(map(plain, lines)), y=1 - 0.1 / height, fontsize=9)
        edges = {"left": margins[0] / width, "bottom": margins[1] / height, "right": 1 - 0.2 / width}
        yield list(figure.subplots(1, panels, squeeze=False, gridspec_kw=edges | {"top": 1 - top / height})[0])
        with replacing(path) as file:
            figure.savefig(file, format="png", pil_kwargs={"compress_level": 1})


def _finish(axes: Any, x: str, y: str) -> None:
    axes.set(xlabel=x, ylabel=y)
    axes.grid(alpha=0.3)
    if 0 < len(axes.get_legend_handles_labels()[1]) <= MOST_IN_LEGEND:
        axes.legend(fontsize=8)


def _series(history: History, group: str, name: str) -> tuple[list[int], list[float]]:
    rows = [row for row in history if name in row.get(group, {})]
    return [row["epoch"] for row in rows], [row[group][name] for row in rows]


def curves(history: History, note: str, path: Path) -> None:
    """The training losses and the validation scores, by epoch."""
    with chart(path, 2, title=note) as panels:
        for axes, group, label in zip(panels, ("loss", "val"), ("training loss", "validation"), strict=True):
            for name in dict.fromkeys(name for row in history for name in row.get(group, {})):
                axes.plot(*_series(history, group, name), ".-", label=plain(name))
            _finish(axes, "epoch", label)


def overlaid(runs: Mapping[str, tuple[History, Sequence[float]]], path: Path) -> None:
    """Each run's total loss, mAP50 and mean precision-recall curve."""
    with chart(path, 3) as (loss, accuracy, recall):
        for name, (history, precisions) in runs.items():
            trained = [row for row in history if row.get("loss")]
            loss.plot(
                [row["epoch"] for row in trained],
                [sum(row["loss"].values()) for row in trained],
                ".-",
                label="\n".join(map(plain, textwrap.wrap(name, 60))),
            )
            accuracy.plot(*_series(history, "val", "map50"), ".-")
            recall.plot(RECALLS, precisions)
        _finish(loss, "epoch", "training loss")
        _finish(accuracy, "epoch", "mAP50")
        _finish(recall, "recall", "mean precision at IoU 0.5")


def precision_recall(scores: Scores, note: str, path: Path) -> None:
    """Each class's precision-recall curve at IoU 0.5."""
    colours = class_colours(scores.classes)
    with chart(path, title=note) as (axes,):
        for index in np.flatnonzero(scores.present).tolist():
            precision = scores.precisions[0, :, index]
            label, colour = f" {plain(scores.classes[index])}: AP50 {precision.mean():.3f}", colours[index]
            axes.plot(RECALLS, precision, label=label, color=np.divide(colour, 255), linewidth=2)
        axes.set(xlim=(0, 1), ylim=(0, 1.02))
        _finish(axes, "recall", "precision at IoU 0.5")


def confusion(scores: Scores, note: str, path: Path) -> None:
    """The confusion matrix at the best-F1 confidence, each row shaded by its shares."""
    names = [plain(name if len(name) <= LONGEST_TICK else f"…{name[1 - LONGEST_TICK :]}") for name in scores.classes]
    counts, names = scores.confusion(), [*names, "background"]
    longest = max(map(len, names))
    shares = counts / counts.sum(1, keepdims=True).clip(min=1)
    with chart(path, size=(6.5, 5.2), title=note, margins=(0.5 + 0.085 * longest, 0.55 + 0.042 * longest)) as (axes,):
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, interpolation="nearest")
        if len(names) <= MOST_IN_LEGEND:
            axes.set_xticks(range(len(names)), names, rotation=30, ha="right")
            axes.set_yticks(range(len(names)), names)
            for row, column in zip(*counts.nonzero(), strict=True):
                colour = "white" if shares[row, column] > 0.5 else "black"
                axes.text(column, row, str(counts[row, column]), ha="center", va="center", color=colour)
        axes.set(xlabel=f"predicted, at confidence {scores.threshold}", ylabel="true")


def channels(layers: Mapping[str, tuple[int, int]], path: Path) -> None:
    """Each convolution's outputs before and after a cut."""
    with chart(path, size=(max(8, 0.13 * len(layers)), 5.5), margins=(0.8, 0.3 + 0.05 * max(map(len, layers)))) as (
        axes,
    ):
        for column, label, colour in ((0, "before", "#c5cdd8"), (1, "kept", "#2563b8")):
            axes.bar(range(len(layers)), [widths[column] for widths in layers.values()], label=label, color=colour)
        axes.set_xticks(range(len(layers)), list(map(plain, layers)), rotation=90, fontsize=6)
        axes.set(ylabel="output channels", xlim=(-1, len(layers)))
        axes.legend()


def histograms(history: History, name: str, path: Path) -> None:
    """Up to six epochs' histograms of what a term observed."""
    rows = [row for row in history if name in row.get("histograms", {})]
    with chart(path, size=(7, 4.2)) as (axes,):
        for index in np.unique(np.linspace(0, len(rows) - 1, 6).round().astype(int)):
            counts, edges = rows[index]["histograms"][name]
            colour = matplotlib.colormaps["viridis"](0.9 * index / max(1, len(rows) - 1))
            axes.stairs(counts, edges, label=f"epoch {rows[index]['epoch']}", color=colour, linewidth=1.5)
        _finish(axes, name.replace("_", " "), "channels")


def against(
    points: Sequence[tuple[str, float, float, float, float | None, bool]], x: str, note: str, path: Path
) -> None:
    """mAP50 against a number, from (name, x, mean, spread, the paper's figure, is a control) of each variant."""
    ordered = sorted(points, key=lambda point: point[1])
    with chart(path, size=(6.5, 4.5), title=note) as (axes,):
        for is_control, style, label in ((False, "o-", "measured"), (True, "^:", "the same shape from scratch")):
            if own := [point for point in ordered if point[5] == is_control]:
                _, places, means, spreads, *_ = zip(*own, strict=True)
                axes.errorbar(places, means, spreads, fmt=style, capsize=3, label=label)
        for name, place, mean, *_ in (point for point in ordered if not point[5]):
            axes.annotate(plain(name), (place, mean), (4, 5), textcoords="offset points", fontsize=7)
        if papers := [(point[1], point[4]) for point in ordered if point[4] is not None]:
            axes.plot(*zip(*papers, strict=True), "s--", label="paper")
        _finish(axes, plain(x), "mAP50 (%)")
