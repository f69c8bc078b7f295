import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from otbrun.maths.ridge import Ridge


@given(st.integers(2, 12), st.integers(1, 12), st.floats(0.1, 3))
def test_either_gram_matrix_gives_the_penalised_least_squares(count, size, penalty):
    rng = np.random.default_rng(count * size)
    examples, unseen = rng.normal(3, 1, (2, count, size)).astype(np.float32)
    wanted = rng.normal(1, 1, (count, 2))
    weight = penalty * count * examples.var(axis=0).sum() / min(count, size)
    rows = np.block([[examples, np.ones((count, 1))], [np.sqrt(weight) * np.eye(size), np.zeros((size, 1))]])
    fit = np.linalg.lstsq(rows, np.vstack([wanted, np.zeros((size, 2))]))[0]
    np.testing.assert_allclose(
        Ridge(examples, wanted, penalty)(unseen), unseen @ fit[:-1] + fit[-1], 1e-3, 1e-3
    )


def test_equal_examples_give_the_mean():
    examples = np.ones((3, 5), np.float32)
    np.testing.assert_allclose(Ridge(examples, np.array([1.0, 2, 6]), 1)(examples), 3)
