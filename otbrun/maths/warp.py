"""Cut gray templates out of a frame by bilinear interpolation."""

import cv2
import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel, leaf
from otbrun.maths.compiled.memory import get
from otbrun.maths.motion import X, Y, template_axes


def to_gray(frame: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """H x W luma of an H x W x 3 RGB frame."""
    return np.asarray(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), dtype=np.uint8)


def warp(
    gray: NDArray[np.uint8], states: NDArray[np.float64], size: int | tuple[int, int]
) -> NDArray[np.float32]:
    """The N x `size` x `size` templates of N x 6 states, from 0 to 255. The frame's border is repeated.

    A pair (rows, columns) gives a larger or smaller view about the same centres, with the same pixels.
    """
    rows, columns = size if isinstance(size, tuple) else (size, size)
    templates = np.empty((len(states), rows, columns), np.float32)
    _warp(np.ascontiguousarray(gray), np.ascontiguousarray(states), templates)
    return templates


@kernel
def _warp(gray: NDArray, states: NDArray, templates: NDArray) -> None:
    _, rows, columns = templates.shape
    places, shares, line = np.empty(columns, np.int64), np.empty(columns), np.zeros(gray.shape[1] + 1)
    for n, state in enumerate(states):
        a, b, c, d = template_axes(state)
        x = state[X] - a * (columns - 1) / 2 - b * (rows - 1) / 2
        y = state[Y] - c * (columns - 1) / 2 - d * (rows - 1) / 2
        if b == 0 and c == 0 and a > 0:
            for column in range(columns):
                places[column], shares[column] = _split(x + a * column, gray.shape[1])
            for row in range(rows):
                _upright_row(gray, y + d * row, places, shares, line, templates[n, row])
        else:
            for row in range(rows):
                for column in range(columns):
                    templates[n, row, column] = _bilinear(
                        gray, x + a * column + b * row, y + c * column + d * row
                    )


@leaf
def _split(place: float, length: int) -> tuple[int, float]:
    """The pixel at or before a place on an axis, or at its nearer end, and the next pixel's share."""
    place = min(max(place, 0.0), length - 1.0)
    return int(place), place - int(place)


@leaf
def _bilinear(gray: NDArray, x: float, y: float) -> float:
    height, width = gray.shape
    (left, across), (top, down) = _split(x, width), _split(y, height)
    right, top, bottom = min(left + 1, width - 1), top * width, min(top + 1, height - 1) * width
    upper = get(gray, top + left) * (1 - across) + get(gray, top + right) * across
    lower = get(gray, bottom + left) * (1 - across) + get(gray, bottom + right) * across
    return upper + (lower - upper) * down


@leaf
def _upright_row(
    gray: NDArray, y: float, places: NDArray, shares: NDArray, line: NDArray, row: NDArray
) -> None:
    """All pixels of the row lie between the same two rows of the frame, so those are blended first."""
    top, down = _split(y, len(gray))
    upper, lower = gray[top], gray[min(top + 1, len(gray) - 1)]
    for x in range(np.uint64(places[0]), np.uint64(min(places[-1] + 2, len(upper)))):
        line[x] = upper[x] * (1 - down) + lower[x] * down
    for column in range(len(row)):
        left, right = get(line, places[column]), get(line, places[column] + 1)
        row[column] = left + (right - left) * shares[column]
