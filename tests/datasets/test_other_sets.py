"""Recognising, tracking and exporting the data sets beyond OTB, on real and on made-up files."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import cv2
import numpy as np
import pytest
from helpers import draw, otbrun, scores, succeed, walk, write_rows

from otbrun.datasets import DATASET_HELP
from otbrun.datasets.data import open_data
from otbrun.datasets.registry import DATASETS

STILL = "class Still:\n    def init(s, f, b): s.b = b\n    def update(s, f): return s.b\n"


def write_images(folder, name, frames, first=1):
    folder.mkdir(parents=True, exist_ok=True)
    for number, box in enumerate(walk(frames), first):
        cv2.imwrite(str(folder / name.format(number)), draw(box), [cv2.IMWRITE_JPEG_QUALITY, 100])


def write_lasot(root, name, absent=()):
    folder = root / name.partition("-")[0] / name
    write_images(folder / "img", "{:08d}.jpg", 10)
    write_rows(folder / "groundtruth.txt", walk(10))
    write_rows(folder / "full_occlusion.txt", [[0] * 10])
    write_rows(folder / "out_of_view.txt", [[int(row in absent) for row in range(10)]])


def write_nfs(root):
    for rate, step in (("30", 8), ("240", 1)):
        write_images(root / "bee" / rate / "bee", "{:05d}.jpg", 80 // step)
        corners = np.repeat(walk(10) - [1, 1, 0, 0], 8, axis=0)
        lines = [
            f'0 {x:g} {y:g} {x + w:g} {y + h:g} {n} 0 0 1 "a bee"\n' for n, (x, y, w, h) in enumerate(corners)
        ]
        (root / "bee" / rate / "bee.txt").write_text("".join(lines) + lines[-1] * (rate == "30"))


def write_uav(root):
    write_images(root / "data_seq" / "UAV123" / "bird1", "{:06d}.jpg", 12, first=775)
    write_rows(root / "anno" / "UAV123" / "bird1_2.txt", walk(10))


def write_uavdt(root):
    write_images(root / "UAV-benchmark-S" / "S0101", "img{:06d}.jpg", 10)
    write_rows(root / "toolkit" / "anno" / "S0101_gt.txt", walk(10))


def write_tc128(root):
    write_images(root / "Hurdle_ce2" / "img", "{:04d}.jpg", 12, first=27)
    write_rows(root / "Hurdle_ce2" / "hurdle_ce2_gt.txt", walk(10))
    write_rows(root / "Hurdle_ce2" / "Hurdle_ce2_frames.txt", [[27, 36]])


def write_got10k(root):
    folder = root / "val" / "GOT-10k_Val_000001"
    write_images(folder, "{:08d}.jpg", 10)
    write_rows(folder / "groundtruth.txt", walk(10) - [1, 1, 0, 0])
    write_rows(folder / "cover.label", [[8]] * 10)
    (folder / "meta_info.ini").write_text("[METAINFO]\nresolution: (64, 48)")


def write_trackingnet(root, chunk="TRAIN_0", name="-Dz7OIf54b0_0", rows=10):
    write_images(root / "loose", "{}.jpg", 10, first=0)
    shutil.make_archive(root / chunk / "zips" / name, "zip", root / "loose")
    shutil.rmtree(root / "loose")
    write_rows(root / chunk / "anno" / f"{name}.txt", (walk(10) - [1, 1, 0, 0])[:rows])


MADE_UP = {
    "lasot": lambda root: write_lasot(root, "rubicCube-1"),
    "lasot-ext": lambda root: write_lasot(root, "atv-1"),
    "nfs": write_nfs,
    "uav123": write_uav,
    "uavdt": write_uavdt,
    "tc128": write_tc128,
    "got10k": write_got10k,
    "trackingnet": write_trackingnet,
}


@pytest.mark.parametrize("key", MADE_UP)
def test_each_layout_is_tracked_resumed_and_gated(key, finder, tmp_path, out):
    MADE_UP[key](tmp_path / "set")
    options = ["--data", tmp_path / "set"]
    succeed("track", finder, "--out", out, "--repeats", 2, "--jobs", 1, *options)
    assert len(list((out / "Finder" / key).glob("*.txt"))) == 1
    assert "skipped 2 runs" in succeed("track", finder, "--out", out, "--repeats", 2, *options).err
    printed = succeed("eval", out, "--format", "json", *options)
    found = printed.json["trackers"]["Finder"]
    assert (printed.json["dataset"], found["mean_overlap"], found["seeds"], found["notes"]) == (key, 1, 2, [])
    (tmp_path / "base.json").write_text(printed.out)
    succeed("eval", out / "Finder", "--baseline", tmp_path / "base.json", *options)
    succeed("check", *options)


def test_two_data_sets_under_one_folder_never_collide(finder, tmp_path, out):
    write_tc128(tmp_path / "tc128")
    write_images(tmp_path / "own" / "Hurdle_ce2" / "img", "{}.jpg", 7)
    write_rows(tmp_path / "own" / "Hurdle_ce2" / "groundtruth.txt", walk(7))
    both = [["--data", tmp_path / name] for name in ("tc128", "own")]
    for data, noise in zip(both, (0, 4), strict=True):
        succeed("track", finder, "--param", f"noise={noise}", "--out", out, *data)
    printed = succeed("eval", out, *both[0], *both[1], "--format", "json")
    assert [each["trackers"]["Finder"]["parameters"]["noise"] for each in printed.json["datasets"]] == [0, 4]
    (tmp_path / "base.json").write_text(printed.out)
    succeed("track", finder, "--param", "noise=9", "--force", "--out", out, *both[0])
    failed = otbrun("eval", out, *both[0], *both[1], "--baseline", tmp_path / "base.json")
    assert (failed.status, {line.split(",")[0] for line in failed.err.splitlines()[:-1]}) == (
        1,
        {"REGRESSION TC128"},
    )


@pytest.mark.parametrize(("key", "name"), [("uav123-10fps", "wakeboard7"), ("dtb70", "Surfing06")])
def test_real_sequences_are_tracked_and_scored(sets, out, key, name):
    succeed("track", "tpcf", "--data", sets / key / "dataset", "--seq", name, "--out", out)
    assert scores(out, sets / key / "dataset")["tpcf"]["targets"][name]["auc"] > 0.15


def test_got10ks_test_set_is_tracked_and_submitted_but_not_scored(sets, tmp_path, out):
    (tmp_path / "still.py").write_text(STILL)
    name, options = "GOT-10k_Test_000001", ["--data", sets / "got10k" / "dataset", "--set", "test"]
    succeed("track", f"{tmp_path}/still.py:Still", "--seq", name, "--repeats", 4, "--out", out, *options)
    assert "`otbrun export --format submission`" in otbrun("eval", out, *options[:2], "--seq", name).refusal()
    export = ["export", out, "--format", "submission", "--out", tmp_path / "s.zip"]
    assert "the server wants all" in otbrun(*export, "--data", options[1] / "test").refusal()
    assert "1 of 180" in succeed(*export, *options, "--seq", name).err
    with zipfile.ZipFile(tmp_path / "s.zip") as archive:
        assert archive.namelist() == [f"{name}/{name}_{end}.txt" for end in ("001", "002", "003", "time")]
        boxes, *_, times = (np.loadtxt(archive.open(file), delimiter=",") for file in archive.namelist())
    assert (boxes.tolist(), times.shape) == ([[395, 340, 532, 407]] * 100, (100, 3))


def test_a_real_got10k_submission_is_written_again(sets, out):
    source = sets / "got10k" / "submission_example" / "Ocean-online"
    succeed(
        "export",
        source,
        "--data",
        sets / "got10k" / "dataset" / "test",
        "--format",
        "submission",
        "--out",
        out,
    )
    with zipfile.ZipFile(out / "Ocean-online.zip") as archive:
        assert set(archive.namelist()) == {file.relative_to(source).as_posix() for file in source.glob("*/*")}
        for name in archive.namelist()[:6]:
            ours, theirs = (np.loadtxt(file, delimiter=",") for file in (archive.open(name), source / name))
            assert ours == pytest.approx(theirs, abs=1e-4)


def test_trackingnets_submission_is_flat_and_has_numbers_where_the_target_was_lost(tmp_path, out):
    write_trackingnet(tmp_path / "net", "TEST", rows=1)
    (tmp_path / "still.py").write_text(STILL.replace("return s.b", "return None"))
    succeed("track", f"{tmp_path}/still.py:Still", "--data", tmp_path / "net", "--out", out)
    succeed("export", out, "--data", tmp_path / "net", "--format", "submission", "--out", tmp_path / "s.zip")
    with zipfile.ZipFile(tmp_path / "s.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            "-Dz7OIf54b0_0.txt": b"10,10,20,20\n" * 10
        }


def test_a_set_without_a_server_has_no_submission(data, out):
    write_rows(out / "Long.txt", walk(30))
    assert (
        "no server" in otbrun("export", out, "--data", data, "--format", "submission", "--out", out).refusal()
    )


def test_lasots_absent_frames_miss_and_its_surplus_rows_are_cut(tmp_path, out):
    write_lasot(tmp_path / "set", "bird-2", absent=[4, 5])
    write_lasot(tmp_path / "set", "bird-1")  # For training.
    write_rows(out / "bird-2.txt", walk(12))
    write_rows(out / "bird-1.txt", walk(10))
    found = scores(out, tmp_path / "set")["out"]
    assert [found[key] for key in ("success", "precision", "norm_precision")] == [0.8] * 3
    write_rows(out / "bird-2.txt", walk(9))
    assert "9 rows; expected 10" in otbrun("eval", out, "--data", tmp_path / "set").refusal()


def test_got10ks_repetitions_are_pooled(tmp_path, out):
    write_got10k(tmp_path / "set")
    name, rows = "GOT-10k_Val_000001", walk(10) - [1, 1, 0, 0]
    write_rows(out / name / f"{name}_001.txt", rows)
    write_rows(out / name / f"{name}_002.txt", np.vstack([rows[:1], np.zeros((9, 4))]))
    write_rows(out / name / f"{name}_time.txt", [[0.1, 0.02]] * 10)
    found = scores(out, tmp_path / "set")["out"]
    assert [found[key] for key in ("ao", "sr75", "seeds", "fps")] == pytest.approx([0.5, 0.5, 2, 30])


def test_got10k_is_exported_as_its_toolkit_keeps_it(sets, out):
    source, data = sets / "got10k" / "results" / "run_b", sets / "got10k" / "dataset" / "val"
    options = ["--seq", "GOT-10k_Val_000001"]
    succeed("export", source, "--data", data, "--format", "got10k", "--out", out, *options)
    assert (out / "run_b" / "GOT-10k_Val_000001" / "GOT-10k_Val_000001_001.txt").exists()
    assert scores(out, data)["run_b"]["ao"] == scores(source, data, *options)["run_b"]["ao"]


def test_nfs_at_240_fps_is_had_by_name(tmp_path):
    write_nfs(tmp_path)
    assert [len(open_data(tmp_path, key).targets["bee"].truth) for key in (None, "nfs-240")] == [10, 80]


@pytest.mark.parametrize(
    ("parts", "choices"),
    [
        (["uav123", "uav20l"], "--dataset uav123 or --dataset uav20l"),
        (["dtb70", "../otb-truth"], "otb or --dataset dtb70"),
    ],
)
def test_a_folder_that_could_be_two_data_sets_is_refused(sets, tmp_path, parts, choices):
    for part in reversed(parts):
        source = sets / part / "dataset" if (sets / part / "dataset").exists() else sets / part
        shutil.copytree(
            source,
            tmp_path,
            dirs_exist_ok=True,
            ignore=shutil.ignore_patterns("img"),
            copy_function=shutil.copyfile,
        )
        for folder in [tmp_path, *tmp_path.rglob("*/")]:
            folder.chmod(0o755)
    results = sets / parts[0] / "results" / "AutoTrack"
    assert choices in otbrun("eval", results, "--data", tmp_path).refusal()
    assert scores(results, tmp_path, "--dataset", parts[0])["AutoTrack"]["auc"] == pytest.approx(
        0.475, abs=0.004
    )


def test_got10ks_parent_needs_a_set(sets):
    assert (
        "--set"
        in otbrun("eval", sets / "got10k" / "results", "--data", sets / "got10k" / "dataset").refusal()
    )


def test_a_name_that_two_sets_share_is_told_by_its_truth(sets, otb_truth, tmp_path):
    write_rows(tmp_path / "Horse1" / "groundtruth_rect.txt", walk(9))
    assert open_data(otb_truth / "Car2").dataset.key == "otb"
    assert open_data(sets / "dtb70" / "dataset" / "Car2").dataset.key == "dtb70"
    own = open_data(tmp_path)
    assert own.dataset.key_of(own.targets["Horse1"]) == "custom"


def test_the_help_and_the_manual_name_every_data_set():
    page = (Path(__file__).parents[2] / "docs" / "datasets.md").read_text()
    assert all(dataset.key in DATASET_HELP and f"`{dataset.key}`" in page for dataset in DATASETS)


def test_the_manuals_new_data_set_runs(finder, tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "new-dataset.md").read_text()
    monkeypatch.chdir(tmp_path)
    Path("reef.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    for name in ("eel", "ray"):
        write_images(tmp_path / "reef" / "frames" / name, "{}.jpg", 10)
        write_rows(tmp_path / "reef" / "labels" / f"{name}.txt", walk(10) - [1, 1, 0, 0])
    options = ["--data", "reef", "--dataset", "reef.py:Reef"]
    succeed("track", finder, *options)
    found = json.loads(succeed("eval", "results", "--format", "json", *options).out)
    assert (found["dataset"], found["coverage"]) == ("reef", "Reef, 2 of 3 targets, OPE")
    assert [found["trackers"]["Finder"][key] for key in ("auc", "precision5")] == pytest.approx([20 / 21, 1])
    assert found["trackers"]["Finder"]["attributes"]["DIM"]["targets"] == 2
