"""Learn a `TensorModel`: incrementally from a few dense tensors at a time, or at once from many sparse ones.

Both give each unfolding's principal directions about its own mean. `mode_ranks` is empty for a vector model,
or the ranks for the atoms, rows and columns; `rank` is that of mode 4.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.lanes import padded
from otbrun.maths.compiled.threads import together
from otbrun.maths.subspace import Subspace, leading_eigenvectors, update_subspace
from otbrun.trackers.tpt.products import TABLE_BLOCK, combine, gram
from otbrun.trackers.tpt.tensor_model import TensorModel
from otbrun.trackers.tpt.tensors import Tensors, dense_codes

# The axes of N x R x C x L that are modes 1 to 3.
_MODE_AXES = (3, 1, 2)


class IncrementalLearner:
    """Incremental tensor subspace learning (IRTSA, Algorithm 2 of Ma et al.); for vectors, it is PCA."""

    def __init__(self, mode_ranks: Sequence[int], rank: int, forgetting: float) -> None:
        self._ranks, self._forgetting = [rank, *mode_ranks], forgetting
        self._subspaces: Sequence[Subspace | None] = [None] * len(self._ranks)

    def update(self, tensors: NDArray[np.floating]) -> TensorModel:
        """Add N x R x C x L tensors, and return the model of all so far."""
        unfoldings = [tensors.reshape(len(tensors), -1)]
        for axis in _MODE_AXES[: len(self._ranks) - 1]:
            unfoldings.append(np.moveaxis(tensors, axis, -1).reshape(-1, tensors.shape[axis]))
        whole, *modes = self._subspaces = [
            update_subspace(old, samples, rank, self._forgetting)
            for old, samples, rank in zip(self._subspaces, unfoldings, self._ranks, strict=True)
        ]
        table = padded(np.vstack([whole.mean, whole.basis], dtype=np.float32).T, TABLE_BLOCK, np.float32)
        return TensorModel(table.reshape(-1, tensors.shape[3], table.shape[1]), [m.basis for m in modes])


def learn_at_once(tensors: Tensors, mode_ranks: Sequence[int], rank: int) -> TensorModel:
    """A Tucker decomposition by one-pass HOSVD, from each unfolding's small Gram matrix."""
    count = len(tensors)
    if math.prod(tensors.shape) <= count:
        return IncrementalLearner(mode_ranks, rank, 1.0).update(tensors.dense())
    if not mode_ranks:
        return TensorModel(_whole_basis(tensors, rank), [])
    table, mode_grams = together(
        lambda: _whole_basis(tensors, rank), lambda: [_mode_gram(tensors, axis) for axis in _MODE_AXES]
    )
    mean = table[:, :, 0].reshape(1, *tensors.shape).astype(np.float64)
    bases = []
    for axis, mode_gram, mode_rank in zip(_MODE_AXES, mode_grams, mode_ranks, strict=True):
        fibres = np.moveaxis(mean, axis, -1).reshape(-1, mean.shape[axis])
        centre = fibres.mean(axis=0)
        scatter = mode_gram - count * len(fibres) * np.outer(centre, centre)
        bases.append(leading_eigenvectors(scatter.astype(np.float32), mode_rank)[0])
    return TensorModel(table, bases)


def _whole_basis(tensors: Tensors, rank: int) -> NDArray[np.float32]:
    """The table of a `TensorModel`: the mean tensor, and the principal directions of mode 4."""
    products = gram(tensors.codes, tensors.flat_index).astype(np.float64)
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    mixtures, singular_values = leading_eigenvectors(products.astype(np.float32), rank)
    # The mixtures sum to zero, so they give the same tensors whether or not the mean is removed first.
    weights = np.vstack([np.full(len(tensors), 1 / len(tensors)), mixtures / singular_values[:, None]])
    return combine(tensors.codes, tensors.flat_index, weights.T)


def _mode_gram(tensors: Tensors, axis: int) -> NDArray[np.float32]:
    """The sum of the outer products of all fibres along an axis of N x R x C x L."""
    if axis < 3:
        return gram(tensors.codes, np.moveaxis(tensors.index, axis, 0).reshape(tensors.index.shape[axis], -1))
    uses = np.bincount(tensors.index.ravel())
    fibres = dense_codes(tensors.codes, np.arange(len(uses), dtype=np.uint32))
    fibres *= np.sqrt(uses, dtype=np.float32)[:, None]
    return fibres.T @ fibres
