"""Even draws are Gaussian, and closer to it than independent ones."""

import numpy as np
import pytest
from scipy import stats

from otbrun.maths.even_draws import gaussian_sequence, gaussian_spiral


def test_the_spiral_is_a_standard_gaussian_without_gaps():
    points = gaussian_spiral(200, np.random.default_rng(0))
    # Independent draws would stray about 0.06 from the distribution.
    assert all(stats.kstest(axis, "norm").statistic < 0.03 for axis in points.T)


@pytest.mark.parametrize("seed", range(5))
def test_each_axis_is_a_standard_gaussian_independent_of_the_others(seed):
    rng = np.random.default_rng(seed)
    axes = np.vstack([gaussian_spiral(600, rng).T, gaussian_sequence(600, rng)])
    # Independent draws would stray about 0.035 from the distribution.
    assert all(stats.kstest(axis, "norm").statistic < 0.015 for axis in axes)
    np.testing.assert_allclose(np.corrcoef(axes), np.eye(3), atol=0.04)
