"""The filter that scores every shift of a tensor, fitted to a memory of samples."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.tpcf.fourier import GridTransform, Spectrum, correlate, recentre
from otbrun.trackers.tpcf.sample_memory import SampleMemory

_F = np.float32
_FIRST_STEPS = 20
_BACKGROUND = 0.05
"""Where the label is below this, only a positive response is an error."""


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
    span: int


class PositionFilter:
    """Minimises Σ weight · ‖response − label‖² + ‖damping · filter‖² by conjugate gradients, a step a frame.

    The filter is zero outside the target, so the rest of the window gives real negatives. There the loss is a
    hinge, as in DiMP (Bhat et al.), which spends the filter on the rival peaks.
    """

    def __init__(self, recipe: Recipe, first: list[NDArray[np.float32]], extent: NDArray, shifts: NDArray):
        """The `first` tensors show the target in the middle. It and the `shifts` to score are in cells."""
        self._rate = recipe.learning_rate
        cells, _, channels = first[0].shape
        grid, whole = np.arange(cells) - (cells - 1) / 2, np.arange(cells) - cells // 2
        columns, rows = (grid[np.abs(grid) < max(recipe.support * side / 2, 1)] for side in extent)
        self._cells, area = cells, extent.prod()
        self._window = GridTransform(cells, grid, grid, np.hanning(cells + 2)[1:-1] ** recipe.taper)
        self._support = GridTransform(cells, rows, columns)
        self._whole = GridTransform(cells, whole, whole)
        self._shifts = GridTransform(cells, shifts, shifts)
        distances = np.add.outer(whole**2, whole**2)[..., None] / area
        self._label = np.exp(-0.5 * distances / recipe.label_width**2).astype(_F)
        self._floor = np.where(self._label < _BACKGROUND, _F(0), _F(-np.inf))
        outward = np.add.outer((2 * rows / extent[1]) ** 2, (2 * columns / extent[0]) ** 2)[..., None]
        self._damping = (recipe.damping * channels * area * (1 + recipe.edge_damping * outward)).astype(_F)
        samples = [self.transform(tensor) for tensor in first]
        self._memory = SampleMemory(samples, recipe.slots, recipe.span)
        self._energy = np.mean([_energy(sample) for sample in samples], axis=0)
        self._weights = np.zeros((len(rows), len(columns), channels), _F)
        self._spectrum = np.zeros_like(samples[0])
        self._responses = np.zeros((cells, cells, len(self._memory.weights)), _F)
        self._direction, self._slope, self._steepness = self._weights.copy(), self._weights.copy(), np.inf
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
        slot, mean = self._memory.add(sample, self._rate)
        self._energy += self._rate * (_energy(sample) - self._energy)
        self._responses[..., slot] = self._whole.inverse(correlate(self._spectrum, mean))[..., 0]
        self._step()

    def _step(self) -> None:
        counted = (self._responses >= self._floor) * self._memory.weights
        errors = self._whole.forward(counted * (self._label - self._responses))
        slope = self._support.inverse(self._memory.gather(errors)) - self._damping * self._weights
        energy = self._energy + _F(0.1) * self._energy.mean() + _F(1e-9)
        evened = self._support.inverse(self._support.forward(slope) * (energy.mean() / energy)[:, None, None])
        steepness = float(np.vdot(slope, evened))
        kept = (steepness - float(np.vdot(self._slope, evened))) / (self._steepness + 1e-30)
        self._direction = direction = evened + min(max(kept, 0), 1) * self._direction
        self._slope, self._steepness = slope, steepness
        spectrum = self._support.forward(direction)
        change = self._whole.inverse(self._memory.respond(spectrum))
        bend = np.vdot(counted * change, change) + np.vdot(self._damping * direction, direction)
        length = np.vdot(slope, direction) / (bend + _F(1e-20))
        self._weights += length * direction
        self._spectrum += length * spectrum
        self._responses += length * change


def _energy(sample: Spectrum) -> NDArray[np.float32]:
    return np.einsum("fpc,fpc->f", sample, sample)
