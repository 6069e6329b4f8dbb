import cv2
import numpy as np
import pytest
from PIL import Image

from insulite.data import image_files
from insulite.data.images import image_size, read_image, to_rgb
from insulite.errors import InputError

# How a camera stores an upright picture under each EXIF orientation.
STORED = {
    1: lambda pixels: pixels,
    2: np.fliplr,
    3: lambda pixels: np.rot90(pixels, 2),
    4: np.flipud,
    5: lambda pixels: pixels.swapaxes(0, 1),
    6: np.rot90,
    7: lambda pixels: np.rot90(pixels, 2).swapaxes(0, 1),
    8: lambda pixels: np.rot90(pixels, -1),
}
RAMP = np.tile(np.linspace(0, 1, 64), (16, 1))


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".tif", ".webp"])
@pytest.mark.parametrize("orientation", STORED)
def test_every_orientation_comes_out_upright(tmp_path, orientation, suffix):
    upright = np.zeros((32, 64, 3), np.uint8)
    upright[:16, :16] = 255
    exif = Image.Exif()
    exif[274] = orientation
    path = tmp_path / f"photo{suffix}"
    Image.fromarray(STORED[orientation](upright)).save(path, exif=exif)
    image, size = read_image(path)
    assert size == image_size(path) == (64, 32)
    with Image.open(path) as opened:
        for result in (image, to_rgb(image), to_rgb(opened)):
            assert np.abs(np.asarray(result, int) - upright).mean() < 2


@pytest.mark.parametrize("mode", ["L", "P", "LA", "RGBA", "CMYK"])
def test_other_modes_keep_their_contrast(tmp_path, mode):
    Image.fromarray(np.rint(RAMP * 255).astype(np.uint8)).convert(mode).save(tmp_path / "ramp.tif")
    assert np.allclose(np.asarray(read_image(tmp_path / "ramp.tif")[0]), RAMP[..., None] * 255, atol=1)


@pytest.mark.parametrize("name", ["deep.png", "deep.tif"])
@pytest.mark.parametrize("bits", [12, 16])
@pytest.mark.parametrize("tint", [[1], [0, 0.5, 1]])
def test_deep_images_keep_their_contrast(tmp_path, name, bits, tint):
    cv2.imwrite(str(tmp_path / name), np.rint(RAMP[..., None] * tint * (2**bits - 1)).astype(np.uint16))
    assert np.allclose(np.asarray(read_image(tmp_path / name)[0]), RAMP[..., None] * tint[::-1] * 255, atol=1)


def test_reduced_decoding_keeps_the_long_side_and_reports_the_full_size(tmp_path):
    Image.new("RGB", (1600, 800)).save(tmp_path / "large.jpg")
    image, size = read_image(tmp_path / "large.jpg", 300)
    assert (image.size, size) == ((400, 200), (1600, 800))


def test_bad_files_are_refused_by_name(tmp_path, scene, monkeypatch):
    scene(0).save(tmp_path / "whole.jpg")
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "whole.jpg").read_bytes()[:2000])
    (tmp_path / "text.jpg").write_text("<html>")
    for name, cause in [("cut", "truncated"), ("text", "not an image"), ("absent", "No such file")]:
        with pytest.raises(InputError, match=f"{name}.jpg.*{cause}"):
            read_image(tmp_path / f"{name}.jpg")
    monkeypatch.setattr(image_files, "MAX_PIXELS", 1000)
    with pytest.raises(InputError, match="too large"):
        image_size(tmp_path / "whole.jpg")
