"""Overlap, centre error and their curves, as the official MATLAB toolkit (v1.0) computes them."""

from dataclasses import dataclass

import numpy as np

from otbrun.boxes import Boxes, Floats, to_file

# MATLAB builds 0:0.05:1 from both ends, and a frame can lie exactly on a threshold.
OVERLAP_THRESHOLDS = np.array([k * 0.05 if k <= 10 else 1 - (20 - k) * 0.05 for k in range(21)])
ERROR_THRESHOLDS = np.arange(51.0)
SUCCESS_AT, PRECISION_AT = 10, 20
"""Where overlap 0.5 and 20 pixels lie on the curves."""

INVALID = -1.0
"""The overlap and the error of a frame with invalid truth: it fails success and passes precision."""


@dataclass(frozen=True)
class FrameScores:
    overlap: Floats
    error: Floats

    def success_curve(self) -> Floats:
        """The share of frames whose overlap is above each threshold."""
        overlap = np.sort(np.fmax(self.overlap, 0))
        return (len(overlap) - np.searchsorted(overlap, OVERLAP_THRESHOLDS, side="right")) / len(overlap)

    def precision_curve(self) -> Floats:
        """The share of frames whose centre error is at most each threshold."""
        return np.searchsorted(np.sort(self.error), ERROR_THRESHOLDS, side="right") / len(self.error)

    def means(self) -> tuple[float, float]:
        """Mean overlap and mean centre error, over the frames with valid truth."""
        valid = self.error != INVALID
        overlap, error = np.fmax(self.overlap[valid], 0), self.error[valid & np.isfinite(self.error)]
        return (float(overlap.mean()), float(error.mean())) if error.size else (np.nan, np.nan)


def compare(boxes: Boxes, truth: Boxes) -> FrameScores:
    """Score repaired boxes. The first is replaced by the truth, and counts.

    >>> scores = compare(np.array([[0, 0, 1, 1], [5, 0, 10, 10.0]]), np.array([[0, 0, 10, 10.0]] * 2))
    >>> scores.overlap.round(3).tolist(), scores.error.tolist()
    ([1.0, 0.333], [0.0, 5.0])
    """
    x, y, w, h = columns = boxes.T.copy()
    columns[:, 0] = truth[0]
    tx, ty, tw, th = truth.T.copy()
    with np.errstate(all="ignore"):
        width = np.maximum(0, np.minimum(x + w - 1, tx + tw - 1) - np.maximum(x, tx) + 1)
        height = np.maximum(0, np.minimum(y + h - 1, ty + th - 1) - np.maximum(y, ty) + 1)
        shared = width * height
        overlap = np.minimum(shared / (w * h + tw * th - shared), 1)
        dx, dy = x + (w - 1) / 2 - (tx + (tw - 1) / 2), y + (h - 1) / 2 - (ty + (th - 1) / 2)
        error = np.sqrt(dx * dx + dy * dy)
    invalid = ~(to_file(truth, 1) > 0).all(axis=1)
    overlap[invalid] = error[invalid] = INVALID
    return FrameScores(overlap, error)


def pooled(runs: list[FrameScores]) -> FrameScores:
    """Join a target's runs: officially each frame of each run weighs the same."""
    return FrameScores(np.concatenate([r.overlap for r in runs]), np.concatenate([r.error for r in runs]))
