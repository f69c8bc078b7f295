"""The active-set method of `lasso`, tuned for a stream of signals with small supports.

The support lives in 16 slots, and the inverse of its Gram matrix is kept by rank-one updates. Each signal
starts from the support and inverse of the one before it, so similar signals should be neighbours. Every
answer is checked against the optimality conditions. A signal that fails them is solved again from nothing,
and goes to `solve_lasso` if that fails too or needs more slots.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel, leaf
from otbrun.maths.compiled.lanes import (
    add_scaled,
    largest,
    leading_zeros,
    load,
    negative_lanes,
    store,
    trailing_zeros,
    with_lane,
    zeros_like,
)
from otbrun.maths.lasso.active_set import TOLERANCE, solve_lasso

BLOCK = 52
"""The number of atoms is padded to a multiple of this: 13 registers, which hold the paper's 50 atoms."""

_SLOTS = 16
_MOST_STEPS = 64
_SMALLEST_PIVOT = 1e-9

# The workspace is the inverse, whose rows and columns are zero for a free slot, and then these rows.
_GOAL, _CODE, _COLUMN = range(_SLOTS, _SLOTS + 3)


@kernel
def solve_batch(
    columns: NDArray,
    gram: NDArray,
    sparsity: float,
    signals: NDArray,
    ends: NDArray,
    atoms: NDArray,
    values: NDArray,
) -> None:
    """Code N x G `signals` over the G x L dictionary `columns`, whose Gram matrix is `gram`.

    The non-zeros go to `atoms` and `values`, which hold N * L + 1, and those of signal n end at `ends[n]`.
    """
    members = np.zeros(_SLOTS, np.uint64)
    slopes, dense, penalty = np.zeros(len(gram)), np.zeros(len(gram)), np.zeros(BLOCK)
    work = np.zeros((_COLUMN + 1, _SLOTS))
    for atom in range(BLOCK):
        penalty[atom] = -sparsity
    used, end = 0, np.uint64(0)
    for n in range(len(signals)):
        for block in range(0, len(gram), BLOCK):
            lanes = load(penalty, 0, BLOCK)
            for i in range(len(columns)):
                lanes = add_scaled(lanes, signals[n, i], load(columns, i * len(gram) + block, BLOCK))
            store(slopes, block, lanes)
        warm = used > 0
        used = _solve(gram, slopes, work, members, dense, max(used, 0))
        if used < 0 and warm:
            used = _solve(gram, slopes, work, members, dense, max(used, 0))
        if used >= 0:
            for slot in range(_top(used)):
                atoms[end], values[end] = members[slot], work[_GOAL, slot]
                end += np.uint64(work[_GOAL, slot] > 0)
        else:
            for atom in range(len(gram)):
                dense[atom] = 0
            solve_lasso(gram, slopes, 0.0, dense)
            for atom in range(len(gram)):
                atoms[end], values[end] = atom, dense[atom]
                end += np.uint64(dense[atom] > 0)
        ends[n] = end


@leaf
def _top(used: int) -> np.uint64:
    """One past the last slot in use. Bit i of `used` is set where slot i holds an atom."""
    return np.uint64(64 - leading_zeros(used))


@leaf
def _pop(slots: int) -> tuple[np.uint64, int]:
    """The first of a set of slots, and the rest. Hot loops skip the free slots this way."""
    return np.uint64(trailing_zeros(slots)), slots & (slots - 1)


@leaf
def _solve(gram: NDArray, slopes: NDArray, work: NDArray, members: NDArray, rest: NDArray, used: int) -> int:
    """Given the correlations less λ, leave the code in the goal row. Return the slots in use, or -1.

    `goal` is the unconstrained optimum on the support, and `code` the last point known to be non-negative.
    """
    goal = code = zero = zeros_like(load(work, 0, _SLOTS))
    for slot in range(_top(used)):
        goal = add_scaled(goal, slopes[members[slot]], load(work, slot * _SLOTS, _SLOTS))
    feasible = False
    for _ in range(_MOST_STEPS):
        store(work, _GOAL * _SLOTS, goal)
        negative = negative_lanes(goal)
        if negative:
            if feasible:
                leaver, code = _advance(work, code, goal, negative)
            else:
                leaver = largest(add_scaled(zero, -1.0, goal))[1]
            goal = _remove(work, used, leaver, goal)
            used &= ~(1 << leaver)
            continue
        code, feasible = goal, True
        atom, slope = _steepest_atom(gram, slopes, work, members, used, rest)
        if atom < 0:
            error = 0.0
            for slot in range(_top(used)):
                error += abs(rest[members[slot]]) if work[_GOAL, slot] > 0 else 0.0
            return used if error < 10 * TOLERANCE else -1
        free = trailing_zeros(~used)
        if free == _SLOTS:
            break
        column, pivot = _admit(gram, work, members, used, free, np.uint64(atom))
        if not pivot > _SMALLEST_PIVOT:
            break
        used |= 1 << free
        goal = add_scaled(goal, -slope / pivot, column)
    return -1


