"""Every parameter of the paper trackers does something, and `paper` sets only what is not given."""

import dataclasses
import sys

import numpy as np
import pytest
from helpers import otbrun, scores, succeed

from otbrun.errors import InputError
from otbrun.sequences.synthetic import write_sequence
from otbrun.trackers.cvt.params import CollaborativeVotingParams
from otbrun.trackers.cvt.tracker import CollaborativeVotingTracker
from otbrun.trackers.tpt.params import TensorPoolingParams, VectorPoolingParams
from otbrun.trackers.tpt.tracker import ConcatenationPoolingTracker, TensorPoolingTracker

RNG = np.random.default_rng(0)
GROUND = RNG.integers(40, 200, (20, 25, 3)).repeat(4, axis=0).repeat(4, axis=1)
FRAMES = [
    (np.roll(GROUND, t, axis=1) + RNG.integers(40, size=GROUND.shape)).astype(np.uint8) for t in range(9)
]
FRAMES[5] = FRAMES[5][::-1].copy()

POOLING = {"particles": 30, "negatives": 12, "template_size": 16, "startup_frames": 3, "update_every": 2}
POOLING |= {"sigma_x": 2.0, "sigma_y": 2.0, "atoms": 20, "rank": 4, "sigma_scale": 0.05}
TRACKERS = {
    TensorPoolingParams: (TensorPoolingTracker, POOLING | {"atom_rank": 10}),
    VectorPoolingParams: (ConcatenationPoolingTracker, POOLING),
    CollaborativeVotingParams: (
        CollaborativeVotingTracker,
        {"particles": 20, "templates": 6, "update_every": 2, "rank": 4},
    ),
}
UNLIKE = {
    "prior_weight": 50,
    "update_threshold": 100,
    "sparsity": 0.9,
    "sigma_x": 0,
    "sigma_y": 9,
    "trivial_sparsity": 0.3,
}


def other_value(field, value):
    if field.name in UNLIKE:
        return UNLIKE[field.name]
    if field.metadata["choices"]:
        return field.metadata["choices"][1]
    return not value if isinstance(value, bool) else type(value)(value / 2) or 0.1


def outcome(params):
    tracker = TRACKERS[type(params)][0](params)
    tracker.init(FRAMES[0], (30.0, 25.0, 28.0, 24.0))
    boxes = [tracker.update(frame) for frame in FRAMES[1:]]
    is_voting = isinstance(tracker, CollaborativeVotingTracker)
    return np.append(boxes, tracker.templates.vectors[-1, :50] * 100 if is_voting else tracker.score)


@pytest.mark.parametrize("kind", TRACKERS)
def test_each_parameter_but_the_solver_changes_the_outcome(kind):
    settings = TRACKERS[kind][1]
    usual = kind(**settings)
    expected = outcome(usual)
    idle = [
        field.name
        for field in dataclasses.fields(kind)
        if np.allclose(
            outcome(kind(**settings | {field.name: other_value(field, getattr(usual, field.name))})),
            expected,
            atol=1e-3,
        )
    ]
    assert idle == ["solver"]


def test_the_switch_gives_the_papers_values():
    expected = {
        "sampling": "continuous",
        "solver": "spams",
        "clustering": "scikit-learn",
        "squared_errors": True,
    }
    expected |= {
        "prior_weight": 1,
        "negatives_every_frame": True,
        "row_rank": 10,
        "column_rank": 10,
        "rank": 25,
    }
    assert dataclasses.asdict(TensorPoolingParams(paper=True)) == dataclasses.asdict(
        TensorPoolingParams(**expected)
    ) | {"paper": True}


def test_a_parameter_beside_the_switch_holds_even_at_its_usual_default(tmp_path, out):
    write_sequence(tmp_path / "Clip", "Lighting", 8)
    given = ["--param", "solver=native", "--param", "paper=true", "--param", "rank=40"]
    succeed("track", "tpt", "--data", tmp_path / "Clip", "--out", out, *given)
    found = scores(out, tmp_path / "Clip")["tpt"]
    assert [found["parameters"][name] for name in ("solver", "rank", "sampling")] == [
        "native",
        40,
        "continuous",
    ]
    assert found["precision"] == 1


@pytest.mark.parametrize(("name", "setting"), [("tpt", "paper=true"), ("cvt", "solver=spams")])
def test_a_missing_spams_is_named_before_anything_runs(name, setting, data, out, monkeypatch):
    monkeypatch.setitem(sys.modules, "spams", None)
    out.mkdir()
    line = otbrun(
        "track", "kcf", name, "--data", data, "--out", out / "new", "--param", f"{name}.{setting}"
    ).refusal()
    assert f"{setting} needs the package spams-bin" in line
    assert list(out.iterdir()) == []


def test_numpy_numbers_become_plain_ones():
    params = TensorPoolingParams(
        particles=np.int32(50), sigma_x=np.float32(2), sigma_y=np.int64(3), paper=np.False_
    )
    values = [params.particles, params.sigma_x, params.sigma_y, params.paper]
    assert [(value, type(value)) for value in values] == [(50, int), (2, float), (3, float), (False, bool)]
    with pytest.raises(InputError, match="expected an integer"):
        TensorPoolingParams(particles=np.float64(50.5))
