"""Histograms of oriented gradients, in the 31-channel form of Felzenszwalb et al."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import inlined, kernel

CELL = 4
"""Pixels along a cell's side."""
GRADIENT_CHANNELS = 31
"""18 directions, 9 orientations without sign, and the energy under 4 normalisations."""

_DIRECTIONS = 18
_F = np.float32


def gradient_histograms(images: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Turn N x H x W gray images into N x H/4 x W/4 x 31 features.

    A pixel votes for its nearest direction, bilinearly in the four nearest cells. Each cell is divided by the
    gradient energy of each 2 x 2 block that holds it, and clipped at 0.2. Unlike the original, it keeps the
    border cells.
    """
    count, height, width = images.shape
    rows, columns = height // CELL, width // CELL
    votes = np.zeros((count, rows + 2, columns + 2, _DIRECTIONS), _F)
    energy = np.zeros((rows + 2, columns + 2), _F)
    features = np.empty((count, rows, columns, GRADIENT_CHANNELS), _F)
    _vote(np.ascontiguousarray(images), votes, np.zeros(width, _F), np.zeros(width, np.uint32))
    _normalise(votes, energy, np.empty((rows + 1, columns + 1), _F), features)
    return features


@inlined
def _direction(across: np.float32, down: np.float32) -> np.uint32:
    """The nearest multiple of 20°, found by comparing with the tangents of 10°, 30°, 50° and 70°."""
    run, rise = abs(across), abs(down)
    steps = _F(rise > _F(0.176327) * run) + _F(rise > _F(0.57735) * run)
    steps += _F(rise > _F(1.191754) * run) + _F(rise > _F(2.747477) * run)
    steps = _F(9) - steps if across < 0 else steps
    steps = _F(18) - steps if (down < 0) & (steps > 0) else steps
    return np.uint32(np.int32(steps))


@kernel
def _vote(images: NDArray, votes: NDArray, lengths: NDArray, directions: NDArray) -> None:
    """`votes` has a margin of one cell. The outermost pixels have no gradient."""
    count, height, width = images.shape
    for n in range(count):
        for y in range(1, height - 1):
            above, below, left, right = (
                images[n, y - 1, 1:],
                images[n, y + 1, 1:],
                images[n, y],
                images[n, y, 2:],
            )
            row_lengths, row_directions = lengths[1:], directions[1:]
            for x in range(width - 2):
                across, down = _F(right[x]) - _F(left[x]), _F(below[x]) - _F(above[x])
                row_lengths[x] = np.sqrt(across * across + down * down)
                row_directions[x] = _direction(across, down)
            upper, lower = votes[n, (y + 2) // CELL], votes[n, (y + 2) // CELL + 1]
            lower_share = _F(((y + 2) % CELL + 0.5) / CELL)
            for x in range(width):
                column, direction = np.uint32((x + 2) >> 2), directions[x]
                beside = np.uint32(column + 1)
                to_right = lengths[x] * (_F((x + 2) & 3) * _F(0.25) + _F(0.125))
                to_left = lengths[x] - to_right
                upper[column, direction] += to_left - to_left * lower_share
                upper[beside, direction] += to_right - to_right * lower_share
                lower[column, direction] += to_left * lower_share
                lower[beside, direction] += to_right * lower_share


@inlined
def _clipped_sum(value: np.float32, a: np.float32, b: np.float32, c: np.float32, d: np.float32) -> np.float32:
    top = _F(0.2)
    return _F(0.5) * (min(value * a, top) + min(value * b, top) + min(value * c, top) + min(value * d, top))


@kernel
def _normalise(votes: NDArray, energy: NDArray, gains: NDArray, features: NDArray) -> None:
    count, rows, columns, _ = features.shape
    for n in range(count):
        for y in range(rows + 2):
            for x in range(columns + 2):
                cell_y, cell_x, total = (
                    np.uint32(min(max(y, 1), rows)),
                    np.uint32(min(max(x, 1), columns)),
                    _F(0),
                )
                for k in range(9):
                    total += (votes[n, cell_y, cell_x, k] + votes[n, cell_y, cell_x, k + 9]) ** 2
                energy[y, x] = total
        for y in range(rows + 1):
            for x in range(columns + 1):
                block = energy[y, x] + energy[y, x + 1] + energy[y + 1, x] + energy[y + 1, x + 1]
                gains[y, x] = _F(1) / np.sqrt(block + _F(1))
        for y in range(rows):
            for x in range(columns):
                a, b, c, d = gains[y, x], gains[y, x + 1], gains[y + 1, x], gains[y + 1, x + 1]
                cell, out = votes[n, y + 1, x + 1], features[n, y, x]
                sum_a = sum_b = sum_c = sum_d = _F(0)
                for k in range(_DIRECTIONS):
                    out[k] = _clipped_sum(cell[k], a, b, c, d)
                    sum_a += min(cell[k] * a, _F(0.2))
                    sum_b += min(cell[k] * b, _F(0.2))
                    sum_c += min(cell[k] * c, _F(0.2))
                    sum_d += min(cell[k] * d, _F(0.2))
                for k in range(9):
                    out[18 + k] = _clipped_sum(cell[k] + cell[k + 9], a, b, c, d)
                out[27], out[28] = _F(0.2357) * sum_a, _F(0.2357) * sum_b
                out[29], out[30] = _F(0.2357) * sum_c, _F(0.2357) * sum_d
