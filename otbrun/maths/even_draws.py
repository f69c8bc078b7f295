"""Draws from a standard Gaussian that cover it without the gaps and clumps of independent ones."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
_TURN = np.sqrt(3)  # Irrational, and out of step with the golden angle.


def gaussian_spiral(count: int, rng: np.random.Generator) -> NDArray[np.float64]:
    """`count` x 2 points, one in each ring of equal probability, a golden angle on from the one before."""
    rings = np.arange(count)
    radii = np.sqrt(-2 * np.log1p(-(rings + rng.random()) / count))
    angles = rings * _GOLDEN_ANGLE + rng.uniform(0, 2 * np.pi)
    return radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])


def gaussian_sequence(count: int, rng: np.random.Generator) -> NDArray[np.float64]:
    """`count` values, to go with the points of a spiral: those of nearby points cover the Gaussian too."""
    return ndtri((np.arange(count) * _TURN + rng.random()) % 1)
