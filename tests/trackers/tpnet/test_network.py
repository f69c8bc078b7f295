"""The network, with the real weights."""

import numpy as np
import pytest

from otbrun.trackers.tpnet.network import shared_network


def test_the_codes_are_those_of_timm():
    """The figures are timm 1.1.0's, after `blocks[:5]`."""
    y, x, c = np.indices((241, 241, 3))
    finer, codes = shared_network("")(((x * x // 40 + (c + 1) * y + x * y // 90) % 256).astype(np.uint8))
    assert (finer.shape, codes.shape) == ((31, 31, 48), (16, 16, 112))
    assert codes[[0, 7, 15], [0, 9, 15], [0, 50, 111]] == pytest.approx([-6.6279, 3.0954, -10.2576], abs=2e-3)
    assert np.sqrt(np.mean(codes**2)) == pytest.approx(5.00166, abs=1e-3)
