"""Scores as flat rows, of which the CSV and the DataFrame are made. Numbers are not rounded."""

import csv
import io
import json
import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from otbrun.output.style import Style
from otbrun.output.tables.breakdowns import seeds_lost, spans_text
from otbrun.output.tables.overall import ALL, USUAL, titles
from otbrun.scoring import scores
from otbrun.scoring.evaluation import Evaluation
from otbrun.scoring.scores import Group, TrackerScores

type Row = dict[str, Any]
"""What is not known is NaN."""

_IDENTITY = ("dataset", "tracker", "label", "scope", "name")
_FACTS = ("coverage", "published", "seeds", "notes", "targets", "target", "attribute")


def score_rows(evaluations: Sequence[Evaluation], views: Sequence[str]) -> Iterator[Row]:
    """Yield a row for each tracker, and for each of its attributes and targets, as `views` ask."""
    for evaluation, title in zip(evaluations, titles(evaluations), strict=True):
        dataset = {"dataset": title} if len(evaluations) > 1 else {}
        for view in views:
            for tracker in evaluation.trackers:
                shared = _parameters(evaluation, tracker) | {"coverage": evaluation.coverage.label}
                for name, part in _VIEWS[view](evaluation, tracker):
                    row = {"tracker": tracker.name, "scope": view, "name": name}
                    yield dataset | row | {"published": tracker.published} | part | shared


def as_csv(
    evaluations: Sequence[Evaluation],
    views: Sequence[str],
    columns: Sequence[str],
    style: Style,
    names: Sequence[str],
) -> str:
    """Several data sets stand side by side in the overall view, and else one below the other."""
    is_main, places = len(evaluations) > 1 and list(views) == ["overall"], {n: i for i, n in enumerate(names)}
    blocks = groupby(score_rows(evaluations, views), lambda row: (row.get("dataset"), row["scope"]))
    rows = [row for _, block in blocks for row in sorted(block, key=lambda row: places[row["tracker"]])]
    rows = _with_columns(rows, evaluations, columns or [USUAL if is_main else ALL])
    if is_main:
        rows = _side_by_side(rows, evaluations, names)
    if any(style.label(name) != name for name in names):
        rows = [row | {"label": style.label(row["tracker"])} for row in rows]
    text, keys = io.StringIO(), list({key: None for row in rows for key in row})
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows(map(_inert, row) for row in (keys, *(map(row.get, keys) for row in rows)))
    return text.getvalue().removesuffix("\n")


def _with_columns(rows: list[Row], evaluations: Sequence[Evaluation], columns: Sequence[str]) -> list[Row]:
    keys = {}
    for evaluation in evaluations:
        usual = [*_parameters(evaluation, evaluation.trackers[0]), *evaluation.dataset.usual]
        named = [key for word in columns for key in (usual if word == USUAL else [word])]
        ends = [key + end for key in named for end in ("", "_low", "_high")]
        keys[evaluation.coverage.label] = [*_IDENTITY, *ends, "coverage"]
    return [
        row
        if ALL in columns or row["scope"] == "losses"
        else {k: row[k] for k in keys[row["coverage"]] if k in row}
        for row in rows
    ]


def _side_by_side(rows: list[Row], evaluations: Sequence[Evaluation], names: Sequence[str]) -> list[Row]:
    """Give each tracker one row, with each data set's columns under its name."""
    parameters = [key for each in evaluations for key in _parameters(each, each.trackers[0])]
    headed = [
        {
            key if key in parameters else f"{row['dataset']} {key}": row[key]
            for key in row
            if key not in _IDENTITY
        }
        for row in rows
    ]
    blank = {key: math.nan for row in headed for key in row}
    joined: dict[str, Row] = {name: {"tracker": name, **blank} for name in names}
    for row, own in zip(rows, headed, strict=True):
        joined[row["tracker"]] |= own
    return list(joined.values())


def _inert(value: Any) -> Any:
    """A spreadsheet would run text that begins like a formula."""
    if isinstance(value, str):
        return "'" * value.lstrip().startswith(tuple("=+-@")) + value.encode(errors="replace").decode()
    return None if value != value else value


def _parameters(evaluation: Evaluation, tracker: TrackerScores) -> Row:
    """A parameter with the name of another column gets `param_` in front."""
    taken = {*_IDENTITY, *_FACTS, *tracker.values}
    values = {key: tracker.parameters.get(key, math.nan) for key in evaluation.varying_parameters}
    return {
        "param_" * (key in taken) + key: json.dumps(value) if isinstance(value, list | dict) else value
        for key, value in values.items()
    }


def _summary(evaluation: Evaluation, tracker: TrackerScores, targets: Group) -> Row:
    spreads = {f"{key}_sd": tracker.spread(key, targets) for key in evaluation.dataset.usual}
    return {key: tracker.score(key, targets) for key in tracker.values} | spreads


def _overall(evaluation: Evaluation, tracker: TrackerScores) -> Iterator[tuple[str, Row]]:
    row, unknown = _summary(evaluation, tracker, scores.ALL), (math.nan, math.nan)
    for key in evaluation.dataset.usual:
        standing = evaluation.standing(tracker, key)
        row[f"{key}_interval_low"], row[f"{key}_interval_high"] = standing.interval or unknown
        row[f"{key}_difference"] = math.nan if standing.difference is None else standing.difference
        low, high = standing.difference_interval or unknown
        row[f"{key}_difference_interval_low"], row[f"{key}_difference_interval_high"] = low, high
    notes = "; ".join(tracker.notes + tracker.outdated)
    yield "all", row | {"seeds": tracker.seeds, "notes": notes, "targets": len(evaluation.targets)}


def _attributes(evaluation: Evaluation, tracker: TrackerScores) -> Iterator[tuple[str, Row]]:
    for code, tagged in evaluation.coverage.attributes.items():
        yield code, _summary(evaluation, tracker, tagged) | {"targets": len(tagged)}


def _targets(evaluation: Evaluation, tracker: TrackerScores) -> Iterator[tuple[str, Row]]:
    columns = {key: tracker.per_target(key).tolist() for key in tracker.values}
    columns |= {f"{key}_sd": tracker.per_target_spread(key).tolist() for key in evaluation.dataset.usual}
    for name, *values in zip(evaluation.coverage.names, *columns.values(), strict=True):
        yield name, dict(zip(columns, values, strict=True))


def _losses(evaluation: Evaluation, tracker: TrackerScores) -> Iterator[tuple[str, Row]]:
    for name in evaluation.coverage.names:
        if name not in tracker.losses:
            yield name, {}
            continue
        first = tracker.losses[name][0]
        yield name, {
            "first_lost": math.nan if first.first is None else first.first,
            "lost_spans": spans_text(first.spans),
            "recoveries": "; ".join(map(str, first.recoveries)),
            "seeds_lost": seeds_lost(tracker, name),
        }  # fmt: skip


_VIEWS = {"overall": _overall, "attribute": _attributes, "target": _targets, "losses": _losses}
