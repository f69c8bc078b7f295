"""A correlation filter along one axis, such as scale (the scale filter of DSST, Danelljan et al.)."""

import numpy as np
from numpy.typing import NDArray

_LABEL_WIDTH = 1.25
"""σ of the wanted response, in steps."""
_FIRST_WEIGHT = np.float32(0.3)
"""The weight that the first ladder keeps for ever, against drift. The original has none."""
_FINENESS = 16


class LineFilter:
    """Learns from ladders: N x D features of one thing at N evenly spaced settings, N odd."""

    def __init__(self, first: NDArray[np.float32]) -> None:
        count, reach = len(first), len(first) // 2
        self._frequencies = 2 * np.pi / count * np.arange(reach + 1)
        waves = np.exp(-1j * np.outer(self._frequencies, np.arange(count) - reach))
        tapered = waves * np.hanning(count + 2)[1:-1]
        self._forward = tapered.T.astype(np.complex64, order="C").view(np.float32)
        self._offsets = np.linspace(-reach, reach, 2 * reach * _FINENESS + 1)
        label = np.exp(-0.5 * (_LABEL_WIDTH * self._frequencies) ** 2) * np.where(self._frequencies > 0, 2, 1)
        self._inverse = np.exp(1j * np.outer(self._offsets, self._frequencies)) * label
        self._template = self._transform(first)
        self._anchor = _FIRST_WEIGHT * self._template
        self._energy = np.vecdot(self._template, self._template).real

    def follow(self, ladder: NDArray[np.float32], rate: float) -> float:
        """How many steps from the ladder's middle the thing is now. The ladder is then learned at `rate`."""
        sample = self._transform(ladder)
        response = (
            self._inverse @ (np.vecdot(self._template + self._anchor, sample) / (self._energy + 0.01))
        ).real
        offset = float(self._offsets[response.argmax()]) if np.ptp(response) > 1e-6 else 0.0
        self._energy += rate * (np.vecdot(sample, sample).real - self._energy)
        sample *= (rate * np.exp(1j * self._frequencies * offset)).astype(np.complex64)[:, None]
        self._template *= np.float32(1 - rate)
        self._template += sample
        return offset

    def _transform(self, ladder: NDArray[np.float32]) -> NDArray[np.complex64]:
        return np.ascontiguousarray((ladder.T @ self._forward).view(np.complex64).T)
