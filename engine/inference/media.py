"""What kind of file a source is: a picture, a video, plainly neither, or one that cannot be inspected."""

import stat
from pathlib import Path

from insulite.data.images import IMAGE_SUFFIXES, page_count
from insulite.errors import InputError


def _suffixes(names: str) -> frozenset[str]:
    return frozenset(f".{name}" for name in names.split())


PICTURES = IMAGE_SUFFIXES | {".gif"}
VIDEOS = _suffixes(
    "mp4 mov m4v avi mkv webm mts m2ts ts mpg mpeg wmv asf flv 3gp ogv mxf vob h264 h265 hevc mjpeg mjpg"
)
# Many raw files would open as a TIFF, and give their small preview.
RAW = _suffixes("dng cr2 cr3 crw nef nrw arw sr2 srf orf rw2 raf pef srw x3f iiq 3fr fff gpr rwl erf mef mos kdc raw")
OTHER_PICTURES = _suffixes("heic heif hif jxl jp2 j2k psd exr hdr tga ico svg eps pbm")
NO_PICTURES = _suffixes(
    "txt csv tsv json geojson xml xmp yaml yml toml ini md html log srt vtt kml kmz gpx shp shx dbf prj tfw jgw "
    "mrk nav obs rtk rtb pos las laz ply doc docx xls xlsx ppt pptx odt ods pdf wav mp3 m4a aac db sqlite lnk exe dll "
    "py pyc cache npy safetensors onnx pt pth"
)
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8")  # of formats that never hide a raw picture


def is_plainly_no_picture(path: Path) -> bool:
    """By its name alone. macOS keeps the attributes of `a.jpg` in `._a.jpg`."""
    return path.suffix.lower() in NO_PICTURES or path.name.startswith("._") or path.name == ".DS_Store"


def is_media(path: Path) -> bool:
    """Whether its name is that of a picture or a video, readable or not."""
    suffix = path.suffix.lower()
    return any(suffix in kind for kind in (PICTURES, VIDEOS, RAW, OTHER_PICTURES)) and not is_plainly_no_picture(path)


def pictures_in(path: Path) -> int | None:
    """How many pictures a file holds: 0 if it is plainly none, and None for a video, which is not counted ahead.

    A file that may hold some but cannot be inspected raises an InputError or an OSError.
    """
    suffix = path.suffix.lower()
    if is_plainly_no_picture(path):
        return 0
    if not stat.S_ISREG(path.stat().st_mode):  # reading a pipe would never end
        raise InputError(f"{path}: not an ordinary file")
    if suffix in RAW | OTHER_PICTURES:
        kind = "a camera's raw file" if suffix in RAW else f"a picture in the {suffix[1:].upper()} format"
        raise InputError(f"{path}: {kind}, which insulite cannot decode; convert it to JPEG")
    if suffix in VIDEOS:
        return None
    if suffix in (".jpg", ".jpeg"):  # a flight's thousands need not be opened twice
        return 1
    if suffix not in PICTURES:
        with path.open("rb") as file:
            start = file.read(1024)
        if not start.startswith(_SIGNATURES):
            if b"\0" not in start and len(start.decode(errors="ignore").encode()) >= len(start) - 3:
                return 0  # text, of which the last letter may be cut
            raise InputError(f"{path}: not a kind of picture or video that insulite can decode")
    return page_count(path)
