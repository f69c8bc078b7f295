"""The scores of several trackers on the same targets: what every table, figure and gate is made from."""

import logging
import math
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from otbrun.boxes import Boxes, Floats, from_file
from otbrun.cores import forked_map
from otbrun.datasets.base import Dataset
from otbrun.datasets.coverage import Coverage
from otbrun.datasets.target import Target
from otbrun.errors import InputError
from otbrun.metrics.definitions import Metric
from otbrun.results.collection import Collection
from otbrun.results.run import SavedCurves, Tracker, TrackerResults
from otbrun.scoring.frames import score_frames
from otbrun.scoring.scores import TrackerScores
from otbrun.scoring.sources import from_boxes, from_published, from_saved_curves
from otbrun.scoring.uncertainty import Standing, standings
from otbrun.store.layout import RunFiles
from otbrun.store.reading import read_confidence

log = logging.getLogger(__name__)

_WORTH_FORKING = 150_000
"""From about this many frames on, a second process saves more than it costs to start."""


@dataclass(frozen=True)
class Trace:
    """A seed's first run on a target, frame by frame, from row `row` of the ground truth."""

    row: int
    boxes: Boxes
    """0-based, and repaired."""
    overlap: Floats
    """NaN on the frames that are not judged, like `error`."""
    error: Floats
    confidence: Floats | None


@dataclass(frozen=True, eq=False)
class Evaluation:
    collection: Collection
    trackers: list[TrackerScores]
    """Best first, by the data set's first metric."""
    _standings: dict[str, dict[str, Standing]] = field(default_factory=dict, repr=False)

    @property
    def dataset(self) -> Dataset:
        return self.collection.dataset

    @property
    def coverage(self) -> Coverage:
        return self.collection.coverage

    @property
    def targets(self) -> list[Target]:
        return self.collection.targets

    @property
    def usual_metrics(self) -> list[Metric]:
        """The columns of a paper; the first ranks the trackers."""
        return [self.dataset.metric(key) for key in self.dataset.usual]

    @cached_property
    def varying_parameters(self) -> list[str]:
        """The parameters in which variants of one tracker differ."""
        first: dict[str, TrackerScores] = {}
        varying: dict[str, None] = {}
        for tracker in sorted(self.trackers, key=lambda tracker: tracker.name):
            ours, theirs = tracker.parameters, first.setdefault(tracker.kind, tracker).parameters
            varying |= {
                key: None for key in theirs | ours if repr(ours.get(key, ...)) != repr(theirs.get(key, ...))
            }
        return list(varying)

    def standing(self, tracker: TrackerScores, metric: str) -> Standing:
        """A tracker's interval, and its difference from the leader."""
        if metric not in self._standings:
            names = [tracker.name for tracker in self.trackers]
            most = 1 if self.dataset.metric(metric).is_fraction else math.inf
            self._standings[metric] = dict(zip(names, standings(self.trackers, metric, most), strict=True))
        return self._standings[metric][tracker.name]

    def traces(self, tracker: TrackerScores, target: Target) -> list[Trace]:
        """Return a trace for each seed; none without boxes. To spare memory, they are read again."""
        results = next((found for found in self.collection.trackers if found.name == tracker.name), None)
        if not isinstance(results, TrackerResults):
            return []
        traces = []
        for placed, *_ in self.collection.read(results, target)[0]:
            frames, file = score_frames(target, [placed]), Path(placed.run.file)
            confidence = read_confidence(RunFiles(file.parent, file.stem)) if placed.run.record else None
            boxes = from_file(placed.rows, self.dataset.origin)
            traces.append(Trace(placed.row, boxes, frames.overlap, frames.error, confidence))
        return traces


def evaluate_collection(collection: Collection, *, published: bool = False, jobs: int = 1) -> Evaluation:
    """Score every tracker, and tell the user what is unusual about any."""
    dataset, coverage = collection.dataset, collection.coverage
    if any(target.is_withheld for target in collection.targets):
        raise InputError(
            f"{coverage.title} has no ground truth but the first box, so only its server can score it: "
            "`otbrun export --format submission` writes the zip to send"
        )

    def score(tracker: Tracker) -> TrackerScores:
        if isinstance(tracker, SavedCurves):
            return from_saved_curves(collection, tracker)
        return from_boxes(collection, tracker)

    frames = sum(
        len(t.visible) - start.row for t in collection.targets for start in collection.starts[t.name]
    )
    trackers = forked_map(
        score, collection.trackers, jobs if frames * len(collection.trackers) > _WORTH_FORKING else 1
    )
    notes = [f"{tracker.name}: {note}" for tracker in trackers for note in tracker.notes + tracker.outdated]
    if published:
        taken = {tracker.name for tracker in trackers}
        named = {name.casefold() for name in collection.only} - {name.casefold() for name in taken}
        rivals, remarks = from_published(dataset, coverage, named)
        notes += remarks
        for rival in rivals:
            rival.name += " (published)" * (rival.name in taken)
        trackers += rivals
    for note in notes:
        log.warning("%s", note)
    trackers.sort(key=lambda tracker: (-tracker.score(dataset.usual[0]), tracker.name))
    return Evaluation(collection, trackers)
