"""Give each tracker that was found one name of its own."""

import re
from collections import Counter, defaultdict

from otbrun.results.run import Tracker, TrackerResults

_NUMBERED_RUN = re.compile(r"(.+)_(0\d\d)")


def with_runs_joined(trackers: list[Tracker]) -> list[Tracker]:
    """Make one tracker of pytracking's `NAME_000`, `NAME_001`; but not of `NAME_050` and `NAME_060`."""
    groups: dict[tuple[tuple[str, ...], str], dict[int, TrackerResults]] = defaultdict(dict)
    for tracker in trackers:
        match = _NUMBERED_RUN.fullmatch(tracker.name)
        if match and isinstance(tracker, TrackerResults) and not tracker.is_recorded:
            place = tuple(_NUMBERED_RUN.sub(r"\1", part) for part in tracker.path.absolute().parts)
            groups[place, match[1]][int(match[2])] = tracker
    for (_, name), runs in groups.items():
        numbers = sorted(runs)
        if len(runs) > 1 and (numbers[0] == 0 or numbers == list(range(1, len(runs) + 1))):
            first, *others = (runs[number] for number in numbers)
            for other in others:
                first.seeds |= {f"{other.name} {seed}".strip(): files for seed, files in other.seeds.items()}
            trackers = [tracker for tracker in trackers if all(tracker is not other for other in others)]
            is_taken = any(tracker.name == name for tracker in trackers)
            first.name = f"{first.name}-{numbers[-1]:03d}" if is_taken else name
    return trackers


def named_apart(trackers: list[Tracker]) -> list[Tracker]:
    """Put as many parent folders before equal names as it takes to tell them apart."""
    parents = [_above(tracker) for tracker in trackers]
    while True:
        counts = Counter(tracker.name for tracker in trackers)
        clashes = [(t, above) for t, above in zip(trackers, parents, strict=True) if counts[t.name] > 1]
        if not clashes:
            return trackers
        for number, (tracker, above) in enumerate(clashes, 1):
            tracker.name = f"{above.pop() if above else number}/{tracker.name}"


def _above(tracker: Tracker) -> list[str]:
    """List the folders above the one that gave a tracker its name; for a name from files, all of them."""
    parts, top = list(tracker.path.absolute().parts[1:]), tracker.name.partition("/")[0]
    named = [index for index, part in enumerate(parts) if part.startswith(top)]
    return parts[: named[-1]] if named else parts
