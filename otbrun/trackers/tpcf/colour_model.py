"""Colour histograms of the target and its surroundings, which do not mind deformation (as in Staple)."""

import cv2
import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.tpcf.window import Window, around

_BITS = 4
_LEARNING_RATE = np.float32(0.04)
_CORE = 0.85
"""The share of the box's side that is taken to be target."""


class ColourModel:
    """Scores a box by the mean probability that its pixels are the target's."""

    def __init__(self, first: Window) -> None:
        self._extent = first.extent
        self._box = [max(2 * round(side), 2) for side in first.extent]
        self._histograms = self._count(first, np.zeros(2))

    def respond(self, window: Window) -> NDArray[np.float32]:
        """The score of each shift, on the grid of `Cue.look`."""
        target, surroundings = self._histograms
        probability = ((target + 1e-6) / (target + surroundings + 4e-6)).take(_bins(window.colour))
        return np.asarray(
            cv2.blur(cv2.copyMakeBorder(probability, 0, 1, 0, 1, cv2.BORDER_REPLICATE), self._box)
        )

    def learn(self, window: Window, offset: NDArray) -> None:
        """Blend in the colours of a window whose target is `offset` cells from its middle."""
        self._histograms += _LEARNING_RATE * (self._count(window, offset) - self._histograms)

    def _count(self, window: Window, offset: NDArray) -> NDArray[np.float32]:
        bins = _bins(window.colour)
        core, box, wide = (
            np.bincount(around(bins, offset, extent).ravel(), minlength=1 << 3 * _BITS)
            for extent in (_CORE * self._extent, self._extent, self._extent + self._extent.mean())
        )
        counts = np.array([core, wide - box], np.float32)
        return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)


def _bins(image: NDArray[np.uint8]) -> NDArray[np.integer]:
    levels = (image >> (8 - _BITS)).astype(np.uint16)
    return (levels[..., 0] << 2 * _BITS) | (levels[..., 1] << _BITS) | levels[..., 2]
