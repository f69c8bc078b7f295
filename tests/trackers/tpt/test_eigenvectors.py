"""The fast eigenvectors against LAPACK's."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from otbrun.maths.subspace import leading_eigenvectors
from otbrun.trackers.tpt import eigenvectors


def gram_with(values, seed=0):
    basis = np.linalg.qr(np.random.default_rng(seed).standard_normal((len(values),) * 2)).Q
    return (basis * values @ basis.T).astype(np.float32)


def assert_leading(gram, rank):
    vectors, roots = eigenvectors.few_leading_eigenvectors(gram, rank)
    expected = leading_eigenvectors(gram, rank)[1] ** 2
    tolerance = 1e-5 * expected.max(initial=0)
    np.testing.assert_allclose(roots**2, expected, atol=tolerance)
    np.testing.assert_allclose(vectors @ gram, roots[:, None] ** 2 * vectors, atol=tolerance)
    np.testing.assert_allclose(vectors @ vectors.T, np.eye(len(vectors)), atol=1e-5)


@given(
    size=st.integers(1, 130),
    rank=st.integers(1, 100),
    span=st.integers(1, 130),
    scale=st.sampled_from([1e-3, 1e5]),
)
def test_a_matrix_of_any_size_and_rank(size, rank, span, scale):
    assert_leading(gram_with(scale / np.arange(1, size + 1) * (np.arange(size) < span), seed=rank), rank)


@pytest.mark.parametrize(
    "gram",
    [
        np.zeros((5, 5)),
        np.eye(40),
        np.ones((33, 33)),
        np.diag([1, 3, 0, 2]),
        np.kron(np.eye(3), [[2, 1], [1, 2]]),
    ],
)
def test_repeated_eigenvalues_and_blocks(gram):
    assert_leading(gram.astype(np.float32), 4)


def test_distinct_eigenvalues_need_no_help_from_lapack(monkeypatch):
    monkeypatch.delattr(eigenvectors, "leading_eigenvectors")
    assert_leading(gram_with(1000 / np.arange(1, 201)), 40)
