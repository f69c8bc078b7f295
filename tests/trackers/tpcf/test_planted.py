"""Plant a change in a made-up clip, and have tpcf recover it."""

import cv2
import numpy as np
import pytest

from otbrun.errors import InputError
from otbrun.trackers.tpcf.params import TensorCorrelationParams
from otbrun.trackers.tpcf.resample import rotation
from otbrun.trackers.tpcf.tracker import TensorCorrelationTracker


def texture(seed, width, height):
    coarse = np.random.default_rng(seed).integers(0, 256, (height // 6, width // 6, 3), np.uint8)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


BACKGROUND, TARGET = texture(0, 320, 240) // 2, texture(1, 48, 36)


def scene(x=120.0, y=120.0, stretch=(1, 1), angle=0.0):
    axes = rotation(angle) * stretch
    to_frame = np.column_stack([axes, (x, y) - axes @ (23.5, 17.5)])
    return cv2.warpAffine(TARGET, to_frame, (320, 240), BACKGROUND.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def follow(frames, **settings):
    """The last centre and size."""
    tracker = TensorCorrelationTracker(TensorCorrelationParams(**settings))
    tracker.init(scene(), (96.5, 102.5, 48, 36))
    box = np.array([tracker.update(frame) for frame in frames][-1])
    return box[:2] + (box[2:] - 1) / 2, box[2:]


def test_motion():
    centre, _ = follow(scene(120 + 3.3 * t, 120 - 1.7 * t) for t in range(1, 21))
    assert centre == pytest.approx((186, 86), abs=1)


@pytest.mark.parametrize("growth", [1.015, 0.985])
def test_scale(growth):
    _, size = follow(scene(stretch=growth**t) for t in range(1, 21))
    assert size == pytest.approx(growth**20 * np.array([48, 36]), rel=0.07)


def test_a_quarter_turn():
    centre, size = follow(scene(angle=np.radians(3 * t)) for t in range(1, 31))
    assert centre == pytest.approx((120, 120), abs=2)
    assert size == pytest.approx((36, 48), rel=0.1)


def test_memory_finds_a_target_that_returns_elsewhere():
    frames = [scene()] * 10 + [BACKGROUND] * 20 + [scene(270, 130)] * 30
    assert follow(frames)[0] == pytest.approx((270, 130), abs=2)
    assert follow(frames, memory=False)[0] != pytest.approx((270, 130), abs=20)


def test_the_confidence_falls_while_the_target_is_away():
    tracker = TensorCorrelationTracker()
    tracker.init(scene(), (96.5, 102.5, 48, 36))
    confidences = []
    for frame in [scene(), scene(), BACKGROUND, BACKGROUND, scene()]:
        tracker.update(frame)
        confidences.append(tracker.confidence)
    assert confidences == pytest.approx([1, 1, 0.1, 0.1, 1], abs=0.15)


@pytest.mark.parametrize(
    "settings", [{"atoms": 0}, {"colours": 0}, {"gradients": False, "colours": 0}, {"rank": 0}, {"cells": 33}]
)
def test_other_tensors_track_too(settings):
    assert follow((scene(120 + 2 * t) for t in range(1, 6)), **settings)[0] == pytest.approx(
        (130, 120), abs=1.5
    )


def test_an_empty_tensor_is_refused():
    with pytest.raises(InputError, match="at least one"):
        TensorCorrelationParams(gradients=False, atoms=0, colours=0)
