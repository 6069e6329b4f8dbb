"""Unusual files give true pixels, times and places, or their true cause."""

import io
import os
import struct
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from PIL import Image, TiffImagePlugin

from insulite.data.exif import origin_of
from insulite.data.images import image_size, page_count, read_image
from insulite.data.photometric import Photometric
from insulite.errors import InputError

PICTURE = np.random.default_rng(0).integers(0, 256, (24, 32, 3), np.uint8)
RAMP = np.tile(np.linspace(0, 1, 64), (16, 1))


def pixels_of(path, page=0):
    image, size = read_image(path, page=page)
    assert image.size == size
    return np.asarray(image, int)


def write_tiff(path, pixels, photometric=2, planar=False, orientation=1):
    """Uncompressed, in layouts that neither Pillow nor OpenCV writes."""
    height, width, bands = pixels.shape
    strips = [pixels[..., band].tobytes() for band in range(bands)] if planar else [pixels.tobytes()]
    *starts, end = np.cumsum([8, *map(len, strips)]).tolist()
    tags = {256: [width], 257: [height], 258: [8 * pixels.itemsize] * bands, 259: [1], 262: [photometric], 273: starts}
    tags |= {274: [orientation], 277: [bands], 278: [height], 279: [*map(len, strips)], 284: [1 + planar]}
    tags |= {338: [0] * (bands - 1)} if photometric == 1 else {}
    tags |= {339: [3] * bands} if pixels.dtype.kind == "f" else {}
    entries = tail = b""
    for tag, values in tags.items():
        packed = struct.pack(f"<{len(values)}H", *values)
        if len(packed) > 4:
            packed, tail = struct.pack("<I", end + 6 + 12 * len(tags) + len(tail)), tail + packed
        entries += struct.pack("<HHI4s", tag, 3, len(values), packed)
    directory = struct.pack("<H", len(tags)) + entries + bytes(4) + tail
    path.write_bytes(b"II*\0" + struct.pack("<I", end) + b"".join(strips) + directory)
    return path


@pytest.mark.parametrize("planar", [False, True])
@pytest.mark.parametrize("turns", [0, 1, 2])
def test_16_bit_colour_tiffs_come_out_upright(tmp_path, planar, turns):
    stored = np.rot90(PICTURE, turns).astype("<u2") * 257
    assert (pixels_of(write_tiff(tmp_path / "a.tif", stored, 2, planar, (1, 6, 3)[turns])) == PICTURE).all()


@pytest.mark.parametrize("mode", ["L", "I;16", "RGBA"])
def test_turned_tiffs_are_not_scrambled(tmp_path, mode):
    stored = Image.fromarray(np.rot90(PICTURE[..., 0]))
    stored.convert(mode).save(tmp_path / "a.tif", tiffinfo={274: 6})
    assert (pixels_of(tmp_path / "a.tif") == PICTURE[..., :1]).all()


@pytest.mark.parametrize(("kind", "factor"), [("u1", 1), ("<u2", 257)])
def test_zero_may_mean_white(tmp_path, kind, factor):
    path = write_tiff(tmp_path / "a.tif", PICTURE[..., :1].astype(kind) * factor, photometric=0)
    assert (pixels_of(path) == 255 - PICTURE[..., :1]).all()


@pytest.mark.parametrize(
    ("bands", "kind", "photometric", "planar", "cause"),
    [
        (5, "<u2", 1, False, "5 bands of 16 bits"),
        (3, "<u2", 1, True, "3 bands of 16 bits"),
        (3, "<f4", 2, False, "3 floating-point bands"),
        (3, "<u2", 2, True, "separate planes"),
    ],
)
def test_tiffs_that_cannot_be_shown_are_refused_for_their_bands(tmp_path, bands, kind, photometric, planar, cause):
    with pytest.raises(InputError, match=cause):
        read_image(write_tiff(tmp_path / "a.tif", np.full((8, 8, bands), 4000, kind), photometric, planar))


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("suffix", ["png", "tif", "ppm"])
def test_12_bits_in_16_are_bright_and_a_cut_file_is_refused(tmp_path, suffix):
    cv2.imwrite(path := tmp_path / f"a.{suffix}", np.rint(PICTURE[..., ::-1] * (4095 / 255)).astype(np.uint16))
    assert (pixels_of(path) == PICTURE).all()
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(InputError, match=r"truncated|damaged"):
        read_image(path)


@pytest.mark.parametrize("suffix", ["png", "tif"])
def test_16_bit_transparency_becomes_white(tmp_path, suffix):
    pixels = np.zeros((4, 3, 4), np.uint16)
    pixels[..., 3] = 0, 0x8000, 0xFFFF
    cv2.imwrite(tmp_path / f"a.{suffix}", pixels)
    assert pixels_of(tmp_path / f"a.{suffix}")[0, :, 0].tolist() == [255, 127, 0]


@pytest.mark.parametrize(
    ("low", "span", "kind"),
    [(51240, 940, "u2"), (15000, 1383, "u2"), (15000, 1400, "u2"), (10, 20, "f4"), (-15, 14, "f4"), (-900, 800, "i4")],
)
def test_radiometric_frames_get_full_contrast(tmp_path, low, span, kind):
    Image.fromarray((low + span * RAMP).astype(kind)).save(tmp_path / "a.tif")
    assert np.allclose(pixels_of(tmp_path / "a.tif")[..., 0], 255 * RAMP, atol=1)


