"""Tell from the response whether the target is in sight, and where to look when it is not."""

import math
from dataclasses import replace

import numpy as np

from otbrun.trackers.tpcf.window import Pose

_RATE = 0.05
_RATE_IN_DOUBT = 0.005
"""How fast the usual strength gives way to a target that has changed for good."""
_DOUBT = 0.5
"""Below this share of the usual strength, the target may be lost."""
_HIDDEN = 0.35
"""Below this share, nothing is learned."""
_FOUND, _MARGIN = 0.6, 1.5
"""Another place wins with this share of the usual strength, and this many times the present one."""
_GOLDEN_ANGLE = 2.4


class Search:
    """A strength is the filters' response at the place where the target is taken to be."""

    def __init__(self, pose: Pose) -> None:
        self._last_sure = pose
        self._usual = 0.0
        self._frames = self._frames_in_doubt = 0

    def doubts(self, strength: float) -> bool:
        return strength < _DOUBT * self._usual

    def sees(self, strength: float) -> bool:
        return strength >= _HIDDEN * self._usual

    def confidence(self, strength: float) -> float:
        """A strength's share of the usual one, from 0 to 1."""
        return min(max(strength, 0.0) / max(self._usual, 1e-3), 1.0)

    def bar(self, strength: float) -> float:
        """The strength that another place needs to replace one of this strength."""
        return max(_FOUND * self._usual, _MARGIN * strength, 1e-3)

    def next_probe(self) -> Pose:
        """Where to look next: where the target was last sure or about it, farther as time passes."""
        turn = self._frames_in_doubt + 1
        sides = 0 if turn % 4 == 1 else 4 if turn % 4 == 3 and turn > 12 else 2
        direction = np.array([math.cos(turn * _GOLDEN_ANGLE), math.sin(turn * _GOLDEN_ANGLE)])
        pose = self._last_sure
        return replace(pose, centre=pose.centre + sides * math.sqrt(pose.size.prod()) * direction)

    def learn(self, strength: float, pose: Pose) -> None:
        if self.doubts(strength):
            self._frames_in_doubt += 1
            self._usual += _RATE_IN_DOUBT * (strength - self._usual)
        else:
            self._last_sure, self._frames_in_doubt = pose, 0
            self._usual += max(_RATE, 1 / (self._frames + 1)) * (strength - self._usual)
        self._frames += 1
