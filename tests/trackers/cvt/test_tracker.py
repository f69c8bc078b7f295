"""The voting tracker on planted motion, with both solvers, and at the limits of its parameters."""

import dataclasses

import cv2
import numpy as np
import pytest

from otbrun.errors import InputError
from otbrun.maths.motion import ROTATION
from otbrun.trackers.cvt.params import CollaborativeVotingParams
from otbrun.trackers.cvt.tracker import CollaborativeVotingTracker

GROUND = cv2.resize(np.random.default_rng(0).integers(0, 256, (20, 50, 3), np.uint8), (500, 200))
BOX = (60.0, 80.0, 48.0, 40.0)


def view(right=0.0, down=0.0, zoom=1.0, radians=0.0):
    """The ground, turned and zoomed about the middle of the box, and then moved."""
    motion = cv2.getRotationMatrix2D((83.5, 99.5), -np.degrees(radians), zoom)
    return cv2.warpAffine(GROUND, motion + np.array([[0, 0, right], [0, 0, down]]), (500, 200))


def track(frames, seed=0, **settings):
    tracker = CollaborativeVotingTracker(CollaborativeVotingParams(**settings), seed)
    tracker.init(GROUND, BOX)
    return np.array([tracker.update(frame) for frame in frames]), tracker


def shifts(boxes):
    return boxes[:, :2] + boxes[:, 2:] / 2 - (84, 100)


def test_it_recovers_a_planted_translation():
    path = np.arange(1, 16)[:, None] * (3.3, -1.7)
    boxes, _ = track([view(*shift) for shift in path])
    assert np.abs(shifts(boxes) - path).max() < 1.5


def test_it_recovers_a_planted_zoom_and_turn():
    frames = [view(zoom=1 + 0.005 * t, radians=0.01 * t) for t in range(1, 31)]
    boxes, tracker = track(frames, sigma_rotation=0.02)
    assert boxes[-1, 2] / BOX[2] == pytest.approx(1.15, abs=0.05)
    assert tracker.state[ROTATION] == pytest.approx(0.3, abs=0.06)


def test_the_search_widens_for_a_target_that_outruns_a_fixed_one():
    path = np.cumsum(np.linspace(4, 30, 16))
    frames = [view(right) for right in path]
    assert np.abs(shifts(track(frames)[0])[:, 0] - path).max() < 5
    assert np.abs(shifts(track(frames, sigma_per_speed=0)[0])[-1, 0] - path[-1]) > 48


def test_it_holds_a_target_whose_lower_third_is_hidden():
    frames = [view(2 * t) for t in range(1, 21)]
    for frame in frames[5:]:
        frame[107:] = 240
    assert np.abs(shifts(track(frames)[0])[-1] - (40, 0)).max() < 2


def test_a_black_frame_leaves_the_box_in_place():
    np.testing.assert_allclose(track([np.zeros_like(GROUND)] * 6)[0], [BOX] * 6)


def test_both_solvers_give_the_same_boxes_and_another_seed_does_not():
    frames = [view(2.5 * t, 0.7 * t) for t in range(1, 8)]
    native = track(frames, particles=60)[0]
    np.testing.assert_array_equal(track(frames, particles=60, solver="spams")[0], native)
    assert (track(frames, seed=1, particles=60)[0] != native).any()


LIMITS = [
    (field.name, limit)
    for field in dataclasses.fields(CollaborativeVotingParams)
    for limit in field.metadata["between"] or ()
]


@pytest.mark.parametrize(("name", "limit"), LIMITS)
def test_each_parameter_works_at_its_limits(name, limit):
    small = {"particles": 8, "templates": 3, "template_size": 8, "patch_size": 4, "update_every": 1}
    if name == "patch_size":
        small |= {"template_size": 64, "patch_stride": 32}
    boxes, _ = track([view(t) for t in range(3)], **small | {name: limit})
    assert np.isfinite(boxes).all()
    assert (boxes[:, 2:] > 0).all()


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"patch_size": 33}, "at most template_size=32"),
        ({"patch_stride": 1}, "raise patch_stride"),
        ({"particles": 5000, "solver": "spams"}, "lower particles"),
    ],
)
def test_impossible_parameters_are_refused(settings, complaint):
    with pytest.raises(InputError, match=complaint):
        CollaborativeVotingParams(**settings)
