"""Write an evaluation in the format that a user asked for: as tables, as flat rows or whole."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from typing import Any

from otbrun.output.markup import latex, markdown, terminal
from otbrun.output.tables import spans_text, tables
from otbrun.scoring.document import Document


def formatted(document: Document, form: str, views: Sequence[str], metric: str = "auc") -> str:
    """Without `views`: overall and by attribute, and by target too where that fits on a page."""
    if form == "json":
        return json.dumps(document, indent=1, allow_nan=False)
    if not views:
        fits = form == "csv" or len(document["trackers"]) == 1
        views = ["overall", "attribute", "target"] if fits else ["overall", "attribute"]
    if form == "csv":
        return _csv(list(score_rows(document, views)))
    write = {"table": terminal, "markdown": markdown, "latex": latex}[form]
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
        if (key in ("first_lost", "lost_spans", "recoveries", "seeds_lost")) != losses:
            continue
        if key.endswith("interval"):
            yield from zip((f"{key}_low", f"{key}_high"), value or (None, None), strict=True)
        elif key == "lost_spans":
            yield key, spans_text(value)
        elif key in ("recoveries", "notes"):
            yield key, "; ".join(map(str, value))
        elif key not in ("attributes", "parameters"):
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
