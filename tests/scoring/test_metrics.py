import numpy as np
import pytest
from helpers import otbrun, scores, walk, write_rows
from hypothesis import given
from hypothesis import strategies as st

from otbrun.metrics.frames import overlap_and_error

boxes = st.tuples(st.integers(0, 30), st.integers(0, 30), st.integers(1, 20), st.integers(1, 20))


def pixels(box):
    x, y, w, h = box
    return {(i, j) for i in range(x, x + w) for j in range(y, y + h)}


def score(tmp_path, rows, truth):
    write_rows(tmp_path / "data" / "Own" / "groundtruth_rect.txt", truth)
    write_rows(tmp_path / "mine" / "Own.txt", rows)
    return scores(tmp_path / "mine", tmp_path / "data")["mine"]


@given(boxes, boxes)
def test_overlap_is_that_of_the_pixels(a, b):
    found = overlap_and_error(np.array([a], dtype=float).T, np.array([b], dtype=float).T)
    assert found["overlap"][0] == len(pixels(a) & pixels(b)) / len(pixels(a) | pixels(b))
    centres = [np.mean(list(pixels(box)), axis=0) for box in (a, b)]
    assert found["error"][0] == pytest.approx(np.linalg.norm(centres[0] - centres[1]))


def test_a_perfect_tracker_scores_20_of_21(tmp_path):
    found = score(tmp_path, walk(9) + 0.1, walk(9) + 0.1)
    assert [found[key] for key in ("auc", "precision", "success")] == pytest.approx([20 / 21, 1, 1])


def test_success_is_above_its_threshold_and_precision_at_it(tmp_path):
    found = score(tmp_path, [[1, 1, 80, 10], [1, 1, 40, 10]], [[1, 1, 80, 10]] * 2)
    assert [found[key] for key in ("success", "precision", "mean_overlap", "mean_error")] == [
        0.5,
        1,
        0.75,
        10,
    ]


@pytest.mark.parametrize("lost", [[np.nan] * 4, [0, 0, 0, 0], [5, 5, -1, 5]])
def test_a_lost_frame_repeats_the_row_before(tmp_path, lost):
    rows, repeated = walk(9), walk(9)
    rows[3:6], repeated[3:6] = lost, repeated[2]
    assert score(tmp_path, rows, walk(9)) == score(tmp_path, repeated, walk(9))


def test_own_truth_counts_at_the_edge_and_leaves_out_frames_without_a_target(tmp_path):
    truth = [[0, 5, 9, 9], [-3, 5, 9, 9], [np.nan] * 4, [0, 0, 0, 0], [5, 0, 9, 9]]
    perfect = score(tmp_path, truth, truth)
    assert [perfect[key] for key in ("auc", "precision")] == pytest.approx([20 / 21, 1])
    far = score(tmp_path, [truth[0]] + [[500, 500, 9, 9]] * 4, truth)
    assert [far[key] for key in ("success", "precision", "mean_overlap")] == pytest.approx([1 / 3] * 3)
    finished = otbrun("eval", tmp_path / "mine", "--data", tmp_path / "data", "--format", "json")
    assert finished.json["frames_without_target"] == 2
    assert "left out: 2 frames without a target (2 in Own)" in finished.err


def test_otbs_unusable_truth_fails_success_and_passes_precision(otb_truth, out):
    rows = np.loadtxt(otb_truth / "Twinnings" / "groundtruth_rect.txt")
    rows[1:, :2] += 700
    found = scores(write_rows(out / "Twinnings.txt", rows).parent, otb_truth)["out"]
    assert [found["success"], found["precision"]] == pytest.approx([1 / 472, 2 / 472])


def test_losses_are_listed_by_image_number(tmp_path):
    rows = walk(471)
    rows[10:20, 0] = rows[460:, 0] = 300
    write_rows(tmp_path / "David" / "groundtruth_rect.txt", walk(471))
    write_rows(tmp_path / "mine" / "David.txt", rows)
    found = scores(tmp_path / "mine", tmp_path)["mine"]["targets"]["David"]
    assert [found[key] for key in ("first_lost", "lost_spans", "recoveries")] == [
        310,
        [[310, 319], [760, 770]],
        [320],
    ]
    assert (
        "310 to 319; 760 to 770"
        in otbrun("eval", tmp_path / "mine", "--data", tmp_path, "--by", "losses").out
    )


def test_a_small_steady_lead_is_real_though_the_intervals_overlap(tmp_path):
    for number in range(8):
        write_rows(tmp_path / "data" / f"S{number}" / "groundtruth_rect.txt", walk(9))
        for name, shift in (("a", 0), ("b", 2)):
            rows = walk(9)
            rows[1:, 0] += number + shift
            write_rows(tmp_path / "results" / name / f"S{number}.txt", rows)
    a, b = scores(tmp_path / "results", tmp_path / "data").values()
    assert a["auc_interval"][0] < b["auc_interval"][1]
    assert b["auc_difference"] == pytest.approx(b["auc"] - a["auc"])
    assert b["auc_difference_interval"][0] < b["auc_difference"] < b["auc_difference_interval"][1] < 0


def test_published_scores_say_where_they_do_not_reach(tmp_path):
    score(tmp_path, walk(9), walk(9))
    finished = otbrun(
        "eval", tmp_path / "mine", "--data", tmp_path / "data", "--published", "--format", "json"
    )
    assert list(finished.json["trackers"]) == ["mine"]
    assert "no published scores for data (not OTB)" in finished.err
