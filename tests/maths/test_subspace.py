"""The incremental subspace against a batch SVD."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from otbrun.maths.subspace import update_subspace


@given(st.lists(st.integers(1, 9), min_size=1, max_size=6), st.integers(1, 40))
def test_any_split_into_batches_gives_the_batch_svd(sizes, length):
    rng = np.random.default_rng(length)
    batches = [rng.standard_normal((size, length)) + drift for drift, size in enumerate(sizes)]
    subspace = None
    for batch in batches:
        subspace = update_subspace(subspace, batch, rank=length)
    samples = np.vstack(batches)
    _, values, basis = np.linalg.svd(samples - samples.mean(axis=0))
    rank = min(len(samples) - 1, length)
    assert subspace.count == len(samples)
    np.testing.assert_allclose(subspace.mean, samples.mean(axis=0), atol=1e-12)
    np.testing.assert_allclose(subspace.singular_values, values[:rank], atol=1e-8)
    np.testing.assert_allclose(np.abs(subspace.basis @ basis[:rank].T), np.eye(rank), atol=1e-6)


def test_truncation_keeps_the_strongest_directions():
    samples = np.random.default_rng(0).standard_normal((400, 5)) * [0.01, 5, 0.01, 1, 0.01]
    subspace = None
    for batch in np.split(samples, 80):
        subspace = update_subspace(subspace, batch, rank=2)
    np.testing.assert_allclose(np.abs(subspace.basis), np.eye(5)[[1, 3]], atol=0.05)


def test_forgetting_scales_the_old_count_and_singular_values():
    old = update_subspace(None, np.array([[3.0, 0], [-3, 0]]), rank=2)
    new = update_subspace(old, np.array([[0.0, 2]]), rank=2, forgetting=0.5)
    assert new.count == 2
    np.testing.assert_allclose(new.mean, [0, 1])
    np.testing.assert_allclose(new.singular_values, [0.5 * 18**0.5, 2**0.5])


def test_equal_samples_span_nothing():
    assert update_subspace(None, np.full((5, 30), 0.1), rank=3).basis.shape == (0, 30)
