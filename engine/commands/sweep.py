"""`insulite sweep`."""

import csv
import io
import logging
import statistics
from pathlib import Path
from typing import Any

from insulite.detectors import checkpoint
from insulite.engine import distributed, run_folder
from insulite.engine.commands.series import open_series
from insulite.engine.config.jobs import SweepConfig, Variant
from insulite.engine.config.validate import INCIDENTAL, differences
from insulite.engine.evaluation import evaluator
from insulite.engine.export.latency import runner_in, time_runner
from insulite.engine.hardware import choose_device
from insulite.engine.reports import plots, tables
from insulite.errors import InputError
from insulite.files import read_json, write_json, write_whole

log = logging.getLogger("insulite")
MARKER = "sweep.json"
HEADINGS = {
    "map50": "mAP50",
    "map50_95": "mAP50-95",
    "precision": "P",
    "recall": "R",
    "parameters_m": "M",
    "megabytes": "MB",
    "gflops": "GFLOPs",
    "fps": "FPS",
    "ms_batch_32": "ms an image, batch 32",
    "channels_cut": "Channels cut (%)",
    "steps_in_all": "Steps in all",
}


def _needed(config: SweepConfig) -> list[Variant]:
    names: set[str | None] = set(config.only or (variant.name for variant in config.variants))
    for variant in reversed(config.variants):
        if variant.name in names:
            names |= {variant.start_from, variant.taught_by}
    return [variant for variant in config.variants if variant.name in names]


def _cell(out: Path, name: str, seed: int) -> Path:
    return out / name / f"seed-{seed}"


def _claim(config: SweepConfig, out: Path) -> None:
    """An earlier sweep's folder is continued, provided that its cells were asked for with the same settings."""
    known = read_json(out / MARKER) if (out / MARKER).is_file() else {}
    for variant in config.variants:
        request = variant.settings | variant.model_dump(include={"command", "start_from", "taught_by"})
        changed = differences(known.get(variant.name, {}), request, INCIDENTAL | {"data", "weights", "teacher"})
        if changed and run_folder.has_progress(out / variant.name):
            raise InputError(f"{out / variant.name}: was run with another '{changed[0]}'; choose another --out")
        known[variant.name] = request
    run_folder.save_config(config, out)
    write_json(out / MARKER, known)


def _timing(config: SweepConfig, variant: Variant, cell: Path) -> dict[str, float]:
    path = cell / f"timing-{config.runtime}-{config.threads}.json"
    if not path.is_file():
        model, device = checkpoint.load(cell / run_folder.MODEL), choose_device(variant.settings.get("device", "auto"))
        runner = runner_in(
            model, config.runtime, device, config.threads, None, variant.settings.get("precision", "auto")
        )
        single, batched = (time_runner(runner, config.threads, size) for size in (1, 32))
        write_json(path, {"fps": 1000 / single, "ms_batch_32": batched})
    return read_json(path)


def _row(config: SweepConfig, variant: Variant, out: Path) -> dict[str, Any]:
    """Means over the seeds, with the standard deviation as spread. Time is measured on the first seed's model."""
    cells = [_cell(out, variant.name, seed) for seed in config.seeds]
    runs = [read_json(cell / run_folder.METRICS) for cell in cells]
    columns = {key: [100 * run[key] for run in runs] for key in ("map50", "map50_95", "precision", "recall")}
    columns["parameters_m"] = [run["parameters"] / 1e6 for run in runs]
    columns["megabytes"] = [(cell / run_folder.MODEL).stat().st_size / 1e6 for cell in cells]
    columns["gflops"] = [run["gflops"] for run in runs]
    columns["steps_in_all"] = [checkpoint.load(cell / run_folder.MODEL).card.steps for cell in cells]
    if config.timing:
        columns |= {key: [value] for key, value in _timing(config, variant, cells[0]).items()}
    if "prune" in runs[0]:
        columns["channels_cut"] = [100 * run["prune"]["channels_cut"] for run in runs]
    for name, figures in runs[0]["per_class"].items():
        if figures["map50"] is not None:
            columns[f"AP50 {name}"] = [100 * run["per_class"][name]["map50"] for run in runs]
    row: dict[str, Any] = {"variant": variant.name, "seeds": len(runs)}
    for key, values in columns.items():
        row[key] = statistics.fmean(values)
        if len(values) > 1:
            row[f"{key}_spread"] = statistics.stdev(values)
    row |= {f"{key}_paper": value for key, value in variant.paper.items()}
    return row | {"note": max(map(evaluator.caveats, runs), key=len)}


