"""The window's tensor: its channels, and the mode-1 subspace that compresses them."""

import math

import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.tpcf.code_tensor import Palette, learn_signless_atoms, pooled_codes
from otbrun.trackers.tpcf.gradient_histograms import CELL, gradient_histograms
from otbrun.trackers.tpcf.params import TensorCorrelationParams
from otbrun.trackers.tpcf.resample import halve, hann
from otbrun.trackers.tpcf.window import Picture, Window, around

_PATCH = 3
"""Pixels along a patch, at two pixels a cell."""
_WHITENING = 0.5
"""Directions are brought to one variance, but for those weaker than this share of the mean."""


class FeatureTensor:
    """Learns the dictionaries and the subspace from the first window. They stay fixed after it."""

    def __init__(self, params: TensorCorrelationParams, first: Window) -> None:
        self._params = params
        rng, middle = np.random.default_rng(0), np.zeros(2)
        if params.atoms:
            target = around(halve(first.picture.gray), middle, first.extent + _PATCH - 1)
            self._atoms = learn_signless_atoms(target, _PATCH, params.atoms, rng)
        if params.colours:
            nearby = around(first.picture.colour, middle, np.full(2, params.cells / 2))
            self._palette = Palette(nearby[::2, ::2], params.colours, rng)
        self._basis = self._learn_basis(first.picture)

    def __call__(self, picture: Picture) -> NDArray[np.float32]:
        """cells x cells x C."""
        cells = len(picture.gray) // CELL
        tensor, start = np.zeros((cells**2, self._basis.shape[1]), np.float32), 0
        for block in self._blocks(picture):
            end = start + block.shape[1]
            tensor += block @ (self._basis[start:end] * _gain(block))
            start = end
        return tensor.reshape(cells, cells, -1)

    def _blocks(self, picture: Picture) -> list[NDArray[np.float32]]:
        """Each kind of channel, with a row for each cell."""
        params, blocks = self._params, []
        if params.gradients:
            blocks.append(gradient_histograms(picture.gray[None]))
        if params.atoms:
            blocks.append(pooled_codes(halve(picture.gray), self._atoms, params.sparsity))
        if params.colours:
            blocks.append(self._palette.codes(halve(picture.colour)))
        return [block.reshape(-1, block.shape[-1]) for block in blocks]

    def _learn_basis(self, picture: Picture) -> NDArray[np.float32]:
        """Channels x C: the principal directions of the cells, those near the target weighing most."""
        cells = np.hstack([block * _gain(block) for block in self._blocks(picture)]).astype(np.float64)
        rank = min(self._params.rank or cells.shape[1], cells.shape[1])
        weights = hann(self._params.cells).ravel()
        centred = cells - np.average(cells, axis=0, weights=weights)
        _, spreads, directions = np.linalg.svd(centred * weights[:, None], full_matrices=False)
        shares = spreads[:rank] ** 2 / (np.sum(spreads[:rank] ** 2) + 1e-12)
        return (directions[:rank].T / np.sqrt(shares + _WHITENING / rank)).astype(np.float32, order="C")


def _gain(block: NDArray[np.float32]) -> float:
    """The factor that brings a block's mean square to 1."""
    values = block.ravel(order="K")
    return 1 / math.sqrt(float(values @ values) / values.size + 1e-6)
