"""Several trackers' results on the same targets."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from otbrun.datasets.coverage import Coverage
from otbrun.datasets.data import Data, Names
from otbrun.datasets.target import Target
from otbrun.errors import InputError, MissingResultError, counted, some, suggestion
from otbrun.results.align import PlacedRun, place_all, repetitions
from otbrun.results.discover import Search
from otbrun.results.readers import read_runs
from otbrun.results.run import Run, SavedCurves, Tracker, TrackerResults


class Collection:
    """Finds the results and settles the targets. Every tracker and seed must cover all of them."""

    def __init__(
        self,
        results: Sequence[Path],
        data: Data,
        set_name: str | None = None,
        seq: Names = None,
        protocol: str = "ope",
        only: Sequence[str] = (),
        is_one_of_several: bool = False,
    ) -> None:
        """With `is_one_of_several` data sets, a folder or a tracker need not have results for this one."""
        self.dataset, self.protocol, subset = data.dataset, data.protocol(protocol), data.subset(set_name)
        self.data = data
        search = Search(data.spellings, self.protocol, len(subset.names) if subset else None)
        found = search.trackers(results, is_one_of_several)
        self.only, self.names_found = only, [tracker.name for tracker in found]
        self.trackers = picked(found, only)
        if search.problems and (not only or not self.trackers):
            raise search.problems[0]
        if not self.trackers:
            refuse_unknown_trackers(only if found else (), self.names_found)
            raise MissingResultError(
                f"{some(map(str, results))}: no results for the sequences in {data.root}"
            )
        there, tracked = data.select(subset, seq), set().union(*(t.targets for t in self.trackers))
        is_chosen = bool(set_name or seq) or self.dataset.scores_missing_results
        self.targets = [target for target in there if is_chosen or target.name in tracked]
        if not self.targets:
            raise InputError(f"{data.root}: no ground truth for the results on {some(sorted(tracked))}")
        data.refuse_twins(self.targets)
        self.coverage = Coverage(data, self.targets, subset, self.protocol)
        self.untracked = [] if set_name or seq else self._untracked(there)
        """The targets of this set that are there and have no results, if the user chose none."""
        self.notes = search.notes + self.dataset.remarks(self.targets)
        if not (set_name or seq):
            self.notes += self._left_out(data, tracked, search.ignored)
        for tracker in self.trackers:
            self._require_all(tracker)
        self.starts = {t.name: self.dataset.starts(t, self.protocol) for t in self.targets}

    def read(self, tracker: TrackerResults, target: Target) -> tuple[list[list[PlacedRun]], list[str]]:
        """Return a target's runs for each seed, and what a user should know of them."""
        seeds, notes = [], []
        for files in tracker.seeds.values():
            found = files.get(target.name)
            runs = read_runs(found, target.name) if found else [_all_zeros(tracker, target)]
            for repetition in repetitions(runs, self.protocol):
                placed, remarks = place_all(target, self.protocol, self.starts[target.name], repetition)
                seeds.append(placed)
                notes += remarks if found else [f"no result for {target.name}, which counts as all zeros"]
        return seeds, notes

    def _require_all(self, tracker: Tracker) -> None:
        names = self.coverage.names
        if isinstance(tracker, SavedCurves) and not tracker.is_ordered and set(names) != tracker.targets:
            raise InputError(
                f"{tracker.path}: the order of its {len(tracker.names)} targets is not known, "
                f"so it can be scored only on all of them, and not on these {len(names)}"
            )
        for seed, covered in _covered(tracker).items():
            missing = [name for name in names if name not in covered]
            if missing and not self.dataset.scores_missing_results:
                everyone = [covered for other in self.trackers for covered in _covered(other).values()]
                shared = [name for name in names if all(name in covered for covered in everyone)]
                who = f"{seed} of {tracker.name}" if seed else tracker.name
                hint = f"; to take the rest alone, pass --seq {','.join(shared)}" if shared else ""
                raise MissingResultError(f"{tracker.path}: {who} has no result for {some(missing)}{hint}")

    def _untracked(self, there: list[Target]) -> list[str]:
        subset, scored = self.coverage.subset, set(self.coverage.names)
        return [t.name for t in there if t.name not in scored and (subset is None or t.name in subset.names)]

    def _left_out(self, data: Data, tracked: set[str], ignored: list[str]) -> list[str]:
        others = sorted(tracked.difference(self.coverage.names))
        reasons = {
            f"{data.root} has no ground truth": [name for name in others if name not in data.targets],
            f"they are not in {self.coverage.title}": [name for name in others if name in data.targets],
            "there are no results": self.untracked,
        }
        notes = [
            f"not scored, as {reason}: {counted(len(names), 'target')} ({some(names)})"
            for reason, names in reasons.items()
            if names
        ]
        if self.untracked and ignored:
            notes.append(f"these files name no target and were not read: {some(sorted(set(ignored)))}")
        return notes


def picked(trackers: Sequence[Tracker], only: Sequence[str]) -> list[Tracker]:
    """Keep the trackers that `--trackers` names, or all if it names none."""
    return [t for t in trackers if not only or t.name.casefold() in map(str.casefold, only)]


def refuse_unknown_trackers(names: Sequence[str], found: Sequence[str]) -> None:
    for name in names:
        if name.casefold() not in map(str.casefold, found):
            raise InputError(f"no results of {name}{suggestion(name, found)}; there are {some(found)}")


def _all_zeros(tracker: TrackerResults, target: Target) -> Run:
    """Stand in for a missing result, in a data set that scores those."""
    if target.is_withheld:
        raise MissingResultError(f"{tracker.path}: no result for {target.name}; choose others with --seq")
    return Run(str(tracker.path), np.zeros_like(target.rows))


def _covered(tracker: Tracker) -> dict[str, set[str]]:
    """The targets that each of a tracker's seeds covers."""
    if isinstance(tracker, SavedCurves):
        return {"": tracker.targets}
    return {seed: set(files) for seed, files in tracker.seeds.items()}
