"""The six-parameter affine state and its Gaussian random walk.

A state is (centre x, centre y, scale, rotation, aspect, skew). The centre is in 0-based pixel coordinates,
scale is the width over the template's side, aspect is the height over the width, and rotation (in radians)
and skew (a horizontal shear) are 0 for an upright box.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from otbrun.maths.compiled.jit import leaf

X, Y, SCALE, ROTATION, ASPECT, SKEW = range(6)

SMALLEST_SIDE = 1.0
"""In pixels. The walk is additive, so without a floor it would reach negative sizes."""


def state_from_box(box: Sequence[float], size: int) -> NDArray[np.float64]:
    """The upright state whose `size` x `size` template covers the box x, y, w, h.

    >>> state_from_box((10, 20, 64, 32), 32).tolist()
    [41.5, 35.5, 2.0, 0.0, 0.5, 0.0]
    """
    x, y, w, h = box
    width, height = max(w, SMALLEST_SIDE), max(h, SMALLEST_SIDE)
    return np.array([x + (w - 1) / 2, y + (h - 1) / 2, width / size, 0.0, height / width, 0.0])


def box_from_state(state: NDArray[np.float64], size: int) -> tuple[float, float, float, float]:
    """The upright box with the state's centre, width and height. Rotation and skew do not enlarge it."""
    w = float(state[SCALE] * size)
    h = float(w * state[ASPECT])
    return float(state[X]) - (w - 1) / 2, float(state[Y]) - (h - 1) / 2, w, h


def random_walk(
    state: NDArray[np.float64], sigmas: ArrayLike, count: int, rng: np.random.Generator
) -> NDArray[np.float64]:
    """Draw `count` x 6 states from N(state, diag(sigmas²)). Pass them through `confine` before use."""
    return state + rng.standard_normal((count, 6)) * np.asarray(sigmas)


def confine(states: NDArray[np.float64], frame_shape: Sequence[int], size: int) -> NDArray[np.float64]:
    """Copy ... x 6 states, with each centre moved into the frame and each side at least `SMALLEST_SIDE`."""
    confined = np.array(states)
    confined[..., X] = np.clip(states[..., X], 0, frame_shape[1] - 1)
    confined[..., Y] = np.clip(states[..., Y], 0, frame_shape[0] - 1)
    confined[..., SCALE] = np.maximum(states[..., SCALE], SMALLEST_SIDE / size)
    confined[..., ASPECT] = np.maximum(states[..., ASPECT], SMALLEST_SIDE / (size * confined[..., SCALE]))
    return confined


def shifted(state: NDArray[np.float64], offsets: ArrayLike) -> NDArray[np.float64]:
    """N x 6 copies of `state`, moved by N x 2 `offsets` (x, y) in frame pixels."""
    offsets = np.asarray(offsets)
    states = state[None].repeat(len(offsets), axis=0)
    states[:, :SCALE] += offsets
    return states


@leaf
def template_axes(state: NDArray[np.float64]) -> tuple[float, float, float, float]:
    """The 2 x 2 matrix, row by row, that takes a step (right, down) in the template to (x, y) in the frame.

    It is rotation @ shear @ diag(scale, scale * aspect). For use in kernels.
    """
    cos, sin, skew = np.cos(state[ROTATION]), np.sin(state[ROTATION]), state[SKEW]
    wide, tall = state[SCALE], state[SCALE] * state[ASPECT]
    return cos * wide, (cos * skew - sin) * tall, sin * wide, (sin * skew + cos) * tall