@leaf
def _advance(work: NDArray, code: Any, goal: Any, negative: int) -> tuple[int, Any]:
    """Move `code` towards `goal` until a slot reaches zero. Return that slot and the new code."""
    store(work, _CODE * _SLOTS, code)
    step, leaver = 1.0, trailing_zeros(negative)
    while negative:
        slot, negative = _pop(negative)
        reach = work[_CODE, slot] / (work[_CODE, slot] - work[_GOAL, slot])
        if reach < step:
            step, leaver = reach, np.int64(slot)
    return leaver, with_lane(add_scaled(code, step, add_scaled(goal, -1.0, code)), leaver, 0.0)


@leaf
def _remove(work: NDArray, used: int, leaver: int, goal: Any) -> Any:
    """Take a slot out of the inverse, and return the goal without it."""
    column, scale = load(work, leaver * _SLOTS, _SLOTS), -1.0 / work[leaver, leaver]
    store(work, _COLUMN * _SLOTS, column)
    remaining = used & ~(1 << leaver)
    while remaining:
        slot, remaining = _pop(remaining)
        row = add_scaled(load(work, slot * _SLOTS, _SLOTS), scale * work[_COLUMN, slot], column)
        store(work, slot * _SLOTS, with_lane(row, leaver, 0.0))
    store(work, leaver * _SLOTS, zeros_like(column))
    return with_lane(add_scaled(goal, scale * work[_GOAL, leaver], column), leaver, 0.0)


@leaf
def _admit(
    gram: NDArray, work: NDArray, members: NDArray, used: int, free: int, atom: np.uint64
) -> tuple[Any, float]:
    """Put `atom` into the free slot. The inverse gains column * columnᵀ / pivot; return those two."""
    column = zeros_like(load(work, 0, _SLOTS))
    store(work, free * _SLOTS, column)
    members[free], remaining = atom, used
    while remaining:
        slot, remaining = _pop(remaining)
        column = add_scaled(column, gram[atom, members[slot]], load(work, slot * _SLOTS, _SLOTS))
    column = with_lane(column, free, -1.0)
    store(work, _COLUMN * _SLOTS, column)
    pivot, remaining = 0.0, used | 1 << free
    while remaining:
        slot, remaining = _pop(remaining)
        pivot -= work[_COLUMN, slot] * gram[atom, members[slot]]
    scale, remaining = 1.0 / pivot, used | 1 << free
    while remaining:
        slot, remaining = _pop(remaining)
        row = add_scaled(load(work, slot * _SLOTS, _SLOTS), scale * work[_COLUMN, slot], column)
        store(work, slot * _SLOTS, row)
    return column, pivot


@leaf
def _steepest_atom(
    gram: NDArray, slopes: NDArray, work: NDArray, members: NDArray, used: int, rest: NDArray
) -> tuple[int, float]:
    """Leave the slopes at the goal in `rest`. Return the steepest atom (-1 at the optimum) and its slope."""
    width, atom, slope = len(gram), -1, TOLERANCE
    for block in range(0, width, BLOCK):
        lanes, remaining = load(slopes, block, BLOCK), used
        while remaining:
            slot, remaining = _pop(remaining)
            row = load(gram, np.int64(members[slot]) * width + block, BLOCK)
            lanes = add_scaled(lanes, -work[_GOAL, slot], row)
        store(rest, block, lanes)
        value, index = largest(lanes)
        if value > slope:
            atom, slope = block + index, value
    return atom, slope
