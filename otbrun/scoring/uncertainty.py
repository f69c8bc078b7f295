"""How far a mean over targets would move with another draw of targets."""

import numpy as np

from otbrun.boxes import Floats

RESAMPLES = 10_000
_BATCH = 500


def bootstrap_intervals(scores: Floats) -> Floats:
    """Return the 95% percentile interval of each row's mean (rows x targets gives rows x 2).

    Every row sees the same resamples, from a fixed seed, so a row of differences gives a paired interval and
    a tracker's interval does not depend on its company. One target gives no interval.
    """
    rows, targets = scores.shape
    if targets < 2:
        return np.full((rows, 2), np.nan)
    rng = np.random.default_rng(0)
    means = np.empty((rows, RESAMPLES))
    offsets = np.arange(_BATCH)[:, None] * targets
    for first in range(0, RESAMPLES, _BATCH):
        draws = rng.integers(targets, size=(_BATCH, targets)) + offsets
        counts = np.bincount(draws.ravel(), minlength=_BATCH * targets).reshape(_BATCH, targets)
        means[:, first : first + _BATCH] = scores @ counts.T / targets
    means.sort(axis=1)
    tail = RESAMPLES // 40
    return means[:, [tail, -tail - 1]]
