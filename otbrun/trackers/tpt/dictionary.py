"""The dictionary: k-means++ centres of the target's patches in the first frame."""

import warnings

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.dictionary import learn_dictionary
from otbrun.maths.motion import shifted
from otbrun.maths.patches import extract_patches, unit_length
from otbrun.maths.warp import warp
from otbrun.trackers.tpt.params import PoolingParams

_ONE_PIXEL_SHIFTS = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]


def first_dictionary(
    gray: NDArray[np.uint8], state: NDArray[np.float64], params: PoolingParams, rng: np.random.Generator
) -> NDArray[np.float64]:
    """L x G atoms of unit length, from the template of `state` and its eight shifts by one pixel."""
    p = params
    templates = warp(gray, shifted(state, _ONE_PIXEL_SHIFTS), p.template_size).astype(np.float64)
    patches = unit_length(extract_patches(templates, p.patch_size, p.patch_stride))
    cluster = learn_dictionary if p.clustering == "native" else _by_scikit_learn
    return cluster(patches.reshape(-1, p.patch_size**2), p.atoms, rng)


def _by_scikit_learn(patches: NDArray, atoms: int, rng: np.random.Generator) -> NDArray:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    clusters = KMeans(min(atoms, len(patches)), n_init=1, random_state=int(rng.integers(2**32)))
    # It warns of a flat target, which has fewer distinct patches than atoms. Repeated atoms do no harm.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return unit_length(clusters.fit(patches).cluster_centers_)
