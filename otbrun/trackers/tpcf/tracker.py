"""`tpcf`: find the target with a correlation filter on its tensor, then refine its shape and learn."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.contract import Box, Frame
from otbrun.trackers.tpcf.box_regression import BoxRegression, Gauge
from otbrun.trackers.tpcf.colour_model import ColourModel
from otbrun.trackers.tpcf.cue import Cue
from otbrun.trackers.tpcf.features import FeatureTensor
from otbrun.trackers.tpcf.fourier import Spectrum
from otbrun.trackers.tpcf.params import TensorCorrelationParams
from otbrun.trackers.tpcf.peaks import peak
from otbrun.trackers.tpcf.position_filter import Recipe
from otbrun.trackers.tpcf.resample import hann, rotation
from otbrun.trackers.tpcf.search import Search
from otbrun.trackers.tpcf.shape_filter import ShapeFilter
from otbrun.trackers.tpcf.window import Picture, Pose, Window, proportions

_SMALLEST_SIDE = 6.0
"""A smaller target is tracked together with its surroundings."""
_FAR = 0.5
"""After a jump of this many target sides, where the window has begun to fade, look again."""
_TURNS = (0, 10, -10, 30, -30)
"""The first frame is learned at these angles, in degrees, and mirrored."""
_PROMISING = 0.5
"""The share of the bar that a glimpse needs. It is low, as the window fades towards its border."""
_SPEED_RATE = 0.5
_TRUST_WHEN_HIDDEN = 0.2
"""The share of the way to the peak that the pose goes while the target is hidden. Otherwise it coasts."""


@dataclass(frozen=True)
class Sighting:
    """The best place for the target in one window."""

    window: Window
    samples: list[Spectrum]
    """One for each cue."""
    offset: NDArray[np.float64]
    """x, y in cells from the window's middle."""
    strength: float
    """The cues' mean response there."""

    @property
    def pose(self) -> Pose:
        return replace(self.window.pose, centre=self.window.to_frame(self.offset))


class TensorCorrelationTracker:
    """Deterministic: `seed` is accepted, as by every built-in tracker, and ignored."""

    confidence = 1.0
    """The last response over the usual one, from 0 to 1."""

    def __init__(self, params: TensorCorrelationParams | None = None, seed: int = 0) -> None:
        self.params = params or TensorCorrelationParams()

    def init(self, frame: Frame, box: Box) -> None:
        params, size = self.params, np.array(box[2:], dtype=np.float64)
        self._pose = Pose(np.array(box[:2]) + (size - 1) / 2, np.maximum(size, _SMALLEST_SIDE))
        self._reported_share = size / self._pose.size
        self._largest = np.maximum(self._pose.size, 1.2 * np.array(frame.shape[1::-1]))
        self._side = params.cells / params.search_area
        self._extent = self._side * proportions(self._pose.size)
        poses = [replace(self._pose, angle=math.radians(degrees)) for degrees in _TURNS]
        poses.append(replace(self._pose, size=self._pose.size * (-1, 1)))
        views = [Window(frame, pose, params.cells, self._extent) for pose in poses]
        self._features = FeatureTensor(params, views[0])
        recipes, kinds = self._recipes(), zip(*map(self._tensors, views), strict=True)
        self._cues = [Cue(recipe, first, views[0]) for recipe, first in zip(recipes, kinds, strict=True)]
        weights = np.array([recipe.weight for recipe in recipes], np.float32)
        self._shares, self._nearness = weights[:, None, None] / weights.sum(), hann(2 * params.cells + 1)
        self._colours = ColourModel(views[0])
        self._shape = ShapeFilter(params, frame, self._pose)
        self._regression = (
            BoxRegression(params, self._gauge(), frame, self._pose) if params.regression else None
        )
        self._search = Search(self._pose)
        self._velocity = np.zeros(2)

    def update(self, frame: Frame) -> Box:
        ahead = replace(self._pose, centre=self._pose.centre + self.params.momentum * self._velocity)
        search, sighting = self._search, self._look(frame, ahead)
        if not search.sees(sighting.strength):
            sighting = replace(sighting, offset=_TRUST_WHEN_HIDDEN * sighting.offset)
        elif np.hypot(*sighting.offset) > _FAR * self._side:
            sighting = self._look(frame, sighting.pose)
        self._velocity += _SPEED_RATE * (sighting.pose.centre - self._pose.centre - self._velocity)
        if self.params.memory and search.doubts(sighting.strength) and (found := self._find(frame, sighting)):
            sighting, self._velocity = found, np.zeros(2)
        pose = self._learn(frame, sighting) if search.sees(sighting.strength) else sighting.pose
        self._pose = self._confined(frame, pose)
        search.learn(sighting.strength, self._pose)
        self.confidence = search.confidence(sighting.strength)
        if self._regression is None:
            return self._box(self._pose)
        return self._box(self._regression.correct(frame, self._pose, self.confidence))

    def _tensors(self, window: Window) -> list[NDArray[np.float32]]:
        return [self._features(window.picture)]

    def _recipes(self) -> list[Recipe]:
        """One for each of the tensors."""
        params = self.params
        chosen = params.label_width, params.learning_rate, params.damping
        return [Recipe(*chosen, edge_damping=2, support=1, taper=0.5, slots=9, steps=params.cells)]

    def _gauge(self) -> Gauge:
        features = self._features
        return Gauge(lambda crop: [features(Picture(crop))], side=64, penalty=0.35, leaks=(0.8, 0.8, 0.4, 1))

    def _look(self, frame: Frame, pose: Pose, anywhere: bool = False) -> Sighting:
        """Find the best place in the window about a pose: unless `anywhere`, a near one is preferred."""
        window = Window(frame, pose, self.params.cells, self._extent)
        samples, responses = zip(*map(Cue.look, self._cues, self._tensors(window), strict=True), strict=True)
        response = np.add.reduce(self._shares * responses)
        scores = response * (1 + self.params.histogram_weight * self._colours.respond(window))
        at, half_cells = peak(scores if anywhere else scores * self._nearness)
        return Sighting(window, list(samples), half_cells / 2, float(response[at]))

    def _find(self, frame: Frame, present: Sighting) -> Sighting | None:
        """Look in one more window, and then closely at anything promising."""
        bar = self._search.bar(present.strength)
        probe = self._confined(frame, self._search.next_probe())
        glimpse = self._look(frame, probe, anywhere=True)
        if glimpse.strength <= _PROMISING * bar:
            return None
        found = self._look(frame, glimpse.pose)
        return found if found.strength > bar else None

    def _learn(self, frame: Frame, sighting: Sighting) -> Pose:
        """Learn from a sighting, and return its pose with the shape brought up to date."""
        for cue, sample in zip(self._cues, sighting.samples, strict=True):
            cue.learn(sample, sighting.offset)
        self._colours.learn(sighting.window, sighting.offset)
        return self._shape.follow(frame, sighting.pose)

    def _confined(self, frame: Frame, pose: Pose) -> Pose:
        """The nearest pose centred in the frame, and neither a speck nor far larger than the frame."""
        centre = np.clip(pose.centre, 0, np.array(frame.shape[1::-1]) - 1)
        return Pose(centre, np.clip(pose.size, _SMALLEST_SIDE, self._largest), pose.angle)

    def _box(self, pose: Pose) -> Box:
        """The upright box about the ellipse that fills a pose's rectangle."""
        size = np.sqrt(rotation(pose.angle) ** 2 @ (pose.size * self._reported_share) ** 2)
        (x, y), (width, height) = (pose.centre - (size - 1) / 2).tolist(), size.tolist()
        return x, y, width, height
