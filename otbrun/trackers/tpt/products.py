"""Products of sparse tensors with dense matrices, in float32. No dense tensor is written.

An index is N x P: N tensors with a code of length L at each of P positions. `J[n]` below is the n-th, P x L.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel, leaf
from otbrun.maths.compiled.lanes import add_scaled, aligned_zeros, load, padded, prefetch, store, zeros_like
from otbrun.maths.compiled.threads import in_chunks
from otbrun.maths.lasso.coding import Codes

TABLE_BLOCK = 48
"""The last axis of a table is a multiple of this."""

CORE_BLOCK = 32
"""The last axis of spatial weights is a multiple of this."""

_CHUNK = 320


def project(codes: Codes, index: NDArray[np.uint32], table: NDArray[np.float32]) -> NDArray[np.float32]:
    """N x K inner products of each tensor with each of the K in a P x L x K table."""
    out = aligned_zeros((len(index), table.shape[2]), np.float32)
    in_chunks(lambda a, b: _project(codes, index[a:b], table, out[a:b]), len(index), _CHUNK)
    return out


def combine(codes: Codes, index: NDArray[np.uint32], weights: NDArray[np.floating]) -> NDArray[np.float32]:
    """The P x L x K table whose k-th tensor is Σₙ weights[n, k] J[n], with K padded."""
    weights = padded(weights, TABLE_BLOCK, np.float32)
    table = aligned_zeros((index.shape[1], codes.length, weights.shape[1]), np.float32)
    _combine(codes, index, weights, table)
    return table


def gram(codes: Codes, index: NDArray[np.uint32]) -> NDArray[np.float32]:
    """N x N inner products of the tensors."""
    count = len(index)
    lanes = min((lanes for lanes in _GRAM_KERNELS if lanes >= count), default=max(_GRAM_KERNELS))
    by_position, lower = np.ascontiguousarray(index.T), np.zeros((count, count), np.float32)

    def work(a: int, b: int) -> None:
        tile, strip = (
            aligned_zeros((codes.length, lanes), np.float32),
            aligned_zeros((count, lanes), np.float32),
        )
        _GRAM_KERNELS[lanes](codes, by_position, a, b, tile, strip)
        lower[:, a:b] = strip[:, : b - a]

    in_chunks(work, count, lanes)
    return np.tril(lower) + np.tril(lower, -1).T


def core_energies(
    codes: Codes, index: NDArray[np.uint32], spatial: NDArray, offset: NDArray, complement: NDArray
) -> NDArray[np.float64]:
    """‖Z‖² − ‖complement @ Z‖² for each Z = J[n]ᵀ @ spatial + offset.

    `spatial` is P x K and `offset` L x K, both padded, and `complement` is Q x L.
    """
    out = np.empty(len(index))

    def work(a: int, b: int) -> None:
        tile = aligned_zeros((codes.length + len(complement), CORE_BLOCK), np.float32)
        _core_energies(codes, index[a:b], spatial, offset, complement, tile, out[a:b])

    in_chunks(work, len(index), _CHUNK)
    return out


@leaf
def _look_ahead(codes: Codes, index: NDArray, n: int, position: int, ahead: int) -> None:
    """Fetch a coming tensor's code into the cache, and the place of a later one's."""
    soon, later = (
        index[min(n + ahead, len(index) - 1), position],
        index[min(n + 2 * ahead, len(index) - 1), position],
    )
    prefetch(codes.starts, later)
    prefetch(codes.atoms, codes.starts[soon])
    prefetch(codes.values, codes.starts[soon])


@kernel
def _project(codes: Codes, index: NDArray, table: NDArray, out: NDArray) -> None:
    # Positions are the outer loop, so that the table's slice for one of them stays in the first-level cache.
    starts, atoms, values, length = codes
    width = table.shape[2]
    for position in range(index.shape[1]):
        for block in range(0, width, TABLE_BLOCK):
            first = position * length * width + block
            for n in range(len(index)):
                _look_ahead(codes, index, n, position, 8)
                code, total = index[n, position], load(out, n * width + block, TABLE_BLOCK)
                for entry in range(starts[code], starts[code + 1]):
                    row = load(table, first + atoms[entry] * width, TABLE_BLOCK)
                    total = add_scaled(total, values[entry], row)
                store(out, n * width + block, total)


@kernel
def _combine(codes: Codes, index: NDArray, weights: NDArray, table: NDArray) -> None:
    starts, atoms, values, length = codes
    width = table.shape[2]
    for position in range(index.shape[1]):
        for block in range(0, width, TABLE_BLOCK):
            first = position * length * width + block
            for n in range(len(index)):
                code, row = index[n, position], load(weights, n * width + block, TABLE_BLOCK)
                for entry in range(starts[code], starts[code + 1]):
                    at = first + atoms[entry] * width
                    store(table, at, add_scaled(load(table, at, TABLE_BLOCK), values[entry], row))


def _gram_kernel(lanes: int) -> Callable[..., None]:
    """The number of lanes must be a constant: a few serve the spatial modes, and many the samples."""

    @kernel
    def fill_strip(
        codes: Codes, by_position: NDArray, first: int, last: int, tile: NDArray, strip: NDArray
    ) -> None:
        """The products of tensors `first` to `last`, held dense in `tile`, with those from `first` on."""
        starts, atoms, values, _ = codes
        for position in range(len(by_position)):
            for n in range(first, last):
                code = by_position[position, n]
                for entry in range(starts[code], starts[code + 1]):
                    tile[atoms[entry], np.uint64(n - first)] = values[entry]
            for n in range(first, len(strip)):
                code, total = by_position[position, n], load(strip, n * lanes, lanes)
                for entry in range(starts[code], starts[code + 1]):
                    total = add_scaled(total, values[entry], load(tile, atoms[entry] * lanes, lanes))
                store(strip, n * lanes, total)
            for atom in range(len(tile)):
                store(tile, atom * lanes, zeros_like(load(tile, 0, lanes)))

    return fill_strip


_GRAM_KERNELS = {lanes: _gram_kernel(lanes) for lanes in (16, 72)}


@kernel
def _core_energies(
    codes: Codes,
    index: NDArray,
    spatial: NDArray,
    offset: NDArray,
    complement: NDArray,
    tile: NDArray,
    out: NDArray,
) -> None:
    # The tile's rows are Z, then complement @ Z.
    starts, atoms, values, length = codes
    width, zero = spatial.shape[1], zeros_like(load(tile, 0, CORE_BLOCK))
    for n in range(len(index)):
        energy = 0.0
        for block in range(0, width, CORE_BLOCK):
            for atom in range(length):
                store(tile, atom * CORE_BLOCK, load(offset, atom * width + block, CORE_BLOCK))
            for position in range(index.shape[1]):
                _look_ahead(codes, index, n, position, 1)
                code, row = index[n, position], load(spatial, position * width + block, CORE_BLOCK)
                for entry in range(starts[code], starts[code + 1]):
                    at = atoms[entry] * CORE_BLOCK
                    store(tile, at, add_scaled(load(tile, at, CORE_BLOCK), values[entry], row))
            for q in range(len(complement)):
                total = zero
                for atom in range(length):
                    total = add_scaled(total, complement[q, atom], load(tile, atom * CORE_BLOCK, CORE_BLOCK))
                store(tile, (length + q) * CORE_BLOCK, total)
            for i in range(len(tile)):
                squares = np.float32(0)
                for lane in range(CORE_BLOCK):
                    squares += tile[i, lane] * tile[i, lane]
                energy += float(squares if i < length else -squares)
        out[n] = energy
