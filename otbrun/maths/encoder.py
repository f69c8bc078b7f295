"""From states to tensors of sparse codes. A patch that several templates share is coded once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.coding import Coder, Codes, join_codes
from otbrun.maths.jit import kernel
from otbrun.maths.lattice import find_sheets
from otbrun.maths.motion import template_axes
from otbrun.maths.patches import NEGLIGIBLE_LENGTH, patches_per_side
from otbrun.maths.tensors import Tensors
from otbrun.maths.threads import in_chunks
from otbrun.maths.warp import warp

_CHUNK = 512
_CURVE_BITS = 9


@dataclass(frozen=True)
class Encoder:
    """Warps `size` x `size` templates, cuts `patch` x `patch` patches at `stride`, and codes them."""

    coder: Coder
    size: int
    patch: int
    stride: int

    def __call__(self, gray: NDArray[np.uint8], states: NDArray[np.float64]) -> Tensors:
        """The tensors of N x 6 states: the codes of `unit_length(extract_patches(warp(...)))`."""
        sheets = find_sheets(states, self.size, self.stride)
        images = warp(gray, sheets.states, sheets.shape)
        side = patches_per_side(self.size, self.patch, self.stride)
        rows, columns = (patches_per_side(length, self.patch, self.stride) for length in sheets.shape)

        corners = (sheets.sheet * rows + sheets.cells[:, 1]) * columns + sheets.cells[:, 0]
        windows = corners[:, None, None] + (np.arange(side)[:, None] * columns + np.arange(side))
        touched = np.zeros((len(images), rows, columns), bool)
        touched.ravel()[windows] = True
        cells = _along_curve(touched, sheets.states, self.stride)
        numbers = np.empty(touched.size, np.uint32)
        numbers[cells] = np.arange(len(cells), dtype=np.uint32)

        parts: dict[int, Codes] = {}

        def code(start: int, stop: int) -> None:
            patches = np.empty((stop - start, self.patch**2))
            _cut(images, cells[start:stop], rows, columns, self.patch, self.stride, patches)
            parts[start] = self.coder(patches)

        in_chunks(code, len(cells), _CHUNK)
        return Tensors(join_codes([parts[start] for start in sorted(parts)]), numbers[windows])


def _hilbert_curve(bits: int) -> NDArray[np.uint32]:
    """The place of each cell of a square grid along a Hilbert curve."""
    places = np.zeros((1, 1), np.uint32)
    for _ in range(bits):
        n = places.size
        places = np.block([[places.T, places[::-1, ::-1].T + 3 * n], [places + n, places + 2 * n]])
    return np.ascontiguousarray(places)


_CURVE = _hilbert_curve(_CURVE_BITS)


def _along_curve(touched: NDArray[np.bool_], views: NDArray[np.float64], stride: int) -> NDArray[np.int64]:
    """Flat indices of the touched cells, so ordered that each lies close to the one before it in the frame.

    Close patches have nearly the same support, which makes the solver several times faster.
    """
    axes = template_axes(views) * stride
    reach = np.abs(axes) @ (touched.shape[2] / 2, touched.shape[1] / 2)
    low, high = np.min(views[:, :2] - reach, axis=0), np.max(views[:, :2] + reach, axis=0)
    zoom = (len(_CURVE) - 1) / (high - low)
    keys = np.empty(np.count_nonzero(touched), np.int64)
    _curve_keys(touched, (views[:, :2] - low) * zoom, axes * zoom[:, None], _CURVE, keys)
    keys.sort()
    return keys & 0xFFFFFFFF


@kernel
def _curve_keys(touched: NDArray, centres: NDArray, axes: NDArray, curve: NDArray, keys: NDArray) -> None:
    """Each key is a cell's place along the curve in its high half, and its flat index in its low half."""
    sheets, rows, columns = touched.shape
    count = 0
    for k in range(sheets):
        for row in range(rows):
            for column in range(columns):
                if touched[k, row, column]:
                    across, down = column - (columns - 1) / 2, row - (rows - 1) / 2
                    x = centres[k, 0] + axes[k, 0, 0] * across + axes[k, 0, 1] * down
                    y = centres[k, 1] + axes[k, 1, 0] * across + axes[k, 1, 1] * down
                    keys[count] = np.int64(curve[int(y), int(x)]) << 32 | (k * rows + row) * columns + column
                    count += 1


@kernel
def _cut(
    images: NDArray, cells: NDArray, rows: int, columns: int, patch: int, stride: int, patches: NDArray
) -> None:
    """Copy the patch at each cell, at unit length."""
    side, length = np.uint64(patch), np.uint64(patch * patch)
    for n in range(len(cells)):
        line, column = divmod(np.uint32(cells[n]), np.uint32(columns))
        sheet, row = divmod(line, np.uint32(rows))
        top, left = np.uint64(row * stride), np.uint64(column * stride)
        for i in range(side):
            for j in range(side):
                patches[n, i * side + j] = images[sheet, top + i, left + j]
    for n in range(len(cells)):
        energy = 0.0
        for i in range(length):
            energy += patches[n, i] * patches[n, i]
        scale = 1 / np.sqrt(energy) if energy > NEGLIGIBLE_LENGTH**2 else 0.0
        for i in range(length):
            patches[n, i] *= scale
