"""The pooling operators of Ma et al., section IV-C. A pooled vector is a tensor with one position."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel
from otbrun.maths.compiled.memory import get, put
from otbrun.maths.lasso.coding import codes_from_dense
from otbrun.trackers.tpt.tensors import Tensors, entries, lay_out, offset, row_start


def pool_tensor(tensors: Tensors) -> Tensors:
    """Keep each code at its position: R x C x L. To a model without modes, that is their concatenation."""
    return tensors


def pool_average(tensors: Tensors) -> Tensors:
    """Each atom's mean over the positions: 1 x 1 x L."""
    return _as_tensors(_reduce(tensors, False) / (tensors.shape[0] * tensors.shape[1]))


def pool_max(tensors: Tensors) -> Tensors:
    """Each atom's maximum over the positions: 1 x 1 x L."""
    return _as_tensors(_reduce(tensors, True))


def _as_tensors(vectors: NDArray[np.float64]) -> Tensors:
    cells = np.arange(len(vectors))
    return lay_out([codes_from_dense(vectors)], cells, (len(cells), 1, 1), cells, (1, 1))


@kernel
def _reduce(tensors: Tensors, maximum: bool) -> NDArray[np.float64]:
    rows, columns, length = tensors.shape
    vectors, atoms = np.zeros((len(tensors.corners), length)), np.arange(columns * length) % length
    for n, vector in enumerate(vectors):
        for row in range(rows):
            cell = row_start(tensors, n, row)
            for entry in entries(tensors, cell, columns):
                atom, value = get(atoms, offset(tensors, entry, cell)), get(tensors.values, entry)
                put(vector, atom, max(get(vector, atom), value) if maximum else get(vector, atom) + value)
    return vectors
