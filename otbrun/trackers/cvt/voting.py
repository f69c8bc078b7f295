"""Votes on a response matrix (Liu, Li, Ji and Wang, eqs. 6 to 12).

Every function takes the responses as templates x positions x candidates x positions: entry (t, s, c, p) is
the coefficient of candidate c's patch p in the code of template t's patch s.
"""

import numpy as np
from numpy.typing import NDArray


def aligned(responses: NDArray[np.float64]) -> NDArray[np.float64]:
    """The templates x candidates x positions coefficients between patches at the same position."""
    return np.diagonal(responses, axis1=1, axis2=3)


def sum_votes(responses: NDArray[np.float64]) -> NDArray[np.intp]:
    """Each position votes for the candidate whose patch there gives most to all signals (eqs. 6 and 7)."""
    return _tally(responses.sum(axis=(0, 1)).T)


def max_votes(responses: NDArray[np.float64]) -> NDArray[np.intp]:
    """Each template patch votes for the candidate that gives it most from the same position (eq. 9)."""
    return _tally(aligned(responses).swapaxes(1, 2))


def elect(responses: NDArray[np.float64]) -> int:
    """The candidate with most votes of both kinds, which maximises eq. 16.

    A tie goes to the larger sum of aligned coefficients, and then to the earlier candidate.
    """
    votes = sum_votes(responses) + max_votes(responses)
    leaders = np.flatnonzero(votes == votes.max())
    return int(leaders[aligned(responses)[:, leaders].sum(axis=(0, 2)).argmax()])


def template_weights(responses: NDArray[np.float64], winner: int) -> NDArray[np.float64]:
    """Each template's aligned coefficients on the winner, summed (eq. 11)."""
    return aligned(responses)[:, winner].sum(axis=1)


def _tally(ballots: NDArray[np.float64]) -> NDArray[np.intp]:
    """Count the first choices of ... x candidates ballots. One with no positive entry abstains."""
    choices = ballots.argmax(axis=-1)[ballots.max(axis=-1) > 0]
    return np.bincount(choices, minlength=ballots.shape[-1])
