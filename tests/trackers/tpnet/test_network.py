"""The network and the box regression, with the real weights."""

import cv2
import numpy as np
import pytest

from otbrun.trackers.tpcf.window import Pose
from otbrun.trackers.tpnet.box_regression import BoxRegression
from otbrun.trackers.tpnet.network import shared_network


def test_the_codes_are_those_of_timm():
    """The figures are timm 1.1.0's, after `blocks[:5]`."""
    y, x, c = np.indices((241, 241, 3))
    codes = shared_network("")(((x * x // 40 + (c + 1) * y + x * y // 90) % 256).astype(np.uint8))
    assert codes.shape == (16, 16, 112)
    assert codes[[0, 7, 15], [0, 9, 15], [0, 50, 111]] == pytest.approx([-6.6279, 3.0954, -10.2576], abs=2e-3)
    assert np.sqrt(np.mean(codes**2)) == pytest.approx(5.00166, abs=1e-3)


@pytest.mark.parametrize(("shift", "ratio"), [((6, -4), 1.0), ((0, 0), 1.25), ((-5, 0), 0.8)])
def test_the_regression_takes_back_half_of_a_boxs_error(shift, ratio):
    frame = cv2.resize(np.random.default_rng(0).integers(0, 90, (20, 20, 3), np.uint8), (240, 240))
    cv2.ellipse(frame, (120, 120), (20, 28), 0, 0, 360, (250, 200, 90), -1)
    cv2.circle(frame, (114, 110), 7, (30, 60, 200), -1)
    true = Pose(np.array([120.0, 120.0]), np.array([41.0, 57.0]))
    wrong = Pose(true.centre + shift, true.size * ratio)
    regression = BoxRegression(shared_network(""), frame, true)
    assert [regression.correct(frame, wrong, 0.1).size for _ in range(8)][-1] == pytest.approx(wrong.size)
    corrected = [regression.correct(frame, wrong, 1.0) for _ in range(40)][-1]
    assert corrected.centre == pytest.approx(true.centre, abs=1 + np.abs(shift).max() / 2)
    assert corrected.size / true.size == pytest.approx(1, abs=0.02 + abs(ratio - 1) / 2)
