"""Several trackers' results on the same targets."""

import logging
from collections.abc import Iterator, Sequence

from otbrun.errors import InputError, MissingResultError, counted, some, suggestion
from otbrun.files import PathLike, Paths, as_paths
from otbrun.results.align import PlacedRun, Placer
from otbrun.results.discover import find_results
from otbrun.results.run import Curves, TrackerResults
from otbrun.sequences.coverage import Coverage
from otbrun.sequences.dataset import Dataset
from otbrun.sequences.names import protocol_named
from otbrun.sequences.target import Target

log = logging.getLogger(__name__)


class Collection:
    """Finds the results and settles the targets. Every tracker and seed must cover all of them."""

    def __init__(
        self,
        results: Paths,
        data: PathLike | None,
        set_name: str | None = None,
        seq: str | Sequence[str] | None = None,
        protocol: str = "ope",
        only: Sequence[str] = (),
    ) -> None:
        dataset, protocol = Dataset(data), protocol_named(protocol)
        self.trackers = _named(find_results(as_paths(results), dataset.targets, protocol), only)
        self.targets = dataset.select(set_name, seq) or self._targets_with_results(dataset)
        self.coverage = Coverage(self.targets, dataset.root, set_name, protocol)
        for tracker in self.trackers:
            self._require_all(tracker)
        if not (set_name or seq):
            self._mention_what_is_left_out(dataset)
        self._placers = [Placer(target, protocol) for target in self.targets]
        self.runs_per_seed = sum(len(placer.starts) for placer in self._placers)

    def read(
        self, tracker: TrackerResults, seed: int | None, notes: list[str]
    ) -> Iterator[tuple[Target, list[PlacedRun] | Curves]]:
        """Yield each target's runs, adding to `notes` what a user should know of them."""
        for placer in self._placers:
            found = tracker.seeds[seed][placer.target.name]()
            yield placer.target, found if isinstance(found, Curves) else placer.place(found, notes)

    def _targets_with_results(self, dataset: Dataset) -> list[Target]:
        names = set().union(*(tracker.targets for tracker in self.trackers))
        targets = [target for name, target in dataset.targets.items() if name in names]
        if not targets:
            raise InputError(f"{dataset.root}: no ground truth for the results on {some(sorted(names))}")
        return targets

    def _require_all(self, tracker: TrackerResults) -> None:
        names = [target.name for target in self.targets]
        for seed, loaders in tracker.seeds.items():
            if missing := [name for name in names if name not in loaders]:
                everyone = [seeded for other in self.trackers for seeded in other.seeds.values()]
                shared = [name for name in names if all(name in seeded for seeded in everyone)]
                who = tracker.name if seed is None else f"seed {seed} of {tracker.name}"
                hint = f"; to score the rest, pass --seq {','.join(shared)}" if shared else ""
                raise MissingResultError(f"{tracker.path}: {who} has no result for {some(missing)}{hint}")

    def _mention_what_is_left_out(self, dataset: Dataset) -> None:
        scored = {target.name for target in self.targets}
        unlabelled = sorted(set().union(*(tracker.targets for tracker in self.trackers)) - scored)
        untracked = [n for n, t in dataset.targets.items() if n not in scored and self.coverage.would_hold(t)]
        if unlabelled:
            log.warning("not scored, as %s has no ground truth: %s", dataset.root, _listed(unlabelled))
        if untracked:
            log.warning("not scored, as there are no results: %s", _listed(untracked))
            if ignored := sorted({name for tracker in self.trackers for name in tracker.ignored}):
                log.warning("these files name no target and were not read: %s", some(ignored))


def _named(trackers: list[TrackerResults], names: Sequence[str]) -> list[TrackerResults]:
    found, wanted = [tracker.name for tracker in trackers], {name.casefold() for name in names}
    for name in names:
        if name.casefold() not in map(str.casefold, found):
            raise InputError(f"no results of {name}{suggestion(name, found)}; there are {some(found)}")
    return [tracker for tracker in trackers if not names or tracker.name.casefold() in wanted]


def _listed(names: list[str]) -> str:
    return f"{counted(len(names), 'target')} ({some(names)})"
