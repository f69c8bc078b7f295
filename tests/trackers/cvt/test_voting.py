"""Votes on a response matrix small enough to count by hand."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from otbrun.trackers.cvt.voting import elect, max_votes, sum_votes, template_weights

# Two templates (T, U) and three candidates (A, B, C), each with two positions.
RESPONSES = np.array(
    [
        # A0  A1   B0   B1   C0   C1
        [0.5, 0.0, 0.2, 0.9, 0.0, 0.0],  # T0 votes A: B1 is larger, but at another position.
        [0.0, 0.1, 0.0, 0.3, 0.6, 0.0],  # T1 votes B.
        [0.1, 0.0, 0.4, 0.0, 0.3, 0.0],  # U0 votes B.
        [0.0, 0.0, 0.0, 0.0, 0.2, 0.0],  # U1 has nothing at its own position.
        # 0.6 0.1  0.6  1.2  1.1  0.0 are the sums: position 0 votes C, and position 1 votes B.
    ]
).reshape(2, 2, 3, 2)


def test_sum_votes_count_the_signals_of_every_position():
    assert sum_votes(RESPONSES).tolist() == [0, 1, 1]


def test_max_votes_count_only_aligned_atoms_and_allow_abstention():
    assert max_votes(RESPONSES).tolist() == [1, 2, 0]


def test_the_most_votes_win():
    assert elect(RESPONSES) == 1


def test_template_weights_are_aligned_coefficients_on_the_winner():
    np.testing.assert_allclose(template_weights(RESPONSES, 1), [0.2 + 0.3, 0.4 + 0.0])


def test_a_tie_goes_to_the_larger_aligned_sum_among_the_tied():
    # A and B get two votes each. C gets none, though its aligned sum is the largest.
    responses = np.array([[0.5, 0, 0, 0, 0.4, 0], [0, 0, 0, 0.6, 0, 0.4]]).reshape(1, 2, 3, 2)
    assert (sum_votes(responses) + max_votes(responses)).tolist() == [2, 2, 0]
    assert elect(responses) == 1


def test_without_votes_the_first_candidate_wins():
    silence = np.zeros((2, 2, 3, 2))
    assert not (sum_votes(silence) + max_votes(silence)).any()
    assert elect(silence) == 0


@given(st.integers(0, 1000), st.integers(1, 4), st.integers(1, 5), st.permutations(range(6)))
def test_the_winner_does_not_depend_on_the_order_of_candidates(seed, templates, positions, order):
    responses = np.random.default_rng(seed).random((templates, positions, 6, positions))
    assert (sum_votes(responses).sum(), max_votes(responses).sum()) == (positions, templates * positions)
    assert order[elect(responses[:, :, order])] == elect(responses)
