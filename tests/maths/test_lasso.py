"""Both solvers reach the optimum: by its conditions on any problem, and by SPAMS on real patches."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from otbrun.maths.dictionary import learn_dictionary
from otbrun.maths.lasso.active_set import solve_lasso
from otbrun.maths.lasso.coding import NativeCoder, SpamsCoder
from otbrun.maths.patches import extract_patches, unit_length


def expand(codes):
    return csr_array(
        (codes.values, codes.atoms, codes.starts), (len(codes.starts) - 1, codes.length), float
    ).toarray()


def assert_optimal(dictionary, signals, sparsity, codes, tolerance):
    slopes = (signals - codes @ dictionary) @ dictionary.T - sparsity
    assert codes.min() >= 0
    assert slopes.max() < tolerance
    assert np.abs(slopes * codes).max() < tolerance


@st.composite
def problems(draw):
    """From orthogonal to nearly parallel atoms, some repeated or zero, and more of them than dimensions."""
    rng = np.random.default_rng(draw(st.integers(0, 1000)))
    atoms, length = draw(st.integers(1, 120)), draw(st.sampled_from([1, 4, 36, 64]))
    common = draw(st.sampled_from([0, 3, 100]))
    dictionary = unit_length(common + rng.standard_normal((atoms, length)))
    if draw(st.booleans()):
        dictionary = dictionary[rng.integers(atoms, size=atoms)]
        dictionary[0] = 0
    signals = unit_length(common + rng.standard_normal((12, length)))
    signals[5] = 0
    return dictionary, signals[: draw(st.integers(1, 12))], draw(st.sampled_from([0.0, 0.01, 0.3]))


@given(problems())
def test_the_general_solver_is_optimal(problem):
    dictionary, signals, sparsity = problem
    codes = [solve_lasso(dictionary @ dictionary.T, dictionary @ signal - sparsity) for signal in signals]
    assert_optimal(dictionary, signals, sparsity, np.array(codes), 1e-7)


@given(problems())
def test_the_batch_solver_is_optimal(problem):
    dictionary, signals, sparsity = problem
    codes = expand(NativeCoder(dictionary, sparsity)(signals))
    assert_optimal(dictionary, signals, sparsity, codes, 1e-6 * max(codes.max(), 1) ** 2)


def test_orthogonal_atoms_give_soft_thresholding_on_a_support_of_any_size():
    signals = np.random.default_rng(0).standard_normal((4, 100))
    codes = expand(NativeCoder(np.eye(100), 0.1)(signals))
    assert np.count_nonzero(codes, axis=1).min() > 32
    np.testing.assert_allclose(codes, np.maximum(signals - 0.1, 0), atol=1e-6)


@pytest.mark.parametrize("name", ["CarDark", "Deer", "Freeman1", "MotorRolling"])
def test_real_patches_get_the_codes_of_spams(otb_root, name):
    gray = cv2.imread(str(otb_root / name / "img" / "0001.jpg"), cv2.IMREAD_GRAYSCALE)
    patches = unit_length(extract_patches(gray[60:180, 120:240].astype(float), 6, 2))
    dictionary = learn_dictionary(patches[20:40, 20:40].reshape(-1, 36), 50, np.random.default_rng(0))
    patches = patches.reshape(-1, 36)
    ours, theirs = (expand(coder(dictionary, 0.01)(patches)) for coder in (NativeCoder, SpamsCoder))
    assert_optimal(dictionary, patches, 0.01, ours, 1e-6)
    errors = np.abs(ours - theirs).max(axis=1)
    assert np.median(errors) < 1e-6
    assert errors.max() < 1e-3
