"""Products along modes 1 to 3 of sparse tensors. What overlapping windows share is computed once."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel, leaf
from otbrun.maths.compiled.lanes import load, store, total, zeros_like
from otbrun.maths.compiled.memory import aligned, get, put
from otbrun.trackers.tpt.products import BLOCK
from otbrun.trackers.tpt.tensors import Tensors, coverage, entries, offset

_LAGS = 16  # How many are worked on at once.


def mode_grams(tensors: Tensors) -> list[NDArray[np.float64]]:
    """For the atoms, the rows and the columns: the sum of the outer products of all fibres of that mode."""
    uses = coverage(tensors.sheets, tensors.corners, *tensors.shape[:2])
    return [_atom_gram(tensors, uses), *(_spatial_gram(tensors, uses, axis) for axis in (0, 1))]


def core_energies(
    tensors: Tensors, atoms: NDArray, rows: NDArray, columns: NDArray, centre: NDArray
) -> NDArray[np.float64]:
    """‖J ×₁ U₁ ×₂ U₂ ×₃ U₃ − `centre`‖² for each tensor J, in float32.

    `atoms` is U₁ᵀ (L x R1), `rows` U₂ (R2 x R), `columns` U₃ (R3 x C), and `centre` R2 x R3 x R1. The axes
    of R1 are padded to `BLOCK`. It is fastest when neighbours along a sheet's row follow one another.
    """
    uses = coverage(tensors.sheets, tensors.corners, *tensors.shape[:2])
    turned = _turn(tensors, uses, atoms)
    return _core_energies(turned, tensors.sheets[2], tensors.corners, rows, columns, centre)


@kernel
def _atom_gram(tensors: Tensors, uses: NDArray) -> NDArray:
    length = tensors.shape[2]
    gram = np.zeros((length, length))
    for cell in range(len(uses)):
        for entry in entries(tensors, cell, 1):
            row, weight = (
                offset(tensors, entry, cell) * length,
                uses[cell] * np.float64(get(tensors.values, entry)),
            )
            for other in entries(tensors, cell, 1):
                at = row + offset(tensors, other, cell)
                put(gram, at, get(gram, at) + weight * get(tensors.values, other))
    return gram


@kernel
def _spatial_gram(tensors: Tensors, uses: NDArray, axis: int) -> NDArray:
    """Entry (i, i + d) sums, over the cells at place i of any window, the product with that d cells on."""
    side, across = tensors.shape[axis], tensors.shape[1 - axis]
    step, pitch = (tensors.sheets[2], 1) if axis == 0 else (1, tensors.sheets[2])
    span, lines = tensors.sheets[1 + axis], tensors.sheets[2 - axis]
    gram, part = np.zeros((side, side)), np.empty(_LAGS, np.float32)
    lags, tile = (
        aligned(len(uses) * _LAGS, np.float32),
        np.zeros((tensors.shape[2], span + side + _LAGS), np.float32),
    )
    for lag in range(0, side, _LAGS):
        for sheet in range(tensors.sheets[0]):
            for line in range(lines):
                _lag_products(tensors, uses, sheet * span * lines + line * pitch, step, span, lag, tile, lags)
        for place in range(side - lag):
            for corner in tensors.corners:
                sums = zeros_like(load(lags, 0, _LAGS))
                for line in range(across):
                    sums += load(lags, (corner + place * step + line * pitch) * _LAGS, _LAGS)
                store(part, 0, sums)
                for other in range(place + lag, min(place + lag + _LAGS, side)):
                    gram[place, other] += part[other - place - lag]
            for other in range(place, side):
                gram[other, place] = gram[place, other]
    return gram


@leaf
def _lag_products(
    tensors: Tensors, uses: NDArray, first: int, step: int, span: int, lag: int, tile: NDArray, lags: NDArray
) -> None:
    """The products of each cell of a line with those from `lag` cells on. `tile` holds the line dense."""
    width = tile.shape[1]
    for i in range(tile.size):
        put(tile, i, 0)
    for place in range(span):
        cell = first + place * step
        for entry in entries(tensors, cell, 1):
            put(tile, offset(tensors, entry, cell) * width + place, get(tensors.values, entry))
    for place in range(span):
        cell, sums = first + place * step, zeros_like(load(tile, 0, _LAGS))
        if get(uses, cell):
            for entry in entries(tensors, cell, 1):
                sums += get(tensors.values, entry) * load(
                    tile, offset(tensors, entry, cell) * width + place + lag, _LAGS
                )
            store(lags, cell * _LAGS, sums)


@kernel
def _turn(tensors: Tensors, uses: NDArray, atoms: NDArray) -> NDArray:
    """The code of each cell in use, multiplied by `atoms`."""
    width = atoms.shape[1]
    turned = aligned(len(uses) * width, np.float32).reshape(-1, width)
    for cell in range(len(uses)):
        for block in range(0, width if uses[cell] else 0, BLOCK):
            sums = zeros_like(load(atoms, 0, BLOCK))
            for entry in entries(tensors, cell, 1):
                sums += get(tensors.values, entry) * load(
                    atoms, offset(tensors, entry, cell) * width + block, BLOCK
                )
            store(turned, cell * width + block, sums)
    return turned


@kernel
def _core_energies(
    turned: NDArray, pitch: int, corners: NDArray, rows: NDArray, columns: NDArray, centre: NDArray
) -> NDArray:
    # `lines` is a ring that holds the last C columns of cells, each multiplied by `rows`.
    count, rank, width = columns.shape[1], len(rows), turned.shape[1]
    lines, out = aligned(count * rank * width, np.float32), np.zeros(len(corners))
    held, places = np.full(count, -1), np.empty(count, np.int64)
    for n, corner in enumerate(corners):
        slot = corner % count
        for column in range(count):
            places[column] = slot * rank * width
            if get(held, slot) != corner + column:
                put(held, slot, corner + column)
                _multiply_line(turned, pitch, corner + column, rows, lines, places[column])
            slot = slot + 1 if slot + 1 < count else 0
        for block in range(0, width, BLOCK):
            squares = zeros_like(load(lines, 0, BLOCK))
            for i in range(rank):
                for j in range(len(columns)):
                    core = load(centre, (i * len(columns) + j) * width + block, BLOCK)
                    for column in range(count):
                        core -= columns[j, column] * load(lines, places[column] + i * width + block, BLOCK)
                    squares += core * core
            out[n] += total(squares)
    return out


@leaf
def _multiply_line(turned: NDArray, pitch: int, top: int, rows: NDArray, lines: NDArray, at: int) -> None:
    width = turned.shape[1]
    for i in range(len(rows)):
        for block in range(0, width, BLOCK):
            sums = zeros_like(load(turned, 0, BLOCK))
            for row in range(rows.shape[1]):
                sums += rows[i, row] * load(turned, (top + row * pitch) * width + block, BLOCK)
            store(lines, at + i * width + block, sums)
