import math

import pytest
import torch
from support import CLASSES, lively, small
from torch import nn
from torch.nn import functional
from torch.utils.flop_counter import FlopCounterMode

from insulite.detectors import anchors
from insulite.detectors.blocks.concat import concatenate
from insulite.detectors.blocks.depthwise import BoxBlur, Depthwise, PolyKernel, as_dense
from insulite.detectors.blocks.odconv import ODConv
from insulite.detectors.cost import Cost
from insulite.detectors.detector import build
from insulite.detectors.fuse import fold
from insulite.detectors.spec import MODELS
from insulite.detectors.transfer import with_classes

DFL = 16  # the published YOLOv8 counts its fixed bin weights
ODCONV_NORMS = 384  # the published count leaves ODConv's output BNs unfolded
# Parameters as built, parameters folded, and GFLOPs by torch's counter, for three classes at 640×640.
SIZES = {
    "yolov8n": (3_011_433 - DFL, 3_006_233 - DFL, 8.085),
    "yolov8s": (11_136_761 - DFL, 11_126_745 - DFL, 28.437),
    "yolov8n-pki": (2_733_673 - DFL, 2_727_177 - DFL, 7.571),
    "pal-yolov8": (2_321_001 - DFL, 2_314_505 - DFL, 6.889),
    "yolov7-tiny": (6_020_400, 6_012_040, 13.038),
    "yolov7-tiny-fasternet": (4_097_060, 4_088_180, 8.367),
    "yolov7-tiny-slimneck": (3_850_964, 3_841_732 - ODCONV_NORMS, 7.609),
    "od-yolov7-tiny": (5_488_852, 5_477_380 - ODCONV_NORMS, 10.598),
    "yolov7": (37_207_344, 36_490_696, 103.186),
}


@pytest.mark.parametrize("name", SIZES)
def test_sizes_are_the_published_ones(name):
    model = build(name, CLASSES)
    cost = Cost(model)
    assert sum(parameter.numel() for parameter in model.parameters()) == SIZES[name][0]
    assert cost.parameters == SIZES[name][1]
    assert cost.gflops() == pytest.approx(SIZES[name][2], abs=0.002)


@pytest.mark.parametrize("name", ["yolov8n", "od-yolov7-tiny"])
def test_flops_agree_with_torch_on_another_shape(name):
    model = build(name, CLASSES)
    with FlopCounterMode(display=False) as counter:
        fold(model).outputs(torch.zeros(1, 3, 96, 160))
    assert Cost(model).gflops(96, 160) == pytest.approx(counter.get_total_flops() / 1e9)


@pytest.mark.parametrize("name", MODELS)
def test_folding_is_exact_and_leaves_no_norm(name):
    model, images = small(name).double(), torch.rand(2, 3, 32, 64).double()
    folded = fold(model)
    torch.testing.assert_close(folded(images)[:2], model(images)[:2], rtol=1e-9, atol=1e-9)
    assert not any(isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d | PolyKernel) for layer in folded.modules())


def test_any_backbone_fits_any_neck_and_head():
    model = lively(build("yolov8n", CLASSES, backbone="fasternet", head="decoupled"))
    images = torch.rand(1, 3, 32, 64)
    torch.testing.assert_close(fold(model)(images).scores(), model(images).scores())


@pytest.mark.parametrize("kernel", [(3, 3), (1, 11), (11, 1), (11, 11)])
def test_the_dense_form_of_a_depthwise_layer_has_its_values_and_gradients(kernel):
    layer, x = Depthwise(8, kernel).double(), torch.randn(2, 8, 13, 9).double().requires_grad_()
    ours, theirs, direction = (
        functional.conv2d(x, as_dense(layer.weight), layer.bias, 1, layer.padding),
        layer(x),
        torch.randn(2, 8, 13, 9).double(),
    )
    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close(*(torch.autograd.grad(y, [x, *layer.parameters()], direction) for y in (ours, theirs)))


