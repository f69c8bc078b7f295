"""Local codes that keep their layout: of gray patches, and of colours. Each has a first-frame dictionary."""

import cv2
import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel
from otbrun.maths.dictionary import learn_dictionary
from otbrun.maths.patches import extract_patches, unit_length

_F = np.float32
_NOISE = 4.0
"""Gray levels of contrast below which a patch counts as flat."""


def learn_signless_atoms(gray: NDArray, patch: int, atoms: int, rng: np.random.Generator) -> NDArray:
    """`atoms` x `patch`² zero-mean atoms from an image's patches. An atom stands for its negative too."""
    raw = extract_patches(gray.astype(np.float64), patch, 1).reshape(-1, patch * patch)
    patches = np.asarray(unit_length(raw - raw.mean(axis=1, keepdims=True)), np.float64)
    strongest = np.linalg.svd(patches, full_matrices=False).Vh[0]
    patches *= np.where(patches @ strongest < 0, -1, 1)[:, None]
    return learn_dictionary(patches, atoms, rng).astype(_F)


def pooled_codes(gray: NDArray[np.uint8], atoms: NDArray[np.float32], sparsity: float) -> NDArray[np.float32]:
    """Code the patch around each of H x W pixels on K atoms and their negatives: H/2 x W/2 x 2K.

    A code is max(0, Dᵀy − `sparsity`) for the patch y at zero mean and unit length. That is one proximal
    step of the non-negative lasso, and its solution if the atoms are orthogonal. A cell holds the square root
    of the sum of 2 x 2 codes.
    """
    height, width = gray.shape
    patch = round(atoms.shape[1] ** 0.5)
    image, block, margin = gray.astype(_F), (patch, patch), patch // 2
    mean = cv2.blur(image, block, borderType=cv2.BORDER_REPLICATE)
    variance = cv2.blur(image * image, block, borderType=cv2.BORDER_REPLICATE) - mean * mean
    gains = 1 / (patch * np.sqrt(variance + _NOISE**2))
    padded = cv2.copyMakeBorder(image, margin, margin, margin, margin, cv2.BORDER_REPLICATE)
    patches = np.array([padded[y : y + height, x : x + width] for y in range(patch) for x in range(patch)])
    codes = np.empty((height // 2, width // 2, 2 * len(atoms)), _F)
    products = patches.reshape(patch * patch, -1).T @ atoms.T
    _threshold_and_pool(products.reshape(height, width, -1), gains, _F(sparsity), codes)
    return codes


@kernel
def _threshold_and_pool(products: NDArray, gains: NDArray, sparsity: np.float32, codes: NDArray) -> None:
    atoms, zero = products.shape[2], _F(0)
    for y in range(codes.shape[0]):
        upper, lower = products[2 * y], products[2 * y + 1]
        for x in range(codes.shape[1]):
            for side in range(2):
                sign, out = _F(1 - 2 * side), codes[y, x, side * atoms :]
                a, b = sign * gains[2 * y, 2 * x], sign * gains[2 * y, 2 * x + 1]
                c, d = sign * gains[2 * y + 1, 2 * x], sign * gains[2 * y + 1, 2 * x + 1]
                for k in range(atoms):
                    total = max(a * upper[2 * x, k] - sparsity, zero) + max(
                        b * upper[2 * x + 1, k] - sparsity, zero
                    )
                    total += max(c * lower[2 * x, k] - sparsity, zero) + max(
                        d * lower[2 * x + 1, k] - sparsity, zero
                    )
                    out[k] = np.sqrt(total)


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
        variance = self._BLUR * points.var(axis=0).sum() + _NOISE**2
        self._slopes = (centres @ self._OPPONENT.T / variance).astype(_F)
        self._offsets = (-0.5 * np.sum(centres**2, axis=1, keepdims=True) / variance).astype(_F)

    def codes(self, image: NDArray[np.uint8]) -> NDArray[np.float32]:
        """H x W x K: the square root of each RGB pixel's Gaussian share in each colour, less their mean."""
        nearness = self._slopes @ image.reshape(-1, 3).T.astype(_F) + self._offsets
        shares = np.exp(np.maximum(nearness - nearness.max(axis=0), -30))
        roots = np.sqrt(shares / shares.sum(axis=0))
        return (roots - roots.mean(axis=0)).T.reshape(*image.shape[:2], -1)
