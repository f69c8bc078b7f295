"""Where the candidates lie: a Gaussian about the last result, as wide as the target is large and fast."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.even_draws import gaussian_spiral
from otbrun.maths.motion import ASPECT, SCALE, X, Y, confine, random_walk
from otbrun.trackers.cvt.params import CollaborativeVotingParams

_SPEED_MEMORY = 0.8


class Sampler:
    """The motion model, p(xₜ | xₜ₋₁)."""

    def __init__(self, params: CollaborativeVotingParams, rng: np.random.Generator) -> None:
        self._params, self._rng = params, rng
        self._squared_speed = np.zeros(2)

    def draw(self, state: NDArray[np.float64], frame_shape: tuple[int, ...]) -> NDArray[np.float64]:
        """N x 6 states. The first is `state` itself, so a frame without votes leaves the box in place."""
        p = self._params
        size = p.template_size * state[SCALE] * np.sqrt(state[ASPECT])
        at_rest = p.sigma_position + p.sigma_per_size * size
        spread = np.sqrt(at_rest**2 + p.sigma_per_speed**2 * self._squared_speed)
        shape = p.sigma_scale * state[SCALE], p.sigma_rotation, p.sigma_aspect * state[ASPECT], p.sigma_skew
        states = random_walk(state, [*spread, *shape], p.particles, self._rng)
        if p.even_spread:
            states[:, [X, Y]] = state[[X, Y]] + spread * gaussian_spiral(p.particles, self._rng)
        states[0] = state
        return confine(states, frame_shape, p.template_size)

    def record_step(self, old: NDArray[np.float64], new: NDArray[np.float64]) -> None:
        """Add a move between two states to the running mean square of steps along each axis."""
        self._squared_speed += (1 - _SPEED_MEMORY) * ((new - old)[[X, Y]] ** 2 - self._squared_speed)
