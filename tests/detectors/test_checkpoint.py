import json
import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from support import TOY, same_tensors, small

import insulite
from insulite.detectors import Architecture, Detector, build, checkpoint, fold
from insulite.errors import InputError


@pytest.fixture
def saved(tmp_path):
    model = small("pal-yolov8", ["naïve", "断裂"]).to(memory_format=torch.channels_last)
    model.update_card(canvas=(96, 160), tile=512)
    model.add_seen(np.arange(64, dtype=np.uint8).reshape(2, 32))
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
        (lambda header, _: header["architecture"].update(widths=[2048] * 5, depths=[32] * 8), "do not match"),
        (lambda header, _: header.pop("card"), "has no card"),
        (lambda header, _: header["card"].update(classes=["one"]), "names 1 classes, but predicts 2"),
        (lambda _, tensors: tensors["neck.out3.merge.norm.bias"].fill_(torch.inf), "weights are not finite"),
        (lambda _, tensors: tensors["neck.out3.merge.norm.running_var"].fill_(-1), "outputs are not finite"),
        (lambda _, tensors: tensors["neck.out3.merge.norm.bias"][:1].add_(0.001), "not those that were saved"),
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


@pytest.mark.parametrize("old", [False, True])
def test_a_file_whose_second_half_is_zeros_is_refused(saved, old):
    path = saved[1]
    if old:  # from before the checksum
        path.write_bytes(path.read_bytes().replace(b"checksum", b"whatever"))
        assert same_tensors(checkpoint.load(path), saved[0])
    content = path.read_bytes()
    path.write_bytes(content[: len(content) // 2].ljust(len(content), b"\0"))
    with pytest.raises(InputError, match="is damaged"):
        checkpoint.load(path)


def test_weights_that_are_not_finite_never_replace_a_file(saved):
    model, path = saved
    before = path.read_bytes()
    next(model.parameters()).data[0] = torch.nan
    with pytest.raises(InputError, match="not finite"):
        checkpoint.save(model, path)
    assert path.read_bytes() == before


def test_a_path_that_is_not_utf8_loads(saved):
    path = saved[1].rename(saved[1].with_name(os.fsdecode(b"mod\xe8le")))
    assert same_tensors(checkpoint.load(path), saved[0])


def test_the_true_cause_is_given(saved, monkeypatch):
    def raising(error):
        def function(*_):
            raise error

        return function

    with pytest.raises(InputError, match="is a folder"):
        checkpoint.load(saved[1].parent)
    monkeypatch.setattr(checkpoint.safetensors.torch, "load", raising(KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        checkpoint.load(saved[1])
    monkeypatch.setattr(Path, "open", raising(PermissionError(13, "Permission denied")))
    with pytest.raises(InputError, match=r"cannot be read \(Permission denied"):
        checkpoint.load(saved[1])


def test_loading_and_folding_on_other_threads_leave_the_random_numbers_alone(saved):
    torch.manual_seed(1)
    drawn = []
    with ThreadPoolExecutor(2) as pool:
        loads = [pool.submit(lambda: fold(checkpoint.load(saved[1]))) for _ in range(2)]
        while len(drawn) < 10 or not all(load.done() for load in loads):
            drawn.append(torch.rand(()).item())
    assert same_tensors(loads[0].result(), fold(saved[0]))
    torch.manual_seed(1)
    assert drawn == [torch.rand(()).item() for _ in drawn]


@pytest.mark.usefixtures("no_plots")
def test_a_change_without_effect_is_refused_unless_it_was_stored(toy_data, tmp_path):
    widths = {"widths": [8, 16, 32, 32, 32]}
    settings = TOY | {"data": toy_data, "epochs": 0, "model": "yolov7-tiny-fasternet", "architecture": widths}
    with pytest.raises(InputError, match=r"architecture\.widths would have no effect on yolov7-tiny-fasternet"):
        insulite.train(**settings, out=tmp_path / "new")
    stored = {"seed": 0, "allow_leaks": False, "cache_gb": 1, "capture": True, "compile": "auto", "pick": "last"}
    (tmp_path / "config.yaml").write_text(json.dumps(settings | stored, default=str))
    model = checkpoint.load(insulite.train(tmp_path / "config.yaml", out=tmp_path / "old")["weights"])
    model.architecture = Architecture(**model.architecture.model_dump() | widths)
    checkpoint.save(model, tmp_path / "model")
    assert checkpoint.load(tmp_path / "model").architecture.widths[0] == 8
    assert isinstance(build("yolov7-tiny", "ab", neck="csp", **widths), Detector)
