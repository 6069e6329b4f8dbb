import json
import os
import subprocess
import sys

import pytest
import torch
from PIL import Image
from support import ROOT, small

import insulite
from insulite.compress.graph import trace
from insulite.compress.pruning import remove_channels
from insulite.detectors import checkpoint
from insulite.engine.commands import prune as prune_command
from insulite.engine.export import latency, quantize
from insulite.engine.export.onnx_graph import to_onnx, traced
from insulite.engine.inference.export_backends import is_installed, optional, runner_for
from insulite.engine.inference.torch_backend import TorchRunner

pytestmark = [
    pytest.mark.skipif(not is_installed("openvino"), reason="needs the export extra"),
    pytest.mark.usefixtures("no_plots"),
]


# Between them these hold every block, pruned; the trained model below is whole.
@pytest.mark.parametrize("name", ["pal-yolov8", "yolov7-tiny", "od-yolov7-tiny", "yolov7"])
def test_both_runtimes_agree_with_torch_at_another_batch_size(name):
    model, pixels = small(name), torch.randint(256, (3, 64, 96, 3), dtype=torch.uint8)
    groups = trace(model).groups
    model = remove_channels(model, groups, [torch.randperm(group.size)[: group.size * 2 // 3] for group in groups])
    model.update_card(canvas=(64, 96))
    graph, (boxes, scores) = to_onnx(model, None), TorchRunner(model, torch.device("cpu"), "fp32")(pixels)
    assert {node.domain for node in graph.graph.node} == {""}
    assert "BatchNormalization" not in {node.op_type for node in graph.graph.node}
    assert str(ROOT).encode() not in graph.SerializeToString()
    for runtime in ("onnx", "openvino"):
        exported = runner_for(graph.SerializeToString(), runtime)(pixels)
        torch.testing.assert_close(exported[0], boxes, atol=0.05, rtol=0)
        torch.testing.assert_close(exported[1], scores, atol=1e-4, rtol=0)


@pytest.mark.parametrize(
    "options", [{"format": "onnx", "nms": True, "batch_size": 3}, {"format": "openvino", "nms": True}]
)
def test_an_export_scores_and_predicts_like_its_model(trained, data, tmp_path, options):
    exported = insulite.export(weights=trained["weights"], data=data, out=tmp_path / "out", **options)
    exact = insulite.evaluate(weights=trained["weights"], data=data, precision="fp32", out=tmp_path / "exact")
    assert exported["map50"] == pytest.approx(exact["map50"], abs=1e-3)
    assert (exported["parameters"], exported["gflops"]) == pytest.approx((trained["parameters"], trained["gflops"]))
    ours, theirs = (
        insulite.predict(weights=result["weights"], source=data.parent / "images/val", precision="fp32")
        for result in (exported, trained)
    )
    assert [entry["class"] for entry in ours] == [entry["class"] for entry in theirs]
    assert ours[0]["box"] == pytest.approx(theirs[0]["box"], abs=0.05)
    assert (
        insulite.evaluate(weights=exported["weights"], data=data, split="train", out=tmp_path / "seen")["leaked"] == 96
    )


def test_int8_keeps_decoding_in_float(trained, data, tmp_path):
    exported = insulite.export(weights=trained["weights"], data=data, int8=True, max_drop=0.15, out=tmp_path / "out")
    assert exported["map50"] > trained["map50"] - 0.15
    graph = optional("onnx").load(exported["weights"])
    makers = {output: node.op_type for node in graph.graph.node for output in node.output}
    assert list(makers.values()).count("QuantizeLinear") > 50
    assert "DequantizeLinear" not in {makers["boxes"], makers["scores"]}
    assert json.loads({entry.key: entry.value for entry in graph.metadata_props}["classes"])[1] == "broken"


def test_int8_that_loses_too_much_leaves_layers_in_float(trained, data, tmp_path, monkeypatch):
    monkeypatch.setattr(quantize, "sample_pixels", lambda *_: torch.zeros(1, 96, 160, 3, dtype=torch.uint8))
    monkeypatch.setattr(quantize, "SECTIONS", 2)
    result = insulite.export(weights=trained["weights"], data=data, format="openvino", int8=True, out=tmp_path / "out")
    assert result["float_convolutions"] > 0


def test_int8_that_still_loses_too_much_is_not_written(trained, data, tmp_path, monkeypatch):
    blind = small("lite")
    blind.update_card(canvas=(96, 160))
    monkeypatch.setattr("insulite.engine.commands.export.quantize", lambda *_: (to_onnx(blind, 1), 0))
    result = insulite.export(weights=trained["weights"], data=data, int8=True, out=tmp_path / "out")
    assert (result["passed"], "INT8 loses" in result["faults"][0]) == (False, True)
    assert not (tmp_path / "out").exists()


def test_a_latency_budget_is_measured_in_the_named_runtime(trained, data, tmp_path, monkeypatch):
    def fake(model, runtime, *_):
        assert runtime == "openvino"
        return sum(parameter.numel() for parameter in model.parameters()) / 1e4

    monkeypatch.setattr(prune_command, "latency_ms", fake)
    result = insulite.prune(
        weights=trained["weights"], data=data, latency_ms=9, runtime="openvino", epochs=0, out=tmp_path / "out"
    )
    assert 9 / 1.1 <= result["prune"]["after_recalibration"]["latency_ms"] <= 9
    assert latency.latency_ms(checkpoint.load(result["weights"]), "torch", torch.device("cpu"), 1) > 0


def test_an_export_that_disagrees_is_not_written(trained, tmp_path, monkeypatch):
    def shifted(model, *options):
        other = checkpoint.load(trained["weights"])
        other.card = model.card
        other.neck.out3[0].norm.bias.data += 0.05
        return to_onnx(other, *options)

    monkeypatch.setattr("insulite.engine.commands.export.to_onnx", shifted)
    result = insulite.export(weights=trained["weights"], out=tmp_path / "out")
    assert "differs from PyTorch" in result["faults"][0]
    assert not (tmp_path / "out").exists()


def test_a_foreign_file_is_refused(tmp_path):
    (tmp_path / "other.onnx").write_bytes(b"no graph")
    with pytest.raises(insulite.InputError, match=r"other\.onnx: not a file that insulite exported"):
        insulite.load(tmp_path / "other.onnx")


def test_the_runtimes_load_without_their_telemetry():
    script = (
        "import os, sys; from insulite.engine.inference.export_backends import optional\n"
        "optional('openvino'); optional('onnxruntime')\n"
        "assert not any(name.startswith('openvino_telemetry.') for name in sys.modules)\n"
        "assert os.environ['ORT_DISABLE_TELEMETRY'] == '1'"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


def test_a_graph_with_nms_keeps_a_crowd_of_objects_takes_an_empty_photo_and_suits_old_runtimes(tmp_path):
    model = small("lite")
    for level, bias in zip(model.head.levels, (5.0, -20.0, -20.0), strict=True):
        level.branches[0].weight.data.zero_()
        level.branches[0].bias.data = torch.tensor([9.0, 8] + [0] * 14).repeat(4)
        level.branches[1].weight.data.zero_()
        level.branches[1].bias.data = torch.tensor([bias, -20, -20])
    for name, count in (("crowded", 24 * 24), ("empty", 0)):
        checkpoint.save(model, tmp_path / "model.safetensors")
        shared = {"weights": tmp_path / "model.safetensors", "image_size": 192, "nms": True, "dynamic": True}
        for format_name in ("onnx", "openvino"):
            path = insulite.export(**shared, format=format_name, out=tmp_path / name / format_name)["weights"]
            assert len(insulite.load(path)(Image.new("RGB", (192, 192))).boxes) == count
        model.head.levels[0].branches[1].bias.data[0] = -20
    assert optional("onnx").load(tmp_path / "empty/onnx/model.onnx").ir_version == 8


def test_the_other_exporter_takes_over_for_an_operator_that_the_first_lacks():
    class Odd(torch.nn.Module):
        def forward(self, x):
            return torch.special.sinc(x)

    graph = traced(Odd(), {"x": torch.zeros(2, 3)}, ["y"], {"x": {0: "batch"}})
    x = torch.rand(5, 3)
    (y,) = optional("onnxruntime").InferenceSession(graph.SerializeToString()).run(None, {"x": x.numpy()})
    torch.testing.assert_close(torch.from_numpy(y), torch.special.sinc(x))


@pytest.mark.parametrize("format_name", ["onnx", "openvino"])
def test_an_export_opens_in_a_folder_whose_name_is_not_utf_8(trained, tmp_path, format_name):
    exported = insulite.export(weights=trained["weights"], format=format_name, out=tmp_path / "out")
    moved = exported["out"].rename(tmp_path / os.fsdecode(b"mod\xe8les"))
    assert insulite.load(moved / exported["weights"].name).classes[1] == "broken"
