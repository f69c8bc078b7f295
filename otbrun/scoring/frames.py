"""Score placed runs frame by frame, by their data set's rules."""

from collections.abc import Sequence

import numpy as np

from otbrun.boxes import Floats
from otbrun.datasets.target import Target
from otbrun.metrics.definitions import SPEED, Metric
from otbrun.metrics.frames import FrameScores, Pairing
from otbrun.results.align import PlacedRun

Tally = dict[str, tuple[Floats | float, float]]
"""For each source of a metric, its value on one target and that target's weight in a mean."""


def score_frames(target: Target, runs: Sequence[PlacedRun]) -> FrameScores:
    """Score a target's runs as one series: officially each frame of each run weighs the same."""
    lengths = [len(run.rows) for run in runs]
    boxes, truth = np.empty((2, 4, sum(lengths)))
    visible, is_first = np.zeros((2, sum(lengths)), bool)
    begin = 0
    for run, length in zip(runs, lengths, strict=True):
        here, rows = slice(begin, begin + length), slice(run.row, run.row + length)
        boxes[:, here], truth[:, here], visible[here] = run.rows.T, target.rows[rows].T, target.visible[rows]
        boxes[:, begin], is_first[begin] = truth[:, begin], True
        begin += length
    with np.errstate(all="ignore"):
        return target.dataset.measure(target, Pairing(boxes, truth, visible, is_first))


def tally(target: Target, frames: FrameScores) -> Tally:
    """Sum frames up in the curves and the means that the data set's metrics are read from."""
    dataset, found = target.dataset, Tally()
    for metric in dataset.metrics:
        if metric.source_key not in found and metric.source != SPEED:
            value, count = _source(metric, frames)
            is_dropped = (
                dataset.drops_empty_curves and metric.source_key in dataset.curves and not np.any(value)
            )
            weight = count if dataset.pools_frames or metric.pools_frames else min(count, 1)
            found[metric.source_key] = value, 0 if is_dropped else weight
    return found


def _source(metric: Metric, frames: FrameScores) -> tuple[Floats | float, int]:
    if isinstance(metric.source, str):
        values = frames.measures[metric.source][frames.judged]
        # No box is no overlap, but it has no distance.
        values = np.fmax(values, 0) if metric.source == "overlap" else values[np.isfinite(values)]
        return values.sum() / len(values) if len(values) else np.nan, len(values)
    values = frames.measures[metric.source.measure]
    values = values if frames.counted is None else values[frames.counted]
    return metric.source.shares(values) if len(values) else metric.source.thresholds * np.nan, len(values)
