"""`tpnet`: the loop of `tpcf` and a second cue, on a network's codes. They learn apart, as in UPDT."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.contract import Box, Frame
from otbrun.trackers.tpcf.cue import Cue
from otbrun.trackers.tpcf.position_filter import Recipe
from otbrun.trackers.tpcf.resample import sample_window
from otbrun.trackers.tpcf.tracker import TensorCorrelationTracker
from otbrun.trackers.tpcf.window import Pose, Window
from otbrun.trackers.tpnet.box_regression import BoxRegression
from otbrun.trackers.tpnet.network import STRIDE, Network, shared_network
from otbrun.trackers.tpnet.params import TensorNetworkParams

_STEPS = 13
"""The window's side in strides of the network. One more pixel centres the cells on the window."""
_RECIPE = Recipe(
    label_width=0.2, learning_rate=0.008, damping=0.03, edge_damping=10, support=1.1, taper=0, slots=23
)


class TensorNetworkTracker(TensorCorrelationTracker):
    """Deterministic, like `tpcf`."""

    params: TensorNetworkParams

    def __init__(self, params: TensorNetworkParams | None = None, seed: int = 0) -> None:
        super().__init__(params or TensorNetworkParams())
        self._network = shared_network(self.params.weights)

    def init(self, frame: Frame, box: Box) -> None:
        super().init(frame, box)
        self._regression = BoxRegression(self._network, frame, self._pose) if self.params.regression else None

    def _make_cues(self, first: list[Window]) -> list[Cue]:
        encode, fineness = partial(_codes, self._network), _STEPS / self.params.cells
        return [*super()._make_cues(first), Cue(encode, _RECIPE, first, self.params.network_weight, fineness)]

    def _reported(self, frame: Frame) -> Pose:
        if self._regression is None:
            return self._pose
        return self._regression.correct(frame, self._pose, self.confidence)


def _codes(network: Network, window: Window) -> NDArray[np.float32]:
    side = _STEPS * STRIDE
    axes = window.pose.axes(window.extent * side / window.cells)
    return network(sample_window(window.frame, window.pose.centre, axes, (side + 1, side + 1)))
