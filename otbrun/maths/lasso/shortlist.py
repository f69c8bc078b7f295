"""The atoms that a signal of `wide` tries between two passes over the whole dictionary, chosen roughly."""

import numpy as np
from numpy.typing import NDArray

from otbrun.maths.compiled.jit import leaf
from otbrun.maths.compiled.lanes import below, load, store, where, zeros_like
from otbrun.maths.compiled.memory import dot, get

HANDS = 64
"""The longest shortlist. A longer one makes fewer passes, but dearer steps."""


@leaf
def make_shortlist(scores: NDArray, members: NDArray, sparsity: float, shortlist: NDArray) -> tuple[int, int]:
    """Deal the atoms into hands, which needs no sorting, and list the best of each that scores above λ.

    The scores of `members` become -inf. Return the best atom of all, and the list's length.
    """
    for atom in members:
        scores[atom] = -np.inf
    best = load(scores, 0, HANDS)
    deals = zeros_like(best)
    for deal in range(1, len(scores) // HANDS):
        dealt = load(scores, deal * HANDS, HANDS)
        better = below(best, dealt)
        best, deals = where(better, dealt, best), where(better, deal, deals)
    store(shortlist, 0, deals)
    steepest = listed = 0
    for hand in range(HANDS):
        atom = int(shortlist[hand]) * HANDS + hand
        steepest = atom if get(scores, atom) > get(scores, steepest) else steepest
        shortlist[listed] = atom
        listed += get(scores, atom) > sparsity
    return steepest, listed


@leaf
def next_atom(
    atoms: NDArray, residual: NDArray, sparsity: float, shortlist: NDArray, listed: int, last: int
) -> tuple[int, int]:
    """Strike off `last` and the atoms that no longer help. Return the steepest, or -1, and the new length."""
    steepest, bar, kept = -1, sparsity, 0
    for place in range(listed):
        atom = int(shortlist[place])
        score = dot(atoms[atom], residual) if atom != last else -np.inf
        shortlist[kept] = atom
        kept += score > sparsity
        if score > bar:
            steepest, bar = atom, score
    return steepest, kept