def test_an_orientation_left_in_xmp_is_not_obeyed(tmp_path):
    Image.fromarray(PICTURE).save(tmp_path / "a.jpg", xmp=b'<rdf:Description tiff:Orientation="6"/>')
    assert image_size(tmp_path / "a.jpg") == read_image(tmp_path / "a.jpg")[0].size == (32, 24)


@pytest.mark.parametrize("long_side", [None, 100])
def test_a_jpeg_may_lack_its_last_blocks_but_no_more(tmp_path, scene, caplog, long_side):
    scene(0).save(path := tmp_path / "a.jpg", quality=95)
    content, whole = path.read_bytes(), np.asarray(read_image(path, long_side)[0])
    path.write_bytes(content[:-400])
    assert (np.asarray(read_image(path, long_side)[0]) == whole)[: len(whole) * 9 // 10].all()
    assert "a.jpg: the file ends early" in caplog.text
    path.write_bytes(content[: len(content) * 3 // 4])
    with pytest.raises(InputError, match="truncated"):
        read_image(path, long_side)
    path.write_bytes(content[:30])
    with pytest.raises(InputError, match=r"(?i)truncated|JPEG header is damaged"):
        read_image(path, long_side)


@pytest.mark.parametrize("name", ["a.tif", "a.gif", "a.png", "deep.tif"])
def test_every_page_can_be_read(tmp_path, name):
    first, *others = (Image.new("RGB", (8, 8), (grey,) * 3) for grey in (255, 100, 200))
    first.save(path := tmp_path / name, save_all=True, append_images=others)
    if name == "deep.tif":
        cv2.imwritemulti(path, [np.asarray(page, np.uint16) * 257 for page in (first, *others)])
    assert [pixels_of(path, page).max() for page in range(page_count(path))] == [255, 100, 200]
    with pytest.raises(InputError, match="no page 4"):
        read_image(path, page=3)


def test_previews_are_not_pages(tmp_path):
    photo, preview = Image.new("L", (32, 32), 200), Image.new("L", (8, 8))
    photo.save(tmp_path / "a.jpg", "MPO", save_all=True, append_images=[preview])
    content = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(content) as file:
        for image, reduced in ((preview, 1), (photo, 0), (preview, 1)):
            image.save(file, "TIFF", tiffinfo={254: reduced})
            file.newFrame()
    (tmp_path / "a.tif").write_bytes(content.getvalue())
    for path in tmp_path.iterdir():
        assert (page_count(path), image_size(path), pixels_of(path).min()) == (1, (32, 32), 200)


@pytest.mark.filterwarnings("error")
def test_the_callers_size_limit_neither_binds_nor_changes(tmp_path, monkeypatch):
    Image.fromarray(PICTURE).save(tmp_path / "a.tif")
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10)
    with ThreadPoolExecutor(4) as pool:
        assert all((pixels == PICTURE).all() for pixels in pool.map(pixels_of, [tmp_path / "a.tif"] * 100))
    assert Image.MAX_IMAGE_PIXELS == 10


def gps(latitude, longitude, kind=5):
    """An EXIF block for south and west, from each part's numerator and denominator."""
    block = io.BytesIO()
    block.write(b"Exif\0\0II*\0" + struct.pack("<IHHHIIIH", 8, 1, 0x8825, 4, 1, 26, 0, 4))
    for tag, side, offset in ((1, b"S", 80), (3, b"W", 104)):
        block.write(struct.pack("<HHI4sHHII", tag, 2, 2, side, tag + 1, kind, 3, offset))
    return block.getvalue() + bytes(4) + struct.pack("<12i", *latitude, *longitude)


def stamped(time):
    exif = Image.Exif()
    exif[0x8769] = {36867: time}
    return exif.tobytes()


@pytest.mark.parametrize(
    ("exif", "origin"),
    [
        (gps((33, 1, 30, 1, 0, 0), (70, 1, 45, 1, 0, 0)), (None, -33.5, -70.75)),
        (gps((-33, 1, 30, 1, 0, 1), (-70, 1, 45, 1, 0, 1), 10), (None, -33.5, -70.75)),
        (gps((0, 0) * 3, (0, 0) * 3), (None, None, None)),
        (stamped("2020-06-23 15:17:15"), ("2020-06-23T15:17:15", None, None)),
        (stamped("2020:00:00 00:00:00"), (None, None, None)),
        (b"Exif\0\0II*\0", (None, None, None)),
    ],
    ids=range(6),
)
def test_times_and_places_as_cameras_write_them(tmp_path, exif, origin):
    Image.fromarray(PICTURE).save(tmp_path / "a.jpg", dpi=(72, 72), exif=exif)
    assert (origin_of(tmp_path / "a.jpg")[:3], read_image(tmp_path / "a.jpg")[1]) == (origin, (32, 24))


@pytest.mark.parametrize("name", ["Normalize", "HistogramMatching", "FDA", "ToFloat", "FromFloat"])
def test_a_transform_that_would_fail_is_refused_however_rarely_it_acts(monkeypatch, name):
    monkeypatch.delenv("NO_ALBUMENTATIONS_UPDATE", raising=False)
    with pytest.raises(InputError, match=name):
        Photometric([{"name": name, "p": 0.01}])
    assert "NO_ALBUMENTATIONS_UPDATE" not in os.environ
