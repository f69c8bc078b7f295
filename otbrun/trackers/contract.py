"""What a tracker is."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

type Frame = NDArray[np.uint8]
"""H x W x 3, RGB."""

type Box = tuple[float, float, float, float]
"""x, y, w, h. The origin is 0: the box covers pixels x to x + w - 1."""


class Tracker(Protocol):
    """One instance follows one target through one run.

    It may keep a float attribute `confidence`, which is stored after each `update`.
    """

    def init(self, frame: Frame, box: Box) -> None:
        """Learn the target in `box`."""

    def update(self, frame: Frame) -> Sequence[float] | NDArray[np.floating] | None:
        """Return the target's box in the next frame, or None where it is lost."""
