"""A cue is one kind of tensor with a filter of its own. The tracker adds up their responses."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.tpcf.fourier import Spectrum
from otbrun.trackers.tpcf.position_filter import PositionFilter, Recipe
from otbrun.trackers.tpcf.window import Window


class Cue:
    """Speaks in the window's cells, whatever the size of its tensor's."""

    def __init__(
        self,
        encode: Callable[[Window], NDArray[np.float32]],
        recipe: Recipe,
        first: list[Window],
        weight: float = 1.0,
        fineness: float = 1.0,
    ) -> None:
        """`first` are views of the first frame. `fineness` of the tensor's cells make one of a window's."""
        self._encode, self.weight, self._fineness = encode, weight, fineness
        cells, extent = first[0].cells, first[0].extent
        tensors = [_standardised(encode(window)) for window in first]
        shifts = np.arange(-cells, cells + 1) / 2
        self._filter = PositionFilter(recipe, tensors, fineness * extent, fineness * shifts)
        fade = np.hanning(len(shifts) + 2)[1:-1] ** (1 - recipe.taper)
        self.prior = np.outer(fade, fade).astype(np.float32)
        """With the filter's taper, it makes a response fade like a Hann window."""

    def look(self, window: Window) -> tuple[Spectrum, NDArray[np.float32]]:
        """A window's sample, and its score at each shift in half cells, with no shift in the middle."""
        sample = self._filter.transform(_standardised(self._encode(window)))
        return sample, self._filter.respond(sample)

    def learn(self, sample: Spectrum, offset: NDArray) -> None:
        self._filter.learn(sample, self._fineness * offset)


def _standardised(tensor: NDArray[np.float32]) -> NDArray[np.float32]:
    """A tensor less each channel's mean, at a mean square of 1."""
    cells = tensor.reshape(-1, tensor.shape[2])
    cells = cells - np.full(len(cells), 1 / len(cells), np.float32) @ cells
    cells *= 1 / math.sqrt(np.vdot(cells, cells) / cells.size + 1e-6)
    return cells.reshape(tensor.shape)
