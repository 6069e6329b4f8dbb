"""The detect.py that `export` writes."""

import ast
import json
import subprocess
import sys

import cv2
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

import insulite
from insulite.detectors.nms import non_max_suppression
from insulite.engine.export.detect import suppress
from insulite.engine.export.standalone import standalone_source

ALONE = (
    "import runpy, sys; sys.modules.update(dict.fromkeys(['torch', 'insulite', 'PIL', 'pydantic', 'scipy'])); "
    "del sys.argv[0]; runpy.run_path(sys.argv[0], run_name='__main__')"
)


@given(st.integers(0, 999), st.booleans(), st.sampled_from([0.3, 0.7]))
def test_its_nms_is_that_of_predict(seed, vote, overlap):
    random = np.random.default_rng(seed)
    corners = random.uniform(0, 60, (200, 2))
    boxes, scores = np.hstack([corners, corners + random.uniform(10, 40, (200, 2))]), random.random((200, 3)) ** 4
    boxes, scores = boxes.astype(np.float32), scores.astype(np.float32)
    (wanted,) = non_max_suppression(torch.from_numpy(boxes)[None], torch.from_numpy(scores)[None], 0.2, overlap, vote)
    torch.testing.assert_close(
        [torch.from_numpy(x) for x in suppress(boxes, scores, 0.2, overlap, vote)], list(wanted), atol=1e-3, rtol=0
    )


def test_it_is_python_of_the_boards_that_drones_carry():
    assert ast.parse(standalone_source(), feature_version=(3, 10)).body


@pytest.fixture(scope="module")
def sources(data, tmp_path_factory):
    """A large JPEG that lies on its side, a PNG of several scenes, and a video."""
    folder, photos = (
        tmp_path_factory.mktemp("sources"),
        [Image.open(path) for path in sorted(data.parent.glob("images/val/*"))],
    )
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photos[0].resize((2403, 1445)).transpose(Image.Transpose.ROTATE_90).save(folder / "large.jpg", exif=exif)
    Image.fromarray(np.vstack([np.hstack(photos[1:3]), np.hstack(photos[3:5])])).save(folder / "grid.png")
    video = cv2.VideoWriter(str(folder / "clip.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, photos[0].size)
    for photo in photos[5:8]:
        video.write(np.array(photo)[..., ::-1].copy())
    video.release()
    return sorted(map(str, folder.iterdir()))


@pytest.mark.parametrize(
    ("settings", "pixels"),
    [({}, 0.1), ({"format": "openvino", "batch_size": 2, "nms": True}, 1), ({"fp16": True}, 3)],
    ids=["onnx", "openvino-nms", "fp16"],
)
def test_alone_it_finds_what_predict_finds_with_the_model_file(trained, sources, tmp_path, settings, pixels):
    out = insulite.export(weights=trained["weights"], **settings, out=tmp_path / "out")["out"]
    command = [sys.executable, "-c", ALONE, out / "detect.py", "missing.jpg", *sources]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, "missing.jpg: cannot be opened" in result.stderr) == (1, True), result.stderr
    found = [line | one for line in map(json.loads, result.stdout.splitlines()) for one in line["detections"]]
    wanted = insulite.predict(weights=trained["weights"], source=sources, precision="fp32")
    assert {entry["image"] for entry in wanted} == set(sources)
    for ours, theirs in zip(
        *(sorted(x, key=lambda e: (e["image"], e.get("frame"), e["class"], sum(e["box"]))) for x in (found, wanted)),
        strict=True,
    ):
        assert (ours["image"], ours["frame"], ours["class"]) == (theirs["image"], theirs.get("frame"), theirs["class"])
        assert ours["box"] == pytest.approx(
            theirs["box"], abs=pixels * (15 if "large" in ours["image"] and pixels > 1 else 1)
        )
