"""The template update: what it replaces, what it learns and what it keeps out."""

import cv2
import numpy as np
import pytest

from otbrun.maths.patches import unit_length
from otbrun.trackers.cvt.params import CollaborativeVotingParams
from otbrun.trackers.cvt.templates import TemplateSet

FACE, OTHER_FACE = (
    cv2.resize(grid, (32, 32)) for grid in np.random.default_rng(0).uniform(20, 160, (2, 8, 8))
)
OCCLUDED = np.where(np.arange(32)[:, None] >= 22, 230.0, FACE)
EQUAL_WEIGHTS = np.ones(10)


def after(results, weights=EQUAL_WEIGHTS, **settings):
    rng = np.random.default_rng(1)
    templates = TemplateSet(CollaborativeVotingParams(**settings), FACE + rng.normal(0, 2, (10, 32, 32)))
    for result in results:
        templates.observe(result + rng.normal(0, 2, (32, 32)), weights)
    return templates.vectors


def progress(vectors, goal):
    """How far each template has gone from the face (0) to `goal` (1)."""
    start, end = unit_length(FACE.ravel()), unit_length(goal.ravel())
    return (vectors - start) @ (end - start) / np.sum((end - start) ** 2)


# A bright occluder dims the rest of a unit-length result, and in time some of that dimming is learned.
@pytest.mark.parametrize(("frames", "limit"), [(5, 0.05), (50, 0.2)])
def test_an_occluded_result_does_not_put_its_occluder_into_the_templates(frames, limit):
    vectors = after([FACE] * 10 + [OCCLUDED] * frames)
    assert progress(vectors, OCCLUDED).max() < limit


def test_the_order_of_algorithm_1_lets_the_occluder_in():
    vectors = after([FACE] * 10 + [OCCLUDED] * 5, learn_first=True, occlusion_threshold=1000)
    assert progress(vectors, OCCLUDED)[-1] > 0.9


def test_a_gradual_change_is_learned():
    vectors = after([FACE + share * (OTHER_FACE - FACE) for share in np.linspace(0, 1, 40)])
    assert progress(vectors, OTHER_FACE)[-1] > 0.9
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1)


def test_every_fifth_result_replaces_the_lightest_template_but_never_the_first():
    weights, first = np.array([0, 5, 5, 1, 5, 5, 5, 5, 5, 5.0]), after([])
    np.testing.assert_array_equal(after([FACE] * 4, weights), first)
    np.testing.assert_array_equal(after([FACE] * 5, weights)[:9], np.delete(first, 3, axis=0))


def test_weights_add_up_over_a_period_and_then_start_again():
    templates = TemplateSet(CollaborativeVotingParams(update_every=2), FACE + np.arange(4)[:, None, None])
    first = templates.vectors
    for weights in [0, 9, 1, 4], [0, 0, 2, 1], [0, 0, 1, 1], [0, 0, 1, 1]:
        templates.observe(FACE, np.array(weights, float))
    np.testing.assert_array_equal(templates.vectors[:2], first[[0, 3]])
