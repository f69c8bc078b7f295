"""The non-negative lasso, solved exactly by an active-set method (Lawson and Hanson).

The objective is ½‖y − Dβ‖² + λ‖β‖₁ with β ≥ 0. It is given by the Gram matrix DᵀD and the gains Dᵀy − λ, both
in float64: atoms are often so nearly parallel that float32 misses the optimum. This solver takes any number
of atoms and any support. `batch` and `wide` are the fast ones.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel, leaf
from otbrun.maths.compiled.memory import get

TOLERANCE = 1e-11
"""The largest slope that counts as zero, for atoms and signals of about unit length."""

_NOISE_PER_WEIGHT = 1e-13
# An atom in the span of the support has pivot 0. With this floor the step is long but finite, and ends where
# the atom has pushed another one out.
_SMALLEST_PIVOT = 1e-14


class ActiveSet(NamedTuple):
    """The atoms with positive weights. Callers keep count of them, and leave room for one more."""

    atoms: NDArray[np.int64]
    weights: NDArray[np.float64]
    lower: NDArray[np.float64]
    """The Cholesky factor of their Gram matrix."""
    solved: NDArray[np.float64]
    """Their gains, multiplied by its inverse."""
    goal: NDArray[np.float64]
    """Scratch."""


@kernel
def empty_set(room: int) -> ActiveSet:
    return ActiveSet(
        np.empty(room, np.int64), np.empty(room), np.empty((room, room)), np.empty(room), np.empty(room)
    )


@kernel
def doubled(full: ActiveSet) -> ActiveSet:
    """The same set with twice the room."""
    roomy = empty_set(2 * len(full.atoms))
    for i in range(len(full.atoms)):
        roomy.atoms[i], roomy.weights[i], roomy.solved[i] = full.atoms[i], full.weights[i], full.solved[i]
        for j in range(i + 1):
            roomy.lower[i, j] = full.lower[i, j]
    return roomy


@kernel
def solve_lasso(gram: NDArray, gains: NDArray) -> NDArray:
    """The optimal code (L) for `gram` (L x L) and `gains` (L)."""
    active, size, slopes = empty_set(len(gains)), 0, np.empty(len(gains))
    for _ in range(100 + 30 * len(gains)):
        for atom in range(len(gains)):
            slopes[atom] = gains[atom]
        for i in range(size):
            member, weight = active.atoms[i], active.weights[i]
            for atom in range(len(gains)):
                slopes[atom] -= weight * gram[member, atom]
            slopes[member] = -np.inf
        steepest, slope = -1, 2 * tolerance(active, size)
        for atom in range(len(gains)):
            if slopes[atom] > slope:
                steepest, slope = atom, slopes[atom]
        if steepest < 0:
            break
        active.atoms[size] = steepest
        for i in range(size + 1):
            active.lower[size, i] = gram[steepest, active.atoms[i]]
        size = enter(active, size, gains[steepest])
    code = np.zeros(len(gains))
    for i in range(size):
        code[active.atoms[i]] = active.weights[i]
    return code


@leaf
def tolerance(active: ActiveSet, size: int) -> float:
    """The largest slope that counts as zero at these weights. Callers offer `enter` atoms of twice that.

    A slope's rounding error grows with the weights. To follow it would raise them further, without end.
    """
    total = 0.0
    for i in range(size):
        total += get(active.weights, i)
    return max(TOLERANCE, _NOISE_PER_WEIGHT * total)


@leaf
def enter(active: ActiveSet, size: int, gain: float) -> int:
    """Move to the optimum over the set and one more atom, if its slope is positive. Return how many stay.

    The caller has put that atom at `atoms[size]`, and its products with `atoms[: size + 1]` in `lower[size]`.
    """
    lower, solved, goal = active.lower, active.solved, active.goal
    row, pivot = lower[size], lower[size, size]
    for i in range(size):
        rest = row[i]
        for j in range(i):
            rest -= get(lower, i * len(lower) + j) * get(row, j)
        row[i] = rest = rest / lower[i, i]
        pivot, gain = pivot - rest * rest, gain - rest * solved[i]
    if not gain > tolerance(active, size):
        return size
    row[size] = np.sqrt(max(pivot, _SMALLEST_PIVOT))
    solved[size], active.weights[size] = gain / row[size], 0.0
    size += 1
    while True:
        for i in range(size):
            goal[i] = solved[i]
        for i in range(size - 1, -1, -1):
            goal[i] = weight = goal[i] / lower[i, i]
            for j in range(i):
                goal[j] -= get(lower, i * len(lower) + j) * weight
        blocker = _advance(active.weights, goal, size)
        if blocker < 0:
            return size
        size -= 1
        _drop(active, blocker, size)


@leaf
def _advance(weights: NDArray, goal: NDArray, size: int) -> int:
    """Move `weights` towards `goal` while none is negative. Return the place that stops them, or -1."""
    step, blocker = 1.0, -1
    for i in range(size):
        if goal[i] < 0 and weights[i] / (weights[i] - goal[i]) <= step:
            step, blocker = weights[i] / (weights[i] - goal[i]), i
    for i in range(size):
        weights[i] = max(weights[i] + step * (goal[i] - weights[i]), 0.0)
    return blocker


@leaf
def _drop(active: ActiveSet, place: int, size: int) -> None:
    """Close the gap at `place`, which leaves `size` atoms, and mend the factor by Givens rotations."""
    lower, solved = active.lower, active.solved
    for i in range(place, size):
        active.atoms[i], active.weights[i] = active.atoms[i + 1], active.weights[i + 1]
        length = np.sqrt(lower[i + 1, i] ** 2 + lower[i + 1, i + 1] ** 2)
        cos, sin = lower[i + 1, i] / length, lower[i + 1, i + 1] / length
        for row in range(i + 1, size + 1):
            left, right = lower[row, i], lower[row, i + 1]
            lower[row, i], lower[row, i + 1] = cos * left + sin * right, cos * right - sin * left
        solved[i], solved[i + 1] = (
            cos * solved[i] + sin * solved[i + 1],
            cos * solved[i + 1] - sin * solved[i],
        )
        for j in range(i + 1):
            lower[i, j] = lower[i + 1, j]
