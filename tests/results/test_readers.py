import json
from pathlib import Path

import numpy as np
import pytest
from helpers import otbrun, scores, walk, write_rows
from scipy.io import savemat

from otbrun.results.result_types import runs_from

PERFECT = pytest.approx(20 / 21)


@pytest.fixture
def truth(tmp_path):
    for number in (1, 2):
        write_rows(tmp_path / "truth" / "Jogging" / f"groundtruth_rect.{number}.txt", walk(307) * number)
    write_rows(tmp_path / "truth" / "Tiger1" / "groundtruth_rect.txt", walk(354))
    return tmp_path / "truth"


def write_mat(path, **run):
    path.parent.mkdir(parents=True, exist_ok=True)
    savemat(path, {"results": np.array([[run]], dtype=object)})


def test_each_toolkits_layout_is_read_as_it_lies(truth, out):
    for n in (1, 2):
        rows = walk(307) * n
        write_rows(out / "OTB2013" / "got" / f"Jogging.{n}.txt", rows)
        write_rows(out / "OTB2013" / "got" / "times" / f"Jogging.{n}_time.txt", [[0.01]] * 307)
        write_rows(out / "OTB100" / "pysot" / f"Jogging-{n}.txt", rows)
        write_rows(out / "dimp" / "dimp50" / f"Jogging_{n}.txt", rows, "\t")
        write_rows(out / "dimp" / "dimp50" / f"Jogging_{n}_time.txt", [[0.02]] * 307)
        write_rows(out / "sheet" / f"JOGGING({n}).CSV", rows, ";")
        write_mat(out / "results_OPE" / f"jogging-{n}_LADCF_HC.mat", res=rows, type="rect", fps=7)
        write_mat(out / "results_OPE" / f"Jogging_{n}_Frag.mat", res=rows.T, transformType="rect")
        (out / "OPE" / "json").mkdir(parents=True, exist_ok=True)
        run = {"res": rows.tolist(), "resType": "rect", "fps": 3}
        (out / "OPE" / "json" / f"Jogging-{n}.json").write_text(json.dumps([run]))
    for stray in ("README.txt", ".DS_Store", "._Jogging-1.txt", "Thumbs.db"):
        (out / "sheet" / stray).write_text("stray")
    found = scores(out, truth)
    speeds = {
        "got": 100,
        "pysot": None,
        "dimp/dimp50": 50,
        "sheet": None,
        "LADCF_HC": 7,
        "Frag": None,
        "json": 3,
    }
    assert {name: tracker["fps"] for name, tracker in found.items()} == pytest.approx(speeds)
    assert all(tracker["auc"] == PERFECT and len(tracker["targets"]) == 2 for tracker in found.values())


@pytest.mark.parametrize(
    ("kind", "rows", "size", "box"),
    [
        ("ivtAff", [[50.5, 40, 1.5, 0, 0, 0.5]], [20, 10], [35, 37, 30, 5]),
        ("L1Aff", [[2, 0, 0, 1.5, 10, 20]], [10, 20], [22, 12, 29, 19]),
        ("4corner", [[10, 12, 30.5, 28], [5, 25, 24, 4]], None, [10, 4, 22, 22]),
        ("affine", [[10, 12, 30.5, 28, 10], [5, 25, 24, 4, 5]], None, [10, 4, 22, 22]),
        ("LK_Aff", [[1, 0, 10], [0, 0, 20]], [10, 20], [12, 21, 39, 10]),
        ("SIMILARITY", [[2, np.pi / 2, 100, 50]], [10, 20], [80, 52, 19, 39]),
    ],
)
def test_result_types_worked_by_hand(kind, rows, size, box):
    assert runs_from(Path("x.mat"), 1, kind, rows, {"tmplsize": size})[0].rows.tolist() == [box]


