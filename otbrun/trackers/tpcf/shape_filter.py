"""Scale and rotation: one line filter each, on gradient histograms of the target alone."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.contract import Frame
from otbrun.trackers.tpcf.gradient_histograms import CELL, gradient_histograms
from otbrun.trackers.tpcf.line_filter import LineFilter
from otbrun.trackers.tpcf.params import TensorCorrelationParams
from otbrun.trackers.tpcf.resample import rotation, sample_window
from otbrun.trackers.tpcf.window import Pose, proportions

_CELLS = 8
"""Along the side of a square target."""
_OVERSAMPLING = 1.2
"""The rungs are cut from a finer picture, so that the middle one is no sharper than the others."""
_LEARNING_RATE = 0.05
_STEADY = 0.5
"""After a change of fewer steps than this, the next frame is not measured."""
_RIGHTING = 0.04
"""The pull on the angle back to upright, in radians at a right angle. Most small turns are drift."""

# The rungs, and what a step does to the logarithm of the size and to the angle.
_LADDERS = {"scale": (17, np.array([0.04, 0.0])), "rotation": (9, np.array([0.0, math.radians(8)]))}


class ShapeFilter:
    """Refines a pose whose centre is known."""

    def __init__(self, params: TensorCorrelationParams, frame: Frame, pose: Pose) -> None:
        self._first_size, self._rests = pose.size, False
        self._extent = CELL * np.rint(_CELLS * proportions(pose.size))
        ladders = [ladder for name, ladder in _LADDERS.items() if getattr(params, name)]
        self._steps = [step for _, step in ladders]
        self._ends = np.cumsum([count for count, _ in ladders])
        if ladders:
            points = np.concatenate(
                [self._rung(step * (rung - count // 2)) for count, step in ladders for rung in range(count)]
            )
            reach = np.minimum(np.ceil(np.abs(points).max(axis=(0, 1))) + 1, 2 * self._extent.max())
            self._picture_size = (int(2 * reach[0] + 1), int(2 * reach[1] + 1))
            self._points = (points + reach).astype(np.float32)
            self._filters = [LineFilter(ladder) for ladder in self._ladders(frame, pose)]

    def follow(self, frame: Frame, pose: Pose) -> Pose:
        """The pose with its size and angle brought up to date."""
        if self._rests or not self._steps:
            self._rests = False
            return pose
        lines = zip(self._filters, self._ladders(frame, pose), strict=True)
        offsets = np.array([line.follow(ladder, _LEARNING_RATE) for line, ladder in lines])
        self._rests = bool(np.abs(offsets).sum() < _STEADY)
        growth, turn = offsets @ self._steps
        turn -= _RIGHTING * math.sin(pose.angle)
        return Pose(pose.centre, pose.size * math.exp(growth), pose.angle + turn)

    def _rung(self, change: NDArray) -> NDArray[np.float64]:
        """Rows x columns x 2: where a changed pose's pixels lie, from the middle of the picture."""
        grid = np.stack(np.meshgrid(*(np.arange(side) - (side - 1) / 2 for side in self._extent)), axis=-1)
        pixel = self._first_size / self._extent
        return _OVERSAMPLING * (grid * pixel * np.exp(change[0])) @ rotation(change[1]).T / pixel

    def _ladders(self, frame: Frame, pose: Pose) -> list[NDArray[np.float32]]:
        picture = sample_window(
            frame, pose.centre, pose.axes(_OVERSAMPLING * self._extent), self._picture_size
        )
        gray = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
        rungs = cv2.remap(gray, self._points, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        features = gradient_histograms(
            np.asarray(rungs, np.uint8).reshape(self._ends[-1], -1, rungs.shape[1])
        )
        return np.split(features.reshape(len(features), -1), self._ends[:-1])
