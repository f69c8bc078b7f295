"""Score placed runs frame by frame, by their data set's rules."""

from collections.abc import Sequence
from itertools import accumulate
from math import isfinite

import numpy as np

from otbrun.boxes import Floats
from otbrun.datasets.target import Target
from otbrun.metrics.definitions import SPEED
from otbrun.metrics.frames import FrameScores, Pairing
from otbrun.results.align import PlacedRun

type Tally = dict[str, tuple[Floats | float, float]]
"""For each source of a metric, its value on one target and that target's weight in a mean."""


def score_frames(target: Target, runs: Sequence[PlacedRun]) -> FrameScores:
    """Score a target's runs as one series: officially each frame of each run weighs the same."""
    spans = [slice(run.row, run.row + len(run.rows)) for run in runs]
    boxes = np.concatenate([run.rows.T for run in runs], axis=1)
    truth = np.concatenate([target.rows[span].T for span in spans], axis=1)
    visible = np.concatenate([target.visible[span] for span in spans])
    firsts = np.array([0, *accumulate(len(run.rows) for run in runs[:-1])])
    is_first = np.zeros(len(visible), bool)
    boxes[:, firsts], is_first[firsts] = truth[:, firsts], True
    with np.errstate(all="ignore"):
        return target.dataset.measure(target, Pairing(boxes, truth, visible, is_first))


def tally(target: Target, frames: FrameScores) -> Tally:
    """Sum frames up in the curves and the means that the data set's metrics are read from."""
    dataset = target.dataset
    found: Tally = {}
    for key, curve in dataset.curves.items():
        values = frames.measures[curve.measure]
        values = values if frames.counted is None else values[frames.counted]
        shares = curve.shares(values) if len(values) else curve.thresholds * np.nan
        is_dropped = dataset.drops_empty_curves and shares[0] == shares[-1] == 0
        found[key] = shares, 0 if is_dropped else len(values) if dataset.pools_frames else min(len(values), 1)
    for metric in dataset.metrics:
        if (key := metric.source_key) != SPEED and key not in found:
            mean, count = _mean(frames.measures[key][frames.judged], key)
            found[key] = mean, count if dataset.pools_frames or metric.pools_frames else min(count, 1)
    return found


def _mean(values: Floats, measure: str) -> tuple[float, int]:
    if not isfinite(total := values.sum()):  # No box is no overlap, but it has no distance.
        values = np.fmax(values, 0) if measure == "overlap" else values[np.isfinite(values)]
        total = values.sum()
    return total / len(values) if len(values) else np.nan, len(values)
