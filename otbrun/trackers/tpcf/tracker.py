"""`tpcf`: find the target with a correlation filter on its tensor, then refine its shape and learn."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.contract import Box, Frame
from otbrun.trackers.tpcf.colour_model import ColourModel
from otbrun.trackers.tpcf.correlation_filter import peak
from otbrun.trackers.tpcf.features import FeatureTensor
from otbrun.trackers.tpcf.fourier import Spectrum, recentre
from otbrun.trackers.tpcf.memory import Memory
from otbrun.trackers.tpcf.params import TensorCorrelationParams
from otbrun.trackers.tpcf.position_filter import PositionFilter
from otbrun.trackers.tpcf.resample import rotation
from otbrun.trackers.tpcf.shape_filter import ShapeFilter
from otbrun.trackers.tpcf.window import Pose, Window, proportions

_SMALLEST_SIDE = 6.0
"""A smaller target is tracked together with its surroundings."""
_FAR = 0.5
"""After a jump of this many target sides, where the window has begun to fade, look again."""
_PROMISING = 0.9
_SPEED_RATE = 0.5


@dataclass(frozen=True)
class Sighting:
    """The best place for the target in one window."""

    window: Window
    sample: Spectrum
    """Shifted so that this place is in the middle."""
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
        self._memory = Memory(self._position.weights, self._pose)
        self._velocity = np.zeros(2)

    def update(self, frame: Frame) -> Box:
        ahead = replace(self._pose, centre=self._pose.centre + self.params.momentum * self._velocity)
        sighting = self._look(frame, ahead, self._position.weights)
        if np.hypot(*sighting.offset) > _FAR * self._side:
            sighting = self._look(frame, sighting.pose, self._position.weights)
        strength = self._position.strength(self._memory.weights, sighting.sample)
        self._velocity += _SPEED_RATE * (sighting.pose.centre - self._pose.centre - self._velocity)
        if (
            self.params.memory
            and self._memory.doubts(strength)
            and (found := self._recall(frame, sighting, strength))
        ):
            sighting, strength = found, found.strength
            self._position.weights, self._velocity = self._memory.weights.copy(), np.zeros(2)
        self._pose = self._confined(frame, self._shape.follow(frame, sighting.pose))
        self._position.learn(sighting.sample)
        self._colours.learn(sighting.window, sighting.offset)
        self._memory.learn(self._position.weights, strength, self._pose)
        return self._box()

    def _look(self, frame: Frame, pose: Pose, weights: Spectrum, wide: bool = False) -> Sighting:
        window = Window(frame, pose, self.params.cells, self._extent)
        sample = self._position.transform(self._features(window), wide)
        response = self._position.respond(weights, sample)
        at, half_cells = peak(response + self.params.histogram_weight * self._colours.respond(window))
        recentre(sample, self.params.cells, half_cells / 2)
        return Sighting(window, sample, half_cells / 2, float(response[at]))

    def _recall(self, frame: Frame, present: Sighting, strength: float) -> Sighting | None:
        """Look in one more window with the memory's filter, and then closely at anything promising."""
        memory, bar = self._memory, self._memory.bar(strength)
        glimpse = self._look(
            frame, self._confined(frame, memory.next_probe(present.pose)), memory.weights, wide=True
        )
        if glimpse.strength <= _PROMISING * bar:
            return None
        found = self._look(frame, glimpse.pose, memory.weights)
        return found if found.strength > bar else None

    def _confined(self, frame: Frame, pose: Pose) -> Pose:
        """The nearest pose centred in the frame, and neither a speck nor far larger than the frame."""
        centre = np.clip(pose.centre, 0, np.array(frame.shape[1::-1]) - 1)
        return Pose(centre, np.clip(pose.size, _SMALLEST_SIDE, self._largest), pose.angle)

    def _box(self) -> Box:
        """The upright box about the ellipse that fills the pose's rectangle."""
        size = np.sqrt(rotation(self._pose.angle) ** 2 @ (self._pose.size * self._reported_share) ** 2)
        (x, y), (width, height) = (self._pose.centre - (size - 1) / 2).tolist(), size.tolist()
        return x, y, width, height
