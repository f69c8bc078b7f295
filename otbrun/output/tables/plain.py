"""Write a table for a terminal or in Markdown."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

from otbrun.output.names import printable
from otbrun.output.tables.table import Table, mark_of

_GAP = "  "


def terminal(table: Table) -> str:
    header = [printable(cell) for cell in table.header]
    spans = group_spans(table)
    for group, first, last in spans:  # A group's columns must be as wide as its heading.
        lacking = _width(group) - _width(_GAP.join(header[first : last + 1]))
        header[first] = " " * lacking + header[first]
    header, *rows = aligned([header, *([printable(cell) for cell in row] for row in table.rows)], table)
    above = ""
    for group, first, _ in spans:
        start = sum(_width(cell + _GAP) for cell in header[:first])
        above += " " * (start - _width(above)) + printable(group)
    lines = [_GAP.join(row).rstrip() for row in (header, ["-" * _width(cell) for cell in header], *rows)]
    return "\n".join(filter(None, [printable(table.title), above, *lines, *map(printable, table.notes)]))


def markdown(table: Table) -> str:
    def escape(text: str) -> str:
        is_figure = re.fullmatch(r"[-+\d., \[\]]*\*?", text)
        return text if is_figure else re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", printable(text))

    def cell(text: str) -> str:
        return f"**{escape(text)}**" if mark_of(text) in ("best", "highlight") else escape(text)

    groups = table.groups or [""] * len(table.header)
    titles = [
        f"{escape(group)} {cell(title)}".strip() for group, title in zip(groups, table.header, strict=True)
    ]
    header, *rows = aligned([titles, *([cell(text) for text in row] for row in table.rows)], table)
    rule = [
        "-" * max(_width(title) - 1, 2) + ("-" if column < table.text_columns else ":")
        for column, title in enumerate(header)
    ]
    body = "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
    return "\n\n".join(filter(None, [f"**{escape(table.title)}**", body, escape(" ".join(table.notes))]))


def group_spans(table: Table) -> list[tuple[str, int, int]]:
    """Return each group's heading, with its first and last column."""
    columns = [
        (group, [i for i, _ in run]) for group, run in groupby(enumerate(table.groups), lambda x: x[1])
    ]
    return [(group, indices[0], indices[-1]) for group, indices in columns if group]


def aligned(rows: Sequence[Sequence[str]], table: Table) -> list[list[str]]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, column: int) -> str:
        space = " " * (widths[column] - _width(cell))
        return cell + space if column < table.text_columns else space + cell

    return [[padded(cell, column) for column, cell in enumerate(row)] for row in rows]


def _width(text: str) -> int:
    """A Chinese character takes two places."""
    return len(text) + (0 if text.isascii() else sum(unicodedata.east_asian_width(c) in "WF" for c in text))
