"""Colour histograms of the target and its surroundings, which do not mind deformation (as in Staple)."""

import cv2
import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.tpcf.window import Window, around

_BITS = 4
_LEARNING_RATE = np.float32(0.12)
_PERIOD = 3
"""Frames from one that is learned to the next."""
_CORE = 0.85
"""The share of the box's side that is taken to be target."""
_FIRST_SHARE = np.float32(0.15)
"""The weight that the first frame's colours keep for ever."""
_SURROUND = 0.25
"""How much the target's colours about a box count against it."""


class ColourModel:
    """Scores a box by the mean probability that its pixels are the target's, and not those about it."""

    def __init__(self, first: Window) -> None:
        self._extent = first.extent
        self._box = np.maximum(2 * np.rint(first.extent).astype(int), 2)
        self._histograms = self._count(first, np.zeros(2))
        self._anchor, self._frames = _FIRST_SHARE * self._histograms, 0

    def respond(self, window: Window) -> NDArray[np.float32]:
        """The score of each shift, on the grid of `Cue.look`."""
        target, surroundings = self._histograms
        probability = ((target + 1e-6) / (target + surroundings + 4e-6)).take(_bins(window.picture.colour))
        probability = cv2.copyMakeBorder(probability, 0, 1, 0, 1, cv2.BORDER_REPLICATE)
        box, wide = (cv2.blur(probability, (times * self._box).tolist()) for times in (1, 2))
        return np.maximum(box - _SURROUND * wide, 0, dtype=np.float32)

    def learn(self, window: Window, offset: NDArray) -> None:
        """Blend in the colours of a window whose target is `offset` cells from its middle."""
        self._frames += 1
        if self._frames % _PERIOD == 0:
            wanted = self._anchor + (1 - _FIRST_SHARE) * self._count(window, offset)
            self._histograms += _LEARNING_RATE * (wanted - self._histograms)

    def _count(self, window: Window, offset: NDArray) -> NDArray[np.float32]:
        bins = _bins(window.picture.colour)
        core, box, wide = (
            np.bincount(around(bins, offset, extent).ravel(), minlength=1 << 3 * _BITS)
            for extent in (_CORE * self._extent, self._extent, self._extent + self._extent.mean())
        )
        counts = np.array([core, wide - box], np.float32)
        return counts / counts.sum(axis=1, keepdims=True).clip(min=1)


def _bins(image: NDArray[np.uint8]) -> NDArray[np.integer]:
    levels = (image >> (8 - _BITS)).astype(np.uint16)
    return (levels[..., 0] << 2 * _BITS) | (levels[..., 1] << _BITS) | levels[..., 2]
