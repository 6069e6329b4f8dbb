"""Opening a picture file with Pillow: its limits, its pages, and the true cause when it cannot be read."""

import itertools
import stat
import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from PIL import Image, ImageFile, TiffImagePlugin, UnidentifiedImageError
from PIL.ExifTags import Base as Tag

from insulite.data.limits import MAX_IMAGE_BYTES, MAX_PIXELS
from insulite.errors import InputError

# Named, because Pillow would hand some other formats (EPS) to an outside program.
FORMATS = ("JPEG", "PNG", "BMP", "TIFF", "WEBP", "PPM", "GIF", "AVIF")
DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, LookupError, TypeError, RuntimeError, struct.error)
_PREVIEW_OR_MASK = 0b101  # of a TIFF's NewSubfileType
_limit_lock = threading.Lock()


@contextmanager
def opened(path: Path, page: int = 0) -> Iterator[ImageFile.ImageFile]:
    """One page, not yet decoded. Whatever goes wrong with it, in the block too, is an InputError naming the file."""
    with _stream(path) as file:
        with _own_size_limit():
            image = _identified(file)
            frame = next(itertools.islice(_frames(image, file), page, None), None)
            if frame is None:
                raise ValueError(f"it has no page {page + 1}" if page else "it is a raw file or holds only a preview")
            image.seek(frame)
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        if isinstance(image, TiffImagePlugin.TiffImageFile):
            _check_bands(image.tag_v2)
        yield image


def page_count(path: Path) -> int:
    """The pages of a TIFF or the frames of an animation. Previews, pyramid levels and masks do not count."""
    with _stream(path) as file, _own_size_limit():
        return max(1, sum(1 for _ in _frames(_identified(file), file)))


@contextmanager
def _stream(path: Path) -> Iterator[IO[bytes]]:
    try:
        state = Path(path).stat()
        if not stat.S_ISREG(state.st_mode):  # reading a pipe would never end
            raise ValueError("it is not a regular file")
        if state.st_size > MAX_IMAGE_BYTES:
            raise ValueError(f"the file is too large; the limit is {MAX_IMAGE_BYTES >> 20} MiB")
        with Path(path).open("rb") as file:
            file.peek()  # a slow disk is waited for here, not under the lock
            yield file
    except Image.DecompressionBombError:
        raise InputError(f"{path}: the image is too large; the limit is {MAX_PIXELS // 10**6} megapixels") from None
    except UnidentifiedImageError:
        raise InputError(f"{path}: not an image in a supported format ({', '.join(FORMATS)})") from None
    except DECODING_ERRORS as error:
        raise InputError(f"{path}: cannot read the image: {getattr(error, 'strerror', None) or error}") from None


@contextmanager
def _own_size_limit() -> Iterator[None]:
    """Pillow's limit objects to the 100-megapixel cameras of inspection drones. It only exists for the whole process,
    so it is moved for no longer than a header takes to read."""
    with _limit_lock:
        usual, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MAX_PIXELS
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = usual


def _identified(file: IO[bytes]) -> ImageFile.ImageFile:
    try:
        return Image.open(file, formats=FORMATS)
    except UnidentifiedImageError:  # Pillow says the same of a format that it knows, if the header is beyond it
        file.seek(0)
        start = file.read(16)
        if not start:
            raise ValueError("the file is empty") from None
        if start.startswith(tuple(TiffImagePlugin.PREFIXES)):
            tags: Any = next(_directories(file), {})
            _check_bands(tags)
            if Tag.BitsPerSample in tags:
                raise ValueError(f"a TIFF of {_bands(tags)} is not supported; save it as 8- or 16-bit RGB") from None
        for name in FORMATS:
            if name in Image.OPEN and (accepts := Image.OPEN[name][1]) and accepts(start):
                raise ValueError(f"its {name} header is damaged, or of a kind that is not supported") from None
        raise


def _frames(image: Any, file: IO[bytes]) -> Iterator[int]:
    """Pillow's frame number of each page."""
    if image.format == "TIFF":
        for frame, tags in enumerate(_directories(file)):
            alone = not (frame or tags.next or Tag.SubIFDs in tags)
            if alone or not (tags.get(Tag.NewSubfileType, 0) & _PREVIEW_OR_MASK or tags.get(Tag.SubfileType) == 2):
                yield frame
        return
    yield 0
    for frame in range(1, getattr(image, "n_frames", 1)):
        if image.format != "MPO" or image.mpinfo[0xB002][frame]["Attribute"]["MPType"].startswith("Multi-Frame"):
            yield frame


def _directories(file: IO[bytes]) -> Iterator[Any]:
    """The tags of each picture in a TIFF. Pillow's own walk ends at one that it cannot decode, such as a mask."""
    file.seek(0)
    header = file.read(16)
    tags, visited = TiffImagePlugin.ImageFileDirectory_v2(header if 43 in header[2:4] else header[:8]), set()
    while tags.next and tags.next not in visited:
        visited.add(tags.next)
        file.seek(tags.next)
        tags.load(file)
        yield tags


def _bands(tags: Any) -> str:
    kind = {2: "signed ", 3: "floating-point "}.get(tags.get(Tag.SampleFormat, (1,))[0], "")
    return f"{tags.get(Tag.SamplesPerPixel, 1)} {kind}bands of {tags.get(Tag.BitsPerSample, (1,))[0]} bits"


def _check_bands(tags: Any) -> None:
    """Pillow would show the first band of some multispectral files as if it were the whole picture."""
    if tags.get(Tag.PhotometricInterpretation) in (0, 1) and tags.get(Tag.SamplesPerPixel, 1) > 2:
        raise ValueError(f"it has {_bands(tags)} and does not say which are red, green and blue; save those as RGB")
