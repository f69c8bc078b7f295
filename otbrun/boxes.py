"""Boxes: x, y, w, h. In memory the top left pixel is 0, 0; in files it is the data set's origin."""

import hashlib

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Flags = NDArray[np.bool_]
type Boxes = NDArray[np.float64]
"""N x 4."""

DECIMALS = 4


def from_file(rows: Floats, origin: int) -> Boxes:
    """Make boxes of a file's rows, in which the top left pixel is `origin`, `origin`."""
    return rows - (origin, origin, 0, 0)


def to_file(boxes: Boxes, origin: int) -> Floats:
    """Undo `from_file`."""
    return boxes + np.array([origin, origin, 0, 0])


def format_rows(rows: Floats) -> str:
    """Write the rows of a box file.

    >>> format_rows(to_file(np.array([[0, 9.25, 3, 4]]), origin=1))
    '1,10.25,3,4\\n'
    """
    return "%.12g,%.12g,%.12g,%.12g\n" * len(rows) % tuple(_as_written(rows).ravel().tolist())


def checksum(rows: Floats) -> str:
    """Fingerprint the values of a file's rows, so that other separators or line ends leave it as it is."""
    written = np.ascontiguousarray(_as_written(rows), "<f8")
    written[np.isnan(written)] = -1e300
    return hashlib.sha256(written.data).hexdigest()


def round_half_away(values: Floats) -> Floats:
    """Round as MATLAB does.

    >>> round_half_away(np.array([0.5, 2.5, -0.5])).tolist()
    [1.0, 3.0, -1.0]
    """
    return np.copysign(np.floor(np.abs(values) + 0.5), values)


def _as_written(rows: Floats) -> Floats:
    return np.round(rows, DECIMALS) + 0.0  # Adding 0 turns -0 into 0.
