"""When Algorithm 3 learns, from what, and with which values."""

from unittest.mock import Mock

import numpy as np
import pytest

from otbrun.maths.warp import to_gray
from otbrun.trackers.tpt.params import TensorPoolingParams
from otbrun.trackers.tpt.sampling import Winner
from otbrun.trackers.tpt.tracker import TensorPoolingTracker

FRAME = np.random.default_rng(0).integers(256, size=(90, 120, 3), dtype=np.uint8)
SMALL = {"negatives": 10, "template_size": 16, "atoms": 12, "startup_frames": 3}


def play(scores, **settings):
    """Let frames 2, 3, ... be won with these scores, each a pixel further right.

    Return the tracker, each frame's tensor, and the frames after which each model was new.
    """
    tracker = TensorPoolingTracker(TensorPoolingParams(**SMALL | settings))
    tracker.init(FRAME, (30.0, 30.0, 24.0, 24.0))
    gray = to_gray(FRAME)
    tensors, changes = {1: tracker.encode(gray, tracker.state[None])}, {"positive": [], "negative": []}
    for number, score in enumerate(scores, 2):
        state = tracker.state + np.eye(6)[0]
        tensors[number] = tracker.encode(gray, state[None])
        tracker.sampler.search = Mock(return_value=Winner(state, score, score, tensors[number]))
        before = {name: getattr(tracker.appearance, name) for name in changes}
        tracker.update(FRAME)
        for name, old in before.items():
            changes[name] += [number] * (getattr(tracker.appearance, name) is not old)
    return tracker, {number: each.dense().reshape(-1, 12) for number, each in tensors.items()}, changes


# Frames 2 and 3 are kept whatever they score.
SCORES = [-5, -5, 1, 0, 1, -1, 0.3, 1, 1, 0.3]


@pytest.mark.parametrize(
    ("settings", "positive", "negative"),
    [
        ({}, [3, 10], [3, 4, 6, 8, 9, 10, 11]),
        ({"update_every": 2}, [3, 6, 9, 11], [3, 4, 6, 8, 9, 10, 11]),
        ({"update_every": 2, "update_threshold": 0.5}, [3, 6, 10], [3, 4, 6, 9, 10]),
        ({"startup_frames": 5, "update_every": 3}, [5, 9], [5, 6, 8, 9, 10, 11]),
        ({"negatives_every_frame": True}, [3, 10], [3, 4, 5, 6, 7, 8, 9, 10, 11]),
    ],
)
def test_the_models_change_on_the_frames_of_algorithm_3(settings, positive, negative):
    assert play(SCORES, **settings)[2] == {"positive": positive, "negative": negative}


@pytest.mark.parametrize("forgetting", [0, 0.5, 1])
def test_the_mean_weighs_the_kept_results_and_forgets_the_older_ones(forgetting):
    tracker, tensors, _ = play(SCORES[:5], update_every=2, forgetting=forgetting)
    weights = {1: forgetting, 2: forgetting, 3: forgetting, 4: 1, 6: 1}
    expected = np.average([tensors[number] for number in weights], axis=0, weights=list(weights.values()))
    np.testing.assert_allclose(tracker.appearance.positive.mean, expected, atol=1e-6)


def test_each_rank_cuts_its_own_mode():
    appearance = play(SCORES, atom_rank=7, row_rank=2, column_rank=4, rank=3)[0].appearance
    for model in (appearance.positive, appearance.negative):
        assert [basis.shape for basis in model.mode_bases] == [(7, 12), (2, 6), (4, 6)]
        assert model.table[:, :, 1:-1].any(axis=(0, 1)).sum() == 3
