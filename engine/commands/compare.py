"""`insulite compare`."""

import logging
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from insulite.engine import run_folder
from insulite.engine.config.inference import CompareConfig
from insulite.engine.evaluation import evaluator
from insulite.engine.inference.predictor import Predictor
from insulite.engine.inference.sources import Sources
from insulite.engine.inference.torch_backend import TorchRunner
from insulite.engine.reports import plots
from insulite.engine.reports.drawing import font
from insulite.engine.reports.heatmap import heat_picture
from insulite.engine.reports.pictures import save_jpeg, sheet, with_detections
from insulite.errors import InputError
from insulite.files import read_json

log = logging.getLogger("insulite")
SIDE = 640


def _names(paths: tuple[Path, ...]) -> list[str]:
    """The shortest endings of the paths that tell them apart."""
    paths = tuple(path.parent if path.name == run_folder.MODEL else path for path in paths)
    depths = range(1, max(len(path.parts) for path in paths) + 1)
    endings = [["/".join(path.parts[-depth:]) for path in paths] for depth in depths]
    return next((names for names in endings if len(set(names)) == len(names)), endings[-1])


def _titled(picture: Image.Image, title: str) -> Image.Image:
    page = Image.new("RGB", (picture.width, picture.height + 24), "white")
    page.paste(picture, (0, 24))
    ImageDraw.Draw(page).text((4, 3), title, "black", font(15))
    return page


def _compare(config: CompareConfig, sources: Sources, out: Path) -> dict[str, Any]:
    runs = dict(zip(_names(config.runs), config.runs, strict=True))
    curves = {}
    for name, path in runs.items():
        if (path / run_folder.HISTORY).is_file():
            history, note = (
                read_json(path / run_folder.HISTORY),
                evaluator.caveats(read_json(path / run_folder.METRICS)),
            )
            curves[f" {name}" + f" ({note})" * bool(note)] = history["epochs"], history["precisions"]
        elif not path.is_file():
            raise InputError(f"{path}: is neither a finished run nor a model file")
    if not curves and not config.source:
        raise InputError("model files have no curves; give run folders, or photos with --source")
    files = {name: path / run_folder.MODEL if path.is_dir() else path for name, path in runs.items() if config.source}
    predictors = {name: Predictor.open(path, config) for name, path in files.items()}
    if curves:
        plots.overlaid(curves, out / "curves.png")
    for source in sources:
        try:
            picture = source.picture(SIDE).copy()
        except InputError as error:
            sources.unreadable.append(str(error))
            continue
        picture.thumbnail((SIDE, SIDE))
        found, maps = [], []
        for name, predictor in predictors.items():
            outcome = next(predictor.stream([source.photo]))
            if outcome.detections is None:
                sources.unreadable.append(str(outcome.error))
                continue
            found.append(_titled(with_detections(picture, outcome.size, outcome.detections, predictor.classes), name))
            if isinstance(predictor.runner, TorchRunner):
                maps.append(_titled(heat_picture(predictor.model, picture).resize(picture.size), name))
        for kind, pictures in (("detections", found), ("heat_maps", maps)):
            if pictures:
                save_jpeg(sheet(pictures, len(pictures)), out / kind / f"{source.stem}.jpg")
    for message in sources.unreadable:
        log.warning("warning: not drawn: %s", message)
    log.info("Wrote %s", out)
    return {"out": out, "unreadable": sources.unreadable}


def compare(config: CompareConfig, _: float) -> dict[str, Any]:
    """Overlays the runs' curves, and draws each source photo with every model's detections and heat map."""
    sources = Sources(config.source)
    with run_folder.open_run(config, "compare") as out:
        return _compare(config, sources, out)
