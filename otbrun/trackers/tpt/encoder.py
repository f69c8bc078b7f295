"""From states to tensors of sparse codes. A patch that several templates share is coded once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.threads import in_chunks
from otbrun.maths.lasso.coding import Coder, Codes, join_codes
from otbrun.maths.patches import patches_per_side
from otbrun.maths.unit_patches import cut_unit_patches
from otbrun.maths.warp import warp
from otbrun.trackers.tpt.lattice import find_sheets
from otbrun.trackers.tpt.patch_order import along_curve
from otbrun.trackers.tpt.tensors import Tensors

_CHUNK = 512


@dataclass(frozen=True)
class Encoder:
    """Warps `size` x `size` templates, cuts `patch` x `patch` patches at `stride`, and codes them."""

    coder: Coder
    size: int
    patch: int
    stride: int

    def __call__(self, gray: NDArray[np.uint8], states: NDArray[np.float64]) -> Tensors:
        """The tensors of N x 6 states: the codes of `unit_length(extract_patches(warp(...)))`."""
        sheets = find_sheets(states, self.size, self.stride)
        images = warp(gray, sheets.states, sheets.shape)
        side = patches_per_side(self.size, self.patch, self.stride)
        rows, columns = (patches_per_side(length, self.patch, self.stride) for length in sheets.shape)

        corners = (sheets.sheet * rows + sheets.cells[:, 1]) * columns + sheets.cells[:, 0]
        windows = corners[:, None, None] + (np.arange(side)[:, None] * columns + np.arange(side))
        touched = np.zeros((len(images), rows, columns), bool)
        touched.ravel()[windows] = True
        cells = along_curve(touched, sheets.states, self.stride)
        numbers = np.empty(touched.size, np.uint32)
        numbers[cells] = np.arange(len(cells), dtype=np.uint32)

        parts: dict[int, Codes] = {}

        def code(start: int, stop: int) -> None:
            patches = np.empty((stop - start, self.patch**2))
            cut_unit_patches(images, cells[start:stop], self.patch, self.stride, patches)
            parts[start] = self.coder(patches)

        in_chunks(code, len(cells), _CHUNK)
        return Tensors(join_codes([parts[start] for start in sorted(parts)]), numbers[windows])
