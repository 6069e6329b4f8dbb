"""Imitates Ultralytics' files: a pickled module with their class and attribute names, and a forward of its own."""

import copy
import os
import zipfile

import pytest
import torch
from support import lively
from torch import nn

from insulite import compress, detectors
from insulite.errors import InputError


class Conv(nn.Module):
    def __init__(self, before, after, kernel=1, stride=1):
        super().__init__()
        self.conv = nn.Conv2d(before, after, kernel, stride, kernel // 2, bias=False)
        self.bn, self.act = nn.BatchNorm2d(after, eps=1e-3), nn.SiLU()
        nn.init.kaiming_normal_(self.conv.weight, a=2)

    def forward(self, x):
        return self.act(self.bn(self.conv(x)) if hasattr(self, "bn") else self.conv(x))


class Bottleneck(nn.Module):
    def __init__(self, width, add):
        super().__init__()
        self.cv1, self.cv2, self.add = Conv(width, width, 3), Conv(width, width, 3), add


class C2f(nn.Module):
    def __init__(self, before, after, count, add=False):
        super().__init__()
        self.cv1, self.cv2 = Conv(before, after), Conv(after + count * after // 2, after)
        self.m = nn.ModuleList(Bottleneck(after // 2, add) for _ in range(count))

    def forward(self, x):
        joined = self.cv1(x)
        last = joined[:, joined.shape[1] // 2 :]
        for block in self.m:
            last = block.add * last + block.cv2(block.cv1(last))
            joined = torch.cat([joined, last], 1)
        return self.cv2(joined)


class SPPF(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.cv1, self.cv2, self.m = Conv(width, width // 2), Conv(2 * width, width), nn.MaxPool2d(5, 1, 2)

    def forward(self, x):
        return self.cv2(torch.cat([torch.max_pool2d(self.cv1(x), size, 1, size // 2) for size in (1, 5, 9, 13)], 1))


class Concat(nn.Module):
    def forward(self, maps):
        return torch.cat(maps, 1)


class Detect(nn.Module):
    def __init__(self, widths):
        super().__init__()
        self.reg_max, self.stride = 16, torch.tensor([8.0, 16, 32])
        self.cv2, self.cv3 = (
            nn.ModuleList(
                nn.Sequential(Conv(width, 20, 3), Conv(20, 20, 3), nn.Conv2d(20, count, 1)) for width in widths
            )
            for count in (64, 2)
        )

    def forward(self, maps):
        rows = []
        for x, sides, classes, stride in zip(maps, self.cv2, self.cv3, (8, 16, 32), strict=True):
            left, top, right, bottom = torch.einsum(
                "bsnhw,n->sbhw", sides(x).unflatten(1, (4, 16)).softmax(2), torch.arange(16.0)
            )
            across, down = torch.arange(x.shape[3]) + 0.5, torch.arange(x.shape[2])[:, None] + 0.5
            boxes = stride * torch.stack([across - left, down - top, across + right, down + bottom], 1)
            rows.append(torch.cat([boxes, classes(x).sigmoid()], 1).flatten(2))
        return torch.cat(rows, 2).mT


class Segment(Detect):
    pass


class C3k2(nn.Module):
    f = -1


class DetectionModel(nn.Module):
    def __init__(self):
        super().__init__()
        self.names = {1: "naïve", 0: "broken"}
        self.model = nn.Sequential(
            *(Conv(3, 8, 3, 2), Conv(8, 16, 3, 2), C2f(16, 16, 1, True), Conv(16, 24, 3, 2), C2f(24, 24, 2, True)),
            *(Conv(24, 32, 3, 2), C2f(32, 32, 3, True), Conv(32, 40, 3, 2), C2f(40, 40, 1, True), SPPF(40)),
            *(nn.Upsample(scale_factor=2), Concat(), C2f(72, 32, 2), nn.Upsample(scale_factor=2), Concat()),
            *(C2f(56, 24, 1), Conv(24, 24, 3, 2), Concat(), C2f(56, 32, 1), Conv(32, 32, 3, 2), Concat()),
            *(C2f(72, 40, 2), Detect((24, 32, 40))),
        )
        sources = {11: [-1, 6], 14: [-1, 4], 17: [-1, 12], 20: [-1, 9], 22: [15, 18, 21]}
        for number, layer in enumerate(self.model):
            layer.f = sources.get(number, -1)

    def forward(self, x):
        maps = []
        for layer in self.model:
            maps.append(x := layer(x if layer.f == -1 else [maps[source] for source in layer.f]))
        return x


@pytest.fixture
def theirs():
    model = lively(DetectionModel())
    compress.recalibrate(model, [torch.rand(4, 3, 64, 96)])  # so that the image reaches the head
    return model.half().float()


def fused(model):
    model = copy.deepcopy(model)
    for layer in [layer for layer in model.modules() if isinstance(layer, Conv)]:
        layer.conv = nn.utils.fuse_conv_bn_eval(layer.conv, layer.bn)
        del layer.bn
    return model


FORMS = {
    "stripped": lambda model: {"model": copy.deepcopy(model).half(), "ema": None},
    "unstripped": lambda model: {"model": DetectionModel(), "ema": model, "optimizer": {"state": {0: torch.ones(2)}}},
    "fused": lambda model: {"model": fused(model)},
}


@pytest.mark.parametrize("form", FORMS)
def test_a_yolov8_computes_the_same_here(theirs, form, tmp_path):
    torch.save(FORMS[form](theirs) | {"train_args": {"imgsz": 400}}, tmp_path / "best.pt")
    ours, images = detectors.load(tmp_path / "best.pt"), torch.rand(2, 3, 64, 96)
    found, wanted = ours(images), theirs(images)
    torch.testing.assert_close(found.boxes, wanted[..., :4], rtol=0, atol=0.01)
    torch.testing.assert_close(found.scores(), wanted[..., 4:], rtol=0, atol=1e-4)
    assert (ours.card.classes, ours.card.canvas, ours.card.pretrained) == (
        ("broken", "naïve"),
        (416, 416),
        ("best.pt",),
    )
    detectors.save(compress.prune(ours, speedup=1.5), tmp_path / "ours")
    assert detectors.load(tmp_path / "ours").card == ours.card


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda layers: setattr(layers[22], "__class__", Segment), "segmentation"),
        (lambda layers: layers.__setitem__(2, C3k2()), "YOLO11"),
        (lambda layers: setattr(layers[22], "stride", torch.tensor([4, 8, 16, 32])), "P2"),
        (lambda layers: setattr(layers[4].cv1, "act", nn.ReLU()), "ReLU in place of SiLU"),
        (lambda layers: setattr(layers[4].m[1], "add", False), "other bottlenecks"),
        (lambda layers: setattr(layers[3].conv, "dilation", (2, 2)), "another size"),
        (lambda layers: setattr(layers[14], "f", [4, -1]), "other inputs to layer 14"),
        (lambda layers: delattr(layers[9], "cv2"), "a part is missing"),
        (lambda layers: layers[0].bn.weight.data.fill_(torch.nan), "not finite"),
    ],
)
def test_other_models_are_refused_by_what_they_are(theirs, change, message, tmp_path):
    change(theirs.model)
    torch.save({"model": theirs}, tmp_path / "best.pt")
    with pytest.raises(InputError, match=rf"best\.pt: .*{message}"):
        detectors.load(tmp_path / "best.pt")


def test_other_files_are_refused_by_what_they_are(theirs, tmp_path):
    torch.save(theirs.state_dict(), tmp_path / "state dict")
    torch.save(nn.Linear(2, 2), tmp_path / "Linear")
    (tmp_path / "damaged").write_bytes((tmp_path / "state dict").read_bytes()[:5000])
    with zipfile.ZipFile(tmp_path / "TorchScript", "w") as archive:
        archive.writestr("best/constants.pkl", "")
    for path in list(tmp_path.iterdir()):
        with pytest.raises(InputError, match=f": .*{path.name}"):
            detectors.load(path)


def test_nothing_that_the_file_names_is_run(theirs, tmp_path):
    class Marker:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    torch.save({"model": theirs, "callback": Marker()}, tmp_path / "best.pt")
    assert detectors.load(tmp_path / "best.pt").card.classes == ("broken", "naïve")
    assert not (tmp_path / "ran").exists()
