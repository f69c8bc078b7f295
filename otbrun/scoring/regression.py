"""The regression gate: compare scores with a baseline that `eval --format json` wrote."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from otbrun.datasets.registry import DATASETS
from otbrun.errors import InputError
from otbrun.files import read_json
from otbrun.scoring.document import Document
from otbrun.scoring.evaluation import Evaluation
from otbrun.scoring.scores import TrackerScores
from otbrun.sequences.names import plain

MEAN_TOLERANCE = 0.01
TARGET_TOLERANCE = 0.05
DEVIATIONS = 4
"""A baseline of several seeds widens a default tolerance to this many deviations of the difference."""

_GATED = {key for dataset in DATASETS for key in dataset.usual}


@dataclass(frozen=True)
class Change:
    """A score that moved, or with a `problem` a result that cannot be compared."""

    tracker: str
    target: str = "mean"
    metric: str = ""
    before: float = math.nan
    after: float = math.nan
    tolerance: float = math.nan
    problem: str = ""
    dataset: str = ""

    @property
    def regressed(self) -> bool:
        return not self.before - self.after <= self.tolerance + 1e-12

    def __str__(self) -> str:
        what = ", ".join(filter(None, [self.dataset, self.tracker, self.target]))
        if self.problem:
            return f"REGRESSION {what}: {self.problem}" if what else f"REGRESSION {self.problem}"
        return (
            f"{'REGRESSION' if self.regressed else 'moved'} {what}: {self.metric} {self.before:.3f} -> "
            f"{self.after:.3f} ({self.after - self.before:+.3f}, tolerance {self.tolerance:.3f})"
        )


class Gate:
    """A baseline, and how far scores may fall from it."""

    def __init__(
        self, path: Path, tolerance: float | None = None, target_tolerance: float | None = None
    ) -> None:
        self._path, self._tolerance = path, tolerance
        self._target_tolerance = tolerance if target_tolerance is None else target_tolerance
        for value in (tolerance, target_tolerance):
            if value is not None and not (isinstance(value, int | float) and 0 <= value <= 1):
                raise InputError(f"a tolerance of {value!r}: expected a number from 0 to 1")
        self._baselines = _read_baselines(path)

    def changes(self, evaluations: Sequence[Evaluation]) -> list[Change]:
        """List what moved, went missing or is out of date. Means are compared on the baseline's targets."""
        changes, left = list[Change](), list(evaluations)
        for baseline in self._baselines:
            now = next((e for e in left if baseline.get("dataset") in (None, e.coverage.dataset_key)), None)
            if now is None:
                raise InputError(
                    f"{self._path}: the baseline has {baseline['dataset']}, which --data does not"
                )
            left.remove(now)
            if plain(str(baseline.get("protocol", now.coverage.protocol))) != now.coverage.protocol:
                raise InputError(
                    f"the baseline is for --protocol {baseline['protocol']}, not {now.coverage.protocol}"
                )
            dataset = now.coverage.title if len(evaluations) > 1 else ""
            trackers = {tracker.name: tracker for tracker in now.trackers if not tracker.published}
            for name, before in baseline["trackers"].items():
                if name not in trackers:
                    changes.append(Change(name, "every target", problem="missing", dataset=dataset))
                elif not before.get("published"):
                    changes += self._changes(now, trackers[name], before, dataset)
        return [
            change for change in changes if change.regressed or abs(change.after - change.before) >= 0.0005
        ]

    def _changes(
        self, now: Evaluation, tracker: TrackerScores, before: Document, dataset: str
    ) -> Iterator[Change]:
        name, places = tracker.name, {target: index for index, target in enumerate(now.coverage.names)}
        widening = DEVIATIONS * math.sqrt(1 / before.get("seeds", 1) + 1 / tracker.seeds)

        def change(
            target: str, key: str, entry: Document, after: float, given: float | None, floor: float
        ) -> Change:
            allowed = max(floor, widening * (entry.get(f"{key}_sd") or 0)) if given is None else given
            return Change(name, target, key, entry[key], after, allowed, dataset=dataset)

        missing = [target for target in before["targets"] if target not in places]
        yield from (Change(name, target, problem="missing", dataset=dataset) for target in missing)
        yield from (
            Change(name, "", problem=f"its runs are out of date: {line}", dataset=dataset)
            for line in tracker.outdated
        )
        keys = [key for key in now.dataset.usual if before.get(key) is not None]
        if not keys:
            raise InputError(f"{self._path}: the baseline of {name} has no {' or '.join(now.dataset.usual)}")
        for key in keys:
            if not missing:
                mean = tracker.score(key, [places[target] for target in before["targets"] or places])
                yield change("mean", key, before, mean, self._tolerance, MEAN_TOLERANCE)
            scores = tracker.per_target(key).tolist()
            for target, entry in before["targets"].items():
                if target in places and entry.get(key) is not None:
                    yield change(
                        target, key, entry, scores[places[target]], self._target_tolerance, TARGET_TOLERANCE
                    )


def _read_baselines(path: Path) -> list[Document]:
    document = read_json(path)
    try:
        baselines = [_own_trackers(baseline) for baseline in document.get("datasets", [document])]
        if baselines and all(baseline["trackers"] for baseline in baselines):
            return baselines
    except AttributeError, KeyError, TypeError, ValueError:
        pass
    raise InputError(f"{path}: expected a baseline as `otbrun eval --format json` writes it")


def _own_trackers(baseline: Document) -> Document:
    """Drop the published trackers, and raise if the others' scores are not numbers."""
    trackers = {name: entry for name, entry in baseline["trackers"].items() if not entry.get("published")}
    for tracker in trackers.values():
        scores = (
            value
            for entry in (tracker, *tracker["targets"].values())
            for key, value in entry.items()
            if key.removesuffix("_sd") in _GATED and value is not None
        )
        if not all(map(math.isfinite, scores)) or not tracker.get("seeds", 1) >= 1:
            raise ValueError
    return baseline | {"trackers": trackers}
