"""States, warps, patches and the dictionary."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import map_coordinates

from otbrun.maths.dictionary import learn_dictionary
from otbrun.maths.motion import box_from_state, confine, random_walk, state_from_box
from otbrun.maths.patches import extract_patches, unit_length
from otbrun.maths.warp import warp

GRAY = np.random.default_rng(0).integers(256, size=(60, 80), dtype=np.uint8)


@given(st.floats(-500, 500), st.floats(-500, 500), st.floats(1, 500), st.floats(1, 500))
def test_a_box_survives_the_trip_through_a_state(x, y, w, h):
    assert box_from_state(state_from_box((x, y, w, h), 32), 32) == pytest.approx((x, y, w, h), abs=1e-9)


def test_a_box_of_the_template_size_is_a_crop():
    np.testing.assert_array_equal(
        warp(GRAY, state_from_box((7, 3, 32, 32), 32)[None], 32)[0], GRAY[3:35, 7:39]
    )


@given(st.floats(-40, 120), st.floats(0.05, 4), st.floats(-3, 3), st.floats(0.2, 3), st.floats(-1, 1))
def test_the_warp_is_bilinear_and_repeats_the_border(x, scale, angle, aspect, skew):
    rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    axes = rotation @ [[1, skew], [0, 1]] @ np.diag([scale, scale * aspect])
    xs, ys = np.tensordot(axes, np.meshgrid(np.arange(8) - 3.5, np.arange(6) - 2.5), 1)
    expected = map_coordinates(GRAY.astype(float), [ys + 30, xs + x], order=1, mode="nearest")
    template = warp(GRAY, np.array([[x, 30, scale, angle, aspect, skew]]), (6, 8))[0]
    np.testing.assert_allclose(template, expected, atol=1e-4)


def test_confined_states_have_a_centre_in_the_frame_and_a_size():
    walk = random_walk(
        state_from_box((0, 0, 2, 2), 32), [200, 200, 1, 0, 1, 0], 500, np.random.default_rng(0)
    )
    states = confine(walk, GRAY.shape, 32)
    assert (states[:, :2].min(axis=0).tolist(), states[:, :2].max(axis=0).tolist()) == ([0, 0], [79, 59])
    assert min(min(box_from_state(state, 32)[2:]) for state in states) == pytest.approx(1)


def test_patches_keep_their_places():
    patches = extract_patches(GRAY[:32, :32], 6, 2)
    assert patches.shape == (14, 14, 36)
    np.testing.assert_array_equal(patches[13, 2], GRAY[26:32, 4:10].ravel())


def test_a_black_patch_stays_zero():
    assert unit_length(np.array([[3.0, 4], [0, 0]])).tolist() == [[0.6, 0.8], [0, 0]]


def test_the_dictionary_finds_planted_clusters():
    rng = np.random.default_rng(0)
    patches = np.repeat(np.eye(6), [200, 5, 5, 5, 5, 5], axis=0) + rng.normal(0, 0.002, (225, 6))
    np.testing.assert_allclose(learn_dictionary(patches, 6, rng).max(axis=0), 1, atol=1e-3)


@pytest.mark.parametrize("value", [0.0, 0.5])
def test_a_flat_target_has_a_dictionary(value):
    atoms = learn_dictionary(np.full((3, 4), value), 5, np.random.default_rng(0))
    np.testing.assert_allclose(atoms, np.full((5, 4), value))
