"""Score a collection of results, and sum it up in the document that every table and the gate read."""

import logging
import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from otbrun.cores import forked_map
from otbrun.results.collection import Collection
from otbrun.scoring.losses import Losses, find_losses
from otbrun.scoring.published import published_scores
from otbrun.scoring.scores import Trace, TrackerScores, score_tracker
from otbrun.scoring.uncertainty import bootstrap_intervals
from otbrun.sequences.coverage import Coverage
from otbrun.sequences.target import Target

log = logging.getLogger(__name__)

Document = dict[str, Any]
"""What `eval --format json` prints; docs/scoring.md describes it."""

_RANKED_BY = ("auc", "precision")


@dataclass(frozen=True)
class Evaluation:
    coverage: Coverage
    targets: list[Target]
    trackers: list[TrackerScores]
    """Best AUC first."""

    def document(self) -> Document:
        intervals = {metric: self._intervals(metric) for metric in _RANKED_BY}
        return {
            "coverage": self.coverage.label,
            "protocol": self.coverage.protocol,
            "attribute_list": self.coverage.attribute_year,
            "leader": self.trackers[0].name,
            "trackers": {
                tracker.name: self._entry(tracker, intervals["auc"][rank] | intervals["precision"][rank])
                for rank, tracker in enumerate(self.trackers)
            },
        }

    def _intervals(self, metric: str) -> list[dict[str, Any]]:
        """For each tracker, its interval and its paired difference from the leader."""
        scores = np.array([tracker.per_target(metric) for tracker in self.trackers])
        differences = scores - scores[0]
        own, paired = np.split(bootstrap_intervals(np.vstack([scores, differences])), 2)
        return [
            {
                f"{metric}_interval": _interval(own[rank].tolist()),
                f"{metric}_difference": float(differences[rank].mean()) if rank else None,
                f"{metric}_difference_interval": _interval(paired[rank].tolist()) if rank else None,
            }
            for rank in range(len(scores))
        ]

    def _entry(self, tracker: TrackerScores, intervals: dict[str, Any]) -> dict[str, Any]:
        (overall,) = tracker.summaries([range(len(self.targets))])
        tagged = self.coverage.attributes
        by_target = tracker.summaries([[index] for index in range(len(self.targets))])
        return {
            **_known(overall),
            **intervals,
            "seeds": tracker.seeds,
            "published": tracker.published,
            "notes": tracker.notes,
            "attributes": {
                code: _known(summary) | {"targets": len(tagged[code])}
                for code, summary in zip(tagged, tracker.summaries(list(tagged.values())), strict=True)
            },
            "targets": {
                target.name: _known(summary) | _loss_fields(target, tracker.traces.get(target.name))
                for target, summary in zip(self.targets, by_target, strict=True)
            },
        }


def evaluate_collection(collection: Collection, *, published: bool = False, jobs: int = 1) -> Evaluation:
    """Score every tracker, and tell the user what is unusual about any."""
    runs = sum(len(tracker.seeds) for tracker in collection.trackers) * collection.runs_per_seed
    jobs = jobs if runs > 300 else 1  # Starting processes costs more than a few trackers take under OPE.
    trackers = forked_map(partial(score_tracker, collection), collection.trackers, jobs)
    for tracker in trackers:
        for note in tracker.notes:
            log.warning("%s: %s", tracker.name, note)
    if published:
        taken = {tracker.name for tracker in trackers}
        for baseline in published_scores(collection.coverage):
            baseline.name += " (published)" if baseline.name in taken else ""
            trackers.append(baseline)
    trackers.sort(key=lambda tracker: (-tracker.values["auc"].mean(), tracker.name))
    return Evaluation(collection.coverage, collection.targets, trackers)


def losses_of(target: Target, trace: Trace) -> Losses:
    return find_losses(trace.scores.overlap, target.first_frame + trace.row)


def _loss_fields(target: Target, trace: Trace | None) -> dict[str, Any]:
    if trace is None:
        return {}
    losses = losses_of(target, trace)
    return {"first_lost": losses.first, "lost_spans": losses.spans, "recoveries": losses.recoveries}


def _known(values: dict[str, float]) -> dict[str, float | None]:
    return {key: value if math.isfinite(value) else None for key, value in values.items()}


def _interval(ends: list[float]) -> list[float] | None:
    return None if math.isnan(ends[0]) else ends
