"""An appearance model of pooled tensors, and the two reconstruction errors of Ma et al. (eq. 9)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel
from otbrun.maths.compiled.memory import padded
from otbrun.trackers.tpt.mode_products import core_energies
from otbrun.trackers.tpt.products import BLOCK, project
from otbrun.trackers.tpt.tensors import Tensors


class TensorModel:
    """A mean tensor M, a basis V of whole tensors and, unless the model is a vector one, a basis per mode.

    `table` is RC x L x K, as `products` needs it: M, then V, then at least one tensor of zeros. `mode_bases`
    is empty, or the orthonormal rows U₁, U₂ and U₃ for the atoms, rows and columns.
    """

    def __init__(self, table: NDArray[np.float32], mode_bases: Sequence[NDArray[np.floating]]) -> None:
        self.table, self.mode_bases = table, mode_bases
        self.mean = np.ascontiguousarray(table[:, :, 0])
        self._mean_products = (self.mean.ravel() @ table.reshape(self.mean.size, -1)).astype(np.float64)
        self._guest: NDArray[np.float32] | None = None
        if mode_bases:
            atoms = padded(mode_bases[0].T, BLOCK, np.float32)
            rows, columns = (np.ascontiguousarray(basis, np.float32) for basis in mode_bases[1:])
            turned = rows @ (self.mean @ atoms).reshape(rows.shape[1], -1)
            centre = columns @ turned.reshape(len(rows), columns.shape[1], atoms.shape[1])
            self._core = atoms, rows, columns, centre

    def squared_errors(self, tensors: Tensors, rival: TensorModel | None = None) -> NDArray[np.float64]:
        """RE1 and RE2 of each tensor J and, with a `rival` of mean M′, ‖J − M′‖². Eq. 9's plain form is

            RE1 = ‖(J − M) − (J − M) ×₁ U₁ᵀU₁ ×₂ U₂ᵀU₂ ×₃ U₃ᵀU₃‖²
            RE2 = ‖vec(J − M) − VᵀV vec(J − M)‖²

        The projections are orthogonal, so each is ‖J − M‖² less the energy of a projection, and J stays
        sparse. A vector model has only RE2, and gives it twice.
        """
        if rival is not None and rival.mean is not self._guest:
            # M′ rides in the table's last tensor, where its products cost nothing.
            self._guest = self.table[:, :, -1] = rival.mean
            self._mean_products[-1] = rival._mean_products[0]
        products, energies = project(tensors, self.table)
        cores = core_energies(tensors, *self._core) if self.mode_bases else None
        return _errors(products, energies, self._mean_products, cores)[: 2 if rival is None else 3]


@kernel
def _errors(products: NDArray, energies: NDArray, of_mean: NDArray, cores: NDArray | None) -> NDArray:
    """`products` are those of each J with the table, and `of_mean` those of M, but for the last: ‖M′‖²."""
    errors = np.empty((3, len(products)))
    for n in range(len(products)):
        distance, explained = energies[n] - 2 * products[n, 0] + of_mean[0], 0.0
        for k in range(1, len(of_mean) - 1):
            explained += (products[n, k] - of_mean[k]) ** 2
        errors[0, n] = max(distance - (explained if cores is None else cores[n]), 0)
        errors[1, n] = max(distance - explained, 0)
        errors[2, n] = max(energies[n] - 2 * products[n, -1] + of_mean[-1], 0)
    return errors
