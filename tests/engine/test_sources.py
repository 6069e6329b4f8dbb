"""Every file and frame under a source is inspected, or named with its cause."""

import os
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from insulite import InputError
from insulite.data.formats.paths import OUTPUT_MARKER
from insulite.engine.inference.sources import Sources


def picture(path, shade=0, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (64, 48), (shade,) * 3).save(path, **options)


def video(path, codec="MJPG", count=40):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), 10, (160, 96))
    noise = np.random.default_rng(0).integers(0, 8, (count, 96, 160, 3), np.uint8)
    for number in range(count):
        writer.write(noise[number] + 5 * number)
    writer.release()
    return bytearray(path.read_bytes())


def names(messages):
    return sorted(Path(message.split(": ")[0]).name for message in messages)


def test_each_file_is_inspected_listed_or_plainly_no_picture(tmp_path):
    flight = tmp_path / "flight"
    for name in ("a.JPG", ".b.jpg", "c.RJPG", "no-suffix", "@eaDir/a.JPG/thumb.jpg", ".old/d.jpg", "../card/e.jpg"):
        picture(flight / name, format="JPEG")
    picture(flight / "f.gif")
    picture(flight / "pages.tif", save_all=True, append_images=[Image.new("RGB", (64, 48), "white")] * 2)
    for name in ("raw.DNG", "raw.new"):
        picture(flight / name, format="TIFF")
    for name in ("g.HEIC", "more.zip", "._a.JPG", "flight.MRK"):
        (flight / name).write_bytes(b"\0\0\0\x18ftyp")
    (flight / "README").write_text("Tower 12, côté nord", encoding="utf-8")
    for link, target in {"card": "../card", "twice": "../card", "loop": ".", "up": "..", "gone": "../none"}.items():
        (flight / link).symlink_to(target)
    sources = Sources([flight])
    found = list(sources)
    assert [str(source.stem) for source in found] == [
        *(".b", "a", "c", "card/e", "f", "no-suffix"),
        *(f"pages/00000{page}" for page in range(3)),
    ]
    assert [source.picture(64).getpixel((0, 0))[0] for source in found[-3:]] == [0, 255, 255]
    assert names(sources.unreadable) == [".old", "g.HEIC", "gone", "more.zip", "raw.DNG", "raw.new"]
    assert names(sources.skipped) == ["@eaDir", "up"]


@pytest.mark.parametrize("pattern", ["", "**/*.jpg"])
def test_a_folder_that_cannot_be_opened_is_listed(tmp_path, monkeypatch, pattern):
    picture(tmp_path / "a.jpg")
    picture(tmp_path / "locked/b.jpg")
    iterdir = Path.iterdir

    def refusing(folder):  # modes do not stop root
        if folder.name == "locked":
            raise PermissionError(13, "Permission denied")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", refusing)
    sources = Sources([tmp_path / pattern])
    assert sources.count == 1
    assert sources.unreadable == [f"{tmp_path / 'locked'}: cannot open the folder: Permission denied"]


@pytest.mark.parametrize("pattern", ["", "**", "**/*.jpg", "*"])
def test_drawn_pictures_and_link_loops_add_no_photos(tmp_path, pattern):
    for name in ("a.jpg", "day/b.jpg", "new/images/a.jpg", "new/frames/0.jpg", "old/images/a.jpg"):
        picture(tmp_path / name)
    for name in (f"new/{OUTPUT_MARKER}", "old/detections.json", "old/detections.csv"):
        (tmp_path / name).touch()
    (tmp_path / "day/loop").symlink_to("..")
    assert [source.photo for source in Sources([tmp_path / pattern])] == [tmp_path / "a.jpg", tmp_path / "day/b.jpg"]
    assert Sources([tmp_path / "new/images", tmp_path / "new/images/a.jpg"]).count == 0
    assert Sources([tmp_path / "new/frames"]).count == 1
    with pytest.raises(InputError, match="no match"):
        Sources([tmp_path / "**/*.png"])


def test_namesakes_never_take_another_photos_name(tmp_path):
    given = ["f1/tower.jpg", "f2/tower.jpg", "f3/tower-2.jpg", "f3/a.jpg", "f3/A.png"]
    for name in given:
        picture(tmp_path / name)
    stems = [str(source.stem) for source in Sources([tmp_path / name for name in given])]
    assert stems == ["f1/tower", "f2/tower", "tower-2", "f3/a.jpg", "f3/A.png"]


def test_a_video_goes_on_past_a_bad_frame_under_any_name(tmp_path):
    content = video(tmp_path / "flight.avi")
    start = content.index(b"movi") + 4
    for _ in range(11):
        size = int.from_bytes(content[start + 4 : start + 8], "little")
        frame, start = start + 8, start + 8 + size + size % 2
    content[frame : frame + size] = bytes(size)
    (path := tmp_path / os.fsdecode(b"\xd1\xb2\xbc\xec.avi")).write_bytes(content)
    sources = Sources([path])
    found = list(sources)
    assert [source.frame for source in found] == [*range(10), *range(11, 40)]
    assert (found[10].seconds, found[10].photo.mean()) == pytest.approx((1.1, 58.5), rel=0.05)
    assert [message.split(": ")[1] for message in sources.unreadable] == ["frame 10 (at 1.0 s)"]


@pytest.mark.parametrize(("name", "codec"), [("a.mp4", "mp4v"), ("a.avi", "MJPG"), ("a.mkv", "MJPG"), ("a.ts", "mpg2")])
def test_only_a_damaged_video_has_lost_frames(tmp_path, name, codec):
    content = video(tmp_path / name, codec)
    sources = Sources([tmp_path / name])
    assert ([source.frame for source in sources], sources.unreadable) == (list(range(40)), [])
    content[len(content) // 2 : len(content) // 2 + len(content) // 5] = bytes(len(content) // 5)
    (tmp_path / name).write_bytes(content)
    sources = Sources([tmp_path / name])
    assert 22 < len(list(sources)) < 40
    assert sources.unreadable
