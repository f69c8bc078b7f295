"""The filter against the least squares that it stands for, written out in full."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from otbrun.trackers.tpcf.position_filter import PositionFilter, Recipe
from otbrun.trackers.tpcf.sample_memory import SampleMemory

CELLS = 9
SHIFTS = np.arange(CELLS) - 4


def noise(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape).astype(np.float32)


def new_filter(first, learning_rate=0.1):
    recipe = Recipe(0.3, learning_rate, damping=0.2, edge_damping=2, support=1, taper=0, slots=3, steps=CELLS)
    return PositionFilter(recipe, first, np.array([3.0, 3.0]), SHIFTS)


def patches(tensor):
    """A row for each shift: the 3 x 3 cells that the filter covers there."""
    return np.array([np.roll(tensor, (-y, -x), (0, 1))[3:6, 3:6].ravel() for y in SHIFTS for x in SHIFTS])


def test_the_first_fit_is_the_ridge_regression():
    *first, other = noise(0, 3, CELLS, CELLS, 2)
    label = np.exp(-0.5 * np.add.outer(SHIFTS**2, SHIFTS**2) / 0.9**2).ravel()
    outward = np.add.outer([4 / 9, 0, 4 / 9], [4 / 9, 0, 4 / 9])
    damping = np.diag((0.2 * 2 * 9 * (1 + 2 * outward)).repeat(2))
    rows = np.vstack([patches(tensor) for tensor in first])
    weights = np.linalg.solve(rows.T @ rows / 2 + damping, rows.T @ np.tile(label, 2) / 2)
    fitted = new_filter(first)
    np.testing.assert_allclose(
        fitted.respond(fitted.transform(other)).ravel(), patches(other) @ weights, atol=1e-4
    )


def test_a_look_alike_beside_the_target_is_learned_as_a_negative():
    target, difference = noise(1, 2, 3, 3, 16)
    alone = np.zeros((CELLS, CELLS, 16), np.float32)
    alone[3:6, 3:6] = target
    both = alone.copy()
    both[3:6, 6:9] = target + 0.7 * difference
    fitted = new_filter([alone])

    def rival_over_target():
        response = fitted.respond(fitted.transform(both))
        return response[4, 7] / response[4, 4]

    assert rival_over_target() > 0.8
    for _ in range(15):
        fitted.learn(fitted.transform(both), np.zeros(2))
    assert rival_over_target() < 0.6


@given(st.floats(0, 1), st.integers(1, 40))
def test_the_weights_add_up_to_one_and_the_first_frame_keeps_its_share(rate, frames):
    """At a zero filter, the way downhill is the label times the weighted mean of the samples."""
    first, later = np.eye(2, dtype=np.float32)[:, None, None].repeat(2, axis=2)
    memory = SampleMemory([first], slots=3)
    for _ in range(frames):
        memory.add(later, rate)
    first_share, later_share = memory.downhill(0 * first, np.ones(1, np.float32))[0, 0]
    assert first_share + later_share == pytest.approx(1, abs=1e-4)
    assert first_share == pytest.approx(max((1 - rate) ** frames, 0.15), abs=1e-4)


def test_a_full_memory_merges_what_is_alike_and_keeps_an_old_look():
    first, old, new = np.eye(3, dtype=np.float32)[:, None, None].repeat(2, axis=2)
    memory = SampleMemory([first], slots=4)
    for sample in [old] * 10 + [new] * 1000:
        memory.add(sample, 0.02)
    shares = memory.downhill(0 * first, np.ones(1, np.float32))[0, 0]
    assert shares[1] == pytest.approx(0.85 * 0.6 / 4, abs=1e-4)
    assert shares.sum() == pytest.approx(1, abs=1e-4)
