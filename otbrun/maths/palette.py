"""Codes of colours, over a dictionary learned from one image."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.code_tensor import NOISE
from otbrun.maths.dictionary import learn_dictionary

_F = np.float32


class Palette:
    """A dictionary of colours by k-means, in a space where hue counts for more than brightness."""

    _OPPONENT = np.array([[1 / 3, 2, 1], [1 / 3, -2, 1], [1 / 3, 0, -2]])
    _BLUR = 0.3
    """A colour's reach, as a share of the variance of the pixels that the palette was learned from."""

    def __init__(self, image: NDArray[np.uint8], colours: int, rng: np.random.Generator) -> None:
        points = image.reshape(-1, 3) @ self._OPPONENT
        # The centres come back at unit length. A constant coordinate tells by how much each was scaled.
        lifted = learn_dictionary(np.column_stack([points, np.ones(len(points))]), colours, rng)
        centres = lifted[:, :3] / lifted[:, 3:]
        variance = self._BLUR * points.var(axis=0).sum() + NOISE**2
        self._slopes = (centres @ self._OPPONENT.T / variance).astype(_F)
        self._offsets = (-0.5 * np.sum(centres**2, axis=1, keepdims=True) / variance).astype(_F)

    def codes(self, image: NDArray[np.uint8]) -> NDArray[np.float32]:
        """H x W x K: the square root of each RGB pixel's Gaussian share in each colour, less their mean."""
        nearness = self._slopes @ image.reshape(-1, 3).T.astype(_F) + self._offsets
        shares = np.exp(np.maximum(nearness - nearness.max(axis=0), -30))
        roots = np.sqrt(shares / shares.sum(axis=0))
        return (roots - roots.mean(axis=0)).T.reshape(*image.shape[:2], -1)
