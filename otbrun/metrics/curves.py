"""Curves: the share of frames that pass each threshold."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from otbrun.boxes import Floats


@dataclass(frozen=True, eq=False)
class Curve:
    key: str
    """Also the stem of its plot's file."""
    title: str
    x_label: str
    y_label: str
    measure: str
    """Which of a frame's measures is compared with the thresholds."""
    passes: Literal[">", ">=", "<="]
    thresholds: Floats

    def shares(self, values: Floats) -> Floats:
        """Return the share of `values` that pass each threshold. NaN passes none.

        >>> SUCCESS.shares(np.array([0.5, 1, np.nan, 0]))[[0, 10, 20]].tolist()
        [0.5, 0.25, 0.0]
        """
        ordered = np.sort(values)
        below = ordered.searchsorted(self.thresholds, "left" if self.passes == ">=" else "right")
        passing = below if self.passes == "<=" else ordered.searchsorted(np.inf, "right") - below
        return passing / len(values)


# MATLAB builds 0:0.05:1 from both ends, and a frame can lie exactly on a threshold.
_OVERLAPS = np.array([k * 0.05 if k <= 10 else 1 - (20 - k) * 0.05 for k in range(21)])

SUCCESS = Curve("success", "Success plot", "Overlap threshold", "Success rate", "overlap", ">", _OVERLAPS)
PRECISION = Curve(
    "precision",
    "Precision plot",
    "Location error threshold (px)",
    "Precision",
    "error",
    "<=",
    np.arange(51.0),
)
NORM_PRECISION = Curve(
    "norm_precision",
    "Normalised precision plot",
    "Normalised location error threshold",
    "Normalised precision",
    "norm_error",
    "<=",
    np.arange(51) / 100,
)
