"""What the tracker knows of the target and its background, and the score that follows from it."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.tpt.params import PoolingParams
from otbrun.trackers.tpt.tensor_learning import IncrementalLearner, learn_at_once
from otbrun.trackers.tpt.tensor_model import TensorModel
from otbrun.trackers.tpt.tensors import Tensors, intersections

_FIRST_ROUND = 8  # Tensors scored beside the likeliest leaders, to set the bar for the rest.
_ROUNDING = 1e-3  # The share by which a bound is raised, well above float32's error.


class Appearance:
    """Positive and negative subspaces of pooled codes. Without `mode_ranks` they are vector PCA."""

    def __init__(
        self,
        params: PoolingParams,
        pool: Callable[[Tensors], Tensors],
        rank: int,
        mode_ranks: Sequence[int] = (),
        mode_weight: float = 0.0,
    ) -> None:
        self._params, self._pool = params, pool
        self._rank, self._mode_ranks, self._mode_weight = rank, mode_ranks, mode_weight
        self._learner = IncrementalLearner(mode_ranks, rank, params.forgetting)
        self._first: NDArray[np.float32]
        self._waiting: list[NDArray[np.float32]] = []
        self.positive: TensorModel | None = None
        self.negative: TensorModel | None = None

    def scores(self, tensors: Tensors, priors: NDArray[np.float64], leaders: int) -> NDArray[np.float64]:
        """The log-likelihood of eq. 11 or, until there are models, the intersection with frame 1.

        It may be -inf for a tensor whose score plus prior cannot be among the `leaders` best. No error
        exceeds the distance from the model's mean, and that bound spares most tensors the negative model.
        """
        if self.positive is None or self.negative is None:
            return intersections(tensors, self._first)
        pooled = self._pool(tensors)
        *errors, distances = self.positive.squared_errors(pooled, self.negative)
        as_target = self._cost(*errors)
        ceilings = self._cost(distances, distances) * (1 + _ROUNDING) - as_target + priors
        scores = np.full(len(priors), -np.inf)
        chosen = np.argsort(-ceilings)[: leaders + _FIRST_ROUND]
        while len(chosen):
            scores[chosen] = (
                self._cost(*self.negative.squared_errors(pooled.take(chosen))) - as_target[chosen]
            )
            bar = np.sort(scores + priors)[-leaders:][0]
            chosen = np.flatnonzero((ceilings >= bar) & (scores == -np.inf))
        return scores

    def accepts(self, score: float) -> bool:
        """Whether a result is fit to learn from (eq. 12). Those of the first frames all are."""
        return self.positive is None or score > self._params.update_threshold

    def learn_target(self, target: Tensors) -> None:
        """Keep one result, and update the positive model if enough are waiting."""
        if self.positive is None and not self._waiting:
            self._first = target.dense()[0]
        self._waiting.append(self._pool(target).dense())
        due = self._params.startup_frames if self.positive is None else self._params.update_every
        if len(self._waiting) == due:
            self.positive, self._waiting = self._learner.update(np.concatenate(self._waiting)), []

    def learn_background(self, samples: Tensors) -> None:
        """Rebuild the negative model."""
        self.negative = learn_at_once(self._pool(samples), self._mode_ranks, self._rank)

    def _cost(self, by_mode: NDArray[np.float64], whole: NDArray[np.float64]) -> NDArray[np.float64]:
        """γ RE1 + (1 − γ) RE2 (eq. 9), from the squared errors."""
        if not self._params.squared_errors:
            by_mode, whole = np.sqrt(by_mode), np.sqrt(whole)
        return self._mode_weight * by_mode + (1 - self._mode_weight) * whole
