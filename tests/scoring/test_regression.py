import json

import pytest
from helpers import otbrun, succeed, walk, write_rows


@pytest.fixture
def gate(data, out, tmp_path):
    """Store a perfect tracker's baseline, and return a function that compares the results with it."""
    for name, frames in (("Long", 30), ("Short", 22)):
        write_rows(out / "mine" / f"{name}.txt", walk(frames))
    (tmp_path / "base.json").write_text(succeed("eval", out, "--data", data, "--format", "json").out)
    return lambda *options: otbrun(
        "eval", out, "--data", data, "--baseline", tmp_path / "base.json", *options
    )


def miss(out, frames):
    rows = walk(30)
    rows[1 : 1 + frames, 0] += 15
    write_rows(out / "mine" / "Long.txt", rows)


def test_the_same_results_pass(gate):
    assert gate().status == 0


def test_a_fall_of_the_mean_alone_fails(gate, out):
    miss(out, 1)
    assert gate().status == 1
    assert "REGRESSION mine, mean: auc 0.952 -> 0.939" in gate().err
    assert "moved mine, Long" in gate().err
    assert gate("--tolerance", 0.05).status == 0


def test_a_fall_of_one_target_alone_fails(gate, out):
    miss(out, 3)
    finished = gate("--tolerance", 0.5, "--target-tolerance", 0.05)
    assert finished.status == 1
    assert "REGRESSION mine, Long: auc" in finished.err


@pytest.mark.parametrize("options", [(), ("--seq", "Long,Short")])
def test_a_missing_target_fails(gate, out, options):
    (out / "mine" / "Short.txt").unlink()
    finished = gate(*options)
    assert finished.status == 1
    assert any("REGRESSION" in line and "Short" in line for line in finished.err.splitlines())


def test_the_spread_of_a_baselines_seeds_widens_its_tolerance(gate, out, tmp_path):
    miss(out, 3)
    baseline = json.loads((tmp_path / "base.json").read_text())
    for entry in (baseline["trackers"]["mine"], baseline["trackers"]["mine"]["targets"]["Long"]):
        entry |= {"auc_sd": 0.02, "seeds": 10}
    (tmp_path / "base.json").write_text(json.dumps(baseline))
    assert gate().status == 0
    assert gate("--tolerance", 0.01).status == 1


@pytest.mark.parametrize("text", ["", "[]", '{"trackers": {}}', '{"trackers": {"mine": {"auc": "high"}}}'])
def test_a_bad_baseline_is_refused(gate, tmp_path, text):
    (tmp_path / "base.json").write_text(text)
    assert "base.json" in gate().refusal()
