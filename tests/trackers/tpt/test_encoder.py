"""Sharing patches changes no code."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from otbrun.maths.lasso.coding import NativeCoder, codes_from_dense
from otbrun.maths.motion import random_walk, shifted, state_from_box
from otbrun.maths.patches import extract_patches, unit_length
from otbrun.maths.warp import warp
from otbrun.trackers.tpt.encoder import Encoder
from otbrun.trackers.tpt.lattice import snap

GRAY = cv2.blur(np.random.default_rng(0).integers(256, size=(90, 120), dtype=np.uint8), (3, 3))
GRAY[:20, :20] = 0


@given(
    side=st.sampled_from([1, 5, 23.7, 300]),
    geometry=st.sampled_from([(32, 6, 2), (15, 4, 3), (8, 8, 1), (12, 2, 5)]),
    pitch=st.sampled_from([None, 1, 2, 0.5]),
    angle=st.sampled_from([0, 0.4]),
)
def test_each_tensor_holds_its_own_templates_patches(side, geometry, pitch, angle):
    size, patch, stride = geometry
    rng = np.random.default_rng(0)
    origin = state_from_box((15, 10, side, 1.3 * side), size) + np.array([0, 0, 0, angle, 0, angle / 2])
    states = random_walk(origin, [10, 10, 0, 0, 0, 0], 20, rng)
    states[:, 2] *= rng.choice([1, 1.1], 20)
    states = snap(states, origin, pitch) if pitch else states
    expected = unit_length(extract_patches(warp(GRAY, states, size).astype(float), patch, stride))
    np.testing.assert_allclose(
        Encoder(codes_from_dense, *geometry)(GRAY, states).dense(), expected, atol=1e-4
    )


def test_templates_a_stride_apart_share_all_but_a_column():
    coder = NativeCoder(unit_length(np.random.default_rng(0).random((50, 36))), 0.01)
    states = shifted(state_from_box((30.3, 20.1, 48, 32), 32), [(0, 0), (3, 0), (3, 0)])
    tensors = Encoder(coder, 32, 6, 2)(GRAY, states)
    assert np.count_nonzero(np.diff(tensors.starts)) == 14 * 15
    np.testing.assert_array_equal(tensors.dense()[0, :, 1:], tensors.dense()[1, :, :-1])


def test_snapping_goes_to_the_nearest_node():
    origin = state_from_box((0, 0, 64, 32), 32)
    snapped = snap(shifted(origin, [(1.9, -0.9), (2.1, -3.1)]), origin, 2)
    assert snapped == pytest.approx(shifted(origin, [(0, 0), (4, -4)]))
