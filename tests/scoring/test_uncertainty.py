"""A star says that a lead is real. Simulated trackers show how often it is wrong."""

import numpy as np
import pytest

from otbrun.scoring.scores import TrackerScores
from otbrun.scoring.uncertainty import standings


def tracker(values):
    return TrackerScores("", {"auc": values}, {"auc": np.ones_like(values)})


def share_starred(targets, seeds, luck, shared, lead=0.0, pairs=500):
    """Each seed has `luck` on each target, and moves all targets by a `shared` amount."""
    rng, stars = np.random.default_rng(0), 0
    for _ in range(pairs):
        level = rng.uniform(0.2, 0.8, targets)
        a, b = (
            level
            + gain
            + luck * rng.standard_normal((seeds, targets))
            + shared * rng.standard_normal((seeds, 1))
            for gain in (lead, 0)
        )
        stars += standings([tracker(a), tracker(b)], "auc")[1].is_clear
    return stars / pairs


@pytest.mark.parametrize(
    ("targets", "seeds", "luck", "shared"),
    [(6, 1, 0.1, 0), (17, 3, 0.1, 0), (17, 3, 0.1, 0.02), (51, 3, 0.05, 0.05)],
)
def test_equal_trackers_are_starred_about_once_in_twenty(targets, seeds, luck, shared):
    assert 0.02 <= share_starred(targets, seeds, luck, shared) <= 0.08


def test_a_real_lead_is_starred():
    assert share_starred(51, 3, 0.1, 0, lead=0.05, pairs=50) > 0.9


def test_a_lead_within_the_seeds_spread_has_no_star_however_many_targets_show_it():
    level = np.linspace(0.2, 0.8, 100)
    a, b = (level + np.array(seeds)[:, None] for seeds in ([0.05, -0.02, 0.03], [0.02, -0.04, 0.02]))
    assert not standings([tracker(a), tracker(b)], "auc")[1].is_clear


def test_five_targets_give_no_interval():
    found = standings([tracker(np.full((1, 5), 0.9)), tracker(np.full((1, 5), 0.1))], "auc")[1]
    assert (found.interval, found.difference, found.is_clear) == (None, pytest.approx(-0.8), False)


def test_the_interval_is_that_of_a_mean_whatever_the_company():
    values = np.random.default_rng(1).normal(0.5, 0.2, (1, 400))
    margin = 1.96 * values.std() / 20
    alone, second = (
        standings([*others, tracker(values)], "auc")[-1] for others in ([], [tracker(values * 2)])
    )
    assert alone.interval == pytest.approx(values.mean() + np.array([-margin, margin]), abs=1e-3)
    assert second.interval == pytest.approx(alone.interval)


def test_an_interval_holds_only_scores_that_can_be():
    values = np.array([[1, 1, 1, 1, 1, 0.0]])
    best, worst = standings([tracker(values), tracker(1 - values)], "auc", most=1)
    assert (best.interval[1], worst.interval[0], worst.difference_interval[0]) == (1, 0, -1)
