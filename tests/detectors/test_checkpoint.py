import json
import pickle

import numpy as np
import pytest
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from support import same_tensors, small

from insulite.detectors import checkpoint
from insulite.errors import InputError


@pytest.fixture
def saved(tmp_path):
    model = small("pal-yolov8", ["naïve", "断裂"]).to(memory_format=torch.channels_last)
    model.amend(canvas=(96, 160), tile=512)
    model.remember(np.arange(64, dtype=np.uint8).reshape(2, 32))
    checkpoint.save(model, tmp_path / "model.safetensors")
    return model, tmp_path / "model.safetensors"


def test_a_model_comes_back_whole(saved):
    model, path = saved
    loaded = checkpoint.load(path)
    assert same_tensors(model, loaded)
    assert (loaded.card, loaded.architecture) == (model.card, model.architecture)
    assert np.array_equal(loaded.seen, model.seen)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda header, _: header.update(format_version=99), "upgrade"),
        (lambda header, _: header["architecture"].update(head="future"), "'future' is unknown"),
        (lambda _, tensors: tensors.pop("neck.out3.merge.conv.weight"), "do not match"),
        (lambda _, tensors: tensors.update({"neck.out3.merge.norm.weight": torch.ones(3)}), "shapes"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(saved, damage, message):
    path = saved[1]
    with safe_open(path, "pt") as file:
        header, tensors = json.loads(file.metadata()["insulite"]), load_file(path)
    damage(header, tensors)
    save_file(tensors, other := path.with_name("other"), {"insulite": json.dumps(header)})
    with pytest.raises(InputError, match=message):
        checkpoint.load(other)


def test_a_pickle_is_refused_and_never_run(tmp_path):
    class Marker:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    (tmp_path / "best.pt").write_bytes(pickle.dumps(Marker()))
    with pytest.raises(InputError, match=r"best\.pt: not an insulite model"):
        checkpoint.load(tmp_path / "best.pt")
    assert not (tmp_path / "ran").exists()


def test_a_truncated_file_is_refused(saved):
    saved[1].write_bytes(saved[1].read_bytes()[:-100])
    with pytest.raises(InputError, match="damaged"):
        checkpoint.load(saved[1])
