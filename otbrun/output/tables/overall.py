"""The main table: a row for each tracker, and columns for each data set."""

import json
import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from otbrun.errors import InputError, suggestion
from otbrun.metrics.definitions import Metric
from otbrun.output.style import NOTHING, Style
from otbrun.output.tables.latex import escape
from otbrun.output.tables.table import Cell, Table, ranked
from otbrun.scoring.evaluation import Evaluation
from otbrun.scoring.scores import TrackerScores
from otbrun.scoring.uncertainty import FEWEST_TARGETS, Interval

USUAL, ALL = "usual", "all"


@dataclass(frozen=True)
class Column:
    title: str
    text: Callable[[TrackerScores], str]
    note: str = ""
    metric: Metric | None = None
    """The metric by which its best is marked."""


def overall_table(
    evaluations: Sequence[Evaluation], style: Style, names: Sequence[str], keys: Sequence[str] = (ALL,)
) -> Table:
    """`keys` name the columns. Of `ALL`, those that would be empty are left out."""
    by_name = [{tracker.name: tracker for tracker in evaluation.trackers} for evaluation in evaluations]
    trackers = [next(found[name] for found in by_name if name in found) for name in names]
    offered = [_columns(evaluation, style) for evaluation in evaluations]
    shown = [key for key in _varying_parameters(evaluations) if {key, USUAL, ALL} & {*keys}]
    header = ["Tracker", *shown]
    cells = [[name_cell(tracker, style) for tracker in trackers]]
    cells += [[_parameter(tracker, key) for tracker in trackers] for key in shown]
    groups, notes, text_columns = [""] * len(header), [], len(header)
    for evaluation, found, columns, group in zip(
        evaluations, by_name, offered, titles(evaluations), strict=True
    ):
        for key in _expanded(evaluation, keys):
            if (column := columns.get(key)) is None:
                continue
            texts = [column.text(found[name]) if name in found else NOTHING for name in names]
            if key in keys or set(texts) != {NOTHING}:
                header.append(column.title)
                cells.append(ranked(texts, column.metric.higher_is_better) if column.metric else texts)
                groups.append(group)
                notes.append(column.note)
    is_several = len(evaluations) > 1
    for found, group in zip(by_name, titles(evaluations), strict=True):
        where = f" on {group}" * is_several
        notes += [
            f"{style.label(tracker.name)}{where}: {note}{'' if note.endswith('?') else '.'}"
            for tracker in found.values()
            for note in tracker.notes + tracker.outdated
        ]
    return Table(
        "; ".join(evaluation.coverage.label for evaluation in evaluations),
        header,
        [list(row) for row in zip(*cells, strict=True)],
        style.notes + list(filter(None, dict.fromkeys(notes))),
        text_columns,
        groups if is_several else [],
        "main" if is_several else evaluations[0].coverage.dataset_key,
    )


def refuse_unknown_columns(evaluations: Sequence[Evaluation], keys: Sequence[str]) -> None:
    known = {USUAL, ALL, *_varying_parameters(evaluations)}.union(
        *(_columns(e, Style()) for e in evaluations)
    )
    if unknown := [key for key in keys if key not in known]:
        metrics = ", ".join(dict.fromkeys(m.key for each in evaluations for m in each.dataset.metrics))
        raise InputError(
            f"unknown column {unknown[0]}{suggestion(unknown[0], known)}: expected {USUAL}, {ALL}, seeds, "
            f"a parameter that differs, or one of {metrics}, perhaps with _interval, _sd or _difference"
        )


def titles(evaluations: Sequence[Evaluation]) -> list[str]:
    """Name each data set, and number those of one name."""
    counts = Counter(evaluation.coverage.title for evaluation in evaluations)
    return [
        e.coverage.title + f" ({n})" * (counts[e.coverage.title] > 1) for n, e in enumerate(evaluations, 1)
    ]


