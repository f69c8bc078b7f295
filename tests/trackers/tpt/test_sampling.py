"""The lattice keeps the paper's distributions, and its search closes in on a peak."""

import numpy as np
import pytest
from scipy import stats

from otbrun.maths.even_draws import gaussian_sequence, gaussian_spiral
from otbrun.maths.motion import shifted, state_from_box
from otbrun.trackers.tpt.params import TensorPoolingParams
from otbrun.trackers.tpt.sampling import ContinuousSampler, LatticeSampler

FRAME = (1080, 1920)
MANY = TensorPoolingParams(particles=8000, negatives=2000)


def both(params):
    return (kind(params, np.random.default_rng(0)) for kind in (ContinuousSampler, LatticeSampler))


def lies_within(values, distribution, margin):
    """Whether each quantile is that of the distribution, give or take a margin."""
    shares = np.linspace(0.02, 0.98, 49)
    return np.abs(np.quantile(values, shares) - distribution.ppf(shares)).max() <= margin


@pytest.mark.parametrize("size", [(12, 13), (30, 100), (120, 125)])
def test_particles_follow_the_papers_distribution_to_within_half_a_cell(size):
    last = state_from_box((900.3, 500.7, *size), 32)
    drawn, nodes = (sampler.particles(last, FRAME) for sampler in both(MANY))
    assert drawn.std(axis=0) == pytest.approx([10, 10, 0.015, 0, 0, 0], rel=0.03, abs=1e-9)
    moves, cells = nodes - last, 2 * nodes[:, 2:3] * (1, size[1] / size[0])
    rng = np.random.default_rng(0)
    assert np.all(np.abs(moves[:, :2] - 10 * gaussian_spiral(MANY.particles, rng)) <= cells / 2 + 1e-9)
    assert np.abs(moves[:, 2] - 0.015 * gaussian_sequence(MANY.particles, rng)).max() <= 0.015
    for axis in (0, 1):
        assert lies_within(moves[:, axis], stats.norm(0, 10), cells[:, axis].max() / 2)
    assert lies_within(moves[:, 2], stats.norm(0, 0.015), 0.015)
    assert np.all(np.abs(moves.mean(axis=0))[:3] < (0.4, 0.4, 0.001))
    assert not moves[:, 3:].any()
    np.testing.assert_allclose(np.corrcoef(moves[:, :3].T), np.eye(3), atol=0.02)
    np.testing.assert_allclose(moves[:, :2] / cells, np.rint(moves[:, :2] / cells), atol=1e-9)


def test_negatives_are_gaussian_but_keep_a_quarter_of_the_box_away():
    target = state_from_box((900, 500, 40, 80), 32)
    drawn, nodes = ((sampler.negatives(target) - target)[:, :2] / (40, 80) for sampler in both(MANY))
    for offsets in (drawn, nodes):
        assert offsets.std(axis=0) == pytest.approx([1, 1], rel=0.05)
        assert offsets.mean(axis=0) == pytest.approx([0, 0], abs=0.05)
        assert np.abs(offsets).min() == pytest.approx(0.25)
    draws = gaussian_spiral(MANY.negatives, np.random.default_rng(0))
    assert np.abs(nodes - np.copysign(np.maximum(np.abs(draws), 0.25), draws)).max() <= 1 / 32
    np.testing.assert_allclose(nodes * 16, np.rint(nodes * 16), atol=1e-9)


def test_the_lattice_leaves_fewer_gaps_for_a_fast_target_to_fall_into():
    last = state_from_box((900, 500, 24, 24), 32)
    gaps = [
        [
            np.hypot(*(sampler.particles(last, FRAME) - last - (20, 15, 0, 0, 0, 0)).T[:2]).min()
            for _ in range(200)
        ]
        for sampler in both(TensorPoolingParams())
    ]
    assert np.mean(np.greater(gaps[0], 4)) > 0.05
    assert np.mean(np.greater(gaps[1], 4)) < 0.02


@pytest.mark.parametrize(("side", "tolerance"), [(16, 0.3), (32, 0.3), (128, 1.0)])
def test_the_search_ends_next_to_a_peak_between_nodes(side, tolerance):
    last = state_from_box((900, 500, side, side), 32)
    peak = shifted(last, [(6.7, -3.4)])[0] + [0, 0, 0.015, 0, 0, 0]

    def score(states, *_):
        return -np.sum(((states - peak)[:, :3] * (1, 1, 100)) ** 2, axis=1), states

    winner = LatticeSampler(TensorPoolingParams(prior_weight=0), np.random.default_rng(0)).search(
        last, FRAME, score
    )
    assert np.all(np.abs(winner.state - peak)[:3] < (tolerance, tolerance, 0.001))
    assert winner.score == score(winner.state[None])[0][0]


def test_the_prior_pulls_the_winner_towards_the_last_state():
    # A slope of 0.05 a pixel balances a prior of weight 0.5 and σ = 10 at a distance of 10 pixels.
    last = state_from_box((900, 500, 32, 32), 32)
    for sampler in both(TensorPoolingParams(particles=8000, sigma_scale=0, prior_weight=0.5)):
        winner = sampler.search(last, FRAME, lambda states, *_: (0.05 * states[:, 0], states))
        assert (winner.state - last)[:2] == pytest.approx((10, 0), abs=0.6)
        assert winner.score == 0.05 * winner.state[0]
