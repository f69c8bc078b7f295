"""Overlapping square patches of templates."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

NEGLIGIBLE_LENGTH = 1e-6
"""A vector shorter than this has no direction, and stays zero when normalised."""


def patches_per_side(size: int, patch: int, stride: int) -> int:
    """How many patches fit along a template's side.

    >>> patches_per_side(32, 6, 2)
    14
    """
    return (size - patch) // stride + 1


def extract_patches(images: NDArray[np.floating], patch: int, stride: int) -> NDArray[np.floating]:
    """Cut ... x H x W images into ... x rows x columns x `patch`² vectors, each in row-major order."""
    windows = sliding_window_view(images, (patch, patch), axis=(-2, -1))[..., ::stride, ::stride, :, :]
    return windows.reshape(*windows.shape[:-2], patch * patch)


def unit_length(vectors: NDArray[np.floating]) -> NDArray[np.floating]:
    """Scale each vector along the last axis to length 1. A zero vector, such as a black patch, stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    return vectors / np.where(lengths > NEGLIGIBLE_LENGTH, lengths, np.inf)
