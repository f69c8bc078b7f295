"""Each paper tracker computes what its revision stands for.

A failure means that stored runs no longer describe the tracker. If that is meant, raise its `revision`, add
the new figures here, and run the published results again. The tolerances allow for any processor's rounding.
"""

import importlib

import numpy as np
import pytest

from otbrun.trackers.registry import BUILT_IN, describe

# For each revision: the sum of all boxes, and the sum of the winners' scores (for cvt, of its templates).
EXPECTED = {
    ("tpt", 1): (3075.80556, 47.28077),
    ("apt", 1): (3044.79988, -0.1790029),
    ("mpt", 1): (3294.62973, -8.939293),
    ("cpt", 1): (3075.25704, 59.24693),
    ("cvt", 1): (3055.45345, 3813.876),
}


def frames(count):
    """Waves that drift, grow and slowly change, with frame 9 upside down. Only NumPy draws them."""
    rng = np.random.default_rng(0)
    directions, phases, changes = rng.normal(0, 0.25, (2, 40)), rng.uniform(0, 7, 40), rng.normal(0, 0.04, 40)
    points = np.stack(np.meshgrid(np.arange(160) - 70, np.arange(120) - 60), axis=-1)
    for t in range(count):
        waves = np.sin((points - (1.7 * t, -0.8 * t)) / (1 + 0.006 * t) @ directions + phases + changes * t)
        gray = np.clip(128 + 11 * waves.sum(axis=-1), 0, 255).astype(np.uint8)
        yield np.dstack([gray[::-1] if t == 8 else gray] * 3)


def outcome(name):
    spec = describe(name)
    tracker = getattr(importlib.import_module(spec.source), spec.attribute)()
    first, *rest = frames(18)
    tracker.init(first, (52.0, 40.0, 37.0, 41.0))
    boxes, scores = [], []
    for frame in rest:
        boxes.append(tracker.update(frame))
        scores.append(tracker.templates.vectors.sum() if name == "cvt" else tracker.score)
    return np.sum(boxes), np.sum(scores[4:])


@pytest.mark.parametrize("name", ["tpt", "apt", "mpt", "cpt", "cvt"])
def test_the_revision_stands_for_what_the_tracker_computes(name):
    boxes, scores = outcome(name)
    expected_boxes, expected_scores = EXPECTED[name, BUILT_IN[name].parameters().revision]
    assert boxes == pytest.approx(expected_boxes, abs=1e-4)
    assert scores == pytest.approx(expected_scores, rel=2e-4, abs=0)
