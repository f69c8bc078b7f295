"""The pooling operators of Ma et al., section IV-C. A pooled vector is a tensor with one row."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel
from otbrun.maths.lasso.coding import Codes, codes_from_dense
from otbrun.trackers.tpt.tensors import Tensors


def pool_tensor(tensors: Tensors) -> Tensors:
    """Keep each code at its position: R x C x L."""
    return tensors


def pool_concatenation(tensors: Tensors) -> Tensors:
    """String the codes together: 1 x RC x L."""
    return Tensors(tensors.codes, tensors.flat_index[:, None])


def pool_average(tensors: Tensors) -> Tensors:
    """Each atom's mean over the positions: 1 x 1 x L."""
    return _as_tensors(_reduce(tensors, maximum=False) / tensors.flat_index.shape[1])


def pool_max(tensors: Tensors) -> Tensors:
    """Each atom's maximum over the positions: 1 x 1 x L."""
    return _as_tensors(_reduce(tensors, maximum=True))


def _as_tensors(vectors: NDArray[np.float64]) -> Tensors:
    return Tensors(codes_from_dense(vectors), np.arange(len(vectors), dtype=np.uint32).reshape(-1, 1, 1))


def _reduce(tensors: Tensors, maximum: bool) -> NDArray[np.float64]:
    vectors = np.zeros((len(tensors), tensors.codes.length))
    _accumulate(tensors.codes, tensors.flat_index, maximum, vectors)
    return vectors


@kernel
def _accumulate(codes: Codes, index: NDArray, maximum: bool, vectors: NDArray) -> None:
    starts, atoms, values, _ = codes
    for n in range(len(index)):
        for position in range(index.shape[1]):
            code = index[n, position]
            for entry in range(starts[code], starts[code + 1]):
                so_far, value = vectors[n, atoms[entry]], values[entry]
                vectors[n, atoms[entry]] = max(so_far, value) if maximum else so_far + value
