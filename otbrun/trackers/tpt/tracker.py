"""The tracking loop (Algorithm 3 of Ma et al.), and the four trackers that differ in their pooling."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.dictionary import learn_dictionary
from otbrun.maths.lasso.coding import NativeCoder, SpamsCoder
from otbrun.maths.motion import box_from_state, shifted, state_from_box
from otbrun.maths.patches import extract_patches, unit_length
from otbrun.maths.warp import to_gray, warp
from otbrun.trackers.contract import Box, Frame
from otbrun.trackers.tpt.appearance import Appearance
from otbrun.trackers.tpt.encoder import Encoder
from otbrun.trackers.tpt.params import PoolingParams, TensorPoolingParams, VectorPoolingParams
from otbrun.trackers.tpt.pooling import pool_average, pool_concatenation, pool_max, pool_tensor
from otbrun.trackers.tpt.sampling import States, make_sampler
from otbrun.trackers.tpt.tensors import Tensors

_TENSOR_DEFAULTS, _VECTOR_DEFAULTS = TensorPoolingParams(), VectorPoolingParams()
_ONE_PIXEL_SHIFTS = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]


class PoolingTracker:
    """A particle filter over sparse codes. After `update`, `state` is the winner and `score` its score."""

    def __init__(self, params: PoolingParams, seed: int, new_appearance: Callable[[], Appearance]) -> None:
        self.params, self._seed, self._new_appearance = params, seed, new_appearance

    def init(self, frame: Frame, box: Box) -> None:
        p, gray, rng = self.params, to_gray(frame), np.random.default_rng(self._seed)
        self.state = state_from_box(box, p.template_size)
        templates = warp(gray, shifted(self.state, _ONE_PIXEL_SHIFTS), p.template_size).astype(np.float64)
        patches = unit_length(extract_patches(templates, p.patch_size, p.patch_stride))
        self.dictionary = learn_dictionary(patches.reshape(-1, p.patch_size**2), p.atoms, rng)
        coder = (SpamsCoder if p.solver == "spams" else NativeCoder)(self.dictionary, p.sparsity)
        self.encode = Encoder(coder, p.template_size, p.patch_size, p.patch_stride)
        self.sampler, self.appearance = make_sampler(p, rng), self._new_appearance()
        self._learn(gray, self.encode(gray, self.state[None]))

    def update(self, frame: Frame) -> Box:
        gray = to_gray(frame)
        self.state, self.score, _, tensor = self.sampler.search(
            self.state, gray.shape, partial(self._score, gray)
        )
        if self.appearance.accepts(self.score):
            self._learn(gray, tensor)
        return box_from_state(self.state, self.params.template_size)

    def _score(self, gray: NDArray[np.uint8], states: States) -> tuple[NDArray[np.float64], Tensors]:
        tensors = self.encode(gray, states)
        return self.appearance.scores(tensors), tensors

    def _learn(self, gray: NDArray[np.uint8], target: Tensors) -> None:
        self.appearance.learn(target, lambda: self.encode(gray, self.sampler.negatives(self.state)))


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
        super().__init__(params, seed, partial(Appearance, params, pool_concatenation, params.rank))
