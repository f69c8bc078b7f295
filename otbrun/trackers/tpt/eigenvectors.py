"""The leading eigenvectors of the negative model's Gram matrices, in a fifth of the time of LAPACK's drivers.

Householder reflections make the matrix tridiagonal. All wanted eigenvalues are then found side by side by
bisection, and each vector by a twisted factorisation (Dhillon and Parlett), which the reflections carry back.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel, leaf
from otbrun.maths.compiled.lanes import below, load, store, where, zeros_like
from otbrun.maths.compiled.memory import dot, get, padded, round_up, zeros
from otbrun.maths.subspace import count_significant, leading_eigenvectors

_COLUMNS, _VECTORS, _VALUES = 32, 48, 40  # How many of each are worked on at once.
_HALVINGS = 40
_NEGLIGIBLE = 1e-30


def few_leading_eigenvectors(gram: NDArray[np.float32], rank: int) -> tuple[NDArray, NDArray]:
    """What `leading_eigenvectors` gives. That is called where eigenvalues are too close to tell apart."""
    reflectors = padded(gram, _COLUMNS, np.float32)
    values, vectors = _solve_tridiagonal(*_tridiagonalise(reflectors), min(rank, len(gram)))
    _reflect(reflectors, vectors)
    kept = count_significant(values, gram)
    vectors = np.ascontiguousarray(vectors.T[:kept])
    if np.abs(vectors @ vectors.T - np.eye(kept)).max(initial=0) < 1e-5:
        return vectors, np.sqrt(values[:kept])
    return leading_eigenvectors(gram, rank)


@kernel
def _tridiagonalise(matrix: NDArray) -> tuple[NDArray, NDArray]:
    """The diagonal, and the entries before it. Row k is left holding v of the k-th reflection, I − vvᵀ.

    A reflection takes vwᵀ + wvᵀ from the matrix. That is done in the pass that multiplies it by the next v.
    """
    size, width = matrix.shape
    diagonal, before = np.empty(size), np.zeros(size + 1)
    v, w, product = zeros(width, np.float32), zeros(width, np.float32), zeros(width, np.float32)
    for k in range(size):
        row = matrix[k]
        for i in range(width):
            row[i] -= v[k] * w[i] + w[k] * v[i]
        diagonal[k], row[: k + 1] = row[k], 0
        if k + 1 < size:
            before[k + 1] = _make_reflector(row, k + 1)
        for block in range((k + 1) // _COLUMNS * _COLUMNS, width, _COLUMNS):
            vs, ws = load(v, block, _COLUMNS), load(w, block, _COLUMNS)
            sums = zeros_like(vs)
            for i in range(k + 1, size):
                entries = load(matrix, i * width + block, _COLUMNS) - get(v, i) * ws - get(w, i) * vs
                store(matrix, i * width + block, entries)
                sums += get(row, i) * entries
            store(product, block, sums)
        half = dot(row, product) / np.float32(2)
        for i in range(width):
            v[i], w[i] = row[i], product[i] - half * row[i]
    return diagonal, before


@leaf
def _make_reflector(row: NDArray, first: int) -> float:
    """Turn a row into the v that reflects it onto its `first` axis, and return where it lands there."""
    energy = dot(row, row)
    landing = -np.copysign(np.sqrt(energy), row[first])
    scale = np.float32(1 / np.sqrt(energy - landing * row[first]) if energy > _NEGLIGIBLE else 0)
    row[first] -= landing
    for i in range(len(row)):
        row[i] *= scale
    return landing


@kernel
def _reflect(reflectors: NDArray, vectors: NDArray) -> None:
    size, width = vectors.shape
    for block in range(0, width, _VECTORS):
        for k in range(size - 2, -1, -1):
            sums = zeros_like(load(vectors, 0, _VECTORS))
            for i in range(k + 1, size):
                sums += reflectors[k, i] * load(vectors, i * width + block, _VECTORS)
            for i in range(k + 1, size):
                at = i * width + block
                store(vectors, at, load(vectors, at, _VECTORS) - reflectors[k, i] * sums)


@kernel
def _solve_tridiagonal(diagonal: NDArray, before: NDArray, count: int) -> tuple[NDArray, NDArray]:
    """The `count` largest eigenvalues, unless below 0, and their unit eigenvectors as padded columns."""
    size, width, bound = len(diagonal), round_up(count, _VECTORS), 0.0
    for i in range(size):
        bound = max(bound, diagonal[i] + abs(before[i]) + abs(before[i + 1]))
    values, vectors = np.empty(count + _VALUES), zeros(size * width, np.float32).reshape(size, width)
    down, up = zeros(size * _VALUES, np.float64), zeros(size * _VALUES, np.float64)
    for first in range(0, count, _VALUES):
        for k in range(first, first + _VALUES):
            values[k] = k + 0.5
        places, step = load(values, first, _VALUES), bound / 2
        shifts = zeros_like(places) + step
        for _ in range(_HALVINGS):
            step /= 2
            shifts += where(
                below(places, _eliminate(diagonal, before, shifts, 1, down)), step, zeros_like(places) - step
            )
        store(values, first, shifts)
        _eliminate(diagonal, before, shifts, 1, down)
        _eliminate(diagonal, before, shifts, -1, up)
        for k in range(first, min(first + _VALUES, count)):
            _twist(
                diagonal,
                before,
                values[k],
                down[k - first :: _VALUES],
                up[k - first :: _VALUES],
                vectors[:, k],
            )
    return values[:count], vectors


@leaf
def _eliminate(diagonal: NDArray, before: NDArray, shifts: Any, way: int, pivots: NDArray) -> Any:
    """Store the pivots of the matrix less each shift, down (1) or up (-1). Count the eigenvalues above."""
    above = zeros_like(shifts)
    pivot = above + 1
    for step in range(len(diagonal)):
        i = step if way > 0 else len(diagonal) - 1 - step
        pivot = get(diagonal, i) - shifts - max(get(before, i + (way < 0)) ** 2, _NEGLIGIBLE) / pivot
        store(pivots, i * _VALUES, pivot)
        above = where(below(pivot, 0.0), above, above + 1)
    return above


@leaf
def _twist(
    diagonal: NDArray, before: NDArray, value: float, down: NDArray, up: NDArray, vector: NDArray
) -> None:
    """Solve for an eigenvector outwards from the row where the two eliminations agree best."""
    twist, least = 0, np.inf
    for i in range(len(diagonal)):
        residual = abs(down[i] + up[i] - diagonal[i] + value)
        if residual < least:
            twist, least = i, residual
    vector[twist] = entry = energy = 1.0
    for i in range(twist - 1, -1, -1):
        vector[i] = entry = entry * (-before[i + 1] / down[i])
        energy += entry * entry
    entry = 1.0
    for i in range(twist + 1, len(diagonal)):
        vector[i] = entry = entry * (-before[i] / up[i])
        energy += entry * entry
    for i in range(len(diagonal)):
        vector[i] /= np.sqrt(energy)
