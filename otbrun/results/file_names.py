"""Which of a folder's files are results, and of what, by their names alone."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from otbrun.datasets.spellings import Match, Spellings
from otbrun.results.run import SUFFIXES

_BESIDE_BOXES = re.compile(
    r"(.*_)?(times?|fps|speed|conf(idence)?|scores?|all_boxes|att|frames|gt|log)", re.IGNORECASE
)
"""What toolkits put after a target's name for the files that hold no result."""

type Key = tuple[str, str]
"""A target, and the tracker that the file's name gives, if any."""


class Named(NamedTuple):
    name: str
    twins: tuple[str, ...]
    """Files that spell the same target otherwise."""
    timing: str
    """The name that its timings would have."""
    is_timed_here: bool


@lru_cache(maxsize=8)  # The folders of all runs and trackers mostly hold the same names.
def results_among(
    names: tuple[str, ...], spellings: Spellings, own_target: str
) -> tuple[Mapping[Key, Named], Sequence[str]]:
    """Return the results, and the files that look like results but name no known target.

    `own_target` is the target after which the folder is named, if any.
    """
    ignored, unmatched = list[str](), list[str]()
    matches: dict[Key, list[tuple[str, Match]]] = defaultdict(list)
    for name in names:
        stem, _, extension = name.rpartition(".")
        if f".{extension.lower()}" not in SUFFIXES:
            continue
        match = spellings.match(own_target if stem in ("result", "results") and own_target else stem)
        if match and not (match.suffix and extension != "mat" and _BESIDE_BOXES.fullmatch(match.suffix)):
            matches[match.target, match.suffix].append((name, match))
        elif not _BESIDE_BOXES.fullmatch(stem):
            ignored.append(name)
            unmatched += [stem] * (match is None)
    if any(match.is_prefixed for found in matches.values() for _, match in found):
        # The files without the prefix are another data set's.
        matches = {key: [(n, m) for n, m in found if m.is_prefixed] for key, found in matches.items()}
    elif spellings.are_anothers([m for found in matches.values() for _, m in found], unmatched):
        matches = {}
    results, here = {}, set(names)
    for key, found in matches.items():
        if found:
            name, *twins = _ours(found)
            timing = f"{key[0] if own_target else name.rpartition('.')[0]}_time.txt"
            results[key] = Named(name, tuple(twins), timing, timing in here)
    return results, ignored


def _ours(found: list[tuple[str, Match]]) -> list[str]:
    """Of a target's spellings, drop those that are another data set's, unless there are no others."""
    surely = [name for name, match in found if match.is_exact or not match.is_shared]
    return surely or [name for name, _ in found]
