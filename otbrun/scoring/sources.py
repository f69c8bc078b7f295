"""Make a tracker's scores from what there is of it: boxes, saved curves or published figures."""

from collections.abc import Sequence

import numpy as np

from otbrun.boxes import Floats
from otbrun.datasets.base import Dataset
from otbrun.datasets.coverage import Coverage
from otbrun.errors import InputError, MissingResultError, counted, some
from otbrun.metrics.definitions import SPEED
from otbrun.results.align import PlacedRun, distinct_notes
from otbrun.results.collection import Collection
from otbrun.results.readers import speed_of
from otbrun.results.run import SavedCurves, TrackerResults
from otbrun.scoring.frames import Tally, score_frames, tally
from otbrun.scoring.losses import Losses, find_losses
from otbrun.scoring.scores import TrackerScores
from otbrun.store.reading import changed_since, refuse_mixture


def from_boxes(collection: Collection, tracker: TrackerResults) -> TrackerScores:
    """Read and score one tracker, a target at a time."""
    dataset, notes, records = collection.dataset, [], []
    tallies, losses = list[list[Tally]](), dict[str, list[Losses]]()
    for target in collection.targets:
        seeds, remarks = collection.read(tracker, target)
        notes += remarks
        if tallies and len(seeds) != len(tallies[0]):
            raise MissingResultError(
                f"{seeds[0][0].run.file}: {counted(len(seeds), 'run')} of {target.name}; "
                f"expected {len(tallies[0])}, as of {collection.targets[0].name}"
            )
        tallies.append([])
        losses[target.name] = []
        for runs in seeds:
            frames = score_frames(target, runs)
            speed, problem = _speed(runs, dataset.averages_rates)
            notes += [problem] * bool(problem)
            tallies[-1].append(tally(target, frames) | {SPEED: speed})
            first_run = frames.overlap[: len(runs[0].rows)]
            losses[target.name].append(find_losses(first_run, target.first_frame + runs[0].row))
            records += [placed.run.record for placed in runs if placed.run.record]
    refuse_mixture(tracker.path, records)
    scores = from_tallies(dataset, tracker.name, tallies)
    scores.losses, scores.outdated = losses, changed_since(tracker.path, records)
    scores.notes = distinct_notes(notes, len(tallies) * scores.seeds) + _dropped(collection.coverage, scores)
    if records:
        scores.kind, scores.parameters = records[0].settings.tracker, records[0].settings.parameters
    return scores


def from_saved_curves(collection: Collection, tracker: SavedCurves) -> TrackerScores:
    rows = {name: row for row, name in enumerate(tracker.names)}
    tallies = []
    for name in collection.coverage.names:
        # The toolkit would leave an empty curve out of the mean unsaid.
        if not tracker.curves["success"][rows[name]].any():
            which = f"{name}; choose other targets with --seq" if tracker.is_ordered else "one target"
            raise MissingResultError(f"{tracker.path}: {tracker.name} has an empty curve for {which}")
        tally: Tally = {key: (curves[rows[name]], 1) for key, curves in tracker.curves.items()}
        tallies.append([tally])
    scores = from_tallies(collection.dataset, tracker.name, tallies)
    scores.knows_targets = tracker.is_ordered
    if not tracker.is_ordered:
        scores.notes.append("its saved curves do not say which target is which, so only their mean is known")
    return scores


def from_published(
    dataset: Dataset, coverage: Coverage, only: set[str]
) -> tuple[list[TrackerScores], list[str]]:
    """Return the published trackers that have scores on exactly these targets, and notes on the others.

    If `only` names any of them in lower case, the rest are left out.
    """
    table = dataset.published(coverage.protocol) if coverage.subset else {}
    if not table:
        return [], [f"there are no published scores for {coverage.title}"]
    trackers, lacking, shape = [], [], (1, len(coverage.names))
    named = {name: table[name] for name in table if name.casefold() in only}
    for name, metrics in (named or table).items():
        if not metrics or not all(scores.keys() >= set(coverage.names) for scores in metrics.values()):
            lacking.append(name)
            continue
        values = {metric.key: np.full(shape, np.nan) for metric in dataset.metrics}
        values |= {key: np.array([[scores[t] for t in coverage.names]]) for key, scores in metrics.items()}
        trackers.append(TrackerScores(name, values, dict.fromkeys(values, np.ones(shape)), published=True))
    note = f"no published {coverage.protocol.upper()} scores on all these targets for {some(lacking)}"
    return trackers, [note] * bool(lacking)


def from_tallies(dataset: Dataset, name: str, tallies: Sequence[Sequence[Tally]]) -> TrackerScores:
    """`tallies` are by target, then by seed."""
    sources: dict[str, tuple[Floats, Floats]] = {}
    for key in tallies[0][0]:
        values, weights = (
            np.array([[t[key][part] for t in seeds] for seeds in tallies], float) for part in (0, 1)
        )
        sources[key] = values.swapaxes(0, 1), weights.T
    unknown = np.full((len(tallies[0]), len(tallies)), np.nan)
    scores = TrackerScores(name, {}, {}, {key: sources[key] for key in dataset.curves if key in sources})
    for metric in dataset.metrics:
        source = sources.get(metric.source_key)
        scores.values[metric.key] = metric.read(source[0]) if source else unknown
        scores.weights[metric.key] = source[1] if source else unknown
    return scores


def _speed(runs: list[PlacedRun], averages_rates: bool) -> tuple[tuple[float, float], str]:
    """Return frames a second with its weight in a mean, and what is wrong with the timings, if anything."""
    amount = weight = 0.0
    for placed in runs:
        run, frames = placed.run, len(placed.rows)
        try:
            fps, seconds = speed_of(run, by_frame=averages_rates)
        except InputError as error:
            return (np.nan, np.nan), f"{error}; its speed is left out"
        if not fps:  # A mean of rates is over the frames that were timed, and a total needs all.
            return (np.nan, 0 if averages_rates else np.nan), ""
        if averages_rates:
            rates = np.full(frames, fps) if seconds is None else 1 / seconds[seconds > 0]
            amount, weight = amount + rates.sum(), weight + len(rates)
        else:
            amount, weight = amount + frames, weight + frames / fps
    return (amount / weight, weight), ""


def _dropped(coverage: Coverage, scores: TrackerScores) -> list[str]:
    notes = []
    for key, (_, weights) in scores.curves.items():
        if names := [coverage.names[index] for index in np.flatnonzero(~weights.all(axis=0))]:
            notes.append(f"the official rules leave {some(names)} out of the mean {key}, as no frame counts")
    return notes
