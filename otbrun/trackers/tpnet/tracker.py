"""`tpnet`: the loop of `tpcf` and two more cues, on a network's codes. They learn apart, as in UPDT."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.tpcf.box_regression import Gauge
from otbrun.trackers.tpcf.position_filter import Recipe
from otbrun.trackers.tpcf.resample import sample_window
from otbrun.trackers.tpcf.tracker import TensorCorrelationTracker
from otbrun.trackers.tpcf.window import Window
from otbrun.trackers.tpnet.network import STRIDE, shared_network
from otbrun.trackers.tpnet.params import TensorNetworkParams

_STEPS = 13
"""The window's side in strides of the network. One more pixel centres the cells on the window."""
_FINE = Recipe(
    label_width=0.12,
    learning_rate=0.015,
    damping=0.1,
    edge_damping=4,
    support=1.05,
    taper=0.25,
    slots=10,
    steps=2 * _STEPS,
)
_DEEP = Recipe(
    label_width=0.24,
    learning_rate=0.01,
    damping=0.015,
    edge_damping=10,
    support=1.05,
    taper=0,
    slots=19,
    steps=_STEPS,
)


class TensorNetworkTracker(TensorCorrelationTracker):
    """Deterministic, like `tpcf`."""

    params: TensorNetworkParams

    def __init__(self, params: TensorNetworkParams | None = None, seed: int = 0) -> None:
        super().__init__(params or TensorNetworkParams())
        self._network = shared_network(self.params.weights)

    def _tensors(self, window: Window) -> list[NDArray[np.float32]]:
        side = _STEPS * STRIDE
        axes = window.pose.axes(window.extent * side / window.cells)
        image = sample_window(window.frame, window.pose.centre, axes, (side + 1, side + 1))
        return [*super()._tensors(window), *self._network(image)]

    def _recipes(self) -> list[Recipe]:
        weight = self.params.network_weight
        return [*super()._recipes(), replace(_FINE, weight=weight / 2), replace(_DEEP, weight=weight)]

    def _gauge(self) -> Gauge:
        return Gauge(self._network, side=7 * STRIDE + 1, penalty=2, leaks=(0.5, 0.5, 0.2, 0.8))
