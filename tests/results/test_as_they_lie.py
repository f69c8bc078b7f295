"""Results and truth as people really keep them."""

import json
import shutil
import zipfile

import numpy as np
import pytest
from helpers import otbrun, scores, succeed, walk, write_rows
from scipy.io import savemat

PERFECT = pytest.approx(20 / 21)


def official(otb_truth, name):
    return np.loadtxt((otb_truth / name / "groundtruth_rect.txt").read_text().replace(",", " ").splitlines())


def document(*words):
    return otbrun("eval", *words, "--format", "json").json


def shifted(frames, pixels):
    rows = walk(frames)
    rows[1:, 0] += pixels
    return rows


def test_a_stray_file_hides_no_tracker(data, out):
    for file, frames in (("A/Long", 30), ("A/Short", 22), ("B/Long", 30), ("B/Short", 22), ("Long", 30)):
        write_rows(out / f"{file}.txt", walk(frames))
    assert list(scores(out, data)) == ["A", "B"]
    assert list(scores(out, data, "--seq", "Long")) == ["A", "B"]


def test_a_few_old_files_beside_a_tracker_are_no_rival(data, out):
    for file, frames in (
        ("Long", 30),
        ("Short", 22),
        ("old/Long", 30),
        ("Long_backup", 30),
        ("Long_all_boxes", 3),
    ):
        write_rows(out / f"{file}.txt", walk(frames))
    assert list(scores(out, data)) == ["out"]


def test_pytrackings_numbered_runs_are_one_tracker(data, out):
    for number, pixels in enumerate([0, 10, 20]):
        write_rows(out / "t" / f"default_00{number}" / "Long.txt", shifted(30, pixels))
    for name in ("net_256", "net_384", "epoch_050", "epoch_060"):
        write_rows(out / "t" / name / "Long.txt", walk(30))
    found = scores(out, data)
    assert set(found) == {"t/default", "t/net_256", "t/net_384", "t/epoch_050", "t/epoch_060"}
    assert (found["t/default"]["seeds"], found["t/default"]["success"]) == (3, pytest.approx(32 / 90))
    assert found["t/default"]["targets"]["Long"]["seeds_lost"] == 1


@pytest.mark.parametrize("form", ["first axis", "last axis", "cells"])
def test_several_runs_in_one_mat_are_seeds(data, tmp_path, form):
    runs = np.array([shifted(30, pixels) for pixels in (0, 0, 0, 20, 20)])
    structs = {"first axis": [runs], "last axis": [np.moveaxis(runs, 0, 2)], "cells": runs}[form]
    (tmp_path / "results").mkdir()
    cells = np.array([[{"res": res, "type": "rect"} for res in structs]], dtype=object)
    savemat(tmp_path / "results" / "Long_t.mat", {"results": cells})
    found = scores(tmp_path / "results", data)["t"]
    assert (found["seeds"], found["success"]) == (5, pytest.approx(92 / 150))


def test_targets_with_different_counts_of_runs_are_refused(data, out):
    out.mkdir()
    for name, frames, runs in (("Long", 30, 3), ("Short", 22, 2)):
        (out / f"{name}.json").write_text(json.dumps([{"res": walk(frames).tolist()}] * runs))
    assert "2 runs of Short; expected 3" in otbrun("eval", out, "--data", data).refusal()


def test_a_result_may_lack_the_last_row_where_the_truth_is_empty(otb_truth, out):
    rows = official(otb_truth, "Board")
    write_rows(out / "short" / "Board.txt", rows[:-1])
    write_rows(out / "whole" / "Board.txt", rows)
    found = scores(out, otb_truth)
    assert found["short"]["targets"] == found["whole"]["targets"]
    assert found["short"]["success"] == pytest.approx(697 / 698, abs=0.002)
    write_rows(out / "short" / "Board.txt", rows[:-2])
    assert "696 rows; expected 698" in otbrun("eval", out, "--data", otb_truth).refusal()


@pytest.mark.parametrize(
    ("name", "rows", "note"), [("ClifBar", 329, "stops at"), ("Football1", 81, "goes on past")]
)
def test_the_lengths_that_otbs_own_runs_have_are_scored(otb_truth, out, name, rows, note):
    write_rows(out / f"{name}.txt", np.resize(official(otb_truth, name), (rows, 4)))
    found = scores(out, otb_truth)["out"]
    assert (found["auc"], note in found["notes"][0]) == (PERFECT, True)


