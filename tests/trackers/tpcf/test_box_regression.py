"""Give the regression a wrong box on a made-up frame, with the codes of each tracker."""

import cv2
import numpy as np
import pytest

from otbrun.trackers.tpcf.tracker import TensorCorrelationTracker
from otbrun.trackers.tpcf.window import Pose
from otbrun.trackers.tpnet.tracker import TensorNetworkTracker

pytestmark = pytest.mark.parametrize("tracker_class", [TensorCorrelationTracker, TensorNetworkTracker])
TRUE = Pose(np.array([120.0, 120.0]), np.array([41.0, 57.0]))


def scene(spot=(114, 110)):
    frame = cv2.resize(np.random.default_rng(0).integers(0, 90, (20, 20, 3), np.uint8), (240, 240))
    cv2.ellipse(frame, (120, 120), (20, 28), 0, 0, 360, (250, 200, 90), -1)
    return cv2.circle(frame, spot, 7, (30, 60, 200), -1)


def corrected(tracker, wrong, frame, confidence=1.0):
    tracker.init(scene(), (100, 92, 41, 57))
    return [tracker._regression.correct(frame, wrong, confidence) for _ in range(40)][-1]


def error(pose):
    return np.linalg.norm([*(pose.centre - TRUE.centre) / TRUE.size, *np.log(pose.size / TRUE.size)])


@pytest.mark.parametrize("spot", [(114, 110), (124, 132)])
@pytest.mark.parametrize(
    ("shift", "ratio"), [((6, -4), 1.0), ((0, 0), 1.25), ((-5, 0), 0.8), ((0, 0), (1.2, 0.8))]
)
def test_it_takes_back_part_of_an_error_even_when_the_target_has_changed(tracker_class, spot, shift, ratio):
    wrong = Pose(TRUE.centre + shift, TRUE.size * ratio)
    assert error(corrected(tracker_class(), wrong, scene(spot))) < 0.75 * error(wrong)


def test_it_measures_nothing_in_doubt(tracker_class):
    wrong = Pose(TRUE.centre + 5, TRUE.size * 1.2)
    assert error(corrected(tracker_class(), wrong, scene(), confidence=0.1)) == error(wrong)


def test_it_keeps_what_the_parameters_fix(tracker_class):
    wrong, params = Pose(TRUE.centre, TRUE.size * (1.4, 1.1)), type(tracker_class().params)
    same_area, same_ratio = (
        corrected(tracker_class(params(**{name: False})), wrong, scene()).size / wrong.size
        for name in ("scale", "aspect")
    )
    assert same_area[0] == pytest.approx(1 / same_area[1]) and same_area[0] < 0.99
    assert same_ratio[0] == pytest.approx(same_ratio[1]) and same_ratio[0] < 0.99


def test_a_featureless_first_frame_cannot_throw_the_box_away(tracker_class):
    tracker = tracker_class()
    tracker.init(cv2.circle(0 * scene(), (5, 5), 1, (9, 9, 9)), (-20, -20, 30, 200))
    assert max(error(tracker._regression.correct(scene(), TRUE, 1.0)) for _ in range(40)) < 1.8
