"""Which target a name means. Toolkits spell names in many ways, and data sets share some."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from otbrun.datasets.base import Dataset
from otbrun.datasets.registry import CUSTOM, DATASETS
from otbrun.sequences.names import plain


class Match(NamedTuple):
    """A file's stem, read as `[prefix]<target>[_<suffix>]`."""

    target: str
    spelling: str
    suffix: str
    is_prefixed: bool
    is_exact: bool
    is_shared: bool
    """Whether another data set has a target of exactly this spelling."""


class Spellings:
    """The names of a data set's targets: those on its lists, and those that are there."""

    def __init__(self, dataset: Dataset, present: Iterable[str]) -> None:
        self.dataset = dataset
        self.known = dict.fromkeys([*sorted(dataset.names), *present])
        self._lower = dict(dataset.aliases) | {name.lower(): name for name in self.known}
        self._loose = {plain(spelling): name for spelling, name in self._lower.items()}
        self._matches: dict[str, Match | None] = {}

    def resolve(self, spelling: str) -> str | None:
        """Return the target that a spelling means, whatever its case and punctuation."""
        return spelling if spelling in self.known else self._loose.get(plain(spelling))

    def match(self, stem: str) -> Match | None:
        """Read a result file's stem. LaSOT's `bird-2` is not OTB's Bird2, nor UAV123's `car1_1` its Car1."""
        if stem not in self._matches:
            self._matches[stem] = self._match(stem)
        return self._matches[stem]

    def are_anothers(self, matches: Sequence[Match], unmatched: Iterable[str]) -> bool:
        """Tell whether a folder's files only seem ours: another data set has all their names, and others."""
        if any(match.target not in self.dataset.names for match in matches):
            return False  # One's own sequences may be a part of any data set.
        spellings = {match.spelling.lower() for match in matches}
        heads = {head.lower() for stem in unmatched for head in accumulate(stem.split("_"), "{}_{}".format)}
        lists = ({name.lower() for name in other.names} for other in DATASETS if spellings and heads)
        return any(spellings <= names and not heads.isdisjoint(names) for names in lists)

    def whose_folder(self, name: str) -> bool | None:
        """Tell whether a folder of results is named for this data set or for another; None if for neither."""
        named = [
            d
            for d in (self.dataset, *DATASETS)
            if re.fullmatch(d.folder_names or d.results_folder, name, re.I)
        ]
        return (self.dataset is CUSTOM or named[0] is self.dataset) if named else None

    def _match(self, stem: str) -> Match | None:
        prefix = self.dataset.result_prefix
        is_prefixed = bool(prefix) and stem.startswith(prefix) and stem not in self.known
        words = (stem.removeprefix(prefix) if is_prefixed else stem).split("_")
        for end in range(len(words), 0, -1):
            spelling, suffix = "_".join(words[:end]), "_".join(words[end:])
            is_exact, is_shared = spelling in self.known, spelling in self._others
            name = spelling if is_exact else self._lower.get(spelling.lower())
            if name or (not is_shared and (name := self.resolve(spelling))):
                return Match(name, spelling, suffix, is_prefixed, is_exact, is_shared)
            if is_shared:
                return None
        return None

    @cached_property
    def _others(self) -> frozenset[str]:
        return frozenset().union(*(other.names for other in DATASETS if other is not self.dataset))