def test_a_fault_in_what_was_not_asked_for_does_not_matter(data, out):
    write_rows(out / "good" / "Long.txt", walk(30))
    for file in (
        "good/Short.txt",
        "good/short.csv",
        "bad/Long.txt",
        "bad/long.txt",
        "aveSuccessRatePlot_1_overlap_OPE.mat",
    ):
        write_rows(out / file, [[len(file)]])
    (data / "Short" / "groundtruth_rect.txt").write_text("broken")
    shutil.copy(data / "Long" / "groundtruth_rect.txt", data / "Short" / "groundtruth.txt")
    assert scores(out, data, "--seq", "Long", "--trackers", "good")["good"]["auc"] == PERFECT


def test_several_data_sets_in_one_folder_each_get_their_own(otb_truth, sets, out):
    lasot, uav, tc128 = (sets / key / "dataset" for key in ("lasot", "uav123", "tc128"))
    for name in ("Bird2", "Car4", "Basketball"):
        write_rows(out / f"{name}.txt", official(otb_truth, name))
    shutil.copy(lasot / "bird" / "bird-2" / "groundtruth.txt", out / "bird-2.txt")
    shutil.copy(lasot / "dog" / "dog-1" / "groundtruth.txt", out / "dog-1.txt")
    for name in ("car4", "bird1_1"):
        shutil.copy(uav / "anno" / "UAV123" / f"{name}.txt", out / f"uav_{name}.txt")
    shutil.copy(tc128 / "Deer" / "Deer_gt.txt", out / "tpl_Deer.txt")
    found = document(out, *(word for folder in (otb_truth, lasot, uav, tc128) for word in ("--data", folder)))
    assert {each["dataset"]: list(each["trackers"]["out"]["targets"]) for each in found["datasets"]} == {
        "otb": ["Basketball", "Bird2", "Car4"],
        "lasot": ["bird-2", "dog-1"],
        "uav123": ["bird1_1", "car4"],
        "tc128": ["Deer"],
    }


def test_a_folder_of_another_data_sets_results_is_not_taken_for_its_shared_names(otb_truth, oracle, sets):
    assert (
        "no OPE results"
        in otbrun("eval", oracle / "results", "--data", sets / "uav123" / "dataset").refusal()
    )
    refusal = otbrun("eval", sets / "tc128" / "results", "--data", otb_truth).refusal()
    assert "no OPE results for these sequences" in refusal
    keys = ["uav123", "uav123-10fps", "uav20l", "dtb70"]
    words = [word for key in keys for word in (sets / key / "results", "--data", sets / key / "dataset")]
    found = document(*words, "--trackers", "AutoTrack")["datasets"]
    assert [round(each["trackers"]["AutoTrack"]["auc"], 3) for each in found] == [0.472, 0.477, 0.349, 0.478]


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("OTBtb100/mine/Deer.txt", "mine"),
        ("OTBotb2015/mine/Deer.txt", "mine"),
        ("mine/OTB100/Deer.txt", "mine"),
        ("mine_tracking_result/Deer.txt", "mine"),
        ("Deer_mine.txt", "mine"),
        ("mine/Deer/Deer_001.txt", "mine"),
        ("mine/Deer/result.json", "mine"),
        ("ostrack/vit_256/otb/Deer.txt", "ostrack/vit_256"),
    ],
)
def test_a_tracker_is_found_and_named(otb_truth, tmp_path, file, name):
    path = write_rows(tmp_path / "results" / file, official(otb_truth, "Deer"))
    write_rows(tmp_path / "results" / "TC128" / "other" / "Deer.txt", walk(71))
    if path.suffix == ".json":
        path.write_text(json.dumps({"res": official(otb_truth, "Deer").tolist(), "type": "rect"}))
    assert {key: t["auc"] for key, t in scores(tmp_path / "results", otb_truth).items()} == {name: PERFECT}


def test_own_sequences_may_be_a_part_of_a_data_set(tmp_path, out):
    write_rows(tmp_path / "own" / "boat1" / "groundtruth.txt", walk(9))
    for name in ("boat1", "boat2"):
        write_rows(out / f"{name}.txt", walk(9))
    assert scores(out, tmp_path / "own")["out"]["auc"] == PERFECT


def test_our_trackers_may_have_the_name_of_a_data_set(finder, data, out):
    for name in ("lasot", "custom", "tre"):
        succeed("track", finder, "--name", name, "--seq", "Short", "--data", data, "--out", out)
    assert list(scores(out, data)) == ["custom", "lasot", "tre"]


def test_a_zip_is_read_as_its_folder(finder, data, out, tmp_path):
    succeed("track", finder, "--param", "noise=3", "--repeats", 2, "--data", data, "--out", out)
    assert scores(shutil.make_archive(tmp_path / "boxes", "zip", out), data) == scores(out, data)
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        archive.write(out / "Finder" / "Long.txt", "Long.txt")
    assert list(scores(tmp_path / "t.zip", data)) == ["t"]


