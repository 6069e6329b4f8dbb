"""Self-contained HTML reports. Templates extend base.html, and every value is escaped."""

import base64
import io
import os
from pathlib import Path
from urllib.parse import quote

import jinja2
from PIL import Image

from insulite.files import write_whole


def write_page(template: str, path: Path, **values: object) -> None:
    """Fills a template of templates/ with `values`."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["link"] = lambda file: Path(file).absolute().as_uri()
    environment.filters["relative_link"] = lambda name: quote(os.fsencode(name))
    environment.filters["base_name"] = lambda name: Path(name).name or name
    # File names that are not valid Unicode must not cost the whole report.
    write_whole(path, environment.get_template(template).render(values).encode(errors="backslashreplace"))


def data_uri(image: Image.Image, quality: int = 85) -> str:
    """The picture as a JPEG for an <img> element's `src`."""
    encoded = io.BytesIO()
    image.convert("RGB").save(encoded, "JPEG", quality=quality)
    return "data:image/jpeg;base64," + base64.b64encode(encoded.getvalue()).decode("ascii")
