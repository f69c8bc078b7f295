"""An appearance model of pooled tensors, and the two reconstruction errors of Ma et al. (eq. 9)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.lanes import padded
from otbrun.trackers.tpt.products import CORE_BLOCK, core_energies, project
from otbrun.trackers.tpt.tensors import Tensors


class TensorModel:
    """A mean tensor M, a basis V of whole tensors and, unless the model is a vector one, a basis per mode.

    `table` is RC x L x K, padded as `products` needs it: M, then V, then zeros. `mode_bases` is empty, or the
    orthonormal rows for the atoms, rows and columns (modes 1 to 3).
    """

    def __init__(self, table: NDArray[np.float32], mode_bases: Sequence[NDArray[np.floating]]) -> None:
        self.table, self.mode_bases = table, mode_bases
        mean = np.ascontiguousarray(table[:, :, 0])
        self._mean_products = (mean.ravel() @ table.reshape(mean.size, -1)).astype(np.float64)
        if mode_bases:
            atoms, rows, columns = mode_bases
            spatial = padded(np.kron(rows, columns).T, CORE_BLOCK, np.float32)
            # Few directions are left out of mode 1, so projecting on those is the shorter way.
            complement = np.linalg.qr(atoms.T, mode="complete").Q.T[len(atoms) :]
            self._core = spatial, -mean.T @ spatial, np.ascontiguousarray(complement, np.float32)

    def squared_errors(self, tensors: Tensors) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The squared residuals of each J − M after projection on modes 1 to 3 (RE1), and on V (RE2).

        Each is ‖J − M‖² less the energy of the projection. A vector model has only one, and gives it twice.
        """
        products = project(tensors.codes, tensors.flat_index, self.table)
        distances = tensors.energies - 2 * products[:, 0] + self._mean_products[0]
        whole = np.maximum(distances - np.sum((products - self._mean_products)[:, 1:] ** 2, axis=1), 0)
        if not self.mode_bases:
            return whole, whole
        return np.maximum(distances - core_energies(tensors.codes, tensors.flat_index, *self._core), 0), whole