def _shown(row: dict[str, Any], key: str) -> str:
    digits = 2 if key in ("parameters_m", "gflops", "ms_batch_32") else int(key != "steps_in_all")
    text = f"{row[key]:.{digits}f}" if key in row else ""
    if round(row.get(f"{key}_spread", 0), digits):
        text += f" ± {row[f'{key}_spread']:.{digits}f}"
    return text + (f" ({row[f'{key}_paper']:g})" if f"{key}_paper" in row else "")


def _tabulate(config: SweepConfig, variants: list[Variant], out: Path) -> dict[str, Any]:
    rows = [_row(config, variant, out) for variant in variants]
    names = list(dict.fromkeys(key for row in rows for key in row))
    keys = [key for key in HEADINGS if key in names] + [
        key for key in names if key.startswith("AP50 ") and not key.endswith("_spread")
    ]
    header = ["Variant", *(HEADINGS.get(key, key) for key in keys), "Note"]
    table = tables.markdown(
        header, [[row["variant"], *(_shown(row, key) for key in keys), row["note"]] for row in rows]
    )
    legend = (
        f"Mean ± standard deviation over seeds {', '.join(map(str, config.seeds))}; the paper's figure in brackets."
    )
    write_whole(out / "table.md", f"# {tables.escaped(config.title)}\n\n{legend}\n\n{table}".encode())
    sheet = io.StringIO()
    csv.writer(sheet).writerows([names, *([tables.inert(row.get(name, "")) for name in names] for row in rows)])
    write_whole(out / "table.csv", sheet.getvalue().encode())
    note = max((row["note"] for row in rows), key=len)
    axes = {"accuracy.png": (config.x_label, [variant.x for variant in variants])}
    if config.timing:
        axes["accuracy_latency.png"] = (f"ms a pass in {config.runtime}", [1000 / row["fps"] for row in rows])
    for name, (label, places) in axes.items():
        points = [
            (
                row["variant"],
                place,
                row["map50"],
                row.get("map50_spread", 0),
                row.get("map50_paper") if name == "accuracy.png" else None,
                bool(variant.settings.get("reset")),
            )
            for row, place, variant in zip(rows, places, variants, strict=True)
            if place is not None
        ]
        if len(points) > 1:
            plots.against(points, label, note, out / name)
    log.info("%s\nWrote %s", table, out / "table.md")
    return {"rows": rows, "out": out}


def sweep(config: SweepConfig, _: float) -> dict[str, Any]:
    """Runs the cells that have not finished. Returns the table under "rows"."""
    with open_series(config, "sweep") as series:
        out, variants = series.folder, _needed(config)
        distributed.on_writer(lambda: _claim(config, out))
        for seed in config.seeds:
            for variant in variants:
                links = {"weights": variant.start_from, "teacher": variant.taught_by}
                models = {key: _cell(out, name, seed) / run_folder.MODEL for key, name in links.items() if name}
                log.info("== %s, seed %d ==", variant.name, seed)
                series.run_once(
                    variant.command, variant.settings | models | {"seed": seed}, _cell(out, variant.name, seed)
                )
        shown = [variant for variant in variants if not variant.hidden or variant.name in config.only]
        return distributed.on_writer(lambda: _tabulate(config, shown, out))
