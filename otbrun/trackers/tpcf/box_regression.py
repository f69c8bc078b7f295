"""Measure how a box is off, by ridge regressions on the first frame (as in MDNet, Nam and Han).

The filters learn from their own boxes, so their errors add up. The regressions never learn again. One reads
the layout of the codes, which suits a rigid target. The other reads the silhouette, which bears a change of
pose: each cell's share in the target, told from its code alone.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.patches import unit_length
from otbrun.maths.ridge import Ridge
from otbrun.trackers.contract import Frame
from otbrun.trackers.tpcf.crops import Crops
from otbrun.trackers.tpcf.params import TensorCorrelationParams
from otbrun.trackers.tpcf.resample import hann, rotation
from otbrun.trackers.tpcf.window import Pose

_EXAMPLES = 72
_CELLS = 12
"""Along a crop."""
_TAPER = hann(_CELLS).ravel()
_PENALTY = 0.8
_PERIOD = 4
"""Frames from one measurement to the next."""
_GAIN = 0.4
"""The share of a measured error that the correction takes up."""
_MOST = 0.7
"""The limit of each correction. A featureless first frame teaches wild ones."""
_SURE = 0.35
"""At a lower confidence, nothing is measured."""
_TO_SIDES = np.array([[1, 1], [1, -1]])
"""From the logarithms of size and aspect to those of width and height."""


@dataclass(frozen=True)
class Gauge:
    """The codes that a box is measured by."""

    encode: Callable[[NDArray[np.uint8]], list[NDArray[np.float32]]]
    """From a crop to square tensors of any fineness."""
    side: int
    """Pixels along a crop."""
    penalty: float
    """That of the silhouette's regression."""
    leaks: tuple[float, float, float, float]
    """The pull on the corrections of x, y, size and aspect back to none. Weaker codes need more."""


class BoxRegression:
    """Keeps a correction of the centre and the shape. It changes the reported box, and not the tracking."""

    def __init__(self, params: TensorCorrelationParams, gauge: Gauge, frame: Frame, pose: Pose) -> None:
        self._gauge, self._crops = gauge, Crops(pose, gauge.side)
        crops, errors = self._crops.examples(frame, pose, _EXAMPLES)
        tensors = [np.array(kind) for kind in zip(*map(gauge.encode, crops), strict=True)]
        self._means = [tensor.mean(axis=(0, 1, 2)) for tensor in tensors]
        codes = self._codes(tensors)
        inside = np.clip(2 - 1.5 * np.ravel([self._crops.distances(error, _CELLS) for error in errors]), 0, 1)
        self._silhouette = Ridge(np.concatenate(codes), inside, gauge.penalty)
        shapes = errors[:, 2:] @ _TO_SIDES / 2 * (params.scale, params.aspect)
        wanted = np.hstack([errors[:, :2], shapes])
        self._regressions = [Ridge(view, wanted, _PENALTY) for view in self._views(codes)]
        self._correction, self._frames = np.zeros(4), 0

    def correct(self, frame: Frame, pose: Pose, confidence: float) -> Pose:
        self._frames += 1
        if self._frames % _PERIOD == 0 and confidence > _SURE:
            error = self._measure(frame, self._corrected(pose))
            step = _GAIN * (error - self._correction * self._gauge.leaks)
            self._correction = np.clip(self._correction + step, -_MOST, _MOST)
        return self._corrected(pose)

    def _corrected(self, pose: Pose) -> Pose:
        shift = rotation(pose.angle) @ (self._correction[:2] * pose.size)
        return Pose(pose.centre + shift, pose.size * np.exp(self._correction[2:] @ _TO_SIDES), pose.angle)

    def _measure(self, frame: Frame, pose: Pose) -> NDArray[np.float64]:
        codes = self._codes([tensor[None] for tensor in self._gauge.encode(self._crops.cut(frame, pose))])
        views = zip(self._regressions, self._views(codes), strict=True)
        return np.mean([regression(view[0]) for regression, view in views], axis=0)

    def _codes(self, tensors: list[NDArray[np.float32]]) -> NDArray[np.float32]:
        """N x cells x C: the kinds of tensor on one grid, side by side and equally strong."""
        kinds = zip(tensors, self._means, strict=True)
        return np.concatenate([_on_the_grid(unit_length(tensor - mean)) for tensor, mean in kinds], axis=2)

    def _views(self, codes: NDArray[np.float32]) -> list[NDArray[np.float32]]:
        """The layouts and the silhouettes, a row for each crop."""
        layouts = (_TAPER[:, None] * codes).reshape(len(codes), -1)
        return [unit_length(layouts), unit_length(_TAPER * np.maximum(self._silhouette(codes), 0))]


def _on_the_grid(tensors: NDArray[np.float32]) -> NDArray[np.float32]:
    count, side, _, channels = tensors.shape
    rows = _tents(side) @ tensors.reshape(count, side, -1)
    return (_tents(side) @ rows.reshape(count, _CELLS, side, channels)).reshape(count, -1, channels)


@cache
def _tents(side: int) -> NDArray[np.float32]:
    """The matrix that resamples `side` cells linearly to the grid's, without aliasing."""
    step = side / _CELLS
    gaps = (np.arange(_CELLS)[:, None] + 0.5) * step - 0.5 - np.arange(side)
    tents = np.maximum(1 - np.abs(gaps) / max(step, 1), 0)
    return (tents / tents.sum(axis=1, keepdims=True)).astype(np.float32)
