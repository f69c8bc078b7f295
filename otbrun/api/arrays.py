"""`load` and `score`: a data set and its scores as arrays, on the same code as the commands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from otbrun.api.common import Names
from otbrun.files import PathLike

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from otbrun.scoring.arrays import Clip, Scores


def load(
    data: PathLike | None = None,
    *,
    dataset: str | None = None,
    set_name: str | None = None,
    seq: Names = None,
) -> dict[str, Clip]:
    """Return the targets that `track` would run on, by name. Nothing is read before it is used."""
    from otbrun.datasets.data import open_data
    from otbrun.scoring.arrays import Clips

    found = open_data(data, dataset)
    targets = found.select(found.subset(set_name), seq)
    found.refuse_twins(targets)
    return Clips(targets, found.spellings)


def score(boxes: ArrayLike, truth: Clip | ArrayLike) -> Scores:
    """Score a 0-based box for each frame, with NaN or None where the target was lost.

    A target from `load` is scored by its data set's rules, and an array of truth as one's own sequences are.
    """
    from otbrun.scoring.arrays import score_boxes

    return score_boxes(boxes, truth)
