"""The pooling trackers on planted motion, against the plain likelihood, and at their limits."""

import dataclasses

import cv2
import numpy as np
import pytest
import spams

from otbrun.errors import InputError
from otbrun.maths.compiled.threads import set_threads
from otbrun.maths.motion import ROTATION
from otbrun.maths.patches import extract_patches, unit_length
from otbrun.maths.warp import to_gray, warp
from otbrun.trackers.tpt.params import TensorPoolingParams, VectorPoolingParams
from otbrun.trackers.tpt.tracker import (
    AveragePoolingTracker,
    ConcatenationPoolingTracker,
    MaxPoolingTracker,
    TensorPoolingTracker,
)

TEXTURE = cv2.resize(
    np.random.default_rng(0).integers(256, size=(30, 40, 3), dtype=np.uint8),
    (200, 150),
    None,
    0,
    0,
    cv2.INTER_CUBIC,
)
BOX = (80.0, 55.0, 40.0, 36.0)
CENTRE = (99.5, 72.5)
FEW = {"particles": 30, "negatives": 12, "startup_frames": 2, "update_every": 2}


def scene(shift=(0, 0), zoom=1.0, degrees=0.0):
    matrix = cv2.getRotationMatrix2D(CENTRE, -degrees, zoom)
    matrix[:, 2] += shift
    return cv2.warpAffine(TEXTURE, matrix, (200, 150), borderMode=cv2.BORDER_REFLECT)


def follow(tracker, frames, box=BOX):
    tracker.init(frames[0], box)
    return np.array([tracker.update(frame) for frame in frames[1:]])


def drifting(count):
    return [scene((2.3 * t, -1.6 * t)) for t in range(count)]


@pytest.mark.parametrize(
    ("tracker", "tolerance"),
    [
        (TensorPoolingTracker(), 0.7),
        (
            TensorPoolingTracker(
                TensorPoolingParams(sampling="continuous", particles=200, sigma_x=4, sigma_y=4)
            ),
            1.5,
        ),
        (ConcatenationPoolingTracker(), 0.7),
        (AveragePoolingTracker(), 4),
        (MaxPoolingTracker(), 4),
    ],
)
def test_a_planted_shift_is_recovered(tracker, tolerance):
    boxes = follow(tracker, drifting(9))
    centres = boxes[:, :2] + (boxes[:, 2:] - 1) / 2
    assert np.abs(centres - CENTRE - np.outer(range(1, 9), (2.3, -1.6))).max() < tolerance


def test_a_planted_zoom_is_recovered():
    boxes = follow(TensorPoolingTracker(), [scene(zoom=1 + 0.015 * t) for t in range(11)])
    assert boxes[-1, 2:] == pytest.approx((40 * 1.15, 36 * 1.15), rel=0.02)


def test_a_planted_rotation_is_recovered_once_it_has_a_sigma():
    tracker = TensorPoolingTracker(
        TensorPoolingParams(particles=200, sigma_x=1, sigma_y=1, sigma_rotation=0.06)
    )
    follow(tracker, [scene(degrees=3 * t) for t in range(8)])
    assert np.degrees(tracker.state[ROTATION]) == pytest.approx(21, abs=2)


def plain_tensor(tracker, frame):
    template = warp(to_gray(frame), tracker.state[None], 32).astype(float)
    patches = unit_length(extract_patches(template, 6, 2)).reshape(-1, 36)
    signals, columns = np.asfortranarray(patches.T), np.asfortranarray(tracker.dictionary.T)
    return spams.lasso(signals, D=columns, lambda1=0.01, mode=2, pos=True, numThreads=1).toarray().T


def plain_cost(model, tensor, power):
    centred, basis = tensor - model.table[:, :, 0], model.table[:, :, 1:-1].reshape(tensor.size, -1)
    projectors = [rows.T @ rows for rows in model.mode_bases]
    by_mode = np.einsum("ijk,kc,ia,jb->abc", centred.reshape(14, 14, 50), *projectors, optimize=True)
    errors = [centred.ravel() - part for part in (by_mode.ravel(), basis @ (centred.ravel() @ basis))]
    return np.linalg.norm(errors, axis=1) ** power @ (0.33, 0.67)


