"""The boxes of tpcf and tpnet on one clip: what their revisions stand for, and that each parameter counts."""

from dataclasses import fields
from functools import cache

import numpy as np
import pytest

from otbrun.trackers.tpcf.params import TensorCorrelationParams
from otbrun.trackers.tpcf.tracker import TensorCorrelationTracker
from otbrun.trackers.tpnet.params import TensorNetworkParams
from otbrun.trackers.tpnet.tracker import TensorNetworkTracker

TRACKERS = {
    "tpcf": (TensorCorrelationTracker, TensorCorrelationParams),
    "tpnet": (TensorNetworkTracker, TensorNetworkParams),
}

# For each revision: the box and the confidence in frames 6 and 12.
EXPECTED = {
    ("tpcf", 2): [[44.14, 38.13, 33.22, 33.22, 0.788], [56.18, 30.59, 35.45, 35.45, 0.941]],
    ("tpnet", 1): [[44.26, 38.42, 32.76, 32.76, 0.75], [57.46, 31.39, 36.14, 36.14, 1.0]],
}

OTHER_VALUES = {
    "cells": 33,
    "search_area": 4.0,
    "gradients": False,
    "atoms": 0,
    "sparsity": 0.7,
    "colours": 0,
    "rank": 0,
    "label_width": 0.2,
    "learning_rate": 0.3,
    "damping": 10.0,
    "histogram_weight": 0.0,
    "momentum": 0.0,
    "memory": False,
    "scale": False,
    "aspect": True,
    "rotation": False,
    "network_weight": 0.3,
    "regression": False,
}


@cache
def clip():
    """A disc of coloured waves that moves, grows, turns and changes, and leaps away in frames 13 to 16."""
    rng = np.random.default_rng(0)
    directions, tints = rng.normal(0, 0.22, (2, 30)), rng.normal(0, 9, (30, 3))
    phases, changes = rng.uniform(0, 7, 30), rng.normal(0, 0.15, 30)
    points = np.arange(180) + 1j * np.arange(160)[:, None]

    def waves(at, phase):
        return 128 + np.sin(np.dstack([at.real, at.imag]) @ directions + phase) @ tints

    background, frames = waves(points, 3 * phases), []
    for t in range(16):
        on_disc = (points - (50 + 60j) - (2.3 - 0.9j) * t - (64 + 84j) * (t >= 12)) / (1 + 0.01 + 0.02j) ** t
        disc = waves(on_disc, phases + changes * min(t, 11)) + np.array([50, 0, -50])
        frames.append(
            np.where(np.abs(on_disc)[..., None] < 16, disc, background).clip(0, 255).astype(np.uint8)
        )
    return frames


@cache
def outcome(name, **settings):
    tracker_class, params_class = TRACKERS[name]
    tracker = tracker_class(params_class(**settings))
    tracker.init(clip()[0], (34.5, 44.5, 32.0, 32.0))
    return np.array([[*tracker.update(frame), tracker.confidence] for frame in clip()[1:]])


@pytest.mark.parametrize("name", TRACKERS)
def test_the_revision_stands_for_what_the_tracker_computes(name):
    """If the change is meant, raise the revision, add its figures here and run the published results again.

    The tolerances allow for other processors' rounding and other versions of OpenCV.
    """
    found, expected = outcome(name)[[4, 10]], np.array(EXPECTED[name, TRACKERS[name][1].revision])
    np.testing.assert_allclose(found[:, :4], expected[:, :4], atol=0.15)
    np.testing.assert_allclose(found[:, 4], expected[:, 4], atol=0.01)


@pytest.mark.parametrize(
    ("name", "key"),
    [
        (name, field.name)
        for name, (_, params) in TRACKERS.items()
        for field in fields(params)
        if field.name != "weights"
    ],
)
def test_each_parameter_moves_the_boxes(name, key):
    assert np.abs(outcome(name, **{key: OTHER_VALUES[key]}) - outcome(name))[:, :4].max() > 0.03