def _varying_parameters(evaluations: Sequence[Evaluation]) -> list[str]:
    return list(dict.fromkeys(key for evaluation in evaluations for key in evaluation.varying_parameters))


def name_cell(tracker: TrackerScores, style: Style) -> str:
    entry, name = style.entry(tracker.name), tracker.name
    text, latex = entry.label or name, entry.latex
    if tracker.published and not entry.label:
        name = name.removesuffix(" (published)")
        text, latex = f"{name} (published)", latex or rf"{escape(name)}\textsuperscript{{\dag}}"
    return Cell(text, "highlight" if style.is_highlighted(tracker.name) else "", latex)


def _expanded(evaluation: Evaluation, keys: Sequence[str]) -> list[str]:
    first, *others = (metric.key for metric in evaluation.dataset.metrics)
    everything = [first, f"{first}_interval", "seeds", f"{first}_sd", f"{first}_difference", *others]
    words = {USUAL: evaluation.dataset.usual, ALL: everything}
    return list(dict.fromkeys(key for word in keys for key in words.get(word, [word])))


def _columns(evaluation: Evaluation, style: Style) -> dict[str, Column]:
    columns = {"seeds": Column("Seeds", lambda tracker: str(tracker.seeds) if tracker.seeds > 1 else NOTHING)}
    for metric in evaluation.dataset.metrics:
        columns |= _metric_columns(evaluation, style, metric)
    return columns


def _metric_columns(evaluation: Evaluation, style: Style, metric: Metric) -> dict[str, Column]:
    key, title = metric.key, metric.title

    def interval(ends: Interval | None, sign: str = "") -> str:
        return f"[{', '.join(style.number(metric, end, sign) for end in ends)}]" if ends else NOTHING

    def difference(tracker: TrackerScores) -> str:
        standing = evaluation.standing(tracker, key)
        text = style.number(metric, standing.difference, "+")
        if standing.difference_interval is None:
            return text
        return f"{text} {interval(standing.difference_interval, '+')}{'*' if standing.is_clear else ' '}"

    is_judged = len(evaluation.targets) >= FEWEST_TARGETS
    star = (
        "* marks an interval that excludes 0"
        if is_judged
        else f"under {FEWEST_TARGETS} targets none earns a star"
    )
    return {
        key: Column(title, lambda t: style.number(metric, t.score(key)), _meaning(metric), metric),
        f"{key}_interval": Column(
            "95% interval",
            lambda t: interval(evaluation.standing(t, key).interval),
            "Intervals are bootstrapped over targets and seeds.",
        ),
        f"{key}_sd": Column(
            "SD", lambda t: style.number(metric, t.spread(key)), "SD is the standard deviation over seeds."
        ),
        f"{key}_difference": Column(
            "From leader", difference, f"From leader is the paired difference in {title}; {star}."
        ),
    }


def _meaning(metric: Metric) -> str:
    """Only a threshold needs saying."""
    return f"{metric.title} is {metric.meaning}." if any(map(str.isdigit, metric.meaning)) else ""


def _parameter(tracker: TrackerScores, key: str) -> str:
    value = tracker.parameters.get(key, NOTHING)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def row_order(evaluations: Sequence[Evaluation], style: Style, sort: str | None, reverse: bool) -> list[str]:
    """Order the trackers by a metric, by `name`, or else as the style does; the first data set decides."""
    names = list(dict.fromkeys(tracker.name for evaluation in evaluations for tracker in evaluation.trackers))
    if sort == "name":
        names.sort(key=lambda name: style.label(name).casefold())
    elif sort:
        having = (e for e in evaluations if any(metric.key == sort for metric in e.dataset.metrics))
        evaluation = next(having, evaluations[0])
        sign = -1 if evaluation.dataset.metric(sort).higher_is_better else 1
        scores = {t.name: sign * score for t in evaluation.trackers if not math.isnan(score := t.score(sort))}
        names.sort(key=lambda name: scores.get(name, math.inf))
    else:
        names = style.ordered(names)
    return names[::-1] if reverse else names
