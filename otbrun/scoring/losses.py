"""Where a tracker lost its target, and where it found it again."""

from dataclasses import dataclass

import numpy as np

from otbrun.boxes import Floats

LOST_BELOW = 0.1
SHORTEST_LOSS = 5


@dataclass(frozen=True)
class Losses:
    """Image numbers; spans include both ends."""

    spans: list[tuple[int, int]]
    recoveries: list[int]

    @property
    def first(self) -> int | None:
        return self.spans[0][0] if self.spans else None


def find_losses(overlap: Floats, first_frame: int) -> Losses:
    """Find the spans of overlap under `LOST_BELOW` that last `SHORTEST_LOSS` frames, or to the end.

    A frame that is not judged, whose overlap is NaN, continues the state of the one before it.

    >>> find_losses(np.array([1, 0, 1, 0, 0, 0, 0, 0, 0.6, 0]), first_frame=1)
    Losses(spans=[(4, 8), (10, 10)], recoveries=[9])
    """
    frames = len(overlap)
    if not (overlap < LOST_BELOW).any():
        return Losses([], [])
    last_valid = np.maximum.accumulate(np.where(np.isnan(overlap), 0, np.arange(frames)))
    lost = ~(overlap[last_valid] >= LOST_BELOW) & (last_valid > 0)
    edges = np.flatnonzero(np.diff(lost, prepend=False, append=False)).reshape(-1, 2).tolist()
    spans = [(begin, end) for begin, end in edges if end - begin >= SHORTEST_LOSS or end == frames]
    return Losses(
        [(first_frame + begin, first_frame + end - 1) for begin, end in spans],
        [first_frame + end for _, end in spans if end < frames],
    )
