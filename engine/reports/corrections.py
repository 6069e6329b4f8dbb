"""A review as a data set to train on. It points at the original photos, and holds only those reviewed to the end."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from insulite.data.images import image_size, read_image
from insulite.engine.inference.video import frames
from insulite.engine.reports.label_files import COCO_FILE, coco_annotation, coco_header, listable
from insulite.engine.reports.pictures import save_jpeg
from insulite.engine.reports.review_file import Finding, Photo, Review
from insulite.errors import InputError
from insulite.files import write_json


def _is_finished(review: Review, photo: Photo, findings: dict[int, Finding]) -> bool:
    in_view = [findings.get(number) for number, _ in photo.defects]
    return all(own and not review.is_open(own) for own in in_view) and any(own and own.verdict for own in in_view)


def _pictures(path: Path, photos: list[Photo]) -> Iterator[tuple[Photo, Image.Image]]:
    if photos[0].seconds is None:
        yield from ((photo, read_image(path, page=photo.frame or 0)[0]) for photo in photos)
        return
    waiting = {photo.frame: photo for photo in photos}
    for number, _, pixels in frames(path, {frame or 0 for frame in waiting}, []):
        yield waiting.pop(number), Image.fromarray(pixels)
        if not waiting:
            return
    raise InputError(f"{path}: the video is gone, or lacks frame {next(iter(waiting))}")


def _originals(path: Path, photos: list[Photo], out: Path, number: int) -> Iterator[tuple[Photo, str]]:
    """Each photo of one file, with a file name for it. What a data set cannot point at is written out, undrawn."""
    changed = InputError(f"{path}: is not the picture that was inspected, since its size differs")
    if photos[0].frame is None and (listed := listable(path)):
        if image_size(path) != photos[0].size:
            raise changed
        yield photos[0], str(listed)
        return
    for photo, picture in _pictures(path, photos):
        if picture.size != photo.size:
            raise changed
        save_jpeg(picture, out / (name := f"frames/{number}-{photo.frame or 0:06}.jpg"), 95)
        yield photo, name


def write_corrections(review: Review, out: Path) -> dict[str, Any]:
    """Writes the COCO file, if any photo is finished. Returns the counts, and the photos that could not be found."""
    findings, by_file = {finding.number: finding for finding in review.findings}, defaultdict(list)
    finished = [photo for photo in review.photos if _is_finished(review, photo, findings)]
    missing = [f"{photo.name}: was given in memory, and has no file" for photo in finished if photo.file is None]
    for photo in finished:
        by_file[photo.file].append(photo)
    images: list[dict[str, Any]] = []
    annotations: list[dict[str, Any]] = []
    for number, file in enumerate(filter(None, by_file), 1):
        try:
            for photo, name in _originals(Path(file), by_file[file], out, number):
                images.append(
                    {"id": len(images) + 1, "file_name": name, "width": photo.size[0], "height": photo.size[1]}
                )
                # A weak finding that nobody judged is neither a defect nor background, which is what a crowd means.
                judged = [(findings[own].label, box, findings[own].verdict) for own, box in photo.defects]
                for label, box, verdict in judged + [(label, box, "confirmed") for label, box in photo.context]:
                    if verdict != "rejected":
                        ids = len(annotations) + 1, len(images), review.classes.index(label) + 1
                        annotations.append(coco_annotation(*ids, box) | {"iscrowd": int(verdict is None)})
        except InputError as error:
            missing.append(str(error))
    if images:
        content = coco_header(enumerate(review.classes, 1)) | {"images": images, "annotations": annotations}
        write_json(out / COCO_FILE, content)
    unfinished = sum(
        any(review.is_open(findings[own]) for own, _ in photo.defects if own in findings) for photo in review.photos
    )
    return {"photos": len(images), "unfinished": unfinished, "missing": missing}
