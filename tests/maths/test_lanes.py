"""Each vector operation against its NumPy twin."""

import numpy as np
from numba import njit

from otbrun.maths.compiled import lanes, memory


@njit
def apply_all(a, b, out):
    x, y = lanes.load(a, 3, 16), lanes.load(b, 0, 16)
    lanes.store(out, 0, (x + 0.5 * y) / (y * y + 1) - 2)
    lanes.store(out, 16, lanes.where(1 << 9 | 1 << 2, 7.0, x))
    lanes.store(out, 32, lanes.zeros_like(x))
    memory.put(out, 47, memory.get(a, 1))
    return lanes.below(x, y), lanes.total(x), lanes.largest(x), lanes.pop(0b10100)


def test_operations_match_numpy():
    for a, b in np.random.default_rng(0).standard_normal((50, 2, 19)):
        x, y, out, places = a[3:], b[:16], np.ones((3, 16)), np.arange(16)
        lower, total, (value, index), popped = apply_all(a, b, out)
        expected = (
            (x + 0.5 * y) / (y * y + 1) - 2,
            np.where(np.isin(places, (2, 9)), 7, x),
            a[1] * (places == 15),
        )
        np.testing.assert_allclose(out, expected)
        assert lower == sum(1 << i for i in np.flatnonzero(x < y))
        assert (index, popped) == (x.argmax(), (2, 0b10000))
        np.testing.assert_allclose([total, value], [x.sum(), x.max()], atol=1e-11)


@njit
def add_products(sums, pairs, pair, out):
    found = lanes.add_pair_products(lanes.load(sums, 0, 32), lanes.load(pairs, 0, 32), pair)
    lanes.store(out, 0, lanes.as_floats(found))


def test_products_of_pairs_match_numpy():
    entries = np.random.default_rng(0).integers(-32_000, 32_000, (33, 2), np.int16)
    sums, pairs, out = np.arange(32, dtype=np.int32), entries.view(np.int32), np.empty(32, np.float32)
    add_products(sums, pairs, pairs[32, 0], out)
    np.testing.assert_array_equal(out, (sums + entries[:32].astype(int) @ entries[32]).astype(np.float32))


def test_padding_is_zero_and_aligned():
    copy = memory.padded(np.ones((3, 5)), 8, np.float32)
    assert copy.tolist() == [[1] * 5 + [0] * 3] * 3
    assert copy.ctypes.data % 64 == 0
