"""Patches, cut and normalised in one pass. It saves megabytes of temporary arrays a frame."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel
from otbrun.maths.patches import NEGLIGIBLE_LENGTH


@kernel
def cut_unit_patches(images: NDArray, cells: NDArray, patch: int, stride: int, patches: NDArray) -> None:
    """Write some of `unit_length(extract_patches(images, patch, stride))` to N x `patch`² `patches`.

    `images` is K x H x W, and `cells` holds N flat indices into its K x rows x columns patches.
    """
    rows, columns = (images.shape[1] - patch) // stride + 1, (images.shape[2] - patch) // stride + 1
    side, length = np.uint64(patch), np.uint64(patch * patch)
    for n in range(len(cells)):
        line, column = divmod(np.uint32(cells[n]), np.uint32(columns))
        sheet, row = divmod(line, np.uint32(rows))
        top, left = np.uint64(row * stride), np.uint64(column * stride)
        for i in range(side):
            for j in range(side):
                patches[n, i * side + j] = images[sheet, top + i, left + j]
    for n in range(len(cells)):
        energy = 0.0
        for i in range(length):
            energy += patches[n, i] * patches[n, i]
        scale = 1 / np.sqrt(energy) if energy > NEGLIGIBLE_LENGTH**2 else 0.0
        for i in range(length):
            patches[n, i] *= scale
