"""`tpnet`: the loop of `tpcf` and a second cue, on a network's codes. They learn apart, as in UPDT."""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.tpcf.cue import Cue
from otbrun.trackers.tpcf.position_filter import Recipe
from otbrun.trackers.tpcf.resample import sample_window
from otbrun.trackers.tpcf.tracker import TensorCorrelationTracker
from otbrun.trackers.tpcf.window import Window
from otbrun.trackers.tpnet.network import STRIDE, shared_network
from otbrun.trackers.tpnet.params import TensorNetworkParams

_STEPS = 15
"""The window's side in strides of the network. One more pixel centres the cells on the window."""
_RECIPE = Recipe(
    label_width=0.2,
    learning_rate=0.008,
    damping=0.03,
    edge_damping=10,
    support=1.1,
    taper=0,
    slots=23,
    span=8,
)
_TURNS = (10, -10, 30, -30)
"""Degrees by which the first frame is also learned."""


class TensorNetworkTracker(TensorCorrelationTracker):
    params: TensorNetworkParams

    def __init__(self, params: TensorNetworkParams | None = None, seed: int = 0) -> None:
        super().__init__(params or TensorNetworkParams())
        self._network = shared_network(self.params.weights)

    def _make_cues(self, first: Window) -> list[Cue]:
        image = _image(first)
        images = [cv2.flip(image, 1), cv2.GaussianBlur(image, (0, 0), 2)]
        images += [_image(first, math.radians(degrees)) for degrees in _TURNS]
        network = self._network
        cue = Cue(
            lambda window: network(_image(window)),
            _RECIPE,
            first,
            variants=[network(image) for image in images],
            weight=self.params.network_weight,
            fineness=_STEPS / first.cells,
        )
        return [*super()._make_cues(first), cue]


def _image(window: Window, turn: float = 0.0) -> NDArray[np.uint8]:
    """A window at the size that the network takes."""
    pose, side = replace(window.pose, angle=window.pose.angle + turn), _STEPS * STRIDE
    axes = pose.axes(window.extent * side / window.cells)
    return sample_window(window.frame, pose.centre, axes, (side + 1, side + 1))
