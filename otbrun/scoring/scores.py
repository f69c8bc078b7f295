"""One tracker's scores, by seed and target, and their means."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from otbrun.boxes import Boxes, Floats
from otbrun.errors import MissingResultError
from otbrun.results.align import PlacedRun, distinct_notes
from otbrun.results.collection import Collection
from otbrun.results.run import Curves, TrackerResults
from otbrun.scoring.metrics import PRECISION_AT, SUCCESS_AT, FrameScores, compare, pooled
from otbrun.store.reading import refuse_mixture

METRICS = ("auc", "precision", "success", "mean_overlap", "mean_error")


@dataclass(frozen=True)
class Trace:
    """A target's first run of the first seed, frame by frame, from row `row` of the ground truth."""

    row: int
    boxes: Boxes
    scores: FrameScores


@dataclass
class TrackerScores:
    """Arrays are seeds x targets, or seeds x targets x thresholds. What a source does not give is NaN."""

    name: str
    values: dict[str, Floats]
    """`METRICS`, with the frames and seconds that give the speed."""
    success: Floats | None = None
    precision: Floats | None = None
    traces: dict[str, Trace] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    published: bool = False

    @property
    def seeds(self) -> int:
        return len(self.values["auc"])

    def per_target(self, metric: str) -> Floats:
        return self.values[metric].mean(axis=0)

    def summaries(self, groups: Sequence[Sequence[int]]) -> list[dict[str, float]]:
        """Average over each group of targets, which weigh equally, then over seeds; with their spread."""
        if not groups:
            return []
        members, sizes = np.concatenate(groups), np.array([len(group) for group in groups])
        firsts = np.cumsum(sizes) - sizes
        means = {
            key: np.add.reduceat(v[:, members], firsts, axis=1) / sizes for key, v in self.values.items()
        }
        columns = {metric: means[metric].mean(axis=0) for metric in METRICS}
        columns["fps"] = means["frames"].sum(axis=0) / means["seconds"].sum(axis=0)
        for metric in ("auc", "precision"):
            spread = means[metric].std(axis=0, ddof=1) if self.seeds > 1 else np.full(len(groups), np.nan)
            columns[f"{metric}_sd"] = spread
        return [dict(zip(columns, row, strict=True)) for row in np.transpose(list(columns.values())).tolist()]


def blank_values(seeds: int, targets: int) -> dict[str, Floats]:
    return {key: np.full((seeds, targets), np.nan) for key in (*METRICS, "frames", "seconds")}


def score_tracker(collection: Collection, tracker: TrackerResults) -> TrackerScores:
    """Read and score one tracker, a target at a time."""
    shape = len(tracker.seeds), len(collection.targets)
    values, success, precision = blank_values(*shape), np.empty((*shape, 21)), np.empty((*shape, 51))
    scores = TrackerScores(tracker.name, values, success, precision)
    records = []
    for s, seed in enumerate(tracker.seeds):
        for t, (target, found) in enumerate(collection.read(tracker, seed, scores.notes)):
            if isinstance(found, Curves):
                if not found.success.any():  # The official toolkit would leave it out of the mean unsaid.
                    raise MissingResultError(
                        f"{tracker.path}: {tracker.name} has an empty curve for {target.name}; "
                        "choose other targets with --seq"
                    )
                success[s, t], precision[s, t] = found.success, found.precision
                continue
            boxes = [placed.repaired() for placed in found]
            runs = [compare(repaired, placed.truth) for repaired, placed in zip(boxes, found, strict=True)]
            scores.traces.setdefault(target.name, Trace(found[0].row, boxes[0], runs[0]))
            records += [placed.run.record for placed in found if placed.run.record]
            frames = pooled(runs)
            success[s, t], precision[s, t] = frames.success_curve(), frames.precision_curve()
            values["mean_overlap"][s, t], values["mean_error"][s, t] = frames.means()
            values["frames"][s, t], values["seconds"][s, t] = len(frames.error), _seconds(found)
    refuse_mixture(tracker.path, records)
    scores.notes = distinct_notes(scores.notes, shape[0] * shape[1])
    values["auc"], values["success"] = success.mean(axis=2), success[..., SUCCESS_AT]
    values["precision"] = precision[..., PRECISION_AT]
    return scores


def _seconds(runs: list[PlacedRun]) -> float:
    return sum(len(placed.boxes) / (placed.run.fps or np.nan) for placed in runs)
