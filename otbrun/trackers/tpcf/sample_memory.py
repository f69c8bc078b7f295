"""The past samples that a filter is fitted to, and the two products that fitting takes of them."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel, leaf
from otbrun.trackers.tpcf.fourier import Spectrum

_FIRST_SHARE = 0.15
"""The weight that the first frame keeps for ever: it alone is known to be right."""


class SampleMemory:
    """A fixed number of slots. Each holds the mean of `span` frames, and the lightest gives way to the next.

    Slots are stored as 2 x C x F, so that both products run along the frequencies.
    """

    def __init__(self, first: list[Spectrum], slots: int, span: int) -> None:
        self._first = self._used = len(first)
        self._span, self._frames, self._slot = span, 0, 0
        self._samples = np.zeros((self._first + slots, *_turned(first[0]).shape), np.float32)
        self._samples[: self._first] = [_turned(sample) for sample in first]
        self.weights = np.zeros(len(self._samples), np.float32)
        """Each slot's share in the fit. They add up to 1."""
        self.weights[: self._first] = 1 / self._first

    def add(self, sample: Spectrum, rate: float) -> tuple[int, Spectrum]:
        """Give a sample the weight `rate`, at the others' cost. Return its slot and the mean there."""
        first, later = np.split(self.weights, [self._first])
        self.weights *= 1 - rate
        if self._frames % self._span == 0:
            self._slot = self._first + int(later.argmin())
            self._used = max(self._used, self._slot + 1)
            self.weights[self._slot] = 0
        self._frames += 1
        self.weights[self._slot] += rate
        mean = self._samples[self._slot]
        mean += rate / self.weights[self._slot] * (_turned(sample) - mean)
        first[:] = max(first.sum(), _FIRST_SHARE) / self._first
        later *= (1 - first.sum()) / max(later.sum(), 1e-9)
        return self._slot, np.ascontiguousarray(mean.transpose(2, 0, 1))

    def respond(self, weights: Spectrum) -> Spectrum:
        """F x 2 x slots: a filter's response to each slot."""
        responses = np.zeros((len(self._samples), 2, len(weights)), np.float32)
        _correlate_each(_turned(weights), self._samples[: self._used], responses)
        return np.ascontiguousarray(responses.T)

    def gather(self, errors: Spectrum) -> Spectrum:
        """The adjoint of `respond`: the sum of the slots, each correlated with its own map of errors."""
        total = np.zeros_like(self._samples[0])
        _correlate_and_add(np.ascontiguousarray(errors.T), self._samples[: self._used], total)
        return np.ascontiguousarray(total.transpose(2, 0, 1))


def _turned(spectrum: Spectrum) -> NDArray[np.float32]:
    return np.ascontiguousarray(spectrum.transpose(1, 2, 0))


@kernel
def _correlate_each(weights: NDArray, samples: NDArray, responses: NDArray) -> None:
    for n in range(len(samples)):
        for c in range(samples.shape[2]):
            _add_product(
                weights[0, c],
                weights[1, c],
                samples[n, 0, c],
                samples[n, 1, c],
                responses[n, 0],
                responses[n, 1],
            )


@kernel
def _correlate_and_add(errors: NDArray, samples: NDArray, total: NDArray) -> None:
    for c in range(samples.shape[2]):
        for n in range(len(samples)):
            _add_product(
                errors[n, 0], errors[n, 1], samples[n, 0, c], samples[n, 1, c], total[0, c], total[1, c]
            )


@leaf
def _add_product(a: NDArray, b: NDArray, c: NDArray, d: NDArray, real: NDArray, imaginary: NDArray) -> None:
    """Add (a − ib)(c + id)."""
    for f in range(len(a)):
        real[f] += a[f] * c[f] + b[f] * d[f]
        imaginary[f] += a[f] * d[f] - b[f] * c[f]
