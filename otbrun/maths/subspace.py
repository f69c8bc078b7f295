"""Principal subspaces, in one batch or incrementally with a moving mean (Ross, Lim, Lin and Yang)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh


@dataclass(frozen=True)
class Subspace:
    """An affine subspace of vectors of length D. It holds K ≤ rank directions: those that the data span."""

    mean: NDArray[np.float64]
    """D."""
    basis: NDArray[np.float64]
    """K x D, orthonormal rows, the strongest first."""
    singular_values: NDArray[np.float64]
    """K."""
    count: float
    """The number of samples seen, less what was forgotten."""


def update_subspace(
    old: Subspace | None, samples: NDArray[np.floating], rank: int, forgetting: float = 1.0
) -> Subspace:
    """Merge N x D `samples` into `old`, or start from them if it is None (Algorithm 1 of Ma et al.).

    `forgetting` scales the old singular values and the old count. Without forgetting or truncation, the
    result is the SVD of all samples so far, less their mean.
    """
    samples = np.asarray(samples, dtype=np.float64)
    mean, count = samples.mean(axis=0), float(len(samples))
    rows = samples - mean
    if old is not None:
        kept = forgetting * old.count
        drift = np.sqrt(kept * count / (kept + count)) * (mean - old.mean)
        rows = np.vstack([forgetting * old.singular_values[:, None] * old.basis, rows, drift])
        mean, count = (kept * old.mean + count * mean) / (kept + count), kept + count
    return Subspace(mean, *principal_directions(rows, rank), count)


def principal_directions(rows: NDArray[np.float64], rank: int) -> tuple[NDArray, NDArray]:
    """The leading right singular vectors (K x D) and values (K) of N x D `rows`, from the smaller Gram."""
    if len(rows) >= rows.shape[1]:
        return leading_eigenvectors(rows.T @ rows, rank)
    mixtures, singular_values = leading_eigenvectors(rows @ rows.T, rank)
    return (mixtures / singular_values[:, None]) @ rows, singular_values


def leading_eigenvectors(gram: NDArray[np.floating], rank: int) -> tuple[NDArray, NDArray]:
    """Up to `rank` significant eigenvectors of a Gram matrix, as rows, and the roots of their eigenvalues."""
    values, vectors = eigh(gram, driver="evd", check_finite=False)
    kept = min(count_significant(values, gram), rank)
    return vectors.T[::-1][:kept].copy(), np.sqrt(values[::-1][:kept])


def count_significant(values: NDArray[np.floating], gram: NDArray[np.floating]) -> int:
    """How many eigenvalues, among them the largest, exceed the rounding error of the matrix's type."""
    return int(np.count_nonzero(values > np.finfo(gram.dtype).eps * len(gram) * max(values.max(), 1e-6)))
