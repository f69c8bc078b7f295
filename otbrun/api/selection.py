"""The selection that `eval`, `plot`, `report`, `render` and `export` share: their first step."""

from __future__ import annotations

import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING

from otbrun.api.common import Names, listed
from otbrun.cores import cores_to_use
from otbrun.errors import InputError
from otbrun.files import Paths, as_paths

if TYPE_CHECKING:
    from otbrun.datasets.data import Data
    from otbrun.results.collection import Collection
    from otbrun.scoring.evaluation import Evaluation

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Selection:
    results: Paths
    data: Paths | None = None
    dataset: Names = None
    set_name: Names = None
    seq: Names = None
    protocol: str = "ope"
    trackers: Names = ()
    published: bool = False

    def collections(self) -> list[Collection]:
        """Find the results on each data folder. Each folder takes the first of the sets that it knows."""
        from otbrun.results.collection import Collection, refuse_unknown_trackers

        paths, only, sets = as_paths(self.results), listed(self.trackers), listed(self.set_name)
        if not paths:
            raise InputError("no results: name a folder of them")
        opened, found = self._opened(), []
        is_several = len(opened) > 1
        if is_several and self.seq:
            raise InputError("--seq goes with one --data")
        for data in opened:
            chosen = next((name for name in sets if not is_several or data.dataset.subset_named(name)), None)
            if chosen:
                sets.remove(chosen)
            found.append(Collection(paths, data, chosen, self.seq, self.protocol, only, is_several))
            for note in found[-1].notes:
                log.warning("%s", note)
        if sets:
            raise InputError(f"--set {sets[0]}: expected a --data of its own that has this set")
        known = [name for each in found for name in each.names_found]
        if self.published and only:
            known += [name for each in found for name in each.dataset.published(each.protocol)]
        refuse_unknown_trackers(only, known)
        return found

    def collection(self) -> Collection:
        """The same for a command that takes one data folder."""
        found, *others = self.collections()
        if others:
            raise InputError("only `eval` takes several --data")
        return found

    def evaluations(self, jobs: int | None) -> list[Evaluation]:
        return [self._scored(found, jobs) for found in self.collections()]

    def evaluation(self, jobs: int | None) -> Evaluation:
        return self._scored(self.collection(), jobs)

    def _opened(self) -> list[Data]:
        from otbrun.datasets.data import open_several

        folders, datasets = as_paths(self.data) if self.data else [None], listed(self.dataset)
        # A folder counts twice only for two data sets or two sets in it.
        may_repeat = datasets[1:] or listed(self.set_name)[1:]
        return open_several(folders if may_repeat else list(dict.fromkeys(folders)), datasets)

    def _scored(self, found: Collection, jobs: int | None) -> Evaluation:
        from otbrun.scoring.evaluation import evaluate_collection

        return evaluate_collection(found, published=self.published, jobs=cores_to_use(jobs))
