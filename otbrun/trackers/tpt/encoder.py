"""From states to tensors of sparse codes. A patch that several templates share is coded once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.threads import in_chunks
from otbrun.maths.lasso.coding import Coder, Codes
from otbrun.maths.patches import patches_per_side
from otbrun.maths.unit_patches import cut_unit_patches
from otbrun.maths.warp import warp
from otbrun.trackers.tpt.lattice import find_sheets
from otbrun.trackers.tpt.patch_order import along_curve
from otbrun.trackers.tpt.tensors import Tensors, coverage, lay_out

_CHUNK = 2048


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
        images = warp(gray, sheets.views, sheets.shape)
        side = patches_per_side(self.size, self.patch, self.stride)
        rows, columns = (patches_per_side(length, self.patch, self.stride) for length in sheets.shape)
        grid, corners = (len(images), rows, columns), sheets.windows @ (rows * columns, columns, 1)
        cells = along_curve(coverage(grid, corners, side, side).reshape(grid), sheets.views, self.stride)
        parts: dict[int, Codes] = {}

        def code(start: int, stop: int) -> None:
            patches = np.empty((stop - start, self.patch**2))
            cut_unit_patches(images, cells[start:stop], self.patch, self.stride, patches)
            parts[start] = self.coder(patches)

        in_chunks(code, len(cells), _CHUNK)
        return lay_out([parts[start] for start in sorted(parts)], cells, grid, corners, (side, side))
