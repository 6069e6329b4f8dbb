"""From each picture's detections to findings: one for each defect, with its best crop and its site."""

import logging
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from insulite.data.exif import Origin
from insulite.data.places import sites_of
from insulite.engine.inference.judge import Judge
from insulite.engine.inference.tracking import Track, Tracker
from insulite.engine.inference.video import frame_rate
from insulite.engine.reports.annotated_video import AnnotatedVideo
from insulite.engine.reports.detection_files import Inspected
from insulite.engine.reports.pictures import save_jpeg, with_detections
from insulite.engine.reports.review_file import Box, Finding, Photo, Site
from insulite.errors import InputError

log = logging.getLogger("insulite")
DRAWN_SIDE, CROP_SIDE = 1500, 448
SURROUNDINGS, LEAST_WINDOW = 3.5, 96  # a crop's side: times its box's, and in the photo's pixels
MOST_CROPS = 50  # of one photo
CUT_OFF = 0.6  # a frame whose edge cuts a defect counts this much in the choice of its best


class Crop(NamedTuple):
    """A square around a box."""

    picture: Image.Image
    box: Box  # as shares of its side


class Illustrated(NamedTuple):
    """A picture's part of the work that can be done on any thread."""

    photo: Inspected
    drawn: Image.Image | None = None  # of a video's frame; a photo's is saved already
    crops: Sequence[Crop] = ()  # of a photo's candidates
    fault: str = ""


def _rounded(box: np.ndarray) -> Box:
    left, top, right, bottom = (round(x, 3) for x in box.tolist())
    return left, top, right, bottom


def _crop(picture: Image.Image, size: tuple[int, int], box: np.ndarray) -> Crop:
    """`box` is in the pixels of a photo of `size`, of which `picture` may have fewer."""
    side = min(max(SURROUNDINGS * (box[2:] - box[:2]).max(), LEAST_WINDOW), *size)
    corner = ((box[:2] + box[2:] - side) / 2).clip(0, np.subtract(size, side))
    window = (np.hstack([corner, corner + side]) * np.divide(picture.size * 2, size * 2)).clip(0, picture.size * 2)
    crop = picture.resize((CROP_SIDE, CROP_SIDE), Image.Resampling.BICUBIC, tuple(window.tolist()), 2)
    return Crop(crop, _rounded((box - np.tile(corner, 2)) / side))


