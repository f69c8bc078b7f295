"""Pooled tensors that stay sparse: windows on sheets of codes, which overlapping templates share."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel, leaf
from otbrun.maths.compiled.memory import get, put
from otbrun.maths.lasso.coding import Codes


class Tensors(NamedTuple):
    """N tensors of R x C x L. The paper's modes 1, 2 and 3 are L, R and C, and its mode 4 is N.

    They are windows on one sparse array of K x H x W cells with a code of length L in each. The non-zeros lie
    cell by cell, so that those of a window's row are a single run.
    """

    starts: NDArray[np.uint32]
    """Where each cell's entries begin, and where the last one's end."""
    keys: NDArray[np.uint32]
    """Each entry's cell * L + atom, modulo 2³². `offset` reads them."""
    values: NDArray[np.float32]
    sheets: tuple[int, int, int]
    """K, H, W."""
    corners: NDArray[np.int64]
    """N: each window's top left cell."""
    shape: tuple[int, int, int]
    """R, C, L."""

    def take(self, which: slice | list[int] | NDArray[np.intp]) -> Tensors:
        return self._replace(corners=self.corners[which])

    def dense(self) -> NDArray[np.float32]:
        """N x R x C x L."""
        tensors = np.zeros((len(self.corners), *self.shape), np.float32)
        _expand(self, tensors)
        return tensors


def lay_out(
    parts: Sequence[Codes],
    cells: NDArray,
    sheets: tuple[int, int, int],
    corners: NDArray,
    window: tuple[int, int],
) -> Tensors:
    """Put the codes of all `parts` into `cells`, one for one. Any other cell is empty."""
    length, starts = parts[0].length, np.zeros(sheets[0] * sheets[1] * sheets[2] + 1, np.uint32)
    starts[1:][cells] = np.concatenate([part.starts[1:] - part.starts[:-1] for part in parts])
    np.cumsum(starts, out=starts)
    keys, values = np.empty(starts[-1], np.uint32), np.empty(starts[-1], np.float32)
    for part in parts:
        _scatter(part, cells, starts, keys, values)
        cells = cells[len(part.starts) - 1 :]
    return Tensors(starts, keys, values, sheets, corners, (*window, length))


def intersections(tensors: Tensors, reference: NDArray[np.float32]) -> NDArray[np.float64]:
    """Each tensor's histogram intersection with a non-negative R x C x L one: the sum of the minima."""
    parts = (tensors.take(slice(i, i + 16)).dense() for i in range(0, len(tensors.corners), 16))
    return np.concatenate(
        [np.minimum(part, reference).sum(axis=(1, 2, 3)) for part in parts], dtype=np.float64
    )


@kernel
def coverage(sheets: tuple[int, int, int], corners: NDArray, rows: int, columns: int) -> NDArray[np.int32]:
    """How many windows hold each cell."""
    counts = np.zeros(sheets[0] * sheets[1] * sheets[2] + 1, np.int32)
    for corner in corners:
        for row in range(rows):
            counts[corner + row * sheets[2]] += 1
            counts[corner + row * sheets[2] + columns] -= 1
    for cell in range(1, len(counts)):
        counts[cell] += counts[cell - 1]
    return counts[:-1]


@leaf
def row_start(tensors: Tensors, n: int, row: int) -> int:
    """The first cell of a row of the n-th window. This and the next two are for use in kernels."""
    return get(tensors.corners, n) + row * tensors.sheets[2]


@leaf
def entries(tensors: Tensors, cell: int, count: int) -> range:
    """Where the non-zeros of `count` cells from `cell` on lie in `keys` and `values`."""
    return range(np.int64(get(tensors.starts, cell)), np.int64(get(tensors.starts, cell + count)))


@leaf
def offset(tensors: Tensors, entry: int, cell: int) -> int:
    """An entry's place in the dense codes from `cell` on. In its own cell, that is its atom."""
    return (get(tensors.keys, entry) - cell * tensors.shape[2]) & 0xFFFFFFFF


@kernel
def _scatter(codes: Codes, cells: NDArray, starts: NDArray, keys: NDArray, values: NDArray) -> None:
    for code in range(len(codes.starts) - 1):
        place, base = np.int64(get(starts, cells[code])), cells[code] * codes.length
        for entry in range(np.int64(codes.starts[code]), np.int64(codes.starts[code + 1])):
            put(keys, place, base + get(codes.atoms, entry))
            put(values, place, get(codes.values, entry))
            place += 1


@kernel
def _expand(tensors: Tensors, dense: NDArray) -> None:
    rows, columns, length = tensors.shape
    for n in range(len(dense)):
        for row in range(rows):
            cell, first = row_start(tensors, n, row), (n * rows + row) * columns * length
            for entry in entries(tensors, cell, columns):
                put(dense, first + offset(tensors, entry, cell), get(tensors.values, entry))
