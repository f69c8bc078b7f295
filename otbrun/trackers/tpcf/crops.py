"""Small pictures of a box and its margin, and made-up ones whose box is off by a known error.

An error is the target's shift in sides of the box (x, y), and the logarithm of its sides over the box's.
"""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.contract import Frame
from otbrun.trackers.tpcf.resample import rotation, sample_window
from otbrun.trackers.tpcf.window import Pose, proportions

_SHARE = 0.46
"""A square box's side over the crop's."""
_SPREAD = np.array([0.12, 0.12, 0.2, 0.2])
"""σ of the made-up errors."""


class Crops:
    """Each has `side` x `side` pixels."""

    def __init__(self, first: Pose, side: int) -> None:
        self._side, self._shares = side, _SHARE * proportions(first.size)

    def cut(self, frame: Frame, pose: Pose) -> NDArray[np.uint8]:
        return sample_window(frame, pose.centre, pose.axes(self._shares * self._side), (self._side,) * 2)

    def distances(self, error: NDArray, count: int) -> NDArray[np.float32]:
        """How far out each of `count` x `count` cells is: 0 in the target's middle, 1 on its rounded edge."""
        cells = (np.arange(count)[:, None] + 0.5) / count - 0.5
        x, y = (2 * (cells / self._shares - error[:2]) / np.exp(error[2:])).T
        return np.sqrt(np.sqrt(np.add.outer(y**4, x**4, dtype=np.float32)))

    def examples(self, frame: Frame, pose: Pose, count: int) -> tuple[list[NDArray], NDArray[np.float64]]:
        """Crops about a true pose, and their errors. A third get a new background, and a third a blur."""
        rng, crops = np.random.default_rng(0), []
        errors = _SPREAD * rng.normal(size=(count // 2, 4))
        errors = np.vstack([errors, -errors])
        for index, error in enumerate(errors):
            size = pose.size * np.exp(-error[2:]) * (-1 if index % 4 == 3 else 1, 1)
            off = Pose(pose.centre - error[:2] * size, size, rng.normal(0, 0.25 if index % 3 == 2 else 0.1))
            crop: NDArray = self.cut(frame, off)
            if index % 3 == 1:
                away = rotation(rng.uniform(0, 2 * math.pi))[0] * 2 * math.sqrt(pose.size.prod())
                background = self.cut(frame, replace(off, centre=off.centre + away))
                share = np.clip(2.5 * (1.3 - self.distances(error, self._side)), 0, 1)
                crop = cv2.blendLinear(crop, background, share, 1 - share)
            elif index % 3 == 2:
                blurred = cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.003, 0.02) * self._side)
                crop = cv2.convertScaleAbs(blurred, alpha=rng.uniform(0.5, 1.3))
            crops.append(crop)
        return crops, errors
