"""A slow copy of the filter that learns only while the target is in sight, and so can find it again."""

import math
from dataclasses import replace

import numpy as np

from otbrun.trackers.tpcf.fourier import Spectrum
from otbrun.trackers.tpcf.window import Pose

_RATE = 0.05
_RATE_IN_DOUBT = 0.005
"""How fast the usual strength gives way to a target that has changed for good."""
_DOUBT = 0.6
"""Below this share of the usual strength, the target may be lost."""
_FOUND, _MARGIN = 0.55, 1.5
"""Another place wins with this share of the usual strength, and this many times the present one."""
_GOLDEN_ANGLE = 2.4


class Memory:
    """A strength is the response of `weights` to a sample."""

    def __init__(self, weights: Spectrum, pose: Pose) -> None:
        self.weights = weights.copy()
        self._last_sure = pose
        self._usual = 0.0
        self._frames = self._frames_in_doubt = 0

    def doubts(self, strength: float) -> bool:
        return self._frames > 0 and strength < _DOUBT * self._usual

    def bar(self, strength: float) -> float:
        """The strength that another place needs to replace one of this strength."""
        return max(_FOUND * self._usual, _MARGIN * strength, 1e-3)

    def next_probe(self, pose: Pose) -> Pose:
        """Where to look next, in the last sure shape: on the spot or about it, farther as time passes."""
        turn = self._frames_in_doubt + 1
        sides = 0 if turn % 4 == 1 else 4 if turn % 4 == 3 and turn > 12 else 2
        direction = np.array([math.cos(turn * _GOLDEN_ANGLE), math.sin(turn * _GOLDEN_ANGLE)])
        return replace(self._last_sure, centre=pose.centre + sides * math.sqrt(pose.size.prod()) * direction)

    def learn(self, weights: Spectrum, strength: float, pose: Pose) -> None:
        if self.doubts(strength):
            self._frames_in_doubt += 1
            self._usual += _RATE_IN_DOUBT * (strength - self._usual)
        else:
            self._last_sure, self._frames_in_doubt = pose, 0
            self.weights += np.float32(max(_RATE, 1 / (self._frames + 2))) * (weights - self.weights)
            self._usual += max(_RATE, 1 / (self._frames + 1)) * (strength - self._usual)
        self._frames += 1
