"""Where a run starts. Each data set says where those of its protocols do."""

from dataclasses import dataclass

import numpy as np

from otbrun.boxes import Floats


@dataclass(frozen=True)
class Start:
    """The beginning of a run, which goes on to the last frame."""

    label: str
    """Empty under OPE, 01 to 20 under TRE, the kind of shift under SRE."""
    row: int
    """The row of the ground truth, from 0."""
    box: Floats
    fit_to_image: bool = False
    """Whether the box still has to be fitted to the image, as under SRE."""


def fit_to_image(box: Floats, width: int, height: int) -> Floats:
    """Move a box in from the left and top, and trim it at the right and bottom."""
    corner = np.maximum(box[:2], 0)
    return np.concatenate([corner, np.minimum(box[2:], (width, height) - corner)])
