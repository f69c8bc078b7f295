"""The template set and its update (section 3 and Algorithm 1 of Liu et al.)."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.patches import unit_length
from otbrun.maths.subspace import update_subspace
from otbrun.trackers.cvt.params import CollaborativeVotingParams
from otbrun.trackers.cvt.reconstruction import robust_reconstruction


class TemplateSet:
    """`vectors` holds the n templates, flat and of unit length. The first stays; the newest is last."""

    def __init__(self, params: CollaborativeVotingParams, images: NDArray[np.floating]) -> None:
        self._params = params
        self.vectors = unit_length(images.reshape(len(images), -1).astype(np.float64))
        self._subspace = update_subspace(None, self.vectors, params.rank)
        self._weights = np.zeros(len(images))
        self._results: list[NDArray[np.float64]] = []

    def observe(self, image: NDArray[np.floating], weights: NDArray[np.float64]) -> None:
        """Take a frame's result and the templates' weights on it. Every m-th call replaces a template."""
        p = self._params
        result = unit_length(image.ravel().astype(np.float64))
        reconstruction = robust_reconstruction(result, self._subspace, p.trivial_sparsity)
        # The root mean square pixel of a unit vector is 1 / template_size.
        occluded = np.abs(result - reconstruction) > p.occlusion_threshold / p.template_size
        self._results.append(np.where(occluded, reconstruction, result))
        self._weights += weights
        if len(self._results) < p.update_every:
            return
        self._subspace = update_subspace(self._subspace, np.array(self._results), p.rank, p.forgetting)
        if p.learn_first:
            reconstruction = robust_reconstruction(result, self._subspace, p.trivial_sparsity)
        self._replace_lightest(unit_length(reconstruction))
        self._results.clear()
        self._weights[:] = 0

    def _replace_lightest(self, template: NDArray[np.floating]) -> None:
        if len(self.vectors) > 1:
            lightest = 1 + self._weights[1:].argmin()
            self.vectors = np.vstack([np.delete(self.vectors, lightest, axis=0), template])
