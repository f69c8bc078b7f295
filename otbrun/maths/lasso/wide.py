"""The non-negative lasso for a few signals on a dictionary too wide for its Gram matrix to pay.

Each round correlates all residuals with all atoms in one float32 product. Each signal then solves, in
float64, the small problem on its support and the atoms that correlate best. It is finished when no atom
breaks the optimality conditions, so the answer is the optimum over the whole dictionary.
"""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel, leaf
from otbrun.maths.compiled.threads import in_chunks
from otbrun.maths.lasso.active_set import TOLERANCE, solve_lasso

NEWCOMERS = 20
"""Atoms that join a signal's working set in one round. More make fewer rounds, but dearer ones."""

_MOST_ROUNDS = 1000  # A guard against cycling on rounding error. Real frames take about 10.
# Waking a thread costs as much as a signal's round, so the chunks are few and large.
_ATOMS_PER_CHUNK, _FEWEST_SIGNALS_PER_CHUNK = 900, 8
# Above the small solver's tolerance, so that it always accepts the best newcomer.
_LEAST_SLOPE = 2 * TOLERANCE


def wide_lasso(
    signals: NDArray[np.float32], atoms: NDArray[np.float32], sparsity: float
) -> NDArray[np.float64]:
    """Minimise ½‖y − Dᵀβ‖² + `sparsity` ‖β‖₁ over β ≥ 0 for each row y of `signals`.

    `signals` is N x M, `atoms` (D) is K x M with rows no longer than 1, and the codes are N x K.
    """
    signals, atoms = np.ascontiguousarray(signals, np.float32), np.ascontiguousarray(atoms, np.float32)
    codes = np.zeros((len(signals), len(atoms)))
    residuals = signals.astype(np.float64)
    unfinished = np.arange(len(signals))
    for _ in range(_MOST_ROUNDS):
        unfinished = _one_round(signals, atoms, float(sparsity), unfinished, codes, residuals)
        if not len(unfinished):
            break
    return codes


def _one_round(
    signals: NDArray, atoms: NDArray, sparsity: float, chosen: NDArray, codes: NDArray, residuals: NDArray
) -> NDArray:
    """Improve the codes and residuals of the `chosen` signals. Return those that were not yet optimal."""
    rounded = residuals[chosen].astype(np.float32)
    scores, improved = np.empty((len(chosen), len(atoms)), np.float32), np.zeros(len(chosen), bool)

    def correlate(start: int, stop: int) -> None:
        np.matmul(rounded, atoms[start:stop].T, out=scores[:, start:stop])

    def improve(start: int, stop: int) -> None:
        part = slice(start, stop)
        _improve(signals, atoms, sparsity, chosen[part], scores[part], codes, residuals, improved[part])

    in_chunks(correlate, len(atoms), _ATOMS_PER_CHUNK)
    in_chunks(improve, len(chosen), max((len(chosen) + 1) // 2, _FEWEST_SIGNALS_PER_CHUNK))
    return chosen[improved]


@kernel
def _improve(
    signals: NDArray,
    atoms: NDArray,
    sparsity: float,
    chosen: NDArray,
    scores: NDArray,
    codes: NDArray,
    residuals: NDArray,
    improved: NDArray,
) -> None:
    members = np.empty(len(atoms), np.int64)
    for slot, signal in enumerate(chosen):
        code, residual = codes[signal], residuals[signal]
        size = _working_set(atoms, sparsity, scores[slot], code, residual, members)
        if size:
            improved[slot] = True
            _solve_on(members[:size], signals[signal], atoms, sparsity, code, residual)


@kernel
def _working_set(
    atoms: NDArray, sparsity: float, scores: NDArray, code: NDArray, residual: NDArray, members: NDArray
) -> int:
    """Write the support and the steepest other atoms to `members` and count them; 0 at the optimum."""
    # The worst rounding error of a float32 score. Within it of λ, a score is computed again in float64.
    doubt = (len(residual) + 2) * 2.0**-24 * np.sqrt(_dot(residual, residual)) + _LEAST_SLOPE
    best, slopes = np.empty(NEWCOMERS, np.int64), np.empty(NEWCOMERS)
    kept, found, bar = 0, 0, _LEAST_SLOPE
    for atom in range(len(scores)):
        slope = scores[atom] - sparsity
        if code[atom] > 0:
            members[kept] = atom
            kept += 1
        elif slope > bar - doubt:
            if slope < doubt:
                slope = _dot(atoms[atom], residual) - sparsity
            if slope > bar:
                found = min(found + 1, NEWCOMERS)
                place = found - 1
                while place > 0 and slopes[place - 1] < slope:
                    best[place], slopes[place] = best[place - 1], slopes[place - 1]
                    place -= 1
                best[place], slopes[place] = atom, slope
                if found == NEWCOMERS:
                    bar = slopes[-1]
    for place in range(found):
        members[kept + place] = best[place]
    return kept + found if found else 0


@kernel
def _solve_on(
    members: NDArray, signal: NDArray, atoms: NDArray, sparsity: float, code: NDArray, residual: NDArray
) -> None:
    """Move `code` and `residual` to the optimum over the atoms in `members`, which include the support."""
    size, length = len(members), len(signal)
    rows, correlations, weights = np.empty((size, length)), np.empty(size), np.empty(size)
    for i in range(length):
        residual[i] = signal[i]
    for slot, atom in enumerate(members):
        correlation = 0.0
        for i in range(length):
            rows[slot, i] = value = atoms[atom, i]
            correlation += value * residual[i]
        correlations[slot], weights[slot] = correlation, code[atom]
    solve_lasso(_gram(rows), correlations, sparsity, weights)
    for slot, atom in enumerate(members):
        code[atom] = weight = weights[slot]
        if weight > 0:
            for i in range(length):
                residual[i] -= weight * rows[slot, i]


@leaf
def _dot(left: NDArray, right: NDArray) -> float:
    total = 0.0
    for i in range(len(left)):
        total += left[i] * right[i]
    return total


@kernel
def _gram(rows: NDArray) -> NDArray:
    """rows @ rows.T, in 3 x 3 blocks that stay in registers. BLAS is slower on so few rows."""
    size, length = rows.shape
    gram = np.empty((size, size))
    for a in range(0, size, 3):
        b, c = min(a + 1, size - 1), min(a + 2, size - 1)
        for x in range(0, a + 1, 3):
            y, z = min(x + 1, size - 1), min(x + 2, size - 1)
            ax = ay = az = bx = by = bz = cx = cy = cz = 0.0
            for i in range(length):
                p, q, r = rows[a, i], rows[b, i], rows[c, i]
                u, v, w = rows[x, i], rows[y, i], rows[z, i]
                ax, ay, az = ax + p * u, ay + p * v, az + p * w
                bx, by, bz = bx + q * u, by + q * v, bz + q * w
                cx, cy, cz = cx + r * u, cy + r * v, cz + r * w
            gram[a, x], gram[a, y], gram[a, z] = ax, ay, az
            gram[b, x], gram[b, y], gram[b, z] = bx, by, bz
            gram[c, x], gram[c, y], gram[c, z] = cx, cy, cz
    for a in range(size):
        for x in range(a):
            gram[x, a] = gram[a, x]
    return gram
