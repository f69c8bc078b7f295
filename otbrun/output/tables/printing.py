"""What `eval` prints."""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass

from otbrun.output.style import Style
from otbrun.output.tables.breakdowns import Breakdowns
from otbrun.output.tables.latex import latex
from otbrun.output.tables.overall import ALL, USUAL, overall_table, refuse_unknown_columns, row_order
from otbrun.output.tables.plain import markdown, terminal
from otbrun.output.tables.rows import as_csv
from otbrun.scoring.document import document_of
from otbrun.scoring.evaluation import Evaluation

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Layout:
    """`eval`'s options of the same names. What is empty takes the default that suits the rest."""

    form: str = "table"
    by: Sequence[str] = ()
    metric: str | None = None
    columns: Sequence[str] = ()
    sort: str | None = None
    reverse: bool = False


def printed(evaluations: Sequence[Evaluation], layout: Layout, style: Style) -> str:
    if layout.form == "json":
        return json.dumps(document_of(evaluations), indent=1, allow_nan=False)
    refuse_unknown_columns(evaluations, layout.columns)
    names, is_several = row_order(evaluations, style, layout.sort, layout.reverse), len(evaluations) > 1
    fits = layout.form == "csv" or len(names) == 1
    views = layout.by or (["overall"] if is_several else ["overall", "attribute", *["target"] * fits])
    if layout.form == "csv":
        return as_csv(evaluations, views, layout.columns, style, names)
    columns = layout.columns or [USUAL if is_several or layout.form == "latex" else ALL]
    breakdowns = [
        Breakdowns(each, style, names, each.dataset.metric(layout.metric or each.dataset.usual[0]))
        for each in evaluations
    ]
    tables = []
    for view in views:
        if view == "overall":
            tables.append(overall_table(evaluations, style, names, columns))
        else:
            tables += [getattr(each, view)() for each in breakdowns]
    if not any(table.rows for table in tables):
        log.warning("these results have nothing to show --by %s", ",".join(views))
    write = {"table": terminal, "markdown": markdown, "latex": latex}[layout.form]
    return "\n\n".join(write(table) for table in tables if table.rows)
