"""`tpcf`: find the target with a correlation filter on its tensor, then refine its shape and learn."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.correlation_filter import peak
from otbrun.maths.fourier import Spectrum, recentre
from otbrun.maths.resample import rotation
from otbrun.trackers.contract import Box, Frame
from otbrun.trackers.tpcf.colour_model import ColourModel
from otbrun.trackers.tpcf.features import FeatureTensor
from otbrun.trackers.tpcf.params import TensorCorrelationParams
from otbrun.trackers.tpcf.position_filter import PositionFilter
from otbrun.trackers.tpcf.shape_filter import ShapeFilter
from otbrun.trackers.tpcf.window import Pose, Window, proportions

_SMALLEST_SIDE = 6.0
"""A smaller target is tracked together with its surroundings."""
_FAR = 0.5
"""After a jump of this many target sides, where the window has begun to fade, look again."""


@dataclass(frozen=True)
class Sighting:
    """The best place for the target in one window."""

    window: Window
    sample: Spectrum
    offset: NDArray[np.float64]
    """x, y in cells from the window's middle."""
    strength: float
    """The filter's response there."""

    @property
    def pose(self) -> Pose:
        return replace(self.window.pose, centre=self.window.to_frame(self.offset))


class TensorCorrelationTracker:
    """Deterministic: `seed` is accepted, as by every built-in tracker, and ignored."""

    def __init__(self, params: TensorCorrelationParams | None = None, seed: int = 0) -> None:
        self.params = params or TensorCorrelationParams()

    def init(self, frame: Frame, box: Box) -> None:
        params, size = self.params, np.array(box[2:], dtype=np.float64)
        self._pose = Pose(np.array(box[:2]) + (size - 1) / 2, np.maximum(size, _SMALLEST_SIDE))
        self._reported_share = size / self._pose.size
        self._largest = np.maximum(self._pose.size, 1.2 * np.array(frame.shape[1::-1]))
        self._side = params.cells / params.search_area
        self._extent = self._side * proportions(self._pose.size)
        window = Window(frame, self._pose, params.cells, self._extent)
        self._features = FeatureTensor(params, window, self._extent)
        self._position = PositionFilter(params, self._extent, self._features(window))
        self._colours = ColourModel(window, self._extent)
        self._shape = ShapeFilter(params, frame, self._pose)

    def update(self, frame: Frame) -> Box:
        sighting = self._look(frame, self._pose)
        if np.hypot(*sighting.offset) > _FAR * self._side:
            sighting = self._look(frame, sighting.pose)
        self._pose = self._confined(frame, self._shape.follow(frame, sighting.pose))
        self._learn(sighting)
        return self._box()

    def _look(self, frame: Frame, pose: Pose) -> Sighting:
        window = Window(frame, pose, self.params.cells, self._extent)
        sample = self._position.transform(self._features(window))
        response = self._position.respond(sample)
        at, half_cells = peak(response + self.params.histogram_weight * self._colours.respond(window))
        return Sighting(window, sample, half_cells / 2, float(response[at]))

    def _learn(self, sighting: Sighting) -> None:
        recentre(sighting.sample, self.params.cells, sighting.offset)
        self._position.learn(sighting.sample)
        self._colours.learn(sighting.window, sighting.offset)

    def _confined(self, frame: Frame, pose: Pose) -> Pose:
        """The nearest pose centred in the frame, and neither a speck nor far larger than the frame."""
        centre = np.clip(pose.centre, 0, np.array(frame.shape[1::-1]) - 1)
        return Pose(centre, np.clip(pose.size, _SMALLEST_SIDE, self._largest), pose.angle)

    def _box(self) -> Box:
        """The upright box about the ellipse that fills the pose's rectangle."""
        size = np.sqrt(rotation(self._pose.angle) ** 2 @ (self._pose.size * self._reported_share) ** 2)
        (x, y), (width, height) = (self._pose.centre - (size - 1) / 2).tolist(), size.tolist()
        return x, y, width, height
