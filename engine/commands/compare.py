"""`insulite compare`."""

import logging
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from detectors.errors import InputError
from detectors.files import read_json
from engine import folder, plots, scoring
from engine.config import CompareConfig
from engine.drawing import font
from engine.heatmap import heat_picture
from engine.pictures import sheet, with_detections
from engine.predictor import Predictor
from engine.runner import TorchRunner
from engine.sources import Sources

log = logging.getLogger("insulite")
SIDE = 640


def _names(paths: tuple[Path, ...]) -> list[str]:
    """The shortest endings of the paths that tell them apart."""
    paths = tuple(path.parent if path.name == folder.MODEL else path for path in paths)
    depths = range(1, max(len(path.parts) for path in paths) + 1)
    endings = [["/".join(path.parts[-depth:]) for path in paths] for depth in depths]
    return next((names for names in endings if len(set(names)) == len(names)), endings[-1])


def _titled(picture: Image.Image, title: str) -> Image.Image:
    page = Image.new("RGB", (picture.width, picture.height + 24), "white")
    page.paste(picture, (0, 24))
    ImageDraw.Draw(page).text((4, 3), title, "black", font(15))
    return page


def compare(config: CompareConfig, _: float) -> dict[str, Any]:
    out, sources = folder.choose(config, "compare"), Sources(config.source)
    runs = dict(zip(_names(config.runs), config.runs, strict=True))
    curves = {}
    for name, path in runs.items():
        if (path / folder.HISTORY).is_file():
            history, note = read_json(path / folder.HISTORY), scoring.caveats(read_json(path / folder.METRICS))
            curves[f" {name} {note}"] = history["epochs"], history["precisions"]
        elif not path.is_file():
            raise InputError(f"{path}: is neither a finished run nor a model file")
    if not curves and not config.source:
        raise InputError("model files have no curves; give run folders, or photos with --source")
    files = {name: path / folder.MODEL if path.is_dir() else path for name, path in runs.items() if config.source}
    predictors = {name: Predictor.open(path, config) for name, path in files.items()}
    out.mkdir(parents=True, exist_ok=True)
    if curves:
        plots.overlaid(curves, out / "curves.png")
    for source in sources:
        picture = source.picture(SIDE).copy()
        picture.thumbnail((SIDE, SIDE))
        found, maps = [], []
        for name, predictor in predictors.items():
            outcome = next(predictor.stream([source.photo]))
            assert outcome.detections is not None  # the photo has just been read
            found.append(_titled(with_detections(picture, outcome.size, outcome.detections, predictor.classes), name))
            if isinstance(predictor.runner, TorchRunner):
                maps.append(_titled(heat_picture(predictor.model, picture).resize(picture.size), name))
        for kind, pictures in (("detections", found), ("heat_maps", maps)):
            if pictures:
                (path := out / kind / f"{source.stem}.jpg").parent.mkdir(parents=True, exist_ok=True)
                sheet(pictures, len(pictures)).save(path, quality=90)
    log.info("Wrote %s", out)
    return {"out": out}
