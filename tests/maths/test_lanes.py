"""Each vector operation against its NumPy twin."""

import numpy as np
from numba import njit

from otbrun.maths.compiled import lanes


@njit
def apply_all(a, b, out):
    x, y = lanes.load(a, 3, 16), lanes.load(b, 0, 16)
    lanes.prefetch(a, 0)
    lanes.store(out, 0, lanes.add_scaled(x, 0.5, y))
    lanes.store(out, 16, lanes.with_lane(x, 9, 7.0))
    lanes.store(out, 32, lanes.zeros_like(x))
    return lanes.negative_lanes(x), lanes.largest(x)


def test_operations_match_numpy():
    for a, b in np.random.default_rng(0).standard_normal((50, 2, 19)):
        x, out = a[3:], np.ones((3, 16))
        negative, (value, index) = apply_all(a, b, out)
        np.testing.assert_allclose(out, [x + 0.5 * b[:16], np.where(np.arange(16) == 9, 7, x), 0 * x])
        assert negative == sum(1 << i for i in np.flatnonzero(x < 0))
        assert index == x.argmax()
        np.testing.assert_allclose(value, x.max(), rtol=1e-12)


def test_padding_is_zero_and_aligned():
    copy = lanes.padded(np.ones((3, 5)), 8, np.float32)
    assert copy.tolist() == [[1] * 5 + [0] * 3] * 3
    assert copy.ctypes.data % 64 == 0
