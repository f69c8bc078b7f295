import numpy as np
import pytest
from got10k.utils.metrics import center_error, rect_iou
from helpers import otbrun, scores, succeed, walk, write_rows
from scipy.io import loadmat

TIE = np.array([0] + [1e-9] * 19 + [0])


def test_got10k_gives_an_export_our_scores(oracle, otb_truth, out):
    source = oracle / "results" / "ECO-HC"
    ours = scores(source, otb_truth)["ECO-HC"]["targets"]
    finished = succeed("export", source, "--data", otb_truth, "--format", "got10k", "--out", out)
    assert "got10k will count the 5 frames before the start as misses" in finished.err
    for name in ours.keys() - {"Tiger1"}:
        folder, _, number = name.partition("-")
        suffix = f".{number}" if number else ""
        truth_text = (otb_truth / folder / f"groundtruth_rect{suffix}.txt").read_text()
        truth = np.loadtxt(truth_text.replace(",", " ").splitlines())
        boxes = np.loadtxt(out / "ECO-HC" / f"{folder}{suffix}.txt", delimiter=",")
        boxes[0] = truth[0]
        overlap = rect_iou(boxes, truth)
        assert overlap.mean() == pytest.approx(ours[name]["mean_overlap"], abs=1e-5)
        # got10k's arithmetic may put a frame that lies on a threshold on its other side.
        low, high = ((overlap[:, None] > np.linspace(0, 1, 21) + tie).mean() for tie in (TIE, -TIE))
        assert low - 1e-12 <= ours[name]["auc"] <= high + 1e-12
        assert (center_error(boxes, truth) <= 20).mean() == pytest.approx(ours[name]["precision"])
    assert scores(out, otb_truth)["ECO-HC"]["targets"]["Tiger1"]["auc"] == ours["Tiger1"]["auc"]


@pytest.mark.parametrize(("protocol", "runs"), [("ope", 1), ("tre", 11), ("sre", 12)])
def test_a_mat_export_scores_as_its_source(finder, data, out, tmp_path, protocol, runs):
    options = ["--data", data, "--protocol", protocol]
    succeed("track", finder, "--param", "noise=5", "--out", out, "--jobs", 1, *options)
    succeed("export", out, "--format", "mat", "--out", tmp_path / "Finder", *options)
    cells = loadmat(tmp_path / "Finder" / "Long_Finder.mat")["results"]
    assert cells.shape == (1, runs)
    assert {"res", "type", "len", "annoBegin", "startFrame", "fps"} <= set(cells[0, 0].dtype.names)
    ours, again = (scores(folder, data, *options)["Finder"] for folder in (out, tmp_path / "Finder"))
    assert [again["auc"], again["fps"]] == pytest.approx([ours["auc"], ours["fps"]])


def test_an_export_replaces_no_other_file_unasked(data, out, tmp_path):
    write_rows(out / "mine" / "Long.txt", walk(30))
    command = ["export", out, "--data", data, "--format", "mat", "--out", tmp_path]
    succeed(*command)
    succeed(*command)
    (tmp_path / "Long_mine.mat").write_text("theirs")
    assert "--force" in otbrun(*command).refusal()
    assert (tmp_path / "Long_mine.mat").read_text() == "theirs"
    succeed(*command, "--force")


def test_unreadable_timings_cost_an_export_only_its_speed(data, out, tmp_path):
    write_rows(out / "Long.txt", walk(30))
    (out / "Long_time.txt").write_text("slow\nslower\n")
    finished = succeed("export", out, "--data", data, "--format", "got10k", "--out", tmp_path / "new")
    assert "Long_time.txt, line 1" in finished.err
    assert [file.name for file in (tmp_path / "new").rglob("*.txt")] == ["Long.txt"]
