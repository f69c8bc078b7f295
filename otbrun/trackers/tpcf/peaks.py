"""Where a response is highest."""

import numpy as np
from numpy.typing import NDArray


def peak(surface: NDArray[np.float32]) -> tuple[tuple[int, int], NDArray[np.float64]]:
    """The highest inner point of a surface: its (row, column), and its fractional (x, y) from the middle.

    A flat surface peaks in the middle.
    """
    height, width = surface.shape
    row, column = divmod(int(surface[1:-1, 1:-1].argmax()), width - 2)
    row, column = row + 1, column + 1
    if surface[row, column] - surface[height // 2, width // 2] < 1e-6:
        row, column = height // 2, width // 2
    x = column + _vertex(*surface[row, column - 1 : column + 2].tolist()) - (width - 1) / 2
    y = row + _vertex(*surface[row - 1 : row + 2, column].tolist()) - (height - 1) / 2
    return (row, column), np.array([x, y])


def _vertex(before: float, at: float, after: float) -> float:
    """Where the parabola through three values peaks, from -1 to 1."""
    bend = 2 * at - before - after
    return min(max((after - before) / (2 * bend), -1.0), 1.0) if bend > 1e-6 else 0.0
