"""Cut gray templates out of a frame by bilinear interpolation."""

import cv2
import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel, leaf
from otbrun.maths.motion import template_axes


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
    centres = np.ascontiguousarray(states[:, :2])
    _warp(np.ascontiguousarray(gray), centres, template_axes(states), templates)
    return templates


@leaf
def bilinear(gray: NDArray[np.uint8], x: float, y: float) -> float:
    """The frame's value at (x, y), or at the nearest point inside it. For use in kernels."""
    height, width = gray.shape
    x, y = min(max(x, 0.0), width - 1.0), min(max(y, 0.0), height - 1.0)
    left, top = np.uint32(x), np.uint32(y)
    right, bottom = np.uint32(min(left + 1, width - 1)), np.uint32(min(top + 1, height - 1))
    across, down = x - left, y - top
    upper = gray[top, left] * (1 - across) + gray[top, right] * across
    lower = gray[bottom, left] * (1 - across) + gray[bottom, right] * across
    return upper + (lower - upper) * down


@kernel
def _warp(gray: NDArray, centres: NDArray, axes: NDArray, templates: NDArray) -> None:
    count, rows, columns = templates.shape
    for n in range(count):
        step_x, step_y = axes[n, 0, 0], axes[n, 1, 0]
        for row in range(rows):
            x = centres[n, 0] + axes[n, 0, 1] * (row - (rows - 1) / 2) - step_x * (columns - 1) / 2
            y = centres[n, 1] + axes[n, 1, 1] * (row - (rows - 1) / 2) - step_y * (columns - 1) / 2
            for column in range(columns):
                templates[n, row, column] = bilinear(gray, x + step_x * column, y + step_y * column)
