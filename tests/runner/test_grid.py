"""Sweeps, and the parameters that they are made of."""

import json

import numpy as np
import pytest
from helpers import box_files, otbrun, scores, succeed, write_sequence, write_tracker
from hypothesis import given
from hypothesis import strategies as st

import otbrun as api
from otbrun.files import safe_name
from otbrun.runner.variants import variant_name

SHIFT = """
class Shift(Finder):
    def __init__(self, dx=0, size=(20, 20)): self.answer = 10 + dx, 10, *size
    def update(self, frame): return self.answer
"""


def test_every_combination_runs_with_its_own_values_and_resumes(out, tmp_path):
    square = write_sequence(tmp_path / "Square", 3)
    command = [
        "track",
        f"{write_tracker(tmp_path, SHIFT)}:Shift",
        "--data",
        square,
        "--out",
        out,
        "--jobs",
        1,
    ]
    succeed(*command, "--grid", "dx=1", "--grid", "size=[5,6],[7, 8]")
    assert "skipped 2 runs" in succeed(*command, "--grid", "size=[5,6],[7,8]", "--grid", "dx=1,2.5").err
    found = {name: tracker["parameters"] for name, tracker in scores(out, square).items()}
    assert len(found) == 4
    for name, parameters in found.items():
        last = np.loadtxt(out / name / "Square.txt", delimiter=",")[-1]
        assert last.tolist() == [11 + parameters["dx"], 11, *parameters["size"]]


def test_a_built_in_trackers_variants_share_a_worker_and_differ(out, tmp_path):
    from otbrun.sequences.synthetic import write_sequence

    write_sequence(tmp_path / "Clip", "Scale", 4)
    grid = {"csrt.padding": np.array([2, 3], np.float32)}
    runs = api.track(["csrt", "kcf"], tmp_path / "Clip", out=out, grid=grid, jobs=np.int64(1))
    assert runs.tracker.tolist() == ["csrt_padding-2.0", "csrt_padding-3.0", "kcf"]
    api.track("csrt", tmp_path / "Clip", out=out, params={"padding": np.float64(3)})
    boxes = box_files(out)
    assert boxes["csrt_padding-2.0/Clip.txt"] != boxes["csrt_padding-3.0/Clip.txt"] == boxes["csrt/Clip.txt"]
    assert json.loads((out / "csrt/records/Clip.json").read_text())["settings"]["parameters"] == {
        "padding": 3
    }


VALUES = st.one_of(st.integers(), st.floats(), st.text(), st.lists(st.integers(), max_size=3))


@given(VALUES, VALUES)
def test_different_values_get_different_plain_folders(one, other):
    names = [variant_name("t", {"a": value}) for value in (one, other)]
    assert all(safe_name(name) == name and len(name) < 160 and "," not in name for name in names)
    assert (names[0].casefold() == names[1].casefold()) == (str(one) == str(other))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--param", "noise=1", "--param", "noise=2"], "noise is given twice"),
        (["--grid", "noise=1", "--grid", "noise=2"], "noise is given twice"),
        (["--param", "noise=1", "--grid", "noise=2,3"], "in --param and in --grid"),
        (["--grid", "noise=1,1"], "different values"),
        (["--grid", "noise="], "different values"),
        (["--param", "seed=5", "--repeats", "3"], "would make all --repeats the same"),
        (["--grid", "noise=" + ",".join(map(str, range(501)))], "at most 500 variants"),
        (["--threads", "0"], "--threads 0: expected 1 to"),
        (["--timeout", "nan"], "--timeout nan"),
        (["--python", "absent"], "expected a Python interpreter"),
        (["--debug", "--scheduler", "tcp://127.0.0.1:1"], "do not go with --scheduler"),
    ],
)
def test_what_is_ambiguous_is_refused(finder, data, out, words, message):
    assert message in otbrun("track", finder, "--data", data, "--out", out, *words).refusal()
    assert not out.exists()


@pytest.mark.parametrize(
    "wrong",
    [
        {"trackers": 3},
        {"trackers": [None]},
        {"data": 3},
        {"seed": 1.5},
        {"seed": None},
        {"jobs": True},
        {"seq": [1]},
        {"force": "no"},
        {"params": [1]},
        {"params": {"padding": object()}},
        {"params": {1: 2}},
        {"grid": {"padding": 3}},
        {"gpus": "0,1"},
        {"box": "1,2,3,4"},
        {"repeat": 2},
        {"name": "x" * 300},
    ],
)
def test_whatever_is_passed_wrongly_raises_input_error(data, out, wrong):
    with pytest.raises(api.InputError):
        api.track(**{"trackers": "csrt", "data": data, "out": out} | wrong)
    assert not list(out.glob("*"))
