"""Large patches, cut and normalised in one pass. It saves megabytes of temporary arrays a frame."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.jit import kernel
from otbrun.maths.patches import NEGLIGIBLE_LENGTH


@kernel
def fill_unit_patches(images: NDArray[np.float32], stride: int, patches: NDArray[np.float32]) -> None:
    """Write `unit_length(extract_patches(images, side, stride))` to `patches`.

    `images` is N x H x W, and `patches` is N x rows x columns x side x side.
    """
    count, rows, columns, side, _ = patches.shape
    for n in range(count):
        for row in range(rows):
            for column in range(columns):
                patch, energy = patches[n, row, column], np.float32(0)
                for y in range(side):
                    for x in range(side):
                        patch[y, x] = images[n, row * stride + y, np.uint64(column * stride + x)]
                flat = patch.reshape(side * side)
                for i in range(len(flat)):
                    energy += flat[i] * flat[i]
                scale = np.float32(energy**-0.5 if energy > NEGLIGIBLE_LENGTH**2 else 0)
                for i in range(len(flat)):
                    flat[i] *= scale
