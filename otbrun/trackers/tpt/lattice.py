"""Lattices of states, whose templates are windows on one warped image and so share patches."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel, leaf
from otbrun.maths.motion import SCALE, X, Y, template_axes

# Two states lie on one lattice if they miss it by less than this share of a cell.
_MISS = 1e-7


class Sheets(NamedTuple):
    """K views of a frame, all of one size, that hold the templates of N states as windows."""

    views: NDArray[np.float64]
    """K x 6: the view's centre and axes."""
    shape: tuple[int, int]
    """Rows and columns of each view, in template pixels."""
    windows: NDArray[np.int64]
    """N x 3: each template's view, and its top row and left column there, in strides."""


@kernel
def snap(states: NDArray[np.float64], origin: NDArray[np.float64], pitch: float) -> NDArray[np.float64]:
    """Move N x 6 states to the nearest multiple of `pitch` of their own template pixels from `origin`."""
    snapped = states.copy()
    for state in snapped:
        right, down = _steps(state, origin, pitch)
        _place(state, origin, pitch, np.rint(right), np.rint(down))
    return snapped


def find_sheets(states: NDArray[np.float64], size: int, stride: int) -> Sheets:
    """Put states that differ only by a whole number of strides on one sheet. Any other gets its own."""
    views, windows, down, across = _group(states, stride)
    rows, columns = size + down * stride, size + across * stride
    # Templates far apart, as those of a tiny target are, would need vast sheets and share next to nothing.
    if len(views) * rows * columns > 8 * len(states) * size**2:
        return Sheets(states, (size, size), np.outer(np.arange(len(states)), (1, 0, 0)))
    return Sheets(views, (rows, columns), windows)


@kernel
def _group(states: NDArray, stride: int) -> tuple[NDArray, NDArray, int, int]:
    """The views and windows of `Sheets`, and the last row and column that a window starts in."""
    views, windows = states.copy(), np.zeros((len(states), 3), np.int64)
    tops, lefts, count = np.zeros(len(states), np.int64), np.zeros(len(states), np.int64), 0
    for n, state in enumerate(states):
        for sheet in range(count):
            if _is_alike(state, views[sheet]):
                right, down = _steps(state, views[sheet], stride)
                row, column = int(np.rint(down)), int(np.rint(right))
                if abs(down - row) + abs(right - column) < _MISS:
                    windows[n, 0], windows[n, 1], windows[n, 2] = sheet, row, column
                    tops[sheet], lefts[sheet] = min(tops[sheet], row), min(lefts[sheet], column)
                    break
        else:
            for i in range(len(state)):
                views[count, i] = state[i]
            windows[n, 0], count = count, count + 1
    last_row = last_column = 0
    for window in windows:
        window[1], window[2] = window[1] - tops[window[0]], window[2] - lefts[window[0]]
        last_row, last_column = max(last_row, window[1]), max(last_column, window[2])
    for sheet in range(count):
        _place(views[sheet], views[sheet], stride, lefts[sheet] + last_column / 2, tops[sheet] + last_row / 2)
    return views[:count], windows, last_row, last_column


@leaf
def _is_alike(state: NDArray, other: NDArray) -> bool:
    """Whether two states differ in their centres at most."""
    differences = 0
    for i in range(SCALE, len(state)):
        differences += state[i] != other[i]
    return differences == 0


@leaf
def _steps(state: NDArray, origin: NDArray, pitch: float) -> tuple[float, float]:
    """How many steps of `pitch` of its own template pixels a state lies right of `origin`, and below it."""
    a, b, c, d = template_axes(state)
    x, y, area = state[X] - origin[X], state[Y] - origin[Y], (a * d - b * c) * pitch
    return (d * x - b * y) / area, (a * y - c * x) / area


@leaf
def _place(state: NDArray, origin: NDArray, pitch: float, right: float, down: float) -> None:
    """Move a state to where `_steps` gives `right` and `down`."""
    a, b, c, d = template_axes(state)
    state[X], state[Y] = (
        origin[X] + pitch * (a * right + b * down),
        origin[Y] + pitch * (c * right + d * down),
    )
