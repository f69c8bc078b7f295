"""Tables by attribute and by target, and of losses."""

import math
from collections.abc import Sequence

from otbrun.errors import counted
from otbrun.metrics.definitions import Metric
from otbrun.output.style import NOTHING, Style
from otbrun.output.tables.overall import name_cell
from otbrun.output.tables.table import Cell, Table, ranked
from otbrun.scoring.evaluation import Evaluation
from otbrun.scoring.losses import LOST_BELOW, SHORTEST_LOSS
from otbrun.scoring.scores import TrackerScores

LOST_MEANS = f"Lost is an overlap under {LOST_BELOW} for {counted(SHORTEST_LOSS, 'frame')} or to the end"


class Breakdowns:
    """With several trackers a breakdown shows one metric; with one tracker, all of them."""

    def __init__(self, evaluation: Evaluation, style: Style, names: Sequence[str], metric: Metric) -> None:
        by_name = {tracker.name: tracker for tracker in evaluation.trackers}
        self._trackers = [by_name[name] for name in names if name in by_name]
        self._names = [name_cell(tracker, style) for tracker in self._trackers]
        self._style, self._coverage, self._metric = style, evaluation.coverage, metric
        self._metrics = evaluation.dataset.metrics if len(self._trackers) == 1 else [metric]

    def attribute(self) -> Table:
        tagged = self._coverage.attributes
        names: list[str] = [
            Cell(
                f"{code} ({len(found)})",
                latex=rf"\shortstack[r]{{{code}\\({len(found)})}}" * (len(self._trackers) > 1),
            )
            for code, found in tagged.items()
        ]
        columns = [
            (metric, [tracker.score(metric.key, found) for found in tagged.values()])
            for tracker in self._trackers
            for metric in self._metrics
        ]
        which = " ".join(filter(None, ["The", str(self._coverage.attribute_year or ""), "attributes"]))
        notes = [f"{which} that two or more targets have, with their counts."]
        header, *rows = self._grid("Attribute", names, columns)
        if len(self._trackers) > 1:
            header, *rows = map(list, zip(["Tracker", *header[1:]], *rows, strict=True))
        return self._table("attribute", header, rows if tagged else [], notes)

    def target(self) -> Table:
        columns = [
            (m, tracker.per_target(m.key).tolist()) for tracker in self._trackers for m in self._metrics
        ]
        header, *rows = self._grid("Target", self._coverage.names, columns)
        return self._table("target", header, rows, [])

    def losses(self) -> Table:
        has_seeds = any(tracker.seeds > 1 for tracker in self._trackers)
        rows = [
            [
                name,
                target,
                spans_text(seeds[0].spans) or NOTHING,
                str(NOTHING if seeds[0].first is None else seeds[0].first),
                str(len(seeds[0].recoveries)),
                *[f"{seeds_lost(tracker, target)} of {len(seeds)}"] * has_seeds,
            ]
            for name, tracker in zip(self._names, self._trackers, strict=True)
            for target, seeds in tracker.losses.items()
        ]
        header = ["Tracker", "Target", "Lost spans", "First lost", "Recoveries", *["Seeds lost"] * has_seeds]
        note = f"{LOST_MEANS}. Spans are image numbers in the first run of the first seed."
        key = f"{self._coverage.dataset_key}-losses"
        return Table(f"Losses: {self._coverage.label}", header, rows, [note], text_columns=3, key=key)

    def _grid(
        self, noun: str, names: Sequence[str], columns: Sequence[tuple[Metric, list[float]]]
    ) -> list[list[str]]:
        """Return a header and a row for each of `names`. Several trackers are ranked along each row."""
        is_alone = len(self._trackers) == 1
        if is_alone:
            columns = [(metric, values) for metric, values in columns if any(map(math.isfinite, values))]
        grid = [[noun, *([metric.title for metric, _ in columns] if is_alone else self._names)]]
        for row, name in enumerate(names):
            texts = [self._style.number(metric, values[row]) for metric, values in columns]
            grid.append([name, *(texts if is_alone else ranked(texts, self._metric.higher_is_better))])
        return grid

    def _table(self, noun: str, header: list[str], rows: list[list[str]], notes: list[str]) -> Table:
        subject = self._names[0] if len(self._trackers) == 1 else self._metric.title
        title = f"{subject} by {noun}: {self._coverage.label}"
        return Table(
            title, header, rows, self._style.notes + notes, key=f"{self._coverage.dataset_key}-{noun}"
        )


def seeds_lost(tracker: TrackerScores, target: str) -> int:
    return sum(bool(losses.spans) for losses in tracker.losses[target])


def spans_text(spans: Sequence[Sequence[int]]) -> str:
    return "; ".join(f"{first} to {last}" for first, last in spans)
