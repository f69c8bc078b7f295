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
    judged = (~np.isnan(overlap)).nonzero()[0]
    lost = np.zeros(len(judged) + 2, bool)
    np.less(overlap[judged], LOST_BELOW, out=lost[1:-1])
    turns = (lost[1:] != lost[:-1]).nonzero()[0]
    edges = np.concatenate([judged, [len(overlap)]])[turns].reshape(-1, 2)
    spans = (
        first_frame + edges[(edges[:, 1] - edges[:, 0] >= SHORTEST_LOSS) | (edges[:, 1] == len(overlap))]
    ).tolist()
    return Losses(
        [(begin, end - 1) for begin, end in spans],
        [end for _, end in spans if end < first_frame + len(overlap)],
    )
