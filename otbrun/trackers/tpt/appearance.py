"""What the tracker knows of the target and its background, and the score that follows from it."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.threads import together
from otbrun.trackers.tpt.params import PoolingParams
from otbrun.trackers.tpt.tensor_learning import IncrementalLearner, learn_at_once
from otbrun.trackers.tpt.tensor_model import TensorModel
from otbrun.trackers.tpt.tensors import Tensors, intersections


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

    def scores(self, tensors: Tensors) -> NDArray[np.float64]:
        """The log-likelihood of eq. 11 or, until there are models, the intersection with frame 1."""
        if self.positive is None or self.negative is None:
            return intersections(tensors, self._first)
        pooled = self._pool(tensors)
        as_background, as_target = together(
            partial(self._costs, self.negative, pooled), partial(self._costs, self.positive, pooled)
        )
        return as_background - as_target

    def accepts(self, score: float) -> bool:
        """Whether a result is fit to learn from (eq. 12). Those of the first frames all are."""
        return self.positive is None or score > self._params.update_threshold

    def learn(self, target: Tensors, background: Callable[[], Tensors]) -> None:
        """Keep one result, update the positive model if enough are waiting, and rebuild the negative one."""
        if self.positive is None and not self._waiting:
            self._first = target.dense()[0]
        self._waiting.append(self._pool(target).dense())
        due = self._params.startup_frames if self.positive is None else self._params.update_every
        if len(self._waiting) == due:
            self.positive, self._waiting = self._learner.update(np.concatenate(self._waiting)), []
        if self.positive is not None:
            self.negative = learn_at_once(self._pool(background()), self._mode_ranks, self._rank)

    def _costs(self, model: TensorModel, pooled: Tensors) -> NDArray[np.float64]:
        by_mode, whole = model.squared_errors(pooled)
        if not self._params.squared_errors:
            by_mode, whole = np.sqrt(by_mode), np.sqrt(whole)
        return self._mode_weight * by_mode + (1 - self._mode_weight) * whole
