"""The past samples that a filter is fitted to."""

import math

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel
from otbrun.trackers.tpcf.fourier import Spectrum

_FIRST_SHARE = 0.15
"""The weight that the first frame keeps for ever: it alone is known to be right."""
_SPAN = 10
"""Frames in a row are alike, so this many share a slot."""
_EVENNESS = 0.6
"""The share of the slots' weight that they divide equally, so that an old look still counts."""


class SampleMemory:
    """The first frame's samples, and `slots` that each hold the mean of some later frames.

    A slot is stored as C x 2 x F, so that the products run along the frequencies.
    """

    def __init__(self, first: list[Spectrum], slots: int) -> None:
        self._first, self._slot, self.frames = len(first), 0, 0
        self._samples = np.zeros((self._first + slots, *first[0].T.shape), np.float32)
        self._samples[: self._first] = [sample.T for sample in first]
        self._weights = np.zeros(len(self._samples), np.float32)
        self._weights[: self._first] = 1 / self._first

    def add(self, sample: Spectrum, rate: float) -> None:
        """Give a sample the weight `rate` at the others' cost. The weights add up to 1."""
        if self.frames % _SPAN == 0:
            self._slot = self._free_slot()
        self.frames += 1
        weights = self._weights
        weights *= 1 - rate
        self._blend(self._slot, sample.T, rate)
        first, later = weights[: self._first], weights[self._first :]
        first[:] = max(first[0], _FIRST_SHARE / self._first)
        later *= (1 - first.sum()) / (later.sum() + 1e-12)

    def downhill(self, filter_: Spectrum, label: NDArray[np.float32]) -> Spectrum:
        """Minus the gradient of ½ Σ weight · ‖response − label‖² at a filter, for a label's real spectrum."""
        total, error = np.zeros_like(self._samples[0]), np.empty((2, len(label)), np.float32)
        _downhill(np.ascontiguousarray(filter_.T), label, self._samples, self.weights(), error, total)
        return np.ascontiguousarray(total.T)

    def weights(self) -> NDArray[np.float32]:
        """What each sample counts for in the fit."""
        weights = self._weights.copy()
        filled = weights[self._first : self._first + math.ceil(self.frames / _SPAN)]
        filled += _EVENNESS * (filled.sum() / max(len(filled), 1) - filled)
        return weights

    def _free_slot(self) -> int:
        """When all are in use, the two that are most alike become one."""
        if (unused := self._first + self.frames // _SPAN) < len(self._samples):
            return unused
        rows = self._samples.reshape(len(self._samples), -1)[self._first :]
        gram = rows @ rows.T
        pairs = np.array(np.triu_indices(len(rows), 1))
        distances = gram.diagonal()[pairs].sum(axis=0) - 2 * gram[*pairs]
        kept, freed = (self._first + pairs[:, distances.argmin()]).tolist()
        self._blend(kept, self._samples[freed], self._weights[freed])
        self._weights[freed] = 0
        return freed

    def _blend(self, slot: int, sample: NDArray[np.float32], weight: float) -> None:
        self._weights[slot] += weight
        mean = self._samples[slot]
        mean += weight / (self._weights[slot] + 1e-12) * (sample - mean)


@kernel
def _downhill(
    filter_: NDArray, label: NDArray, samples: NDArray, weights: NDArray, error: NDArray, total: NDArray
) -> None:
    count, channels, _, frequencies = samples.shape
    for n in range(count):
        x, weight = samples[n], weights[n]
        if weight == 0:
            continue
        for f in range(frequencies):
            error[0, f], error[1, f] = weight * label[f], 0
        for c in range(channels):
            for f in range(frequencies):
                a, b, u, v = filter_[c, 0, f], filter_[c, 1, f], x[c, 0, f], x[c, 1, f]
                error[0, f] -= weight * (a * u + b * v)
                error[1, f] -= weight * (a * v - b * u)
        for c in range(channels):
            for f in range(frequencies):
                a, b, u, v = error[0, f], error[1, f], x[c, 0, f], x[c, 1, f]
                total[c, 0, f] += a * u + b * v
                total[c, 1, f] += a * v - b * u
