import shutil

import pytest
from support import NARROW, ROOT, TOY

import insulite
from insulite.detectors import checkpoint
from insulite.engine import cli
from insulite.engine.config.flags import read_flags
from insulite.engine.config.resolve import resolve


def flags(command, *words):
    files, _, settings = read_flags(command, words)
    return resolve(command, files, settings)


def test_files_stack_and_flags_win_wherever_they_stand(tmp_path):
    (tmp_path / "a.yaml").write_text("data: here\nepochs: 5\noptimizer: {lr: 1e-3, name: sgd}")
    (tmp_path / "b.yaml").write_text("cfg: a.yaml\noptimizer.momentum: 0.5\nbatch_size: 8")
    config = flags("train", "--batch-size=2", "--cfg", str(tmp_path / "b.yaml"), "--minutes", "3", "--allow_leaks")
    assert (config.batch_size, config.epochs, config.minutes, config.allow_leaks) == (2, None, 3, True)
    assert (config.optimizer.lr, config.optimizer.name, config.optimizer.momentum) == (0.001, "sgd", 0.5)


@pytest.mark.parametrize(
    ("words", "size"),
    [(["320"], 320), (["384", "640"], (384, 640)), (["[384,640]"], (384, 640)), (["384x640"], (384, 640))],
)
def test_image_size_as_people_type_it(words, size):
    assert flags("train", "--data", "d", "--image_size", *words).image_size == size


def test_a_config_as_windows_saves_it_and_class_names_that_look_like_values(tmp_path):
    (tmp_path / "c.yaml").write_bytes(
        "\ufeffdata: café\r\nclasses: {keep: [no, 010, 1.5], rename: {a.b: on}}\r\ncapture: no\r\n".encode()
    )
    config = resolve("train", tmp_path / "c.yaml", {})
    assert (config.data.name, config.capture) == ("café", False)
    assert (config.classes.keep, config.classes.rename) == (("no", "010", "1.5"), {"a.b": "on"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"epoch: 3", "'epoch' is not a setting; did you mean 'epochs'?"),
        (b"lr: 3", "did you mean 'optimizer.lr'?"),
        (b"augment: {mosiac: 1}", "'augment.mosiac' is not a setting; did you mean 'mosaic'?"),
        (b"prune: {speed_up: 2}", "did you mean 'speedup'?"),
        (b"epochs: 3\nepochs: 4", ":2: the key 'epochs' appears twice"),
        (b"epochs: -1", "epochs: input should be greater than or equal to 0"),
        (b"model: yolov8", "'yolov8' is unknown; did you mean"),
        (b"image_size: 100", "multiples of 32"),
        (b"optimizer: {lr: .nan}", "optimizer.lr: input should be a finite number"),
        (b"epochs: true", "'epochs' needs a value"),
        (b"a: &a [x, x]\n" + b"".join(b"%c: &%c [*%c, *%c, *%c]\n" % (n, n, *[n - 1] * 3) for n in range(98, 122)), ""),
        (b"a: [", "not valid YAML"),
        (b"cfg: bad.yaml", "includes itself"),
        (b"a: " + b"[" * 50 + b"]" * 50, "nested deeper"),
        (b"out: !!python/object/apply:os.getcwd []", "out"),
        ("data: é".encode("latin-1"), "not UTF-8"),
    ],
)
def test_a_bad_config_gets_one_line_naming_file_and_cause(tmp_path, capsys, text, message):
    (tmp_path / "bad.yaml").write_bytes(text)
    assert cli.main("train", ["--cfg", str(tmp_path / "bad.yaml"), "--data", "d"]) == 2
    error = capsys.readouterr().err
    assert "bad.yaml" in error
    assert message in error
    assert error.count("\n") == 1


def test_a_pipeline_flag_reaches_every_stage_and_a_section_only_its_own():
    config = flags("pipeline", "--cfg", "demo", "--epochs", "1", "--prune.epochs", "2", "--speedup", "3")
    assert [config.train["epochs"], config.prune["epochs"], config.distill["epochs"]] == [1, 2, 1]
    assert config.prune["speedup"] == 3
    timed = flags("pipeline", "--cfg", "demo", "--minutes", "9", "--distill.minutes", "2")
    assert not {"epochs", "minutes"} & timed.train.keys()
    assert (timed.minutes, timed.distill["minutes"]) == (9, 2)


def test_a_pipeline_recipe_serves_a_single_command():
    config = flags("prune", "--cfg", "pal-yolov8", "--data", "d", "--weights", "w")
    assert (config.speedup, config.epochs, config.loss.focaler, config.optimizer.name) == (1.7, 500, True, "sgd")
    assert flags("train", "--cfg", "pal-yolov8", "--cfg", "crop-recipe", "--data", "d").optimizer.name == "muon"


def test_the_saved_config_is_what_ran_and_runs_again(toy_data, tmp_path, no_plots):
    first = insulite.train(data=toy_data, architecture=NARROW, epochs=1, out=tmp_path / "a", **TOY)
    saved = resolve("train", first["out"] / "config.yaml", {})
    assert (saved.model, saved.optimizer.lr, saved.augment.crop_size) == ("lite", 0.003, 96)
    assert (
        insulite.train(first["out"] / "config.yaml", out=tmp_path / "b")["weights"].read_bytes()
        == first["weights"].read_bytes()
    )


@pytest.mark.parametrize("flag", ["--optimizer.lr", "--epochs", "--resume", "--out", "--model", "--prune.speedup"])
def test_a_flag_without_its_value_is_refused(flag):
    with pytest.raises(insulite.InputError, match=f"'{flag[2:]}' needs a value"):
        flags("pipeline", "--data", "d", flag)


def test_a_missing_file_is_not_taken_for_a_recipe_but_a_copied_recipe_works(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(insulite.InputError, match="no such config file; the shipped recipe is --cfg demo"):
        flags("train", "--cfg", "configs/demo.yaml")
    shutil.copy(ROOT / "configs/pal-yolov8.yaml", "mine.yaml")
    assert flags("train", "--cfg", "mine.yaml", "--data", "d").optimizer.name == "sgd"


def test_the_habits_of_yolo_users(capsys):
    typed = ["a.jpg", "b", "--weights", "included", "--imgsz", "320", "--batch", "2", "--conf", "0.4", "--iou", "0.6"]
    config = flags("predict", *typed)
    assert (config.source, config.weights) == (("a.jpg", "b"), checkpoint.INCLUDED)
    assert (config.image_size, config.batch_size, config.threshold, config.nms_iou) == (320, 2, 0.4, 0.6)
    assert flags("train", "data=d", "imgsz=320", "--epochs", "2").image_size == 320
    assert flags("pipeline", "d", "--weights", "included", "--stages", "prune").prune["weights"] == "included"
    assert cli.main(None, ["--version"]) == 0
    assert capsys.readouterr().out == f"insulite {insulite.__version__}\n"
    with pytest.raises(SystemExit):
        cli.main(None, ["val", "--help"])
    text = capsys.readouterr().out
    assert text.index("insulite evaluate") < text.index("main settings") < text.index("--data") < text.index("--device")
