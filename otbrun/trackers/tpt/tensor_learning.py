"""Learn a `TensorModel`: incrementally from a few dense tensors at a time, or at once from many sparse ones.

Both give each unfolding's principal directions about its own mean. `mode_ranks` is empty for a vector model,
or the ranks for the atoms, rows and columns; `rank` is that of mode 4.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.memory import aligned_zeros, round_up
from otbrun.maths.compiled.threads import together
from otbrun.maths.subspace import Subspace, update_subspace
from otbrun.trackers.tpt.eigenvectors import few_leading_eigenvectors
from otbrun.trackers.tpt.mode_products import mode_grams
from otbrun.trackers.tpt.products import BLOCK, combine, gram
from otbrun.trackers.tpt.tensor_model import TensorModel
from otbrun.trackers.tpt.tensors import Tensors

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
        table = aligned_zeros((len(whole.mean), round_up(len(whole.basis) + 2, BLOCK)), np.float32)
        table[:, 0], table[:, 1 : len(whole.basis) + 1] = whole.mean, whole.basis.T
        return TensorModel(table.reshape(-1, tensors.shape[3], table.shape[1]), [m.basis for m in modes])


def learn_at_once(tensors: Tensors, mode_ranks: Sequence[int], rank: int) -> TensorModel:
    """A Tucker decomposition by one-pass HOSVD, from each unfolding's small Gram matrix."""
    count = len(tensors.corners)
    if math.prod(tensors.shape) <= count:
        return IncrementalLearner(mode_ranks, rank, 1.0).update(tensors.dense())
    if not mode_ranks:
        return TensorModel(_whole_basis(tensors, rank), [])
    table, grams = together(lambda: _whole_basis(tensors, rank), lambda: mode_grams(tensors))
    mean = table[:, :, 0].reshape(1, *tensors.shape).astype(np.float64)
    bases = []
    for axis, mode_gram, mode_rank in zip(_MODE_AXES, grams, mode_ranks, strict=True):
        fibres = np.moveaxis(mean, axis, -1).reshape(-1, mean.shape[axis])
        centre = fibres.mean(axis=0)
        scatter = mode_gram - count * len(fibres) * np.outer(centre, centre)
        bases.append(few_leading_eigenvectors(scatter.astype(np.float32), mode_rank)[0])
    return TensorModel(table, bases)


def _whole_basis(tensors: Tensors, rank: int) -> NDArray[np.float32]:
    """The table of a `TensorModel`: the mean tensor, and the principal directions of mode 4."""
    products = gram(tensors)
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    mixtures, singular_values = few_leading_eigenvectors(products.astype(np.float32), rank)
    # The mixtures sum to zero, so they give the same tensors whether or not the mean is removed first.
    mean, spare = np.full(len(products), 1 / len(products)), np.zeros(len(products))
    return combine(tensors, np.vstack([mean, mixtures / singular_values[:, None], spare]).T)
