"""Sparse codes of patches over a fixed dictionary: min ½‖y − Dβ‖² + λ‖β‖₁ with β ≥ 0 (eq. 8 of Ma et al.)."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.memory import padded
from otbrun.maths.lasso.batch import BLOCK, solve_batch


class Codes(NamedTuple):
    """Compressed sparse rows: code i has the entries from `starts[i]` to `starts[i + 1]`."""

    starts: NDArray[np.uint32]
    atoms: NDArray[np.uint16]
    values: NDArray[np.float32]
    length: int
    """L, the number of atoms in the dictionary."""


def codes_from_dense(rows: NDArray[np.floating]) -> Codes:
    """Compress N x L rows."""
    present = rows != 0
    starts = np.append(0, np.cumsum(present.sum(axis=1))).astype(np.uint32)
    atoms = np.nonzero(present)[1].astype(np.uint16)
    return Codes(starts, atoms, rows[present].astype(np.float32), rows.shape[1])


class Coder(Protocol):
    def __call__(self, patches: NDArray[np.float64]) -> Codes:
        """Code N x G patches."""


class NativeCoder:
    """The exact solver of `batch`, for an L x G dictionary. Similar patches should be adjacent."""

    def __init__(self, dictionary: NDArray[np.float64], sparsity: float) -> None:
        self._columns = padded(dictionary.T, BLOCK, np.float64)
        self._gram = padded(self._columns.T @ self._columns, BLOCK, np.float64)
        self._length, self._sparsity = len(dictionary), sparsity

    def __call__(self, patches: NDArray[np.float64]) -> Codes:
        starts, atoms, values = solve_batch(self._columns, self._gram, self._sparsity, patches)
        return Codes(starts, atoms, values, self._length)


class SpamsCoder:
    """The paper's solver: LARS from SPAMS (Mairal et al.), for an L x G dictionary."""

    def __init__(self, dictionary: NDArray[np.float64], sparsity: float) -> None:
        import spams

        self._lasso, self._columns, self._sparsity = spams.lasso, np.asfortranarray(dictionary.T), sparsity

    def __call__(self, patches: NDArray[np.float64]) -> Codes:
        signals = np.asfortranarray(patches.T)
        codes = self._lasso(signals, D=self._columns, lambda1=self._sparsity, mode=2, pos=True, numThreads=1)
        starts, atoms = codes.indptr.astype(np.uint32), codes.indices.astype(np.uint16)
        return Codes(starts, atoms, codes.data.astype(np.float32), self._columns.shape[1])
