"""Least squares on a few atoms that come and go, for `batch`.

The atoms live in 16 slots, and the inverse of their Gram matrix is kept by rank-one updates. `used` is the
set of slots that hold an atom, a bit for each. A free slot's weight and its column of the inverse are zero.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import inlined, leaf
from otbrun.maths.compiled.lanes import load, pop, store, total, where, zeros_like
from otbrun.maths.compiled.memory import get, put, zeros

SLOTS = 16
ALL_SLOTS = 2**SLOTS - 1

_SMALLEST_PIVOT = 1e-9


class Support(NamedTuple):
    atoms: NDArray[np.int64]
    weights: NDArray[np.float64]
    inverse: NDArray[np.float64]


@inlined
def empty_support() -> Support:
    return Support(np.zeros(SLOTS, np.int64), zeros(SLOTS, np.float64), zeros(SLOTS * SLOTS, np.float64))


@leaf
def fit(support: Support, used: int, gains: NDArray) -> None:
    """Set the weights to the best for a new signal, given each atom's correlation with it, less λ."""
    weights = zeros_like(load(support.weights, 0, SLOTS))
    while used:
        slot, used = pop(used)
        weights += get(gains, get(support.atoms, slot)) * load(support.inverse, slot * SLOTS, SLOTS)
    store(support.weights, 0, weights)


@leaf
def remove(support: Support, staying: int, leaver: int) -> Any:
    """Free a slot. Return the best weights on those that stay."""
    inverse = support.inverse
    column = load(inverse, leaver * SLOTS, SLOTS) * (-1.0 / get(inverse, leaver * SLOTS + leaver))
    weights = where(staying, load(support.weights, 0, SLOTS) + get(support.weights, leaver) * column, 0.0)
    store(support.weights, 0, weights)
    slots = staying
    while slots:
        slot, slots = pop(slots)
        row = load(inverse, slot * SLOTS, SLOTS) + get(inverse, slot * SLOTS + leaver) * column
        store(inverse, slot * SLOTS, where(staying, row, 0.0))
    return weights


@leaf
def admit(support: Support, used: int, free: int, gram: NDArray, atom: int, slope: float) -> bool:
    """Put an atom into a free slot and move to the best weights, unless the others all but span it."""
    inverse, slots = support.inverse, used
    column = products = zeros_like(load(inverse, 0, SLOTS))
    while slots:
        slot, slots = pop(slots)
        product = get(gram, atom * len(gram) + get(support.atoms, slot))
        column += product * load(inverse, slot * SLOTS, SLOTS)
        products = where(1 << slot, product, products)
    pivot = get(gram, atom * len(gram) + atom) - total(products * column)
    if not pivot > _SMALLEST_PIVOT:
        return False
    # The inverse gains column * columnᵀ / pivot. The free slot's row holds the column meanwhile.
    column = where(1 << free, -1.0, column)
    store(inverse, free * SLOTS, column)
    scaled, slots = column * (1.0 / pivot), used
    store(support.weights, 0, load(support.weights, 0, SLOTS) - slope * scaled)
    while slots:
        slot, slots = pop(slots)
        store(
            inverse,
            slot * SLOTS,
            load(inverse, slot * SLOTS, SLOTS) + get(inverse, free * SLOTS + slot) * scaled,
        )
    store(inverse, free * SLOTS, zeros_like(scaled) - scaled)
    put(support.atoms, free, atom)
    return True
