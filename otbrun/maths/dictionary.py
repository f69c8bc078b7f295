"""A dictionary of patches by k-means++ (Arthur and Vassilvitskii)."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.patches import unit_length

_MOST_ITERATIONS = 100


def learn_dictionary(patches: NDArray[np.floating], atoms: int, rng: np.random.Generator) -> NDArray:
    """Cluster N x G patches and return the `atoms` x G centres at unit length, in float64.

    With fewer distinct patches than atoms, as on a flat target, some atoms repeat or are zero. The library
    versions of k-means++ divide by zero there (SciPy) or draw from a global generator (OpenCV).
    """
    points = np.asarray(patches, dtype=np.float64)
    centres = _spread_seeds(points, atoms, rng)
    labels = np.full(len(points), -1)
    for _ in range(_MOST_ITERATIONS):
        nearest = np.argmax(points @ centres.T - 0.5 * np.sum(centres**2, axis=1), axis=1)
        if np.array_equal(nearest, labels):
            break
        labels = nearest
        members = labels == np.arange(atoms)[:, None]
        sizes = members.sum(axis=1, keepdims=True)
        centres = np.where(sizes > 0, members @ points / np.maximum(sizes, 1), centres)
    return unit_length(centres)


def _spread_seeds(points: NDArray[np.float64], count: int, rng: np.random.Generator) -> NDArray[np.float64]:
    """Draw each seed with probability proportional to its squared distance from the nearest earlier one."""
    seeds = [points[rng.integers(len(points))]]
    distances = np.full(len(points), np.inf)
    while len(seeds) < count:
        distances = np.minimum(distances, np.sum((points - seeds[-1]) ** 2, axis=1))
        total = distances.sum()
        seeds.append(points[rng.choice(len(points), p=distances / total if total > 0 else None)])
    return np.array(seeds)
