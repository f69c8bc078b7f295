"""A cue is one kind of tensor with a filter of its own. The tracker adds up their responses."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.tpcf.fourier import Spectrum
from otbrun.trackers.tpcf.position_filter import PositionFilter, Recipe
from otbrun.trackers.tpcf.window import Window


class Cue:
    """Speaks in the window's cells, whatever the size of its tensor's."""

    def __init__(self, recipe: Recipe, first: Sequence[NDArray[np.float32]], window: Window) -> None:
        """`first` are the tensors of views of the first frame, and `window` is one of those."""
        self._fineness = recipe.steps / window.cells
        shifts = np.arange(-window.cells, window.cells + 1) / 2
        tensors = [_standardised(tensor) for tensor in first]
        self._filter = PositionFilter(
            recipe, tensors, self._fineness * window.extent, self._fineness * shifts
        )

    def look(self, tensor: NDArray[np.float32]) -> tuple[Spectrum, NDArray[np.float32]]:
        """A tensor's sample, and its score at each shift in half cells, with no shift in the middle."""
        sample = self._filter.transform(_standardised(tensor))
        return sample, self._filter.respond(sample)

    def learn(self, sample: Spectrum, offset: NDArray) -> None:
        self._filter.learn(sample, self._fineness * offset)


def _standardised(tensor: NDArray[np.float32]) -> NDArray[np.float32]:
    """A tensor less each channel's mean, at a mean square of 1."""
    cells = tensor.reshape(-1, tensor.shape[2])
    cells = cells - np.full(len(cells), 1 / len(cells), np.float32) @ cells
    cells *= 1 / math.sqrt(np.vdot(cells, cells) / cells.size + 1e-6)
    return cells.reshape(tensor.shape)
