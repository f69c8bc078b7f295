"""Products of whole sparse tensors (mode 4) with each other and with dense ones, in float32.

`J[n]` below is the n-th tensor. K dense tensors stand in a table of RC x L x K. The tensors visit a stretch
of a few positions together, so that the table's slice for it stays in the first-level cache.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel, leaf
from otbrun.maths.compiled.lanes import load, store, zeros_like
from otbrun.maths.compiled.memory import aligned_zeros, get, padded, put, zeros
from otbrun.trackers.tpt.tensors import Tensors, entries, offset, row_start

BLOCK = 48
"""The last axis of a table is a multiple of this."""

_STRETCH = 7


@kernel
def project(tensors: Tensors, table: NDArray[np.float32]) -> tuple[NDArray[np.float32], NDArray[np.float64]]:
    """N x K inner products of each tensor with each of those in a table, and N with itself."""
    (rows, columns, length), count, width = tensors.shape, len(tensors.corners), table.shape[2]
    out, energies = zeros(count * width, np.float32), np.zeros(count)
    for row in range(rows):
        for column in range(0, columns, _STRETCH):
            first, cells = (row * columns + column) * length * width, min(_STRETCH, columns - column)
            for n in range(count):
                cell, energy = row_start(tensors, n, row) + column, np.float32(0)
                for block in range(0, width, BLOCK):
                    sums, energy = _run_products(tensors, cell, cells, table, first + block, width)
                    store(out, n * width + block, load(out, n * width + block, BLOCK) + sums)
                energies[n] += energy
    return out.reshape(count, width), energies


@kernel
def gram(tensors: Tensors) -> NDArray[np.float64]:
    """N x N inner products of the tensors: each block of them, made a table, against those from there on."""
    (rows, columns, length), count = tensors.shape, len(tensors.corners)
    products = np.empty((count, count))
    table, strip = zeros(_STRETCH * length * BLOCK, np.float32), zeros(count * BLOCK, np.float32)
    for first in range(0, count, BLOCK):
        last, strip[:] = min(first + BLOCK, count), 0
        for row in range(rows):
            for column in range(0, columns, _STRETCH):
                cells, table[:] = min(_STRETCH, columns - column), 0
                for n in range(first, last):
                    cell = row_start(tensors, n, row) + column
                    for entry in entries(tensors, cell, cells):
                        put(
                            table,
                            offset(tensors, entry, cell) * BLOCK + n - first,
                            get(tensors.values, entry),
                        )
                for n in range(first, count):
                    sums = _run_products(
                        tensors, row_start(tensors, n, row) + column, cells, table, 0, BLOCK
                    )[0]
                    store(strip, n * BLOCK, load(strip, n * BLOCK, BLOCK) + sums)
        for n in range(first, count):
            for m in range(first, last):
                products[n, m] = products[m, n] = get(strip, n * BLOCK + m - first)
    return products


def combine(tensors: Tensors, weights: NDArray[np.floating]) -> NDArray[np.float32]:
    """The table whose k-th tensor is Σₙ weights[n, k] J[n], with K padded."""
    (rows, columns, length), weights = tensors.shape, padded(weights, BLOCK, np.float32)
    table = aligned_zeros((rows * columns, length, weights.shape[1]), np.float32)
    _combine(tensors, weights, table)
    return table


@kernel
def _combine(tensors: Tensors, weights: NDArray, table: NDArray) -> None:
    (rows, columns, length), (count, width) = tensors.shape, weights.shape
    for row in range(rows):
        for column in range(0, columns, _STRETCH):
            for block in range(0, width, BLOCK):
                first = (row * columns + column) * length * width + block
                for n in range(count):
                    cell, lanes = row_start(tensors, n, row) + column, load(weights, n * width + block, BLOCK)
                    for entry in entries(tensors, cell, min(_STRETCH, columns - column)):
                        at = first + offset(tensors, entry, cell) * width
                        store(table, at, load(table, at, BLOCK) + get(tensors.values, entry) * lanes)


@leaf
def _run_products(
    tensors: Tensors, cell: int, cells: int, table: NDArray, first: int, width: int
) -> tuple[Any, Any]:
    """The products of a run of cells with a block of the table from `first` on, and with itself."""
    # Two sums take turns, so that an addition need not wait for the one before it.
    sums = others = zeros_like(load(table, 0, BLOCK))
    energy = rest = np.float32(0)
    for entry in entries(tensors, cell, cells):
        value, lanes = (
            get(tensors.values, entry),
            load(table, first + offset(tensors, entry, cell) * width, BLOCK),
        )
        sums, others, energy, rest = others, sums + value * lanes, rest, energy + value * value
    return sums + others, energy + rest
