"""Where the tracker looks: the search for the best state, and the background samples about it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.even_draws import gaussian_sequence, gaussian_spiral
from otbrun.maths.motion import (
    ASPECT,
    SCALE,
    SMALLEST_SIDE,
    box_from_state,
    confine,
    random_walk,
    shifted,
)
from otbrun.trackers.tpt.lattice import snap
from otbrun.trackers.tpt.params import PoolingParams
from otbrun.trackers.tpt.tensors import Tensors

type States = NDArray[np.float64]
type Scorer = Callable[[States, NDArray[np.float64], int], tuple[NDArray[np.float64], Tensors]]
"""Takes states, their log-priors and how many leaders it must get right; see `Appearance.scores`."""

_SCALE_STEP = 2.0  # in σ
_LEADERS = 3
_FINEST_STEP = 0.5  # in frame pixels


class Winner(NamedTuple):
    state: NDArray[np.float64]
    score: float
    """The log-likelihood."""
    merit: float
    """The score plus the weighted log-prior of the move."""
    tensor: Tensors


class ContinuousSampler:
    """The paper's sampling: each state is scored where it was drawn."""

    def __init__(self, params: PoolingParams, rng: np.random.Generator) -> None:
        p = self._params = params
        self._rng = rng
        self._sigmas = np.array(
            [p.sigma_x, p.sigma_y, p.sigma_scale, p.sigma_rotation, p.sigma_aspect, p.sigma_skew]
        )

    def particles(self, last: States, frame_shape: tuple[int, ...]) -> States:
        p = self._params
        return confine(random_walk(last, self._sigmas, p.particles, self._rng), frame_shape, p.template_size)

    def negatives(self, target: States) -> States:
        return self._around(target, self._rng.standard_normal((self._params.negatives, 2)))

    def search(self, last: States, frame_shape: tuple[int, ...], score: Scorer) -> Winner:
        return self._rank(self.particles(last, frame_shape), last, score)[0]

    def _around(self, target: States, draws: NDArray[np.float64]) -> States:
        """Gaussian offsets with σ = the box's width and height, at least a quarter of that on each axis."""
        sides = box_from_state(target, self._params.template_size)[2:]
        return shifted(target, np.copysign(np.maximum(np.abs(draws), 0.25), draws) * sides)

    def _rank(self, states: States, last: States, score: Scorer, leaders: int = 1) -> tuple[Winner, States]:
        """The best of the states by eq. 7, and the best `leaders` of them."""
        moves = (states - last) / np.where(self._sigmas > 0, self._sigmas, np.inf)
        priors = -self._params.prior_weight / 2 * np.sum(moves**2, axis=1)
        scores, tensors = score(states, priors, leaders)
        merits = scores + priors
        order = np.argsort(-merits, kind="stable")[:leaders]
        best = int(order[0])
        winner = Winner(states[best], float(scores[best]), float(merits[best]), tensors.take([best]))
        return winner, states[order]


class LatticeSampler(ContinuousSampler):
    """Even draws from the same distributions, moved to the nodes of a lattice where templates share patches.

    Nodes are one patch stride apart in position and two σ apart in scale. The search then closes in on the
    best of them by halving the steps. Every state is scored exactly where it lies.
    """

    def particles(self, last: States, frame_shape: tuple[int, ...]) -> States:
        p = self._params
        states = shifted(last, gaussian_spiral(p.particles, self._rng) * (p.sigma_x, p.sigma_y))
        steps = np.rint(gaussian_sequence(p.particles, self._rng) / _SCALE_STEP)
        states[:, SCALE] += steps * _SCALE_STEP * p.sigma_scale
        return snap(confine(states, frame_shape, p.template_size), last, p.patch_stride)

    def negatives(self, target: States) -> States:
        p = self._params
        return snap(self._around(target, gaussian_spiral(p.negatives, self._rng)), target, p.patch_stride)

    def search(self, last: States, frame_shape: tuple[int, ...], score: Scorer) -> Winner:
        p, nodes = self._params, _without_repeats(self.particles(last, frame_shape))
        best, leaders = self._rank(nodes, last, score, _LEADERS)

        def better(*groups: States) -> Winner:
            if not len(states := np.vstack(groups)):
                return best
            return max(best, self._rank(_without_repeats(states), last, score)[0], key=lambda w: w.merit)

        best = better(*(self._about(node, p.patch_stride / 2, 0) for node in leaders))
        best = better(self._about(best.state, p.patch_stride / 4, _FINEST_STEP))
        return better(
            self._about(best.state, p.patch_stride / 8, _FINEST_STEP), self._rescaled(best.state, last)
        )

    def _about(self, state: States, step: float, finest: float) -> States:
        """The neighbours `step` template pixels away, along the axes that move by `finest` pixels or more."""
        p, wide, tall = self._params, step * state[SCALE], step * (state[SCALE] * state[ASPECT])
        xs = (-wide, 0, wide) if wide >= finest and p.sigma_x else (0,)
        ys = (-tall, 0, tall) if tall >= finest and p.sigma_y else (0,)
        return shifted(state, np.reshape([(x, y) for y in ys for x in xs if x or y], (-1, 2)))

    def _rescaled(self, state: States, last: States) -> States:
        """The neighbours half a node away in scale, on the side of `last` only if the scale has changed.

        Stepping outwards would change the scale faster than the paper's draws do.
        """
        step = _SCALE_STEP / 2 * self._params.sigma_scale
        states = np.array([state, state])
        states[:, SCALE] += (-step, step)
        near = np.abs(states[:, SCALE] - last[SCALE]) < max(abs(state[SCALE] - last[SCALE]), 1.5 * step)
        shorter_sides = states[:, SCALE] * self._params.template_size * min(state[ASPECT], 1)
        return states[near & (shorter_sides >= SMALLEST_SIDE)]


def _without_repeats(states: States) -> States:
    """The distinct nodes of a lattice, by scale, then row by row."""
    states = states[np.lexsort(states.T[: SCALE + 1])]
    return states[np.append(True, np.any(states[1:] != states[:-1], axis=1))]


def make_sampler(params: PoolingParams, rng: np.random.Generator) -> ContinuousSampler:
    """No two particles share a patch once rotation, aspect or skew varies, so the lattice is then no use."""
    deforms = params.sigma_rotation or params.sigma_aspect or params.sigma_skew
    sampler = LatticeSampler if params.sampling == "lattice" and not deforms else ContinuousSampler
    return sampler(params, rng)
