"""Measure how a box is off, by a ridge regression on the first frame's codes (as in MDNet, Nam and Han).

The filters learn from their own boxes, so their errors add up. The regression never learns again.
"""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.contract import Frame
from otbrun.trackers.tpcf.resample import rotation, sample_window
from otbrun.trackers.tpcf.window import Pose, proportions
from otbrun.trackers.tpnet.network import Network

_SIDE, _TARGET_SIDE = 113, 48
"""Pixels along a crop, and along a square target in it."""
_TAPER = np.outer(np.hanning(8), np.hanning(8))[..., None].astype(np.float32)
_EXAMPLES = 72
_SPREAD = np.array([0.12, 0.12, 0.2, 0.2])
"""σ of the examples' errors. An error is a shift in sides of the box, and the log-ratio of each side."""
_RIDGE = 0.5
_PERIOD = 4
"""Frames from one measurement to the next."""
_GAIN = 0.4
"""The share of a measured error that the correction takes up."""
_LEAK = np.array([0.5, 0.5, 0.2])
"""The pull on the correction of x, y and size back to none."""
_SURE = 0.35
"""At a lower confidence, nothing is measured."""


class BoxRegression:
    """Keeps a correction of the centre and the size. It changes the reported box, and not the tracking."""

    def __init__(self, network: Network, frame: Frame, pose: Pose) -> None:
        self._network, self._extent = network, _TARGET_SIDE * proportions(pose.size)
        rng = np.random.default_rng(0)
        errors = _SPREAD * rng.normal(size=(_EXAMPLES // 2, 4))
        errors = np.vstack([errors, -errors])
        codes = np.array(
            [self._code(self._example(frame, pose, error, index, rng)) for index, error in enumerate(errors)]
        )
        self._mean = codes.mean(axis=0)
        codes -= self._mean
        gram = codes @ codes.T
        gram += (_RIDGE * gram.diagonal().mean() + 1e-6) * np.eye(_EXAMPLES)
        wanted = np.column_stack([errors[:, :2], errors[:, 2:].mean(axis=1)])
        self._weights = codes.T @ np.linalg.solve(gram, wanted)
        self._correction, self._frames = np.zeros(3), 0

    def correct(self, frame: Frame, pose: Pose, confidence: float) -> Pose:
        self._frames += 1
        if self._frames % _PERIOD == 0 and confidence > _SURE:
            error = (self._code(self._crop(frame, self._corrected(pose))) - self._mean) @ self._weights
            self._correction += _GAIN * (error - _LEAK * self._correction)
        return self._corrected(pose)

    def _corrected(self, pose: Pose) -> Pose:
        shift = rotation(pose.angle) @ (self._correction[:2] * pose.size)
        return Pose(pose.centre + shift, pose.size * math.exp(self._correction[2]), pose.angle)

    def _example(
        self, frame: Frame, pose: Pose, error: NDArray, index: int, rng: np.random.Generator
    ) -> NDArray:
        """A crop whose box is off by `error`. A third get a new background, and a third blur and light."""
        size = pose.size * np.exp(-error[2:]) * (-1 if index % 4 == 3 else 1, 1)
        off = Pose(pose.centre - error[:2] * size, size, rng.normal(0, 0.25 if index % 3 == 2 else 0.1))
        crop = self._crop(frame, off)
        if index % 3 == 1:
            away = rotation(rng.uniform(0, 2 * math.pi))[0] * 2 * math.sqrt(pose.size.prod())
            return self._pasted(crop, self._crop(frame, replace(off, centre=off.centre + away)), error)
        if index % 3 == 2:
            blurred = cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.3, 2.5))
            return cv2.convertScaleAbs(blurred, alpha=rng.uniform(0.5, 1.3))
        return crop

    def _pasted(self, crop: NDArray, background: NDArray, error: NDArray) -> NDArray:
        """The target on another background, through a soft-edged, rounded box."""
        pixels = np.arange(_SIDE)[:, None] - _SIDE // 2
        x, y = (2 * (pixels / self._extent - error[:2]) / np.exp(error[2:])).T
        share = np.clip(2.5 * (1.3 - np.add.outer(y**4, x**4) ** 0.25), 0, 1).astype(np.float32)
        return cv2.blendLinear(crop, background, share, 1 - share)

    def _crop(self, frame: Frame, pose: Pose) -> NDArray[np.uint8]:
        return sample_window(frame, pose.centre, pose.axes(self._extent), (_SIDE, _SIDE))

    def _code(self, crop: NDArray) -> NDArray[np.float32]:
        code = (_TAPER * self._network(crop)).ravel()
        return code / (np.linalg.norm(code) + 1e-6)
