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

# For each revision: the boxes in frames 6 and 12, and the same with a fixed shape.
EXPECTED = {
    ("tpcf", 4): [
        [44.65, 38.39, 34.64, 34.24],
        [56.41, 32.17, 37.73, 35.99],
        [45.94, 39.5, 32.0, 32.0],
        [59.26, 33.71, 32.0, 32.0],
    ],
    ("tpnet", 3): [
        [45.05, 38.77, 32.92, 33.69],
        [56.98, 33.0, 35.03, 35.71],
        [45.55, 39.58, 32.0, 32.0],
        [59.07, 34.44, 32.0, 32.0],
    ],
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
    "aspect": False,
    "rotation": False,
    "network_weight": 0.3,
    "regression": False,
}


@cache
def clip():
    """A disc of coloured waves that moves, grows, turns and changes, and leaps away in frames 13 to 16."""
    rng = np.random.default_rng(0)
    directions, tints = rng.normal(0, 0.35, (2, 30)), rng.normal(0, 9, (30, 3))
    phases, changes = rng.uniform(0, 7, 30), rng.normal(0, 0.06, 30)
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
    return np.array([tracker.update(frame) for frame in clip()[1:]])


@pytest.mark.parametrize("name", TRACKERS)
def test_the_revision_stands_for_what_the_tracker_computes(name):
    """If the change is meant, raise the revision, add its figures here and run the published results again.

    Other processors and versions of OpenCV were seen to move the boxes by 0.4 pixels, and by 0.09 where the
    shape is fixed.
    """
    free, fixed = np.split(np.array(EXPECTED[name, TRACKERS[name][1].revision]), 2)
    np.testing.assert_allclose(outcome(name)[[4, 10]], free, atol=0.8)
    np.testing.assert_allclose(
        outcome(name, scale=False, aspect=False, rotation=False)[[4, 10]], fixed, atol=0.2
    )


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
    assert np.abs(outcome(name, **{key: OTHER_VALUES[key]}) - outcome(name)).max() > 0.03
