"""The wide lasso against its optimality conditions and SPAMS, and the patches that feed it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from otbrun.boxes import from_file
from otbrun.maths.lasso.panels import correlate, pack
from otbrun.maths.lasso.wide import wide_lasso
from otbrun.maths.lasso.wide_spams import spams_lasso
from otbrun.maths.motion import random_walk, state_from_box
from otbrun.maths.patches import extract_patches, unit_length
from otbrun.maths.unit_patches import cut_unit_patches
from otbrun.maths.warp import to_gray, warp
from otbrun.sequences.boxfile import read_rows
from otbrun.sequences.frames import read_image


def assert_optimal(signals, atoms, sparsity, codes):
    slopes = (signals - codes @ atoms) @ atoms.T - sparsity
    assert codes.min() >= 0
    assert slopes.max() < 1e-9
    assert np.abs(slopes[codes > 0]).max(initial=0) < 1e-9


@given(
    seed=st.integers(0, 1000),
    count=st.integers(1, 300),
    length=st.sampled_from([4, 9, 64]),
    brightness=st.sampled_from([0, 3, 300, 1e5]),
    sparsity=st.sampled_from([0, 0.001, 0.1, 1]),
)
def test_codes_are_optimal_however_parallel_the_atoms(seed, count, length, brightness, sparsity):
    rows = unit_length(brightness + np.random.default_rng(seed).standard_normal((count + 5, length)))
    signals, atoms = np.split(rows.astype(np.float32), [5])
    assert_optimal(signals, atoms, sparsity, wide_lasso(signals, atoms, sparsity))


def test_many_signals_with_large_supports():
    signals = np.random.default_rng(0).standard_normal((53, 200)).astype(np.float32)
    codes = wide_lasso(signals, np.eye(200, dtype=np.float32), 0.1)
    assert np.count_nonzero(codes, axis=1).max() > 96
    np.testing.assert_allclose(codes, np.maximum(signals.astype(float) - 0.1, 0), atol=1e-12)


@pytest.mark.parametrize(("seed", "count", "length"), [(1, 32, 16), (2, 72, 36), (19, 8, 4)])
def test_large_weights_that_span_the_space_settle(seed, count, length):
    rows = unit_length(np.random.default_rng(seed).standard_normal((count + 5, length)))
    signals, atoms = np.split(rows.astype(np.float32), [5])
    assert_optimal(signals, atoms, 0, wide_lasso(256 * signals, atoms, 0) / 256)


@pytest.mark.parametrize("length", [1, 9, 256, 4096])
def test_rough_products_are_within_their_stated_error(length):
    rng = np.random.default_rng(0)
    extremes = [np.ones(length), -np.ones(length), np.eye(1, length)[0], np.zeros(length)]
    atoms = unit_length(np.vstack([*extremes, rng.standard_normal((33, length))])).astype(np.float32)
    signals, scores = (
        atoms[:7] * np.float32([[1], [1e-9], [300], [1], [1], [1e-30], [1]]),
        np.ones((12, 64), "f4"),
    )
    panels = pack(atoms)
    doubts = correlate(signals, panels, scores)
    errors = np.abs(scores[:7, :37] - signals.astype(float) @ atoms.T)
    assert (errors <= doubts[:7, None]).all()
    assert doubts[0] < 0.003
    assert not scores[:7, 37 : len(panels) * panels.shape[2]].any()


def test_equal_and_black_atoms_are_harmless():
    distinct = unit_length(np.random.default_rng(0).random((4, 16), np.float32))
    distinct[0] = 0
    atoms = np.tile(distinct, (50, 1))
    codes = wide_lasso(distinct, atoms, 0.01)
    assert_optimal(distinct, atoms, 0.01, codes)
    np.testing.assert_allclose(codes.reshape(4, 50, 4).sum(axis=1), np.diag([0, 0.99, 0.99, 0.99]), atol=1e-5)


@pytest.mark.parametrize("name", ["CarDark", "Deer", "Woman"])
def test_real_patches_get_the_codes_of_spams(otb_root, name):
    state = state_from_box(from_file(read_rows(otb_root / name / "groundtruth_rect.txt"), 1)[0], 32)
    rng = np.random.default_rng(0)

    def patches(file, count, sigma):
        states = random_walk(state, [sigma, sigma, 0.01, 0, 0, 0], count, rng)
        images = warp(to_gray(read_image(otb_root / name / "img" / file)), states, 32)
        return unit_length(extract_patches(images, 16, 8)).reshape(-1, 256)

    signals, atoms = patches("0001.jpg", 10, 0.5), patches("0003.jpg", 200, 8)
    codes = wide_lasso(signals, atoms, 0.001)
    assert codes.shape == (90, 1800)
    assert_optimal(signals, atoms, 0.001, codes)
    np.testing.assert_allclose(codes, spams_lasso(signals, atoms, 0.001), atol=1e-4)


@pytest.mark.parametrize(("side", "stride"), [(16, 8), (5, 4), (32, 1)])
def test_patches_in_one_pass_equal_the_plain_ones(side, stride):
    images = 255 * np.random.default_rng(0).random((3, 32, 32), np.float32)
    images[1, :20] = 0
    plain = unit_length(extract_patches(images, side, stride))
    plain = plain.reshape(-1, side**2)
    cells, fused = np.arange(len(plain))[::-1].copy(), np.empty_like(plain)
    cut_unit_patches(images, cells, side, stride, fused)
    np.testing.assert_allclose(fused, plain[cells], atol=1e-6)