@pytest.mark.parametrize("layout", ["anno", "json", "nested", "parent"])
def test_otbs_truth_is_found_in_other_layouts(otb_truth, tmp_path, out, layout):
    rows, root = official(otb_truth, "Deer"), tmp_path / "root"
    write_rows(out / "Deer.txt", rows)
    places = {
        "anno": "deer.txt",
        "nested": "Deer/Deer/groundtruth_rect.txt",
        "parent": "OTB2015/Deer/groundtruth_rect.txt",
    }
    file = write_rows(root / places.get(layout, "OTB100.json"), rows, "\t")
    if layout == "json":
        file.write_text(json.dumps({"Deer": {"gt_rect": rows.tolist()}}))
    found = document(out, "--data", root)
    assert (found["coverage"], found["trackers"]["out"]["auc"]) == ("OTB-2013, 1 of 51 targets, OPE", PERFECT)


def test_other_truth_under_otbs_names_is_never_labelled_otb(otb_truth, tmp_path, out):
    rows = official(otb_truth, "Deer")
    rows[:, 2:] += rows[:, :2]
    write_rows(tmp_path / "copy" / "Deer" / "groundtruth_rect.txt", rows)
    write_rows(out / "Deer.txt", rows)
    finished = otbrun("eval", out, "--data", tmp_path / "copy", "--published", "--format", "json")
    assert (finished.json["dataset"], finished.json["coverage"]) == (
        "custom",
        "copy (not OTB), 1 target, OPE",
    )
    assert list(finished.json["trackers"]) == ["out"]
    assert "the ground truth of Deer is not OTB's" in finished.err


def test_tiger1_cut_to_its_scored_rows_is_still_official(otb_truth, tmp_path, out):
    for file in (tmp_path / "copy" / "Tiger1" / "groundtruth_rect.txt", out / "Tiger1.txt"):
        write_rows(file, official(otb_truth, "Tiger1")[5:], " ")
    assert document(out, "--data", tmp_path / "copy")["dataset"] == "otb"


def test_truth_or_results_scaled_to_1_are_refused(data, out):
    write_rows(out / "Long.txt", walk(30) / 64)
    assert "Long.txt, line 1" in otbrun("eval", out, "--data", data).refusal()
    write_rows(data / "Long" / "groundtruth_rect.txt", walk(30) / 64)
    assert (
        "groundtruth_rect.txt: the boxes seem scaled from 0 to 1"
        in otbrun("eval", out, "--data", data).refusal()
    )


def write_curves(folder, trackers, targets, value):
    folder.mkdir(exist_ok=True)
    names = np.array([f"t{n}" for n in range(trackers)], dtype=object)
    for kind, points in (("overlap", 21), ("error", 51)):
        curves = np.full((trackers, targets, points), value) * np.linspace(0.5, 1.5, targets)[:, None]
        file = folder / f"aveSuccessRatePlot_{trackers}alg_{kind}_OPE.mat"
        savemat(file, {"nameTrkAll": names, "aveSuccessRatePlot": curves})


def test_saved_curves_of_100_targets_give_their_mean_and_no_more(otb_truth, out):
    write_curves(out, 2, 100, 0.5)
    found = document(out, "--data", otb_truth)
    assert (found["coverage"], found["trackers"]["t1"]["auc"]) == (
        "TB-100, 100 of 100 targets, OPE",
        pytest.approx(0.5),
    )
    assert (
        found["trackers"]["t1"]["targets"]["Deer"]["auc"]
        is found["trackers"]["t1"]["attributes"]["IV"]["auc"]
        is None
    )
    assert (
        "order of its 100 targets" in otbrun("eval", out, "--data", otb_truth, "--set", "otb2013").refusal()
    )


def test_saved_curves_of_a_trial_run_are_passed_over(otb_truth, out):
    write_curves(out, 2, 51, 0.5)
    write_curves(out, 3, 2, 0.1)
    assert {name: t["auc"] for name, t in scores(out, otb_truth).items()} == pytest.approx(
        {"t0": 0.5, "t1": 0.5}
    )


def test_newer_published_trackers_cover_all_100_targets(otb_truth, oracle, out):
    import pandas as pd

    write_curves(out, 1, 100, 0.5)
    found = scores(out, otb_truth, "--published")
    expected = pd.read_csv(oracle / "published_tb100.csv").groupby("tracker").auc.mean().to_dict()
    assert {name: t["auc"] for name, t in found.items() if t["published"]} == pytest.approx(expected)
    assert [round(found["MDNet"][key], 4) for key in ("auc", "precision")] == [0.6776, 0.9094]
