"""The method of `active_set`, tuned for a long list of signals with small supports.

Each signal starts from the support of the one before it, so similar signals should be neighbours. Each step
waits for the last one's result, so two searches take turns: one from each end of the list, until they meet.
An atom leaves as soon as its weight is negative, with no line search. Every answer is checked against the
optimality conditions. The rare one that fails them, cycles or needs more slots goes to `solve_lasso`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel, leaf
from otbrun.maths.compiled.lanes import below, largest, load, pop, store, zeros_like
from otbrun.maths.compiled.memory import get, put, zeros
from otbrun.maths.lasso.active_set import TOLERANCE, solve_lasso
from otbrun.maths.lasso.support import ALL_SLOTS, SLOTS, Support, admit, empty_support, fit, remove

BLOCK = 56
"""The number of atoms is padded to a multiple of this: as few registers as hold the paper's 50 atoms."""

_MOST_STEPS = 40


class _Problem(NamedTuple):
    columns: NDArray
    gram: NDArray
    sparsity: float
    signals: NDArray
    sizes: NDArray
    """N: how many atoms each code has, or -1 if it was not found."""
    atoms: NDArray
    values: NDArray
    """N x `SLOTS`, like `atoms`."""


class _Search(NamedTuple):
    support: Support
    gains: NDArray
    """Each atom's correlation with the signal, less λ."""
    slopes: NDArray
    """The same for the residual."""


@kernel
def solve_batch(columns: NDArray, gram: NDArray, sparsity: float, signals: NDArray) -> tuple[NDArray, ...]:
    """Code N x G `signals` over the G x L dictionary `columns`, whose Gram matrix is `gram`.

    The result is the `starts`, `atoms` and `values` of `Codes`.
    """
    count, width = len(signals), len(gram)
    found = (
        np.empty(count, np.int64),
        np.empty((count, SLOTS), np.uint16),
        np.empty((count, SLOTS), np.float32),
    )
    problem = _Problem(columns, gram, sparsity, signals, *found)
    first = _Search(empty_support(), zeros(width, np.float64), zeros(width, np.float64))
    second = _Search(empty_support(), zeros(width, np.float64), zeros(width, np.float64))
    _correlate(problem, 0, first.gains)
    _correlate(problem, count - 1, second.gains)
    # A search's progress is its signal, the steps spent on that, and the slots in use.
    ahead, back = (0, 0, 0), (count - 1, 0, 0)
    while ahead[0] <= back[0]:
        one, other = _look(gram, first, ahead[2]), _look(gram, second, back[2])
        ahead = _step(problem, first, ahead[0], ahead[1], one, 1)
        back = _step(problem, second, back[0], back[1], other, -1)
    return _compress(problem, first.gains)


@leaf
def _correlate(problem: _Problem, signal: int, gains: NDArray) -> None:
    length, width = problem.columns.shape
    for block in range(0, width, BLOCK):
        lanes = zeros_like(load(gains, block, BLOCK)) - problem.sparsity
        for i in range(length):
            lanes += get(problem.signals, signal * length + i) * load(
                problem.columns, i * width + block, BLOCK
            )
        store(gains, block, lanes)


@leaf
def _look(gram: NDArray, search: _Search, used: int) -> tuple[int, int, float]:
    """Remove atoms until no weight is negative. Return the slots in use, the steepest atom and its slope."""
    support, width = search.support, len(gram)
    negative = below(load(support.weights, 0, SLOTS), 0.0)
    while negative:
        leaver = pop(negative)[0]
        used &= ~(1 << leaver)
        negative = below(remove(support, used, leaver), 0.0)
    atom, slope = 0, 0.0
    for block in range(0, width, BLOCK):
        lanes, slots = load(search.gains, block, BLOCK), used
        while slots:
            slot, slots = pop(slots)
            lanes -= get(support.weights, slot) * load(gram, get(support.atoms, slot) * width + block, BLOCK)
        store(search.slopes, block, lanes)
        value, index = largest(lanes)
        if block == 0 or value > slope:
            atom, slope = block + index, value
    return used, atom, slope


@leaf
def _step(
    problem: _Problem, search: _Search, signal: int, steps: int, seen: tuple[int, int, float], way: int
) -> tuple[int, int, int]:
    """Admit the steepest atom, or else record the code and turn to the next signal. Return the progress."""
    support, (used, atom, slope) = search.support, seen
    if slope > TOLERANCE and used != ALL_SLOTS and steps < _MOST_STEPS:
        free = pop(~used)[0]
        if admit(support, used, free, problem.gram, atom, slope):
            return signal, steps + 1, used | 1 << free
    error, size, slots = max(slope, 0.0), 0, used
    while slots:
        slot, slots = pop(slots)
        error += abs(get(search.slopes, get(support.atoms, slot)))
        put(problem.atoms, signal * SLOTS + size, get(support.atoms, slot))
        put(problem.values, signal * SLOTS + size, get(support.weights, slot))
        size += 1
    if not error < 10 * TOLERANCE:
        size, used = -1, 0
    put(problem.sizes, signal, size)
    _correlate(problem, min(max(signal + way, 0), len(problem.signals) - 1), search.gains)
    fit(support, used, search.gains)
    return signal + way, 0, used


@kernel
def _compress(problem: _Problem, gains: NDArray) -> tuple[NDArray, ...]:
    """Close the gaps between the codes, and find those that are missing."""
    room = SLOTS
    for size in problem.sizes:
        room += size if size >= 0 else len(gains)
    starts, end = np.zeros(len(problem.sizes) + 1, np.uint32), 0
    atoms, values = np.empty(room, np.uint16), np.empty(room, np.float32)
    for signal, size in enumerate(problem.sizes):
        for slot in range(SLOTS):
            put(atoms, end + slot, get(problem.atoms, signal * SLOTS + slot))
            put(values, end + slot, get(problem.values, signal * SLOTS + slot))
        if size >= 0:
            end += size
        else:
            _correlate(problem, signal, gains)
            code = solve_lasso(problem.gram, gains)
            for atom in range(len(code)):
                atoms[end], values[end] = atom, code[atom]
                end += code[atom] > 0
        starts[signal + 1] = end
    return starts, atoms[:end], values[:end]