def test_the_summed_kernel_and_the_blur_equal_their_definitions():
    layer, x = PolyKernel(4).double(), torch.randn(2, 4, 9, 14).double()
    torch.testing.assert_close(layer(x), x + sum(nn.Conv2d.forward(branch, x) for branch in layer.branches))
    torch.testing.assert_close(BoxBlur(7)(x), functional.avg_pool2d(x, 7, 1, 3))


def test_odconv_equals_one_convolution_per_image():
    layer, images = lively(ODConv(6, 10)), torch.randn(3, 6, 5, 4)
    for x, y in zip(images, layer(images), strict=True):
        summary = layer.norm(layer.squeeze(x.mean((1, 2)))[None]).relu()[0]
        kernel = sum(share * layer.weight[..., n] for n, share in enumerate(layer.kernel_gate(summary).softmax(0)))
        gated = x * layer.input_gate(summary).sigmoid()[:, None, None]
        expected = (
            functional.conv2d(gated, kernel[..., None, None]) * layer.output_gate(summary).sigmoid()[:, None, None]
        )
        torch.testing.assert_close(y, expected)


def test_distribution_decoding_of_one_cell():
    model, images = small("yolov8n"), torch.rand(1, 3, 64, 96)
    sides, classes = model.outputs(images)[1]  # stride 16, 4 rows of 6
    left, top, right, bottom = (sides[0, :, 2, 5].view(4, 16).softmax(1) @ torch.arange(16.0)).tolist()
    predictions, index = model(images), 8 * 12 + 2 * 6 + 5
    assert predictions.boxes[0, index].tolist() == pytest.approx(
        [16 * (5.5 - left), 16 * (2.5 - top), 16 * (5.5 + right), 16 * (2.5 + bottom)], abs=1e-3
    )
    torch.testing.assert_close(predictions.scores()[0, index], classes[0, :, 2, 5].sigmoid())


def test_anchor_decoding_of_one_slot():
    model, images = small("yolov7-tiny"), torch.rand(1, 3, 64, 96)
    x, y, width, height, objectness, *classes = model.outputs(images)[1][0][0, 8:16, 2, 5].sigmoid().tolist()
    x, y = 16 * (2 * x - 0.5 + 5), 16 * (2 * y - 0.5 + 2)
    width, height = 62 * (2 * width) ** 2, 45 * (2 * height) ** 2
    predictions, index = model(images), 3 * (8 * 12 + 2 * 6 + 5) + 1
    assert predictions.boxes[0, index].tolist() == pytest.approx(
        [x - width / 2, y - height / 2, x + width / 2, y + height / 2], abs=1e-3
    )
    assert predictions.scores()[0, index].tolist() == pytest.approx([objectness * value for value in classes])


def test_anchors_are_refitted_only_if_they_fit_badly():
    usual = torch.tensor(anchors.TINY).float()
    assert anchors.refitted(usual.repeat(5, 1) * 1.3, usual) is usual
    cracks = torch.stack([torch.empty(200).uniform_(math.log(60), math.log(600)).exp(), torch.rand(200) * 2 + 2], 1)
    assert anchors.coverage(cracks, usual) < 0.5
    assert anchors.coverage(cracks, anchors.refitted(cracks, usual)) == 1


@pytest.mark.parametrize("name", ["yolov8n", "yolov7-tiny", "od-yolov7-tiny"])
def test_shared_classes_keep_their_outputs_under_a_new_list(name):
    model, images = small(name), torch.rand(1, 3, 64, 64)
    before, after = model(images), with_classes(model, ["insulator", "nest", "rust", "flashover"])(images)
    torch.testing.assert_close(after.boxes, before.boxes)
    torch.testing.assert_close(after.scores()[..., [0, 3]], before.scores()[..., [2, 0]])
    assert after.scores()[..., 1:3].max() < 0.05


def test_concatenation_has_torchs_gradient_in_bf16():
    maps = [torch.randn(2, width, 3, 3).bfloat16().requires_grad_() for width in (2, 5)]
    upstream = torch.randn(2, 7, 3, 3).bfloat16()
    ours, theirs = (torch.autograd.grad(joined, maps, upstream) for joined in (concatenate(maps), torch.cat(maps, 1)))
    torch.testing.assert_close(ours, theirs, rtol=0, atol=0)
