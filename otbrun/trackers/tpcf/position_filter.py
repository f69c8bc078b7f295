"""The filter that scores every shift of a tensor, fitted to a memory of samples (as in ECO)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.tpcf.fourier import GridTransform, Spectrum, correlate, gaussian, recentre
from otbrun.trackers.tpcf.sample_memory import SampleMemory

_F = np.float32
_FIRST_STEPS = 20
_PERIOD = 3
"""Frames from one later step to the next."""
_FAINT = 0.1
"""The preconditioner evens out the frequencies' energy, down to this share of the mean."""


@dataclass(frozen=True)
class Recipe:
    """What suits one kind of tensor. Lengths are in sides of the target."""

    label_width: float
    learning_rate: float
    damping: float
    edge_damping: float
    """How many times more the damping is at the target's edge than in its middle."""
    support: float
    taper: float
    """The power of the Hann window that fades the tensor out."""
    slots: int
    steps: int
    """The window's side in the tensor's cells."""
    weight: float = 1.0
    """That of its response beside the other kinds'."""


class PositionFilter:
    """Minimises Σ weight · ‖response − label‖² + Σ damping · filter² by conjugate gradients.

    It is zero outside the target, so the rest of each window, look-alikes included, gives real negatives.
    """

    def __init__(self, recipe: Recipe, first: list[NDArray], extent: NDArray, shifts: NDArray) -> None:
        """The `first` tensors show the target in the middle. Its `extent` and the `shifts` are in cells."""
        cells, _, channels = first[0].shape
        self._cells, self._rate = cells, recipe.learning_rate
        grid = np.arange(cells) - (cells - 1) / 2
        columns, rows = (grid[np.abs(grid) < max(recipe.support * side / 2, 1)] for side in extent)
        self._window = GridTransform(cells, grid, grid, np.hanning(cells + 2)[1:-1] ** recipe.taper)
        self._support = GridTransform(cells, rows, columns)
        self._shifts = GridTransform(cells, shifts, shifts)
        self._label = gaussian(cells, recipe.label_width * np.sqrt(extent.prod()))
        outward = np.add.outer((2 * rows / extent[1]) ** 2, (2 * columns / extent[0]) ** 2)[..., None]
        damping = recipe.damping * channels * extent.prod() * (1 + recipe.edge_damping * outward)
        self._damping = damping.astype(_F)
        samples = [self.transform(tensor) for tensor in first]
        self._memory = SampleMemory(samples, recipe.slots)
        energy = np.square(samples).sum(axis=(0, 2, 3))[:, None, None] + 1e-9
        self._evenness = energy.mean() / (energy + _FAINT * energy.mean())
        self._weights, self._direction, self._slope = np.zeros((3, len(rows), len(columns), channels), _F)
        self._spectrum, self._steepness = np.zeros_like(samples[0]), 0.0
        for _ in range(_FIRST_STEPS):
            self._step()

    def transform(self, tensor: NDArray[np.float32]) -> Spectrum:
        return self._window.forward(tensor)

    def respond(self, sample: Spectrum) -> NDArray[np.float32]:
        """The score of each of the `shifts`."""
        return self._shifts.inverse(correlate(self._spectrum, sample))[..., 0]

    def learn(self, sample: Spectrum, offset: NDArray) -> None:
        """Remember a sample whose target is `offset` cells from its middle, and refit."""
        recentre(sample, self._cells, offset)
        self._memory.add(sample, self._rate)
        if self._memory.frames % _PERIOD == 0:
            self._step()

    def _step(self) -> None:
        """The direction is Polak and Ribière's, which bears a problem that changes between steps."""
        slope = self._downhill(self._weights, self._spectrum, self._label)
        evened = self._support.inverse(self._evenness * self._support.forward(slope))
        steepness = float(np.vdot(slope, evened))
        kept = (steepness - float(np.vdot(self._slope, evened))) / (self._steepness + 1e-30)
        self._direction = direction = evened + min(max(kept, 0), 1) * self._direction
        self._slope, self._steepness = slope, steepness
        spectrum = self._support.forward(direction)
        bend = -np.vdot(direction, self._downhill(direction, spectrum, 0 * self._label))
        length = np.vdot(slope, direction) / (bend + _F(1e-20))
        self._weights += length * direction
        self._spectrum += length * spectrum

    def _downhill(self, weights: NDArray, spectrum: Spectrum, label: NDArray) -> NDArray[np.float32]:
        return self._support.inverse(self._memory.downhill(spectrum, label)) - self._damping * weights
