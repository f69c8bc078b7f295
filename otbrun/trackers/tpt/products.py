"""Products of whole sparse tensors (mode 4) with each other and with dense ones, in float32.

`J[n]` below is the n-th tensor. K dense tensors stand in a table of RC x L x K. All tensors visit one row of
positions before the next, so that the table's slice for that row stays in the cache.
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


@kernel
def project(tensors: Tensors, table: NDArray[np.float32]) -> tuple[NDArray[np.float32], NDArray[np.float64]]:
    """N x K inner products of each tensor with each of those in a table, and N with itself."""
    (rows, columns, length), count, width = tensors.shape, len(tensors.corners), table.shape[2]
    out, energies = zeros(count * width, np.float32), np.zeros(count)
    for row in range(rows):
        for n in range(count):
            for block in range(0, width, BLOCK):
                sums, energy = _row_products(
                    tensors, n, row, table, row * columns * length * width + block, width
                )
                store(out, n * width + block, load(out, n * width + block, BLOCK) + sums)
            energies[n] += energy
    return out.reshape(count, width), energies


@kernel
def gram(tensors: Tensors) -> NDArray[np.float64]:
    """N x N inner products of the tensors: each block of them, made a table, against those from there on."""
    (rows, columns, length), count = tensors.shape, len(tensors.corners)
    products = np.empty((count, count))
    table, strip = zeros(columns * length * BLOCK, np.float32), zeros(count * BLOCK, np.float32)
    for first in range(0, count, BLOCK):
        last, strip[:] = min(first + BLOCK, count), 0
        for row in range(rows):
            table[:] = 0
            for n in range(first, last):
                cell = row_start(tensors, n, row)
                for entry in entries(tensors, cell, columns):
                    put(table, offset(tensors, entry, cell) * BLOCK + n - first, get(tensors.values, entry))
            for n in range(first, count):
                sums = _row_products(tensors, n, row, table, 0, BLOCK)[0]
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
        for block in range(0, width, BLOCK):
            first = row * columns * length * width + block
            for n in range(count):
                cell, lanes = row_start(tensors, n, row), load(weights, n * width + block, BLOCK)
                for entry in entries(tensors, cell, columns):
                    at = first + offset(tensors, entry, cell) * width
                    store(table, at, load(table, at, BLOCK) + get(tensors.values, entry) * lanes)


@leaf
def _row_products(
    tensors: Tensors, n: int, row: int, table: NDArray, first: int, width: int
) -> tuple[Any, Any]:
    """The products of a row of J[n] with a block of the table from `first` on, and with itself."""
    sums, energy, cell = zeros_like(load(table, 0, BLOCK)), np.float32(0), row_start(tensors, n, row)
    for entry in entries(tensors, cell, tensors.shape[1]):
        value = get(tensors.values, entry)
        sums += value * load(table, first + offset(tensors, entry, cell) * width, BLOCK)
        energy += value * value
    return sums, energy
