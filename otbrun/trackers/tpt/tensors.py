"""Pooled tensors that stay sparse: a grid of references into one list of codes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import kernel
from otbrun.maths.lasso.coding import Codes


@dataclass(frozen=True)
class Tensors:
    """N tensors of R x C x L. The paper's modes 1, 2 and 3 are L, R and C, and its mode 4 is N."""

    codes: Codes
    index: NDArray[np.uint32]
    """N x R x C: the code at each position."""

    def __len__(self) -> int:
        return len(self.index)

    def __getitem__(self, which: slice | list[int]) -> "Tensors":
        return Tensors(self.codes, self.index[which])

    @property
    def shape(self) -> tuple[int, int, int]:
        """R, C, L."""
        return self.index.shape[1], self.index.shape[2], self.codes.length

    @property
    def flat_index(self) -> NDArray[np.uint32]:
        """N x RC."""
        return self.index.reshape(len(self), -1)

    @cached_property
    def energies(self) -> NDArray[np.float64]:
        """N squared Frobenius norms."""
        energies = np.zeros(len(self))
        _energies(self.codes, self.flat_index, np.empty(len(self.codes.starts)), energies)
        return energies

    def dense(self) -> NDArray[np.float32]:
        """N x R x C x L."""
        return dense_codes(self.codes, self.index.ravel()).reshape(len(self), *self.shape)


def dense_codes(codes: Codes, which: NDArray[np.uint32]) -> NDArray[np.float32]:
    """The N codes in `which`, as N x L."""
    rows = np.zeros((len(which), codes.length), np.float32)
    _expand(codes, which, rows)
    return rows


def intersections(tensors: Tensors, reference: NDArray[np.float32]) -> NDArray[np.float64]:
    """Each tensor's histogram intersection with a non-negative R x C x L one: the sum of the minima."""
    starts = range(0, len(tensors), 16)
    sums = [np.minimum(tensors[i : i + 16].dense(), reference).sum(axis=(1, 2, 3)) for i in starts]
    return np.concatenate(sums, dtype=np.float64)


@kernel
def _expand(codes: Codes, which: NDArray, rows: NDArray) -> None:
    starts, atoms, values, _ = codes
    for n in range(len(which)):
        for entry in range(starts[which[n]], starts[which[n] + 1]):
            rows[n, atoms[entry]] = values[entry]


@kernel
def _energies(codes: Codes, index: NDArray, known: NDArray, energies: NDArray) -> None:
    starts, _, values, _ = codes
    for code in range(len(starts) - 1):
        energy = 0.0
        for entry in range(starts[code], starts[code + 1]):
            energy += np.float64(values[entry]) * values[entry]
        known[code] = energy
    for n in range(len(index)):
        energy = 0.0
        for position in range(index.shape[1]):
            energy += known[index[n, position]]
        energies[n] = energy
