import numpy as np
import pytest
from helpers import succeed, walk, write_rows
from hypothesis import given
from hypothesis import strategies as st

import otbrun
from otbrun import InputError


def test_arrays_score_as_their_files_do(oracle, otb_root):
    deer, file = otbrun.load(otb_root)["deer"], oracle / "results" / "ECO-HC"
    by_frame = otbrun.evaluate(file, otb_root, seq="Deer", by="frame")
    scores = otbrun.score(by_frame[list("xywh")], deer)
    table = otbrun.evaluate(file, otb_root, seq="Deer")
    assert [scores.auc, scores.precision] == table[["auc", "precision"]].to_numpy()[0].tolist()
    assert scores.overlap.tolist() == by_frame.overlap.tolist()
    curves = otbrun.evaluate(file, otb_root, seq="Deer", by="curve").share.sort_index()
    assert scores.success_curve.tolist() == curves["ECO-HC", "success"].tolist()
    assert (len(scores.precision_curve), len(scores.error)) == (51, 71)
    assert (deer.truth.shape, next(deer.frames()).shape) == ((71, 4), (400, 704, 3))
    assert "MB" in deer.attributes


def test_a_target_begins_where_its_run_does(otb_truth):
    tiger = otbrun.load(otb_truth)["Tiger1"]
    assert len(tiger.truth) == 349
    assert otbrun.score(tiger.truth, tiger).auc == pytest.approx(20 / 21)


def test_a_data_sets_own_metrics_are_there(sets):
    clip = otbrun.load(sets / "got10k" / "dataset", set_name="val")["GOT-10k_Val_000001"]
    assert clip.truth[0].tolist() == [178, 220, 456, 315]
    assert (otbrun.score(clip.truth, clip).ao, len(otbrun.score(clip.truth, clip).success_curve)) == (1, 101)


@given(st.lists(st.booleans(), min_size=1, max_size=20), st.integers(-30, 30))
def test_a_lost_frame_stays_where_it_was_wherever_the_origin_is(lost, shift):
    truth = walk(len(lost) + 1) + np.array([shift, shift, 0, 0])
    boxes, stayed = [truth[0]], [truth[0]]
    for box, is_lost in zip(truth[1:], lost, strict=True):
        boxes.append(None if is_lost else box)
        stayed.append(stayed[-1] if is_lost else box)
    expected = otbrun.score(np.array(stayed) - [shift, shift, 0, 0], walk(len(truth)))
    assert otbrun.score(boxes, truth).metrics == expected.metrics


@pytest.mark.parametrize(
    "boxes", [None, "boxes", [], [[1, 2, 3]], walk(8), [["a"] * 4] * 9, np.full((9, 4), np.inf), walk(9).T, 5]
)
def test_what_is_not_a_box_for_each_frame_is_refused(boxes):
    with pytest.raises(InputError):
        otbrun.score(boxes, walk(9))


@pytest.mark.parametrize(
    "options",
    [
        {"by": "x"},
        {"seq": 5},
        {"protocol": None},
        {"dataset": "lasto"},
        {"trackers": 3},
        {"jobs": "2"},
        {"set_name": 1},
    ],
)
def test_wrong_options_are_refused(data, out, options):
    write_rows(out / "Long.txt", walk(30))
    with pytest.raises(InputError):
        otbrun.evaluate(out, data, **options)


@pytest.mark.parametrize("arguments", [(None,), (5,), ([],), ([5],), ("out", 5)])
def test_wrong_paths_are_refused(arguments):
    with pytest.raises(InputError):
        otbrun.evaluate(*arguments)


def test_an_unknown_target_is_refused_with_the_nearest(data):
    with pytest.raises(InputError, match=r"^no target Shorts here \(did you mean Short\?\)"):
        otbrun.load(data)["Shorts"]


def test_the_gate_is_in_the_api(data, out, tmp_path):
    write_rows(out / "Long.txt", walk(30))
    (tmp_path / "base.json").write_text(succeed("eval", out, "--data", data, "--format", "json").out)
    assert otbrun.evaluate(out, data, baseline=tmp_path / "base.json", jobs=1).attrs["passed"]
    write_rows(out / "Long.txt", walk(30)[[0] * 30])
    table = otbrun.evaluate(out, data, baseline=tmp_path / "base.json")
    assert (table.regressed.tolist(), table.attrs["passed"]) == ([True], False)
    assert table.attrs["changes"][0].startswith("REGRESSION out, mean: auc 0.952")
