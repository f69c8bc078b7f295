"""The problem of `wide_lasso`, solved by SPAMS. A module of its own, since SPAMS is slow to import."""

import numpy as np
import spams  # noqa: F401 (loaded here, so that no frame is charged for it)
from numpy.typing import NDArray
from scipy.sparse import csr_array

from otbrun.maths.lasso.coding import SpamsCoder


def spams_lasso(
    signals: NDArray[np.float32], atoms: NDArray[np.float32], sparsity: float
) -> NDArray[np.float64]:
    """The N x K codes of N x M `signals` on K x M `atoms`, rounded to float32."""
    codes = SpamsCoder(atoms.astype(np.float64), sparsity)(signals.astype(np.float64))
    shape = len(signals), len(atoms)
    return csr_array((codes.values, codes.atoms, codes.starts), shape, np.float64).toarray()
