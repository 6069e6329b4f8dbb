"""What the report knows of a flight. Saved from there with a person's verdicts, it is review.json."""

from pathlib import Path
from typing import Annotated, Final, Literal, Self

from pydantic import BaseModel, Field, FiniteFloat, NonNegativeInt, PositiveInt, ValidationError, model_validator

from insulite.data.formats.text import JsonFile
from insulite.errors import InputError

FORMAT_VERSION: Final = 1
type Box = tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat]  # xyxy in the upright photo's pixels
type Jpeg = Annotated[str, Field(pattern=r"^data:image/jpeg;base64,[\w+/=]*$")]


class Site(BaseModel):
    """A tower, or whatever else the pictures of one place show."""

    name: str
    folder: str
    latitude: FiniteFloat | None
    longitude: FiniteFloat | None
    time: str | None  # of its first picture
    photos: NonNegativeInt  # frames count too
    unrecognised: NonNegativeInt


class Photo(BaseModel):
    """A photo or a frame that shows a finding at its best."""

    name: str
    file: str | None  # absolute; None for a picture that was given in memory
    frame: NonNegativeInt | None
    seconds: FiniteFloat | None  # into the video
    size: tuple[PositiveInt, PositiveInt]
    origin: dict[str, str | FiniteFloat | None]
    site: NonNegativeInt = 0
    drawn: str | None = None  # below the report's folder
    defects: list[tuple[int, Box]] = []  # every finding in view, by its number
    context: list[tuple[str, Box]] = []  # by class


class Finding(BaseModel):
    """One defect, however many frames show it."""

    number: PositiveInt
    label: str
    score: FiniteFloat
    photo: NonNegativeInt
    box: Box
    frames: PositiveInt = 1  # in which it was detected
    seconds: tuple[FiniteFloat, FiniteFloat] | None = None  # the first and the last of those
    in_crop: Box | None = None  # the box as shares of the crop's sides
    picture: Jpeg | None = None
    verdict: Literal["confirmed", "rejected"] | None = None
    note: str = ""


class Review(BaseModel):
    """Sites, photos and findings point at each other by their places in these lists."""

    format_version: Literal[1]
    id: str  # of the report, under which a browser keeps the verdicts
    model: str
    folder: str  # in which the report was written
    threshold: FiniteFloat
    classes: list[str]
    defects: list[str]
    unreadable: list[str]
    left_out: NonNegativeInt  # findings at the threshold that the page had no room for
    sites: list[Site]
    photos: list[Photo]
    findings: list[Finding]

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        labels = {own.label for own in self.findings} | {name for photo in self.photos for name, _ in photo.context}
        if (
            any(finding.photo >= len(self.photos) for finding in self.findings)
            or any(photo.site >= len(self.sites) for photo in self.photos)
            or not labels <= set(self.classes)
        ):
            raise ValueError("it names a photo, site or class that it does not list")
        return self

    def is_open(self, finding: Finding) -> bool:
        """Whether it still needs a verdict. One under the threshold does not."""
        return finding.verdict is None and finding.score >= self.threshold

    def site_kinds(self) -> list[str]:
        """Each site's gravest state: confirmed, open, doubtful or clear."""
        kinds = ["doubtful" if site.unrecognised else "clear" for site in self.sites]
        for finding in filter(self.is_open, self.findings):
            kinds[self.photos[finding.photo].site] = "open"
        for finding in self.findings:
            if finding.verdict == "confirmed":
                kinds[self.photos[finding.photo].site] = "confirmed"
        return kinds

    @classmethod
    def read(cls, path: Path) -> Review:
        """Refuses any other file by its cause."""
        advice = "press Save in predict's report.html, and give the file that it saves"
        try:
            content = JsonFile(path).content
        except InputError as error:
            raise InputError(f"{error}; {advice}") from None
        if not {"format_version", "findings"} <= content.keys():
            raise InputError(f"{path}: not a review; {advice}")
        if content["format_version"] != FORMAT_VERSION:
            raise InputError(f"{path}: was saved from a newer insulite's report; upgrade it")
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            fault = error.errors()[0]
            raise InputError(f"{path}: is damaged: {'.'.join(map(str, fault['loc']))} {fault['msg']}") from None
