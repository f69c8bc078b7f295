"""The sparse products against the dense definitions of pooling, HOSVD and eq. 9."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from otbrun.maths.lasso.coding import codes_from_dense
from otbrun.trackers.tpt import pooling
from otbrun.trackers.tpt.tensor_learning import IncrementalLearner, learn_at_once
from otbrun.trackers.tpt.tensors import intersections, lay_out


def sparse_tensors(count, rows, columns, atoms, seed):
    """Overlapping windows on three sheets whose cells were coded in any order, and the same tensors dense."""
    rng, grid = np.random.default_rng(seed), (3, rows + 9, columns + 20)
    codes = rng.random((*grid, atoms)) * (rng.random((*grid, atoms)) < 0.3)
    places = np.unravel_index(np.sort(rng.choice(3 * 10 * 21, count, replace=False)), (3, 10, 21))
    cells = rng.permutation(np.prod(grid))
    parts = [codes_from_dense(part) for part in np.array_split(codes.reshape(-1, atoms)[cells], 2)]
    dense = [codes[k, y : y + rows, x : x + columns] for k, y, x in zip(*places, strict=True)]
    return lay_out(parts, cells, grid, np.ravel_multi_index(places, grid), (rows, columns)), np.array(dense)


def projector(vectors, rank):
    _, values, basis = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    basis = basis[values > 1e-9][:rank]
    return lambda x: x @ basis.T @ basis


def plain_errors(samples, tests, mode_ranks, rank):
    centred = core = tests - samples.mean(axis=0)
    for axis, mode_rank in zip((3, 1, 2), mode_ranks, strict=True):
        project = projector(np.moveaxis(samples, axis, -1).reshape(-1, samples.shape[axis]), mode_rank)
        core = np.moveaxis(project(np.moveaxis(core, axis, -1)), -1, axis)
    flat = centred.reshape(len(tests), -1)
    whole = flat - projector(samples.reshape(len(samples), -1), rank)(flat)
    return np.sum((centred - core) ** 2, axis=(1, 2, 3)), np.sum(whole**2, axis=1)


@pytest.mark.parametrize(
    ("count", "shape", "mode_ranks", "rank"),
    [
        (90, (14, 14, 50), (40, 5, 5), 40),
        (80, (7, 18, 9), (20, 6, 10), 60),
        (50, (19, 3, 70), (55, 4, 2), 47),
        (30, (2, 3, 4), (2, 1, 2), 5),
        (1, (5, 5, 8), (3, 2, 2), 4),
    ],
)
def test_both_learners_give_the_plain_errors(count, shape, mode_ranks, rank):
    (samples, dense_samples), (tests, dense_tests) = (sparse_tensors(n, *shape, seed=n) for n in (count, 7))
    expected = plain_errors(dense_samples, dense_tests, mode_ranks, rank)
    for model in (
        learn_at_once(samples, mode_ranks, rank),
        IncrementalLearner(mode_ranks, rank, 1).update(dense_samples),
    ):
        np.testing.assert_allclose(model.squared_errors(tests), expected, rtol=2e-4)


def test_a_model_also_gives_the_distance_from_each_rivals_mean():
    (tests, dense_tests), *sets = (sparse_tensors(n, 4, 5, 12, seed=n) for n in (7, 60, 20, 30))
    model = learn_at_once(sets[0][0], (5, 2, 2), 47)
    alone = model.squared_errors(tests)
    for samples, dense_samples in sets:
        distances = np.sum((dense_tests - dense_samples.mean(axis=0)) ** 2, axis=(1, 2, 3))
        errors = model.squared_errors(tests, learn_at_once(samples, (5, 2, 2), 3))
        np.testing.assert_allclose(errors, [*alone, distances], rtol=1e-5)


def test_incremental_updates_end_at_the_batch_model():
    # The samples span two rows and three columns only, so that the truncation loses nothing.
    rng = np.random.default_rng(0)
    factors = rng.random((20, 2, 3, 4)), rng.random((2, 6)), rng.random((3, 7)), rng.random((4, 9))
    samples = np.einsum("nabc,ai,bj,ck->nijk", *factors)
    tests, dense_tests = sparse_tensors(5, 6, 7, 9, seed=1)
    learner = IncrementalLearner((4, 2, 3), 19, 1.0)
    for batch in np.split(samples, 4):
        model = learner.update(batch)
    expected = plain_errors(samples, dense_tests, (4, 2, 3), 19)
    np.testing.assert_allclose(model.squared_errors(tests), expected, rtol=1e-3)


@pytest.mark.parametrize(
    ("pool", "plain"),
    [
        (pooling.pool_average, lambda x: x.mean(axis=(1, 2))),
        (pooling.pool_max, lambda x: x.max(axis=(1, 2))),
        (pooling.pool_tensor, lambda x: x.reshape(len(x), -1)),
    ],
)
def test_a_vector_model_is_pca_of_the_pooled_vectors(pool, plain):
    (samples, dense_samples), (tests, dense_tests) = (sparse_tensors(n, 4, 5, 12, seed=n) for n in (40, 7))
    np.testing.assert_allclose(pool(tests).dense().reshape(7, -1), plain(dense_tests), rtol=1e-6)
    centred = plain(dense_tests) - plain(dense_samples).mean(axis=0)
    expected = np.sum((centred - projector(plain(dense_samples), 5)(centred)) ** 2, axis=1)
    np.testing.assert_allclose(
        learn_at_once(pool(samples), (), 5).squared_errors(pool(tests))[1], expected, rtol=1e-3
    )


@given(st.integers(1, 40))
def test_intersection_is_the_sum_of_minima(count):
    tensors, dense = sparse_tensors(count, 3, 2, 6, seed=count)
    expected = np.minimum(dense, dense[0]).sum(axis=(1, 2, 3))
    np.testing.assert_allclose(intersections(tensors, tensors.dense()[0]), expected, rtol=1e-5)
