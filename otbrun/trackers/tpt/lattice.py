"""Lattices of states, whose templates are windows on one warped image and so share patches."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.motion import SCALE, template_axes

# Two states lie on one lattice if they miss it by less than one part in this many of a cell.
_RESOLUTION = 2**22


def snap(states: NDArray[np.float64], origin: NDArray[np.float64], pitch: float) -> NDArray[np.float64]:
    """Move N x 6 states to the nearest multiple of `pitch` of their own template pixels from `origin`."""
    snapped, axes = states.copy(), template_axes(states) * pitch
    snapped[:, :2] = origin[:2] + _apply(axes, np.rint(_solve(axes, states[:, :2] - origin[:2])))
    return snapped


def distinct(rows: NDArray) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The index of one of each set of equal rows, and the set that each row belongs to."""
    order = np.lexsort(rows.T)
    ordered = rows[order]
    opens = np.append(True, np.any(ordered[1:] != ordered[:-1], axis=1))
    groups = np.empty(len(rows), np.intp)
    groups[order] = np.cumsum(opens) - 1
    return order[opens], groups


class Sheets(NamedTuple):
    """K views of a frame, all of one size, that hold the templates of N states as windows."""

    states: NDArray[np.float64]
    """K x 6: the view's centre and axes."""
    shape: tuple[int, int]
    """Rows and columns of each view, in template pixels."""
    sheet: NDArray[np.intp]
    """N: the view that holds each template."""
    cells: NDArray[np.intp]
    """N x 2: the window's left column and top row, in strides."""


def find_sheets(states: NDArray[np.float64], size: int, stride: int) -> Sheets:
    """Put states that differ only by a whole number of strides on one sheet. Any other gets its own."""
    axes = template_axes(states) * stride
    fine = np.rint(_solve(axes, states[:, :2] - states[0, :2]) * _RESOLUTION).astype(np.int64)
    cells, phases = np.divmod(fine, _RESOLUTION)
    firsts, sheet = distinct(np.hstack([phases, states[:, SCALE:]]))
    corners = cells[firsts]
    np.minimum.at(corners, sheet, cells)
    cells = cells - corners[sheet]
    span = cells.max(axis=0)
    columns, rows = (size + span * stride).tolist()
    # Templates far apart, as those of a tiny target are, would need vast sheets and share next to nothing.
    if len(firsts) * rows * columns > 8 * len(states) * size**2:
        return Sheets(states, (size, size), np.arange(len(states)), np.zeros_like(cells))
    views = states[firsts]
    views[:, :2] += _apply(axes[firsts], span / 2 - cells[firsts])
    return Sheets(views, (rows, columns), sheet, cells)


def _apply(axes: NDArray[np.float64], steps: NDArray[np.float64]) -> NDArray[np.float64]:
    return axes[:, :, 0] * steps[:, :1] + axes[:, :, 1] * steps[:, 1:]


def _solve(axes: NDArray[np.float64], offsets: NDArray[np.float64]) -> NDArray[np.float64]:
    """The inverse of `_apply`. LAPACK takes ten times as long on matrices so small."""
    (a, b), (c, d), (x, y) = axes[:, 0].T, axes[:, 1].T, offsets.T
    return np.stack([d * x - b * y, a * y - c * x], axis=1) / (a * d - b * c)[:, None]