class Findings:
    """Gathers them as the pictures come, in order. With `draws`, writes images/ and crops/ below `out`."""

    def __init__(self, judge: Judge, out: Path, draws: bool, frame_step: int) -> None:
        self._judge, self._out, self._draws, self._frame_step = judge, out, draws, frame_step
        self.faults: list[str] = []
        self._found: list[tuple[Finding, Photo, int]] = []  # with the photo's place among all pictures
        self._pictures: list[tuple[Origin, str, bool]] = []  # each one's folder or video, and if it was unrecognised
        self._video: Path | None = None
        self._writer: AnnotatedVideo | None = None
        self._tracker, self._followed = Tracker(), dict[Track, tuple[int, float]]()  # its number and its best merit

    def illustrate(self, photo: Inspected) -> Illustrated:
        """Safe on any thread."""
        try:
            return self._illustrated(photo) if self._draws else Illustrated(photo)
        except InputError as error:  # the photo has gone since it was inspected, and its detections still hold
            log.warning("warning: inspected, but not drawn: %s", error)
            return Illustrated(photo, fault=f"inspected, but not drawn: {error}")

    def _illustrated(self, photo: Inspected) -> Illustrated:
        source, judge, boxes = photo.source, self._judge, photo.candidates.boxes.numpy()[:MOST_CROPS]
        picture = source.picture(DRAWN_SIDE)
        reduced = picture.reduce(max(1, max(picture.size) // DRAWN_SIDE))
        drawn = with_detections(reduced, photo.size, photo.detections, judge.card.classes, judge.context)
        if source.seconds is not None:
            return Illustrated(photo, drawn)
        save_jpeg(drawn, self._out / "images" / f"{source.stem}.jpg", 88)
        # A speck deserves the photo's full detail; a large defect does not need it.
        least = (boxes[:, 2:] - boxes[:, :2]).max(1).min(initial=np.inf)
        if (wanted := min(1.0, 0.7 * CROP_SIDE / SURROUNDINGS / max(least, 1)) * max(photo.size)) > max(picture.size):
            picture = source.picture(round(wanted))
        return Illustrated(photo, None, [_crop(picture, photo.size, box) for box in boxes])

    def add(self, illustrated: Illustrated, is_unrecognised: bool) -> None:
        """The next picture."""
        photo, source = illustrated.photo, illustrated.photo.source
        is_frame = source.seconds is not None
        self._pictures.append(
            (photo.origin, source.name if is_frame else str(Path(source.name).parent), is_unrecognised)
        )
        self.faults += [illustrated.fault] * bool(illustrated.fault)
        if source.file != self._video:
            self.close()
        if is_frame:
            self._add_frame(photo, illustrated.drawn)
        elif len(photo.candidates.scores):
            described = self._described(photo)
            described.drawn = f"images/{source.stem.as_posix()}.jpg" if illustrated.crops else None
            for index, crop in zip_longest(range(len(photo.candidates.scores)), illustrated.crops):
                finding = self._finding(len(self._found) + 1, photo, index, crop)
                described.defects.append((finding.number, finding.box))
                self._found.append((finding, described, len(self._pictures) - 1))

    def _described(self, photo: Inspected) -> Photo:
        source, classes = photo.source, self._judge.card.classes
        named = [(classes[label], box) for box, _, label in zip(*(x.numpy() for x in photo.detections), strict=True)]
        described = Photo(
            name="",
            file=None,
            frame=source.frame,
            seconds=source.seconds,
            size=photo.size,
            origin=photo.origin._asdict(),
            context=[(name, _rounded(box)) for name, box in named if name in self._judge.context],
        )
        # Set past pydantic's checks, which may refuse a file name that is not UTF-8.
        described.name, described.file = source.name, str(source.file.absolute()) if source.file else None
        return described

    def _finding(self, number: int, photo: Inspected, index: int, crop: Crop | None) -> Finding:
        box, score, label = (field[index].numpy() for field in photo.candidates)
        if crop:
            save_jpeg(crop.picture, self._out / "crops" / f"{number}.jpg", 88)
        name = self._judge.card.classes[label]
        return Finding(
            number=number, label=name, score=score.item(), photo=0, box=_rounded(box), in_crop=crop and crop.box
        )

    def _add_frame(self, photo: Inspected, drawn: Image.Image | None) -> None:
        source, boxes, described = photo.source, photo.candidates.boxes.numpy(), self._described(photo)
        assert source.file is not None and source.seconds is not None and isinstance(source.photo, np.ndarray)
        self._video = source.file
        if drawn is not None:
            path = self._out / "images" / f"{source.stem.parent}.mp4"
            self._writer = self._writer or AnnotatedVideo(path, frame_rate(source.file) / self._frame_step, drawn.size)
            self._writer.add(drawn)
        tracks = self._tracker.update(source.photo, source.seconds, boxes)
        for index, track in enumerate(tracks):
            if tracks.index(track) < index:
                continue
            number, best = self._followed.get(track, (len(self._found) + 1, -1.0))
            score, is_cut = (
                float(photo.candidates.scores[index]),
                (boxes[index] < 2).any() or (boxes[index, 2:] > np.subtract(photo.size, 2)).any(),
            )
            # Any frame that passes the threshold beats any that does not, so that the finding's score says which.
            merit = score * (CUT_OFF if is_cut else 1) + (score >= self._judge.threshold)
            earlier = self._found[number - 1][0] if track in self._followed else None
            if merit > best:
                crop = _crop(source.picture(0), photo.size, boxes[index]) if self._draws else None
                self._found[number - 1 : number] = [
                    (self._finding(number, photo, index, crop), described, len(self._pictures) - 1)
                ]
            self._followed[track], finding = (number, max(merit, best)), self._found[number - 1][0]
            finding.frames = earlier.frames + 1 if earlier else 1
            finding.seconds = (earlier.seconds[0] if earlier and earlier.seconds else source.seconds, source.seconds)
        for track in self._tracker.tracks:
            inside = track.box.clip(0, photo.size * 2)
            if not track.is_lost and (inside[2:] - inside[:2]).prod() > 0.5 * (track.box[2:] - track.box[:2]).prod():
                described.defects.append((self._followed[track][0], _rounded(inside)))

    def close(self) -> None:
        """Ends the video, if one is under way."""
        if self._video is not None:
            writer, self._writer, self._video, self._tracker, self._followed = self._writer, None, None, Tracker(), {}
            if writer:
                writer.close()

    def by_site(self) -> tuple[list[Site], list[tuple[Finding, Photo]]]:
        """The sites in the order of their first pictures, and every finding with its photo, which names its site."""
        origins, folders, strange = zip(*self._pictures, strict=True)
        sites, site_of = [], dict[int, int]()
        for number, members in enumerate(sites_of(origins, folders)):
            site_of |= dict.fromkeys(members, number)
            places = sorted(origins[index][1:3] for index in members if origins[index].latitude is not None)
            # Longitudes are taken from one picture's, since they jump at the date line.
            middle = np.median((np.subtract(places, places[0]) + 180) % 360 - 180, 0) + places[0] if places else None
            sites.append(
                Site.model_construct(
                    name=f"Site {number + 1}",
                    folder=Counter(folders[index] for index in members).most_common(1)[0][0],
                    latitude=None if middle is None else round(float(middle[0]), 7),
                    longitude=None if middle is None else round((float(middle[1]) + 180) % 360 - 180, 7),
                    time=min(filter(None, (origins[index].time for index in members)), default=None),
                    photos=len(members),
                    unrecognised=sum(strange[index] for index in members),
                )
            )
        for _, photo, index in self._found:
            photo.site = site_of[index]
        return sites, [(finding, photo) for finding, photo, _ in self._found]
