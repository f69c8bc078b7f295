"""The order in which patches are coded: along a Hilbert curve through the frame."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel
from otbrun.maths.compiled.memory import get
from otbrun.maths.motion import X, Y, template_axes

_CURVE_BITS = 9


def _hilbert_curve(bits: int) -> NDArray[np.uint32]:
    """The place of each cell of a square grid along a Hilbert curve."""
    places = np.zeros((1, 1), np.uint32)
    for _ in range(bits):
        n = places.size
        places = np.block([[places.T, places[::-1, ::-1].T + 3 * n], [places + n, places + 2 * n]])
    return np.ascontiguousarray(places)


_CURVE = _hilbert_curve(_CURVE_BITS)


def along_curve(touched: NDArray[np.int32], views: NDArray[np.float64], stride: int) -> NDArray[np.int64]:
    """Flat indices of the sheets' touched cells, so ordered that each lies close to the last in the frame.

    Close patches have nearly the same support, which saves the solver up to half of its steps.
    """
    keys = _curve_keys(views, touched, stride, _CURVE)
    keys.sort()
    return keys & 0xFFFFFFFF


@kernel
def _curve_keys(views: NDArray, touched: NDArray, stride: int, curve: NDArray) -> NDArray:
    """Each key is a cell's place along the curve in its high half, and its flat index in its low half."""
    _, rows, columns = touched.shape
    left, top, right, bottom = np.inf, np.inf, -np.inf, -np.inf
    for view in views:
        a, b, c, d = template_axes(view)
        wide, tall = (
            (abs(a) * columns + abs(b) * rows) * stride / 2,
            (abs(c) * columns + abs(d) * rows) * stride / 2,
        )
        left, right = min(left, view[X] - wide), max(right, view[X] + wide)
        top, bottom = min(top, view[Y] - tall), max(bottom, view[Y] + tall)
    zoom_x, zoom_y = (len(curve) - 1) / (right - left), (len(curve) - 1) / (bottom - top)
    keys, count, cell = np.empty(touched.size, np.int64), 0, 0
    for view in views:
        a, b, c, d = template_axes(view)
        for row in range(rows):
            for column in range(columns):
                if get(touched, cell):
                    across, down = (column - (columns - 1) / 2) * stride, (row - (rows - 1) / 2) * stride
                    x, y = view[X] + a * across + b * down - left, view[Y] + c * across + d * down - top
                    keys[count] = np.int64(curve[int(y * zoom_y), int(x * zoom_x)]) << 32 | cell
                    count += 1
                cell += 1
    return keys[:count]
