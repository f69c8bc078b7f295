"""Write an evaluation as a terminal table, Markdown, LaTeX, CSV or JSON. Names stay text in each."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from otbrun.output.tables import Table, spans_text, tables
from otbrun.scoring.evaluation import Document

_LATEX = str.maketrans(
    {symbol: f"\\{symbol}" for symbol in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}"}
)


def formatted(document: Document, form: str, views: Sequence[str], metric: str = "auc") -> str:
    """Without `views`: overall and by attribute, and by target too where that fits on a page."""
    if form == "json":
        return json.dumps(document, indent=1, allow_nan=False)
    if not views:
        fits = form == "csv" or len(document["trackers"]) == 1
        views = ["overall", "attribute", "target"] if fits else ["overall", "attribute"]
    if form == "csv":
        return _csv(list(score_rows(document, views)))
    write = {"table": _terminal, "markdown": markdown, "latex": _latex}[form]
    return "\n\n".join(write(table) for table in tables(document, views, metric))


def score_rows(document: Document, views: Sequence[str]) -> Iterator[dict[str, Any]]:
    """Flatten the document: one row for each tracker, and for each of its attributes and targets."""
    for view in views:
        for name, entry in document["trackers"].items():
            parts = {"overall": {"all": entry}, "attribute": entry["attributes"]}.get(view, entry["targets"])
            for key, part in parts.items():
                row = {"tracker": name, "scope": view, "name": key, "published": entry["published"]}
                yield row | dict(_flat(part, view == "losses")) | {"coverage": document["coverage"]}


def _flat(part: dict[str, Any], losses: bool) -> Iterator[tuple[str, Any]]:
    for key, value in part.items():
        if (key in ("first_lost", "lost_spans", "recoveries")) != losses:
            continue
        if key.endswith("interval"):
            yield from zip((f"{key}_low", f"{key}_high"), value or (None, None), strict=True)
        elif key == "lost_spans":
            yield key, spans_text(value)
        elif key in ("recoveries", "notes"):
            yield key, "; ".join(map(str, value))
        elif key != "attributes":
            yield key, len(value) if isinstance(value, dict) else value


def _csv(rows: list[dict[str, Any]]) -> str:
    def inert(value: Any) -> Any:
        """A spreadsheet would run text that begins like a formula."""
        return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@")) else value

    text = io.StringIO()
    writer = csv.DictWriter(text, list({key: None for row in rows for key in row}), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: inert(value) for key, value in row.items()} for row in rows)
    return text.getvalue().removesuffix("\n")


def _one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def _padded(table: Table, escape: Callable[[str], str]) -> list[list[str]]:
    """Return the header and the rows, escaped and aligned."""
    rows = [[escape(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        [
            cell.ljust(widths[i]) if i < table.text_columns else cell.rjust(widths[i])
            for i, cell in enumerate(row)
        ]
        for row in rows
    ]


def _terminal(table: Table) -> str:
    header, *rows = _padded(table, _one_line)
    lines = ["  ".join(row).rstrip() for row in (header, ["-" * len(cell) for cell in header], *rows)]
    return "\n".join([_one_line(table.title), *lines, *map(_one_line, table.notes)])


def markdown(table: Table) -> str:
    def escape(text: str) -> str:
        is_figure = re.fullmatch(r"[-+\d., \[\]]*\*?", text)
        return text if is_figure else re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", _one_line(text))

    header, *rows = _padded(table, escape)
    rule = [
        "-" * max(len(cell) - 1, 2) + ("-" if i < table.text_columns else ":")
        for i, cell in enumerate(header)
    ]
    body = "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
    return "\n\n".join(filter(None, [f"**{escape(table.title)}**", body, escape(" ".join(table.notes))]))


def _latex(table: Table) -> str:
    def escape(text: str) -> str:
        text = re.sub(r"(?<![\w.])-(?=\d)", "$-$", _one_line(text).translate(_LATEX))
        return f"{{}}{text}" if text.startswith(("[", "*")) else text  # After \\ these would be options.

    header, *rows = (f"    {' & '.join(row)} \\\\" for row in _padded(table, escape))
    alignment = "l" * table.text_columns + "r" * (len(table.header) - table.text_columns)
    caption = escape(" ".join([f"{table.title}.", *table.notes]))
    rule = r"    \hline"
    lines = [
        r"\begin{table}",
        r"  \centering",
        rf"  \caption{{{caption}}}",
        rf"  \begin{{tabular}}{{{alignment}}}",
    ]
    return "\n".join([*lines, rule, header, rule, *rows, rule, r"  \end{tabular}", r"\end{table}"])
