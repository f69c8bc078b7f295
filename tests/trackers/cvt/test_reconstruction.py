"""Reconstruction with trivial templates."""

import numpy as np
import spams

from otbrun.maths.subspace import update_subspace
from otbrun.trackers.cvt.reconstruction import robust_reconstruction

SAMPLES = np.random.default_rng(0).normal(0.06, 0.02, (6, 256))
SUBSPACE = update_subspace(None, SAMPLES, 8)
OCCLUDED = np.where(np.arange(256) < 60, 0.3, SAMPLES[0])


def test_it_solves_the_lasso_on_the_basis_and_the_identity():
    columns = np.hstack([SUBSPACE.basis.T, np.eye(256)])
    signal = np.asfortranarray((OCCLUDED - SUBSPACE.mean)[:, None])
    code = spams.lasso(signal, D=np.asfortranarray(columns), lambda1=0.001, mode=2, numThreads=1)
    weights = code.toarray()[:-256, 0]
    expected = SUBSPACE.mean + weights @ SUBSPACE.basis
    np.testing.assert_allclose(robust_reconstruction(OCCLUDED, SUBSPACE, 0.001), expected, atol=1e-6)


def test_it_recovers_what_an_occluder_hides_where_projection_does_not():
    projection = SUBSPACE.mean + SUBSPACE.basis @ (OCCLUDED - SUBSPACE.mean) @ SUBSPACE.basis
    assert np.abs(robust_reconstruction(OCCLUDED, SUBSPACE, 0.001) - SAMPLES[0]).max() < 0.001
    assert np.abs(projection - SAMPLES[0]).max() > 0.02


def test_a_subspace_without_directions_gives_its_mean():
    point = update_subspace(None, SAMPLES[:1], 8)
    np.testing.assert_array_equal(robust_reconstruction(OCCLUDED, point, 0.001), SAMPLES[0])
