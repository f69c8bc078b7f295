"""The non-negative lasso for a few signals on a dictionary too wide for its Gram matrix to pay.

Each round correlates all residuals with all atoms, roughly. Each signal then makes a shortlist of atoms
that correlate well, and admits the steepest of those to its active set, in float64, until none helps. It is
finished when no atom breaks the optimality conditions, so the answer is the optimum over all of them.
"""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel, leaf
from otbrun.maths.compiled.memory import dot, get, round_up, zeros
from otbrun.maths.compiled.threads import in_chunks
from otbrun.maths.lasso.active_set import ActiveSet, doubled, empty_set, enter, tolerance
from otbrun.maths.lasso.panels import SIGNALS, correlate, pack
from otbrun.maths.lasso.shortlist import HANDS, make_shortlist, next_atom

_MOST_ROUNDS = 1000  # A guard against cycling on rounding error. Real frames take about 7.
_CHUNK = 8 * SIGNALS
_USUAL_ROOM = 40  # Atoms in a support.


def wide_lasso(
    signals: NDArray[np.float32], atoms: NDArray[np.float32], sparsity: float
) -> NDArray[np.float64]:
    """Minimise ½‖y − Dᵀβ‖² + `sparsity` ‖β‖₁ over β ≥ 0 for each row y of `signals`.

    `signals` is N x M, `atoms` (D) is K x M with rows no longer than 1, and the codes are N x K.
    """
    signals, atoms = np.ascontiguousarray(signals, np.float32), np.ascontiguousarray(atoms, np.float32)
    codes, panels = np.zeros((len(signals), len(atoms))), pack(atoms)

    def solve(start: int, stop: int) -> None:
        _solve(signals[start:stop], atoms, panels, float(sparsity), codes[start:stop])

    in_chunks(solve, len(signals), _CHUNK)
    return codes


@kernel
def _solve(signals: NDArray, atoms: NDArray, panels: NDArray, sparsity: float, codes: NDArray) -> None:
    (count, length), width = signals.shape, round_up(len(atoms), HANDS)
    sets, sizes = [empty_set(_USUAL_ROOM) for _ in range(count)], np.zeros(count, np.int64)
    # The unfinished signals come first in `order`, and their residuals and scores are in that order too.
    order, residuals = np.arange(count), zeros(count * length, np.float32).reshape(count, length)
    scores, exact = zeros(_CHUNK * width, np.float32).reshape(_CHUNK, width), zeros(length, np.float64)
    shortlist = np.empty(HANDS, np.float32)
    for n in range(count):
        _find_residual(signals[n], atoms, sets[n], 0, residuals[n])
    for _ in range(_MOST_ROUNDS):
        doubts = correlate(residuals[:count], panels, scores)
        unfinished = 0
        for place in range(count):
            n, residual = order[place], residuals[unfinished]
            signal, active, size = signals[n], sets[n], sizes[n]
            atom, listed = make_shortlist(scores[place], active.atoms[:size], sparsity, shortlist)
            atom = _sure_atom(
                signal, atoms, sparsity, active, size, scores[place], doubts[place], atom, exact
            )
            if atom < 0:
                continue
            while atom >= 0:
                if size == len(active.atoms):
                    sets[n] = active = doubled(active)
                size = _admit(signal, atoms, sparsity, active, size, atom, exact)
                _find_residual(signal, atoms, active, size, residual)
                atom, listed = next_atom(atoms, residual, sparsity, shortlist, listed, atom)
            _find_residual(signal, atoms, active, size, exact)
            for i in range(length):
                residual[i] = exact[i]
            order[unfinished], sizes[n], unfinished = n, size, unfinished + 1
        count = unfinished
        if not count:
            break
    for n, active in enumerate(sets):
        for i in range(sizes[n]):
            codes[n, active.atoms[i]] = active.weights[i]


@leaf
def _sure_atom(
    signal: NDArray,
    atoms: NDArray,
    sparsity: float,
    active: ActiveSet,
    size: int,
    scores: NDArray,
    doubt: float,
    likeliest: int,
    residual: NDArray,
) -> int:
    """An atom whose exact slope is positive, or -1 at the optimum. The scores may be off by `doubt`."""
    steepest, bar = -1, sparsity + 2 * tolerance(active, size)
    if scores[likeliest] > bar + doubt:
        return likeliest
    _find_residual(signal, atoms, active, size, residual)
    for atom in range(len(atoms)):
        if scores[atom] > bar - doubt:
            score = dot(atoms[atom], residual)
            if score > bar:
                steepest, bar = atom, score
    return steepest


@leaf
def _admit(
    signal: NDArray, atoms: NDArray, sparsity: float, active: ActiveSet, size: int, atom: int, exact: NDArray
) -> int:
    active.atoms[size] = atom
    for i in range(len(exact)):
        exact[i] = get(atoms, atom * len(exact) + i)
    for i in range(size + 1):
        active.lower[size, i] = dot(atoms[active.atoms[i]], exact)
    return enter(active, size, dot(signal, exact) - sparsity)


@leaf
def _find_residual(signal: NDArray, atoms: NDArray, active: ActiveSet, size: int, residual: NDArray) -> None:
    """In the precision of `residual`."""
    for i in range(len(signal)):
        residual[i] = signal[i]
    for place in range(size):
        weight, row = residual.dtype.type(active.weights[place]), atoms[active.atoms[place]]
        for i in range(len(signal)):
            residual[i] -= weight * row[i]
