"""The filter that scores every shift of the tensor."""

import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.tpcf.correlation_filter import correlate, descend, gaussian_label
from otbrun.trackers.tpcf.fourier import GridTransform, Spectrum
from otbrun.trackers.tpcf.params import TensorCorrelationParams

_FIRST_STEPS = 8


class PositionFilter:
    """Zero outside the target's `extent`, so the rest of the window supplies real negative examples."""

    def __init__(self, params: TensorCorrelationParams, extent: NDArray, first: NDArray[np.float32]) -> None:
        self._params, cells = params, params.cells
        grid = np.arange(cells) - (cells - 1) / 2
        columns, rows = (grid[np.abs(grid) < max(side / 2, 1)] for side in extent)
        shifts = np.arange(-cells, cells + 1) / 2
        taper = np.hanning(cells + 2)[1:-1]
        self._window = GridTransform(cells, grid, grid, taper)
        self._wide_window = GridTransform(cells, grid, grid, taper**0.15)
        self._origin = GridTransform(cells, np.zeros(1), np.zeros(1))
        self._support = GridTransform(cells, rows, columns)
        self._shifts = GridTransform(cells, shifts, shifts)
        self._label = gaussian_label(cells, params.label_width * cells / params.search_area)
        sample = self.transform(first)
        self.weights = np.zeros_like(sample)
        for _ in range(_FIRST_STEPS):
            self._step(sample, 1.0)

    def transform(self, tensor: NDArray[np.float32], wide: bool = False) -> Spectrum:
        """The spectrum of a tensor that fades out towards the window's border; if `wide`, only near it."""
        return (self._wide_window if wide else self._window).forward(tensor)

    def respond(self, weights: Spectrum, sample: Spectrum) -> NDArray[np.float32]:
        """The score of each shift, in half cells, with no shift in the middle."""
        return self._shifts.inverse(correlate(weights, sample))[..., 0]

    def strength(self, weights: Spectrum, sample: Spectrum) -> float:
        """The score of no shift."""
        return self._origin.inverse(correlate(weights, sample)).item()

    def learn(self, sample: Spectrum) -> None:
        """Take a step towards a sample whose target is in the middle."""
        self._step(sample, self._params.learning_rate)

    def _step(self, sample: Spectrum, rate: float) -> None:
        params = self._params
        damping = params.damping * params.cells**2
        stepped = descend(self.weights, sample, self._label, damping, rate, 1 - params.forgetting)
        self.weights = self._support.forward(self._support.inverse(stepped))
