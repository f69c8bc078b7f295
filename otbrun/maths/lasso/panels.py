"""The products of a few signals with many atoms, for `wide`. BLAS would pack the atoms anew each round."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel
from otbrun.maths.compiled.lanes import REGISTER_BITS, load, store, zeros_like
from otbrun.maths.compiled.memory import get, put, round_up, zeros

SIGNALS = 6
"""How many signals are multiplied at once."""

_ATOMS = 32 if REGISTER_BITS == 512 else 16  # With the signals, twelve registers of sums.


@kernel
def pack(atoms: NDArray[np.float32]) -> NDArray[np.float32]:
    """K x M atoms as panels of M x a few, the last one filled up with zeros."""
    count, length = atoms.shape
    panels = zeros(round_up(count, _ATOMS) * length, np.float32)
    for atom in range(count):
        first = atom // _ATOMS * _ATOMS * length + atom % _ATOMS
        for i in range(length):
            put(panels, first + i * _ATOMS, get(atoms, atom * length + i))
    return panels.reshape(-1, length, _ATOMS)


@kernel
def correlate(signals: NDArray[np.float32], count: int, panels: NDArray[np.float32], out: NDArray) -> None:
    """Write the products of the first `count` signals with all atoms to the rows of `out`.

    Both have rows up to a multiple of `SIGNALS`, and those of `out` have room for all panels.
    """
    length, width = signals.shape[1], out.shape[1]
    for panel in range(len(panels)):
        for first in range(0, count, SIGNALS):
            a = b = c = d = e = f = zeros_like(load(panels, 0, _ATOMS))
            for i in range(length):
                lanes, at = load(panels, (panel * length + i) * _ATOMS, _ATOMS), first * length + i
                a += get(signals, at) * lanes
                b += get(signals, at + length) * lanes
                c += get(signals, at + 2 * length) * lanes
                d += get(signals, at + 3 * length) * lanes
                e += get(signals, at + 4 * length) * lanes
                f += get(signals, at + 5 * length) * lanes
            for row, sums in enumerate((a, b, c, d, e, f)):
                store(out, (first + row) * width + panel * _ATOMS, sums)