@pytest.mark.parametrize(("sampling", "power"), [("lattice", 1), ("lattice", 2), ("continuous", 1)])
def test_the_score_is_the_plain_likelihood_of_the_reported_state(sampling, power):
    tracker = TensorPoolingTracker(
        TensorPoolingParams(sampling=sampling, particles=150, squared_errors=power == 2)
    )
    frames = drifting(8)
    follow(tracker, frames[:5])
    for frame in frames[5:]:
        positive, negative = tracker.appearance.positive, tracker.appearance.negative
        tracker.update(frame)
        tensor = plain_tensor(tracker, frame)
        expected = plain_cost(negative, tensor, power) - plain_cost(positive, tensor, power)
        assert tracker.score == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("kind", [TensorPoolingTracker, ConcatenationPoolingTracker, MaxPoolingTracker])
def test_only_states_that_cannot_lead_are_left_unscored(kind):
    tracker, frames, skipped = kind(), drifting(7), 0
    follow(tracker, frames[:6])
    for frame in (frames[6], frames[6][::-1].copy()):
        states = tracker.sampler.particles(tracker.state, frame.shape)
        tensors, priors = tracker.encode(to_gray(frame), states), np.random.default_rng(0).random(len(states))
        some, every = (tracker.appearance.scores(tensors, priors, leaders) for leaders in (3, len(states)))
        assert np.isfinite(every).all()
        np.testing.assert_array_equal(np.sort(some + priors)[-3:], np.sort(every + priors)[-3:])
        skipped += np.isinf(some).sum()
    assert skipped > 100


def test_a_hidden_target_is_not_learned_and_is_found_again():
    tracker, frames = (
        TensorPoolingTracker(TensorPoolingParams(update_every=1, sigma_x=3, sigma_y=3)),
        drifting(6),
    )
    box = follow(tracker, frames)[-1]
    models = tracker.appearance.positive, tracker.appearance.negative
    tracker.update(np.ascontiguousarray(frames[-1][::-1]))
    assert tracker.score < 0
    assert (tracker.appearance.positive, tracker.appearance.negative) == models
    assert tracker.update(frames[-1]) == pytest.approx(box, abs=1.5)
    assert tracker.appearance.positive is not models[0]


def test_boxes_depend_on_the_seed_but_not_on_threads_or_an_earlier_run():
    tracker, frames = TensorPoolingTracker(seed=3), drifting(7)
    alone = follow(tracker, frames), tracker.score
    set_threads(3)
    try:
        np.testing.assert_equal((follow(tracker, frames), tracker.score), alone)
    finally:
        set_threads(1)
    follow(other := TensorPoolingTracker(seed=4), frames)
    assert other.score != tracker.score


def test_both_solvers_give_the_same_boxes():
    native, reference = (
        TensorPoolingTracker(TensorPoolingParams(solver=s, **FEW)) for s in ("native", "spams")
    )
    np.testing.assert_allclose(follow(native, drifting(4)), follow(reference, drifting(4)))


@pytest.mark.parametrize("paper", [False, True])
@pytest.mark.parametrize("level", [0, 128])
def test_flat_frames_give_finite_scores(paper, level):
    tracker, flat = (
        TensorPoolingTracker(TensorPoolingParams(paper=paper, **FEW)),
        np.full_like(TEXTURE, level),
    )
    for frame in (flat, TEXTURE):
        assert np.isfinite([*follow(tracker, [flat, flat, frame, frame])[-1], tracker.score]).all()


@pytest.mark.parametrize(
    "box", [(9, 9, 1, 1), (9, 9, 5, 5), (-99, 60, 500, 10), (-300, 400, 20, 20), (0, 0, 4e3, 3e3)]
)
def test_odd_boxes_give_finite_boxes_with_a_size(box):
    for tracker in (
        TensorPoolingTracker(TensorPoolingParams(**FEW)),
        MaxPoolingTracker(VectorPoolingParams(**FEW)),
    ):
        boxes = follow(tracker, drifting(4), box)
        assert np.isfinite([*boxes.ravel(), tracker.score]).all()
        assert boxes[:, 2:].min() > 0.999


@pytest.mark.parametrize(
    ("name", "value"),
    [(f.name, end) for f in dataclasses.fields(TensorPoolingParams) for end in f.metadata["between"] or ()],
)
def test_each_end_of_each_range_works(name, value):
    small = {"template_size": 32 if name == "patch_size" else 8, "patch_size": 4, "atoms": 10}
    tracker = TensorPoolingTracker(TensorPoolingParams(**FEW | small | {name: value}))
    assert np.isfinite([*follow(tracker, drifting(4))[-1], tracker.score]).all()


@pytest.mark.parametrize("values", [{"template_size": 4}, {"particles": 10_000, "atoms": 500}])
def test_parameters_that_do_not_go_together_are_refused(values):
    with pytest.raises(InputError, match="expected at most"):
        TensorPoolingParams(**values)
