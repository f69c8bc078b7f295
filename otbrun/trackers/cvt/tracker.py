"""The tracking loop (section 4 of Liu et al.)."""

import numpy as np
from numpy.typing import NDArray

from otbrun.allocator import keep_freed_memory
from otbrun.maths.compiled.memory import aligned_zeros
from otbrun.maths.lasso.wide import wide_lasso
from otbrun.maths.motion import box_from_state, shifted, state_from_box
from otbrun.maths.unit_patches import cut_unit_patches
from otbrun.maths.warp import to_gray, warp
from otbrun.trackers.contract import Box, Frame
from otbrun.trackers.cvt.params import CollaborativeVotingParams
from otbrun.trackers.cvt.sampling import Sampler
from otbrun.trackers.cvt.templates import TemplateSet
from otbrun.trackers.cvt.voting import elect, template_weights

_DEFAULTS = CollaborativeVotingParams()


class CollaborativeVotingTracker:
    """Codes the templates' patches on the candidates' patches, and elects the candidate that they use most.

    `lasso(signals, atoms, sparsity)` is the solver in use.
    """

    def __init__(self, params: CollaborativeVotingParams = _DEFAULTS, seed: int = 0) -> None:
        self.params, self._seed, self.lasso = params, seed, wide_lasso
        if params.solver == "spams":
            from otbrun.maths.lasso.wide_spams import spams_lasso

            self.lasso = spams_lasso

    def init(self, frame: Frame, box: Box) -> None:
        p, rng = self.params, np.random.default_rng(self._seed)
        self.state = state_from_box(box, p.template_size)
        shifts = rng.normal(0, p.template_jitter, (p.templates, 2))
        shifts[0] = 0
        self.templates = TemplateSet(p, warp(to_gray(frame), shifted(self.state, shifts), p.template_size))
        self.sampler = Sampler(p, rng)
        self._signals, self._atoms = (
            aligned_zeros((count * p.positions, p.patch_size**2), np.float32)
            for count in (p.templates, p.particles)
        )
        keep_freed_memory()

    def update(self, frame: Frame) -> Box:
        p, gray = self.params, to_gray(frame)
        states = self.sampler.draw(self.state, gray.shape)
        candidates = warp(gray, states, p.template_size)
        signals, atoms = self._cut(self.templates.vectors, self._signals), self._cut(candidates, self._atoms)
        codes = self.lasso(signals, atoms, p.sparsity)
        responses = codes.reshape(p.templates, p.positions, p.particles, p.positions)
        winner = elect(responses)
        self.templates.observe(candidates[winner], template_weights(responses, winner))
        self.sampler.record_step(states[0], states[winner])
        self.state = states[winner]
        return box_from_state(self.state, p.template_size)

    def _cut(self, images: NDArray[np.floating], patches: NDArray[np.float32]) -> NDArray[np.float32]:
        """Fill `patches` from `images`, and return them as rows of unit length, image by image."""
        p = self.params
        squares = images.reshape(-1, p.template_size, p.template_size).astype(np.float32, copy=False)
        cut_unit_patches(squares, np.arange(len(patches)), p.patch_size, p.patch_stride, patches)
        return patches