@pytest.mark.parametrize(("rows", "is_flagged"), [(354, True), (349, False)])
def test_tiger1_is_scored_on_the_frames_that_it_covers(truth, out, rows, is_flagged):
    write_rows(out / "Tiger1.txt", walk(354)[-rows:])
    found = scores(out, truth)["out"]
    assert found["auc"] == PERFECT
    assert any("not the official 349" in note for note in found["notes"]) == is_flagged


@pytest.mark.parametrize("rows", [300, 308])
def test_a_result_of_another_length_is_refused_with_both_counts(truth, out, rows):
    write_rows(out / "Jogging-1.txt", walk(rows))
    refusal = otbrun("eval", out, "--data", truth).refusal()
    assert f"Jogging-1.txt, line {min(rows, 307) + 1}: {rows} rows; expected 307" in refusal


@pytest.mark.parametrize(("offset", "cause"), [([0, 0, 10, 10], "corners"), ([10, 10, 0, 0], "centre")])
def test_another_box_convention_is_named(truth, out, offset, cause):
    write_rows(out / "Jogging-1.txt", walk(307) + offset)
    assert cause in otbrun("eval", out, "--data", truth).refusal()


def test_zero_based_boxes_and_swapped_targets_are_noted(truth, out):
    write_rows(out / "zero" / "Jogging-1.txt", walk(307) - np.array([1, 1, 0, 0]))
    write_rows(out / "swapped" / "Jogging-1.txt", walk(307) * 2)
    found = scores(out, truth)
    assert "0-based" in found["zero"]["notes"][0]
    assert "another target" in found["swapped"]["notes"][0]


def test_trackers_are_compared_on_the_same_targets_only(truth, out):
    for file in ("a/Jogging-1.txt", "a/Jogging-2.txt", "b/Jogging-1.txt"):
        write_rows(out / file, walk(307))
    refusal = otbrun("eval", out, "--data", truth).refusal()
    assert "b has no result for Jogging-2; to take the rest alone, pass --seq Jogging-1" in refusal


def test_equal_names_stay_apart_and_a_folder_counts_once(truth, out):
    for year in ("old", "new"):
        write_rows(out / year / "mine" / "Jogging-1.txt", walk(307))
    folders = [out / "old" / "mine", out / "new", out / "new" / "mine"]
    found = otbrun("eval", *folders, "--data", truth, "--format", "json").json["trackers"]
    assert set(found) == {"old/mine", "new/mine"}


def test_trackers_under_a_protocols_folder_are_not_taken_for_runs(truth, out):
    for name in ("a", "b"):
        (out / "sre" / name).mkdir(parents=True)
        (out / "sre" / name / "Jogging-1.json").write_text(json.dumps([{"res": walk(307).tolist()}] * 12))
    assert list(scores(out, truth, "--protocol", "sre")) == ["a", "b"]


def test_two_files_for_one_target_are_refused_if_they_differ(truth, out):
    for name in ("Jogging.txt", "jogging_1.csv"):
        write_rows(out / name, walk(307))
    assert scores(out, truth)["out"]["auc"] == PERFECT
    write_rows(out / "jogging_1.csv", walk(307) + 0.5)
    assert "both results for Jogging-1" in otbrun("eval", out, "--data", truth).refusal()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Tiger1_x.mat", b""),
        ("Tiger1_x.mat", b"<html>" * 100),
        ("Tiger1_x.mat", b"MATLAB 7.3" + bytes(999)),
        ("Tiger1.json", b"[{"),
        ("Tiger1.json", b"[]"),
        ("Tiger1.json", b'[{"res": []}]'),
        ("Tiger1.json", b'[{"res": [[1, 2], "a"]}]'),
        ("Tiger1.json", b'[{"res": [[1, 2, 3, 4]], "resType": "star"}]'),
        ("Tiger1.json", b'[{"res": [[1, 2, 3, 4, 5, 6]], "resType": "affine_ivt"}]'),
    ],
)
def test_a_damaged_file_is_refused_by_name(truth, out, name, content):
    out.mkdir()
    (out / name).write_bytes(content)
    assert name in otbrun("eval", out, "--data", truth).refusal()
