"""The regression gate: compare scores with a baseline that `eval --format json` wrote."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from otbrun.errors import InputError
from otbrun.files import read_json
from otbrun.scoring.evaluation import Document
from otbrun.sequences.names import plain

MEAN_TOLERANCE = 0.01
TARGET_TOLERANCE = 0.05
DEVIATIONS = 4
"""A baseline of several seeds widens a default tolerance to this many deviations of the difference."""

_GATED = ("auc", "precision")


@dataclass(frozen=True)
class Change:
    tracker: str
    target: str | None
    """None for the mean."""
    metric: str
    before: float
    after: float | None
    """None where the result is missing."""
    tolerance: float

    @property
    def regressed(self) -> bool:
        return self.after is None or self.before - self.after > self.tolerance + 1e-12

    def __str__(self) -> str:
        what = f"{self.tracker}, {self.target or 'mean'}"
        if self.after is None:
            return f"REGRESSION {what}: missing"
        return (
            f"{'REGRESSION' if self.regressed else 'moved'} {what}: {self.metric} {self.before:.3f} -> "
            f"{self.after:.3f} ({self.after - self.before:+.3f}, tolerance {self.tolerance:.3f})"
        )


def read_baseline(path: Path) -> Document:
    baseline = read_json(path)
    try:
        trackers = {name: entry for name, entry in baseline["trackers"].items() if not entry.get("published")}
        entries = [e for tracker in trackers.values() for e in (tracker, *tracker["targets"].values())]
        numbers = [e["auc"] + e.get("precision", 0) + (e.get("auc_sd") or 0) for e in entries]
        if trackers and all(map(math.isfinite, numbers)):
            return baseline | {"trackers": trackers}
    except (AttributeError, KeyError, TypeError):
        pass
    raise InputError(f"{path}: expected a baseline as `otbrun eval --format json` writes it")


def compare_with_baseline(
    document: Document, baseline: Document, tolerance: float | None, target_tolerance: float | None
) -> list[Change]:
    """List what moved or went missing. Means are compared on the baseline's targets."""
    if plain(str(baseline.get("protocol", document["protocol"]))) != document["protocol"]:
        raise InputError(f"the baseline is for --protocol {baseline['protocol']}, not {document['protocol']}")
    changes = []
    for name, before in baseline["trackers"].items():
        after = document["trackers"].get(name)
        if after is None or after["published"]:
            changes.append(Change(name, "every target", "auc", before["auc"], None, 0))
        else:
            changes += _changes(name, before, after, tolerance, target_tolerance)
    return [c for c in changes if c.regressed or abs((c.after or 0) - c.before) >= 0.0005]


def _changes(
    name: str, before: Document, after: Document, tolerance: float | None, target_tolerance: float | None
) -> Iterator[Change]:
    widening = DEVIATIONS * math.sqrt(1 / before.get("seeds", 1) + 1 / after["seeds"])

    def allowed(given: float | None, floor: float, entry: dict[str, Any], metric: str) -> float:
        return given if given is not None else max(floor, widening * (entry.get(f"{metric}_sd") or 0))

    missing = [target for target in before["targets"] if target not in after["targets"]]
    yield from (Change(name, target, "auc", before["targets"][target]["auc"], None, 0) for target in missing)
    per_target = target_tolerance if target_tolerance is not None else tolerance
    for metric in (metric for metric in _GATED if metric in before):
        now = [after["targets"][target][metric] for target in before["targets"] if target not in missing]
        if not missing:
            mean = math.fsum(now) / len(now) if now else after[metric]
            yield Change(
                name, None, metric, before[metric], mean, allowed(tolerance, MEAN_TOLERANCE, before, metric)
            )
        for target, entry in before["targets"].items():
            if target not in missing and metric in entry:
                limit = allowed(per_target, TARGET_TOLERANCE, entry, metric)
                yield Change(name, target, metric, entry[metric], after["targets"][target][metric], limit)
