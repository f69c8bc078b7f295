"""Arrange an evaluation's document in tables of text, whatever they will be written in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from otbrun.errors import counted
from otbrun.scoring.document import Document
from otbrun.scoring.losses import LOST_BELOW, SHORTEST_LOSS

COLUMNS = {
    "auc": ("AUC", ".3f"),
    "precision": ("Precision", ".3f"),
    "success": ("Success", ".3f"),
    "mean_overlap": ("Overlap", ".3f"),
    "mean_error": ("Error (px)", ".1f"),
    "fps": ("FPS", ".1f"),
}
NOTHING = "-"


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)
    text_columns: int = 1
    """How many columns, from the left, hold words and not numbers."""


def tables(document: Document, views: Sequence[str], metric: str) -> list[Table]:
    """Build the views that a user asked for. With several trackers, a breakdown shows `metric` alone."""
    makers = {
        "overall": lambda: overall_table(document),
        "attribute": lambda: _attribute_table(document, metric),
        "target": lambda: target_table(document, metric),
        "losses": lambda: _loss_table(document),
    }
    return [table for view in views if (table := makers[view]()).rows and len(table.header) > 1]


def label(name: str, entry: dict[str, Any]) -> str:
    return f"{name} (published)" if entry["published"] and not name.endswith("(published)") else name


def overall_table(document: Document) -> Table:
    entries = document["trackers"]
    columns = {
        "AUC": [_cell(e, "auc") for e in entries.values()],
        "95% interval": [_interval(e["auc_interval"], ".3f") for e in entries.values()],
        "Seeds": [str(e["seeds"]) if e["seeds"] > 1 else NOTHING for e in entries.values()],
        "SD": [_number(e["auc_sd"], ".3f") for e in entries.values()],
        "From leader": [_difference(e) for e in entries.values()],
    } | {COLUMNS[key][0]: [_cell(e, key) for e in entries.values()] for key in list(COLUMNS)[1:]}
    columns = {title: cells for title, cells in columns.items() if set(cells) != {NOTHING}}
    notes = ["Precision is at 20 px and success at overlap 0.5."]
    if "95% interval" in columns:
        notes[0] += " Intervals are bootstrapped over targets."
    if "SD" in columns:
        notes.append("SD is the standard deviation of AUC over seeds.")
    if "From leader" in columns:
        notes.append("From leader is the paired difference in AUC; * marks an interval that excludes 0.")
    notes += [f"{name}: {note}." for name, entry in entries.items() for note in entry["notes"]]
    rows = [list(row) for row in zip(map(label, entries, entries.values()), *columns.values(), strict=True)]
    return Table(document["coverage"], ["Tracker", *columns], rows, notes)


def target_table(document: Document, metric: str) -> Table:
    entries = document["trackers"]
    if len(entries) == 1:
        return _breakdown(document, "targets", "Target")
    rows = [
        [target, *(_cell(entry["targets"][target], metric) for entry in entries.values())]
        for target in entries[document["leader"]]["targets"]
    ]
    title = f"{COLUMNS[metric][0]} by target: {document['coverage']}"
    return Table(title, ["Target", *map(label, entries, entries.values())], rows)


def _attribute_table(document: Document, metric: str) -> Table:
    entries = document["trackers"]
    note = f"The {document['attribute_list']} attributes that two or more targets have, with their counts."
    if len(entries) == 1:
        return _breakdown(document, "attributes", "Attribute", note)
    tagged = entries[document["leader"]]["attributes"]
    rows = [
        [label(name, e), *(_cell(e["attributes"][code], metric) for code in tagged)]
        for name, e in entries.items()
    ]
    title = f"{COLUMNS[metric][0]} by attribute: {document['coverage']}"
    return Table(title, ["Tracker", *map(_counted_name, tagged, tagged.values())], rows, [note])


def _breakdown(document: Document, key: str, noun: str, *notes: str) -> Table:
    """Every metric of the only tracker."""
    name = document["leader"]
    parts = document["trackers"][name][key]
    metrics = [metric for metric in COLUMNS if any(part[metric] is not None for part in parts.values())]
    rows = [
        [_counted_name(key, part), *(_cell(part, metric) for metric in metrics)]
        for key, part in parts.items()
    ]
    header = [noun, *(COLUMNS[metric][0] for metric in metrics)]
    return Table(f"{name} by {noun.lower()}: {document['coverage']}", header, rows, list(notes))


def _loss_table(document: Document) -> Table:
    rows = [
        [
            name,
            target,
            spans_text(part["lost_spans"]) or NOTHING,
            _number(part["first_lost"], "d"),
            str(len(part["recoveries"])),
        ]
        for name, entry in document["trackers"].items()
        for target, part in entry["targets"].items()
        if "lost_spans" in part
    ]
    note = (
        f"Lost is an overlap under {LOST_BELOW} for {counted(SHORTEST_LOSS, 'frame')} or to the end, "
        "in the first run of the first seed. Frames are image numbers."
    )
    header = ["Tracker", "Target", "Lost spans", "First lost", "Recoveries"]
    return Table(f"Losses: {document['coverage']}", header, rows, [note], text_columns=3)


def spans_text(spans: Sequence[Sequence[int]]) -> str:
    return " ".join(f"{first} to {last};" for first, last in spans).rstrip(";")


def _counted_name(name: str, part: dict[str, Any]) -> str:
    return f"{name} ({part['targets']})" if "targets" in part else name


def _cell(entry: dict[str, Any], metric: str) -> str:
    return _number(entry[metric], COLUMNS[metric][1])


def _number(value: float | None, form: str) -> str:
    return NOTHING if value is None else format(value, form)


def _interval(ends: list[float] | None, form: str) -> str:
    return NOTHING if ends is None else f"[{ends[0]:{form}}, {ends[1]:{form}}]"


def _difference(entry: dict[str, Any]) -> str:
    ends = entry["auc_difference_interval"]
    if ends is None:
        return _number(entry["auc_difference"], "+.3f")
    return f"{entry['auc_difference']:+.3f} {_interval(ends, '+.3f')}{'*' if ends[0] * ends[1] > 0 else ' '}"
