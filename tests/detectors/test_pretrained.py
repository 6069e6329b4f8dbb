import sys
import types

import pytest
import safetensors.torch
import torch
from support import CLASSES, NARROW, TOY, lively, small
from torchvision import models, transforms

import insulite
from insulite.detectors import checkpoint, pretrained
from insulite.detectors.detector import build


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    network, folder = lively(models.resnet18()), tmp_path_factory.mktemp("resnet")
    safetensors.torch.save_file(network.state_dict(), folder / "model.safetensors")
    return network, folder


def test_the_backbone_computes_what_torchvisions_does_on_normalised_pixels(published):
    (network, folder), model = published, build("resnet18", CLASSES)
    pretrained.start_from(model, str(folder))
    images = torch.rand(1, 3, 192, 192)
    normalised = transforms.Normalize(
        **{key: getattr(models.ResNet18_Weights.DEFAULT.transforms(), key) for key in ("mean", "std")}
    )(images)
    wanted = torch.nn.Sequential(*list(network.children())[:6])(normalised)
    middle = (..., slice(8, 16), slice(8, 16))  # the padding differs: ours is black, theirs the mean colour
    torch.testing.assert_close(model.eval().backbone(images)[0][middle], wanted[middle], rtol=1e-4, atol=1e-4)


@pytest.mark.usefixtures("no_plots")
def test_its_results_and_its_students_are_labelled(published, toy_data, tmp_path, monkeypatch):
    asked = []
    hub = types.SimpleNamespace(hf_hub_download=lambda name, file: asked.append(name) or published[1] / file)
    monkeypatch.setitem(sys.modules, "huggingface_hub", hub)
    settings = TOY | {"data": toy_data, "epochs": 1, "batch_size": 12}
    teacher = insulite.train(**settings, pretrained="hf:owner/net", architecture=NARROW, out=tmp_path / "teacher")
    checkpoint.save(small("lite"), tmp_path / "student")
    variants = [{"name": "taught", "command": "distill"}]
    files = {"weights": tmp_path / "student", "teacher": teacher["weights"], "out": tmp_path / "sweep"}
    rows = insulite.sweep(**settings, **files, variants=variants, seeds=[0], timing=False)["rows"]
    assert (teacher["pretrained"], rows[0]["note"], asked) == (["hf:owner/net"], "pretrained", ["owner/net"])


def test_other_files_are_refused_without_a_download(published, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    safetensors.torch.save_file(models.resnet34().state_dict(), tmp_path / "deeper")
    (tmp_path / "text").write_text("version https://git-lfs.github.com/spec/v1")
    for name, source, message in [
        ("resnet18", tmp_path / "deeper", "not a ResNet-18"),
        ("resnet18", tmp_path / "text", "not a ResNet-18"),
        ("resnet18", "timm/resnet18", "is named hf:OWNER/NAME"),
        ("resnet18", "hf:timm/resnet18", "pretrained extra"),
        ("lite", published[1], "--model resnet18"),
    ]:
        with pytest.raises(insulite.InputError, match=message):
            pretrained.start_from(build(name, CLASSES), str(source))
