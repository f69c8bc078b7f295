"""The non-negative lasso, solved exactly by an active-set method (Lawson and Hanson).

The objective is ½‖y − Dβ‖² + λ‖β‖₁ with β ≥ 0. It is given by the Gram matrix DᵀD and the correlations Dᵀy,
both in float64: atoms are often so nearly parallel that float32 misses the optimum. This solver takes any
number of atoms and any support. `batch` is the fast one for many signals with small supports.
"""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import inlined, kernel

TOLERANCE = 1e-11
"""The largest slope that counts as zero, for atoms and signals of about unit length."""

# An atom in the span of the support has pivot 0. With this floor the step is long but finite, and ends where
# the atom has pushed another one out.
_SMALLEST_PIVOT = 1e-14


@kernel
def solve_lasso(gram: NDArray, correlations: NDArray, sparsity: float, code: NDArray) -> None:
    """Overwrite `code` (L) with the optimum for `gram` (L x L) and `correlations` (L).

    The search starts from `code`, which must be non-negative: zeros, or the code of a similar problem.
    """
    atoms = len(code)
    support, slopes, goal = np.empty(atoms, np.int64), np.empty(atoms), np.empty(atoms)
    size = 0
    for atom in range(atoms):
        if code[atom] > 0:
            support[size] = atom
            size += 1
    factor, factored = np.empty((32, 32)), 0
    for _ in range(100 + 30 * atoms):
        if size > len(factor):
            factor, factored = np.empty((2 * size, 2 * size)), 0
        _extend_cholesky(gram, support, factor, factored, size)
        factored = size
        for i in range(size):
            goal[i] = correlations[support[i]] - sparsity
        _solve_cholesky(factor, goal, size)
        blocker = _advance(code, support, goal, size)
        if blocker >= 0:
            size, factored = size - 1, blocker
            for i in range(blocker, size):
                support[i] = support[i + 1]
            continue
        steepest = _steepest_atom(gram, correlations, sparsity, code, support, size, slopes)
        if steepest < 0:
            return
        support[size] = steepest
        size += 1


@inlined
def _extend_cholesky(gram: NDArray, support: NDArray, factor: NDArray, start: int, stop: int) -> None:
    """Fill rows `start` to `stop` of the lower Cholesky factor of the support's Gram matrix."""
    for i in range(start, stop):
        for j in range(i + 1):
            rest = gram[support[i], support[j]]
            for k in range(j):
                rest -= factor[i, k] * factor[j, k]
            factor[i, j] = rest / factor[j, j] if j < i else np.sqrt(max(rest, _SMALLEST_PIVOT))


@inlined
def _solve_cholesky(factor: NDArray, vector: NDArray, size: int) -> None:
    for i in range(size):
        rest = vector[i]
        for j in range(i):
            rest -= factor[i, j] * vector[j]
        vector[i] = rest / factor[i, i]
    for i in range(size - 1, -1, -1):
        vector[i] = solved = vector[i] / factor[i, i]
        for j in range(i):
            vector[j] -= factor[i, j] * solved


@inlined
def _advance(code: NDArray, support: NDArray, goal: NDArray, size: int) -> int:
    """Move `code` towards `goal` while it stays non-negative. Return the place that stopped it, or -1."""
    step, blocker = 1.0, -1
    for i in range(size):
        now = code[support[i]]
        if goal[i] < 0 and now / (now - goal[i]) <= step:
            step, blocker = now / (now - goal[i]), i
    for i in range(size):
        now = code[support[i]]
        code[support[i]] = 0.0 if i == blocker else max(now + step * (goal[i] - now), 0.0)
    return blocker


@inlined
def _steepest_atom(
    gram: NDArray,
    correlations: NDArray,
    sparsity: float,
    code: NDArray,
    support: NDArray,
    size: int,
    slopes: NDArray,
) -> int:
    """The atom outside the support along which the objective falls fastest, or -1 at the optimum."""
    for atom in range(len(code)):
        slopes[atom] = correlations[atom] - sparsity
    for i in range(size):
        member = support[i]
        weight = code[member]
        for atom in range(len(code)):
            slopes[atom] -= weight * gram[member, atom]
        slopes[member] = -np.inf
    steepest, slope = -1, TOLERANCE
    for atom in range(len(code)):
        if slopes[atom] > slope:
            steepest, slope = atom, slopes[atom]
    return steepest
