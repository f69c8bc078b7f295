"""One tracker's scores, by seed and target, and their means."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from otbrun.boxes import Floats
from otbrun.scoring.losses import Losses

type Group = Sequence[int] | slice
"""Some targets, by their indices."""
ALL = slice(None)


@dataclass(eq=False)
class TrackerScores:
    """What a source does not give is NaN."""

    name: str
    values: dict[str, Floats]
    """Seeds x targets, by the key of each of the data set's metrics."""
    weights: dict[str, Floats]
    """What each of those weighs in a mean."""
    curves: dict[str, tuple[Floats, Floats]] = field(default_factory=dict)
    """Seeds x targets x thresholds, with their weights, by the curve's key. Published trackers have none."""
    losses: dict[str, list[Losses]] = field(default_factory=dict)
    """By target, for each seed's first run. Empty for a tracker without boxes."""
    kind: str = ""
    """The tracker that its records name, of which it may be one variant."""
    parameters: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)
    """What its runs depended on that has changed since."""
    published: bool = False
    knows_targets: bool = True
    """False for saved curves whose targets are in an unknown order: only the mean of all is known."""

    @property
    def seeds(self) -> int:
        return len(next(iter(self.values.values())))

    def score(self, metric: str, targets: Group = ALL) -> float:
        """The mean over seeds and targets."""
        return float(self._mean(self.values[metric], self.weights[metric], targets, (0, 1)))

    def spread(self, metric: str, targets: Group = ALL) -> float:
        """The standard deviation of `score` over seeds."""
        if self.seeds < 2:
            return np.nan
        return float(self._mean(self.values[metric], self.weights[metric], targets, 1).std(ddof=1))

    def per_target(self, metric: str) -> Floats:
        values, weights = self.values[metric], self.weights[metric]
        if not self.knows_targets:
            return np.full(values.shape[1], np.nan)
        # A target that weighs nothing among the others still has its own score.
        return weighted_mean(values, np.where(weights.any(axis=0), weights, 1), 0)

    def per_target_spread(self, metric: str) -> Floats:
        values = self.values[metric]
        return values.std(axis=0, ddof=1) if self.seeds > 1 else np.full(values.shape[1], np.nan)

    def curve(self, key: str, targets: Group = ALL) -> Floats | None:
        """A mean curve; None where it is not known."""
        if key not in self.curves:
            return None
        shares, weights = self.curves[key]
        mean = self._mean(shares, weights[..., None], targets, (0, 1))
        return None if np.isnan(mean).any() else mean

    def _mean(self, values: Floats, weights: Floats, targets: Group, axis: int | tuple[int, ...]) -> Floats:
        mean = weighted_mean(values[:, targets], weights[:, targets], axis)
        is_known = self.knows_targets or values[:, targets].shape == values.shape
        return mean if is_known else mean * np.nan


def weighted_mean(values: Floats, weights: Floats, axis: int | tuple[int, ...]) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.where(weights == 0, 0, values * weights).sum(axis=axis) / weights.sum(axis=axis)
