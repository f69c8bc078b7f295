"""The tracking loop (Algorithm 3 of Ma et al.), and the four trackers that differ in their pooling."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.lasso.coding import NativeCoder, SpamsCoder
from otbrun.maths.motion import box_from_state, state_from_box
from otbrun.maths.warp import to_gray
from otbrun.trackers.contract import Box, Frame
from otbrun.trackers.tpt.appearance import Appearance
from otbrun.trackers.tpt.dictionary import first_dictionary
from otbrun.trackers.tpt.encoder import Encoder
from otbrun.trackers.tpt.params import PoolingParams, TensorPoolingParams, VectorPoolingParams
from otbrun.trackers.tpt.pooling import pool_average, pool_max, pool_tensor
from otbrun.trackers.tpt.sampling import States, make_sampler
from otbrun.trackers.tpt.tensors import Tensors

_TENSOR_DEFAULTS, _VECTOR_DEFAULTS = TensorPoolingParams(), VectorPoolingParams()


class PoolingTracker:
    """A particle filter over sparse codes. After `update`, `state` is the winner and `score` its score."""

    def __init__(self, params: PoolingParams, seed: int, new_appearance: Callable[[], Appearance]) -> None:
        self.params, self._seed, self._new_appearance = params, seed, new_appearance

    def init(self, frame: Frame, box: Box) -> None:
        p, gray, rng = self.params, to_gray(frame), np.random.default_rng(self._seed)
        self.state = state_from_box(box, p.template_size)
        self.dictionary = first_dictionary(gray, self.state, p, rng)
        coder = (SpamsCoder if p.solver == "spams" else NativeCoder)(self.dictionary, p.sparsity)
        self.encode = Encoder(coder, p.template_size, p.patch_size, p.patch_stride)
        self.sampler, self.appearance = make_sampler(p, rng), self._new_appearance()
        self._learn(gray, self.encode(gray, self.state[None]), is_kept=True)

    def update(self, frame: Frame) -> Box:
        gray = to_gray(frame)
        self.state, self.score, _, tensor = self.sampler.search(
            self.state, gray.shape, partial(self._score, gray)
        )
        self._learn(gray, tensor, self.appearance.accepts(self.score))
        return box_from_state(self.state, self.params.template_size)

    def _score(
        self, gray: NDArray[np.uint8], states: States, priors: NDArray[np.float64], leaders: int
    ) -> tuple[NDArray[np.float64], Tensors]:
        tensors = self.encode(gray, states)
        return self.appearance.scores(tensors, priors, leaders), tensors

    def _learn(self, gray: NDArray[np.uint8], target: Tensors, is_kept: bool) -> None:
        if is_kept:
            self.appearance.learn_target(target)
        if self.appearance.positive is not None and (is_kept or self.params.negatives_every_frame):
            self.appearance.learn_background(self.encode(gray, self.sampler.negatives(self.state)))


class TensorPoolingTracker(PoolingTracker):
    """TPT: the codes keep their positions, and each mode of the tensor has a subspace."""

    def __init__(self, params: TensorPoolingParams = _TENSOR_DEFAULTS, seed: int = 0) -> None:
        ranks = params.atom_rank, params.row_rank, params.column_rank
        super().__init__(
            params, seed, partial(Appearance, params, pool_tensor, params.rank, ranks, params.mode_weight)
        )


class AveragePoolingTracker(PoolingTracker):
    """APT: PCA of the codes' mean."""

    def __init__(self, params: VectorPoolingParams = _VECTOR_DEFAULTS, seed: int = 0) -> None:
        super().__init__(params, seed, partial(Appearance, params, pool_average, params.rank))


class MaxPoolingTracker(PoolingTracker):
    """MPT: PCA of the codes' maximum."""

    def __init__(self, params: VectorPoolingParams = _VECTOR_DEFAULTS, seed: int = 0) -> None:
        super().__init__(params, seed, partial(Appearance, params, pool_max, params.rank))


class ConcatenationPoolingTracker(PoolingTracker):
    """CPT: PCA of the codes strung together."""

    def __init__(self, params: VectorPoolingParams = _VECTOR_DEFAULTS, seed: int = 0) -> None:
        super().__init__(params, seed, partial(Appearance, params, pool_tensor, params.rank))
