"""How far a mean would move with another draw of targets and of seeds.

Targets are resampled, and all trackers see the same resamples, so that a difference is paired. That already
covers the luck of a seed that differs from target to target. What a seed does to all targets alike is
resampled too, for each tracker apart; it is the part of the seeds' spread that such luck does not explain.
Counting all of the spread again would hide real leads.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from otbrun.boxes import Floats
from otbrun.scoring.scores import TrackerScores, weighted_mean

RESAMPLES = 10_000
FEWEST_TARGETS = 6
"""With fewer, even a lead on every target happens by chance more than once in twenty."""

_BATCH = 500
_Z = 1.959964

type Interval = tuple[float, float]


@dataclass(frozen=True)
class Standing:
    """95% intervals; None with too few targets. The leader has no difference."""

    interval: Interval | None = None
    difference: float | None = None
    """The score less the leader's."""
    difference_interval: Interval | None = None

    @property
    def is_clear(self) -> bool:
        """Whether the difference earns a star."""
        return (
            self.difference_interval is not None
            and min(self.difference_interval) * max(self.difference_interval) > 0
        )


def standings(trackers: Sequence[TrackerScores], metric: str, most: float = np.inf) -> list[Standing]:
    """Compare each tracker with the first, on scores from 0 to `most`.

    The draws are seeded, and `interval` ignores the others.
    """
    scores = [tracker.score(metric) for tracker in trackers]
    targets = trackers[0].values[metric].shape[1]
    differences = [None, *(None if np.isnan(d := score - scores[0]) else d for score in scores[1:])]
    if targets < FEWEST_TARGETS:
        return [Standing(difference=difference) for difference in differences]
    found = []
    by_target = _target_deviations(trackers, metric, scores)
    lead = by_target[0] + _seed_deviations(trackers[0], metric, stream=1)
    for tracker, score, difference, deviations in zip(trackers, scores, differences, by_target, strict=True):
        own = deviations + _seed_deviations(tracker, metric, stream=2)
        is_paired = difference is not None and tracker.knows_targets and trackers[0].knows_targets
        paired = _interval(score - scores[0] + own - lead, -most, most) if is_paired else None
        found.append(Standing(_interval(score + own, 0, most), difference, paired))
    return found


def _target_deviations(trackers: Sequence[TrackerScores], metric: str, scores: list[float]) -> Floats:
    """Trackers x resamples: how far each mean moves. With few targets it is widened, as Student's t is."""
    weights = np.array([tracker.weights[metric].sum(axis=0) for tracker in trackers])
    sums = np.array(
        [
            np.where(t.weights[metric] == 0, 0, t.values[metric] * t.weights[metric]).sum(axis=0)
            for t in trackers
        ]
    )
    targets = weights.shape[1]
    centred = (sums - np.array(scores)[:, None] * weights).astype(np.float32)
    with np.errstate(all="ignore"):
        is_even = (weights == weights[:, :1]).all()
        totals = (
            weights.sum(axis=1, keepdims=True) if is_even else weights.astype(np.float32) @ _counts(targets)
        )
        return (
            centred
            @ _counts(targets)
            / totals
            * np.sqrt(targets / (targets - 1))
            * _student(targets - 1)
            / _Z
        )


@lru_cache(maxsize=1)
def _counts(targets: int) -> np.ndarray:
    """Targets x resamples: how often each is drawn."""
    rng, offsets = np.random.default_rng(0), np.arange(_BATCH)[:, None] * targets
    counts = np.empty((RESAMPLES, targets), np.float32)
    for first in range(0, RESAMPLES, _BATCH):
        draws = rng.integers(targets, size=(_BATCH, targets), dtype=np.uint32) + offsets
        counts[first : first + _BATCH] = np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape)
    return counts.T


def _seed_deviations(tracker: TrackerScores, metric: str, stream: int) -> Floats | float:
    values, weights, seeds = tracker.values[metric], tracker.weights[metric], tracker.seeds
    if seeds < 2:
        return 0.0
    effects = weighted_mean(values, weights, 1)
    effects -= effects.mean()
    luck = (
        np.nan_to_num(values - values.mean(axis=0) - effects[:, None])
        * weights
        / weights.sum(axis=1)[:, None]
    )
    explained = (luck**2).sum() * values.shape[1] / (values.shape[1] - 1)
    spread = (effects**2).sum()
    if not spread > explained:
        return 0.0
    draws = np.random.default_rng(stream).integers(seeds, size=(RESAMPLES, seeds))
    shared = 1 - explained / spread
    # A few seeds give their own spread poorly, so it is widened as in a t test of two trackers.
    widening = 1 + (_student(2 * (seeds - 1)) / _Z - 1) * shared**2
    return effects[draws].mean(axis=1) * np.sqrt(shared * seeds / (seeds - 1)) * widening


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t, by Fisher's expansion: 3% low at 2 degrees of freedom, less with more.

    >>> round(_student(10), 2)
    2.23
    """
    return (
        _Z
        + (_Z**3 + _Z) / (4 * freedom)
        + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
        + 2.555 / freedom**3
    )


def _interval(means: Floats, least: float, most: float) -> Interval | None:
    """The widening can take a mean past what a score can be."""
    tail = RESAMPLES // 40
    low, high = np.sort(means)[[tail, -tail - 1]].clip(least, most).tolist()
    return None if np.isnan(high) else (low, high)
