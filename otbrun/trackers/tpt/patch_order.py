"""The order in which patches are coded: along a Hilbert curve through the frame."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel
from otbrun.maths.motion import template_axes

_CURVE_BITS = 9


def _hilbert_curve(bits: int) -> NDArray[np.uint32]:
    """The place of each cell of a square grid along a Hilbert curve."""
    places = np.zeros((1, 1), np.uint32)
    for _ in range(bits):
        n = places.size
        places = np.block([[places.T, places[::-1, ::-1].T + 3 * n], [places + n, places + 2 * n]])
    return np.ascontiguousarray(places)


_CURVE = _hilbert_curve(_CURVE_BITS)


def along_curve(touched: NDArray[np.bool_], views: NDArray[np.float64], stride: int) -> NDArray[np.int64]:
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
