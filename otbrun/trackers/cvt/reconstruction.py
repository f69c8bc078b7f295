"""Reconstruction from a subspace plus trivial templates, which take up occluded pixels."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import inlined, kernel
from otbrun.maths.subspace import Subspace

_TOLERANCE = 1e-7
_MOST_STEPS = 2000


def robust_reconstruction(
    vector: NDArray[np.floating], subspace: Subspace, sparsity: float
) -> NDArray[np.float64]:
    """Return μ + Uω at the minimum of ½‖y − μ − Uω − e‖² + `sparsity` (‖ω‖₁ + ‖e‖₁).

    This is eq. 14 of Liu et al. with the mean μ, which they leave out, for a vector y of about unit length.
    """
    basis = np.ascontiguousarray(subspace.basis)
    return subspace.mean + _coefficients(vector - subspace.mean, basis, float(sparsity)) @ basis


@kernel
def _coefficients(centred: NDArray, basis: NDArray, sparsity: float) -> NDArray:
    """Minimise over ω and e in turn. The basis is orthonormal, so each is one soft threshold."""
    rank, length = basis.shape
    weights, visible, residual = np.zeros(rank), centred.copy(), np.empty(length)
    for step in range(_MOST_STEPS):
        change = 0.0
        for i in range(length):
            residual[i] = centred[i]
        for k in range(rank):
            projection = 0.0
            for i in range(length):
                projection += basis[k, i] * visible[i]
            weight = _shrink(projection, sparsity)
            change, weights[k] = max(change, abs(weight - weights[k])), weight
            for i in range(length):
                residual[i] -= weight * basis[k, i]
        for i in range(length):
            visible[i] = centred[i] - _shrink(residual[i], sparsity)
        if step > 0 and change < _TOLERANCE:
            break
    return weights


@inlined
def _shrink(value: float, amount: float) -> float:
    return value - min(max(value, -amount), amount)
