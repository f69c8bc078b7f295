"""Rough products of a few signals with many atoms, for `wide`.

They are of 16-bit integers, which multiply twice as fast as float32 and take half the cache. Two neighbours
in a vector make a pair, which is held as one 32-bit integer.
"""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel, leaf
from otbrun.maths.compiled.lanes import REGISTER_BITS, add_pair_products, as_floats, load, store, zeros_like
from otbrun.maths.compiled.memory import dot, get, put, round_up, zeros

SIGNALS = 6
"""How many signals are multiplied at once."""

_ATOMS = 32 if REGISTER_BITS == 512 else 16  # With the signals, twelve registers of sums.
_UNIT = 32_000  # What a length of 1 becomes. No entry then outgrows 16 bits, and no product 32.


@kernel
def pack(atoms: NDArray[np.float32]) -> NDArray[np.int32]:
    """K x M atoms, none longer than 1, as panels of M / 2 pairs x a few. Zeros fill up the last."""
    count, pairs = len(atoms), (atoms.shape[1] + 1) // 2
    panels, entries = zeros(round_up(count, _ATOMS) * pairs, np.int32), zeros(2 * pairs, np.int16)
    paired = entries.view(np.int32)
    for atom in range(count):
        _round(atoms[atom], _UNIT, entries)
        first = atom // _ATOMS * _ATOMS * pairs + atom % _ATOMS
        for i in range(pairs):
            put(panels, first + i * _ATOMS, get(paired, i))
    return panels.reshape(-1, pairs, _ATOMS)


@kernel
def correlate(signals: NDArray[np.float32], panels: NDArray[np.int32], out: NDArray[np.float32]) -> NDArray:
    """Write the products of each signal with all atoms to a row of `out`. Return each row's worst error.

    `out` has rows up to a multiple of `SIGNALS`, with room for all panels.
    """
    count, pairs, width = round_up(len(signals), SIGNALS), panels.shape[1], out.shape[1]
    entries, lengths = np.zeros((count, 2 * pairs), np.int16), np.zeros(count)
    for n, signal in enumerate(signals):
        lengths[n] = max(np.sqrt(dot(signal, signal)), 1e-15)
        _round(signal, _UNIT / lengths[n], entries[n])
    paired, units = entries.view(np.int32), lengths / _UNIT**2
    for panel in range(len(panels)):
        for first in range(0, count, SIGNALS):
            a = b = c = d = e = f = zeros_like(load(panels, 0, _ATOMS))
            for i in range(pairs):
                lanes, at = load(panels, (panel * pairs + i) * _ATOMS, _ATOMS), first * pairs + i
                a = add_pair_products(a, lanes, get(paired, at))
                b = add_pair_products(b, lanes, get(paired, at + pairs))
                c = add_pair_products(c, lanes, get(paired, at + 2 * pairs))
                d = add_pair_products(d, lanes, get(paired, at + 3 * pairs))
                e = add_pair_products(e, lanes, get(paired, at + 4 * pairs))
                f = add_pair_products(f, lanes, get(paired, at + 5 * pairs))
            for row, sums in enumerate((a, b, c, d, e, f)):
                store(out, (first + row) * width + panel * _ATOMS, as_floats(sums) * get(units, first + row))
    # Rounding moves each of the two vectors by up to √M / 2. The 3% are for the errors of float32.
    return lengths * (1.03 * np.sqrt(2 * pairs) / _UNIT)


@leaf
def _round(vector: NDArray, scale: float, entries: NDArray) -> None:
    for i in range(len(vector)):
        entries[i] = np.int32(np.rint(vector[i] * np.float32(scale)))
