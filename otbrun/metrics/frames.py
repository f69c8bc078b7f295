"""Overlap and centre error, frame by frame.

A frame can lie exactly on a threshold, so the arithmetic is the official scorers', step by step, and it is
done on the numbers of the files, whatever their origin.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from otbrun.boxes import Flags, Floats


class Pairing(NamedTuple):
    """The frames of one or more runs on a target. Each run's first box has been replaced by the truth."""

    boxes: Floats
    """4 x N: the xs, ys, widths and heights."""
    truth: Floats
    visible: Flags
    is_first: Flags


@dataclass(frozen=True)
class FrameScores:
    measures: dict[str, Floats]
    """`overlap`, `error` and any others, as the curves count them. NaN misses every threshold."""
    judged: Flags
    """The frames on which the tracker was compared with a target. Means and losses use only these."""
    counted: Flags | None = None
    """The frames in the curves, if not all."""

    @property
    def overlap(self) -> Floats:
        """NaN on the frames that are not judged."""
        return np.where(self.judged, np.fmax(self.measures["overlap"], 0), np.nan)

    @property
    def error(self) -> Floats:
        """In pixels; NaN on the frames that are not judged."""
        return np.where(self.judged, self.measures["error"], np.nan)

    def overrule(self, frames: Flags, overlap: float, errors: float) -> Self:
        """Give some frames a verdict that does not depend on the tracker, in place."""
        if (which := frames.nonzero()[0]).size:
            self.judged[which] = False
            for key, values in self.measures.items():
                values[which] = overlap if key == "overlap" else errors
        return self


def overlap(boxes: Floats, truth: Floats, last: int = 1) -> Floats:
    """Intersection over union. A box ends at x + w - `last`: 1 for MATLAB's scorers, 0 for got10k's.

    >>> overlap(np.array([[5, 0, 10, 10.0]]).T, np.array([[0, 0, 10, 10.0]]).T).round(3).tolist()
    [0.333]
    """
    sides = np.minimum(boxes[:2] + boxes[2:], truth[:2] + truth[2:])
    sides -= last
    sides -= np.maximum(boxes[:2], truth[:2])
    sides += last
    width, height = np.maximum(sides, 0, out=sides)
    shared = width * height
    return np.minimum(shared / (boxes[2] * boxes[3] + truth[2] * truth[3] - shared), 1)


def centres(boxes: Floats) -> Floats:
    return boxes[:2] + (boxes[2:] - 1) * 0.5


def length(offsets: Floats) -> Floats:
    """The length of each column of x and y."""
    squares = offsets * offsets
    return np.sqrt(squares[0] + squares[1])


def overlap_and_error(boxes: Floats, truth: Floats, last: int = 1) -> dict[str, Floats]:
    return {"overlap": overlap(boxes, truth, last), "error": length(centres(boxes) - centres(truth))}
