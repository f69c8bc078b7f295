"""Write a table in LaTeX, with booktabs."""

import re
import unicodedata
from collections.abc import Iterator

from otbrun.output.names import printable
from otbrun.output.style import NOTHING
from otbrun.output.tables.plain import aligned, group_spans
from otbrun.output.tables.table import Cell, Table, mark_of

_GREEK = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
}
_ESCAPES = str.maketrans(
    {symbol: f"\\{symbol}" for symbol in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "−": "$-$"}
    | {letter: f"$\\{name.title() if letter.isupper() else name}$" for letter, name in _GREEK.items()}
)
_COMMANDS = {"best": "textbf", "highlight": "textbf", "second": "underline"}
_PAGE_ROWS = 36
_COLUMN_LETTERS = 48
"""About what fits across one column of two."""
# Without graphicx the table keeps its size.
_SHRINK = (
    r"\providecommand{\resizebox}[3]{#3}\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
)


def escape(text: str) -> str:
    text = re.sub(r"(?<![\w.-])-(?=\d)", "$-$", printable(text).translate(_ESCAPES))
    text = re.sub(r"-(?=-)", "-{}", text)  # Two would become a dash.
    return f"{{}}{text}" if text.startswith(("[", "*")) else text  # After \\ these would be options.


def latex(table: Table) -> str:
    """A table that is too long for a page is continued in further floats."""
    header, *rows = aligned([[_cell(cell) for cell in row] for row in (table.header, *table.rows)], table)
    marks = {mark_of(cell) for row in table.rows for cell in row}
    second = " and the second underlined" if "second" in marks else ""
    legend = [f"The best is bold{second}."] if "best" in marks else []
    caption = escape(" ".join([f"{table.title}.", *legend, *table.notes]))
    if any(r"\dag" in cell for row in (header, *rows) for cell in row):
        caption += r" \dag{} marks published scores."
    pages = -(-len(rows) // _PAGE_ROWS)
    size = -(-len(rows) // pages)
    floats = []
    for first in range(0, len(rows), size):
        title = rf"\caption{{{caption}}}\label{{tab:{table.key}}}"
        if first:
            title = rf"\caption{{{escape(table.title)}, continued.}}"
        floats.append("\n".join(_float(table, title, header, rows[first : first + size])))
    return "\n".join(["% Needs \\usepackage{booktabs}", *floats])


def _float(table: Table, caption: str, header: list[str], rows: list[list[str]]) -> Iterator[str]:
    letters = sum(max(map(len, column)) + 2 for column in zip(table.header, *table.rows, strict=True))
    kind = "table*" if letters > _COLUMN_LETTERS else "table"
    alignment = "l" * table.text_columns + "r" * (len(header) - table.text_columns)
    yield rf"\begin{{{kind}}}[tp]"
    yield r"  \centering" + r"\small\setlength{\tabcolsep}{4pt}" * (letters > _COLUMN_LETTERS)
    yield rf"  {caption}\smallskip"
    yield f"  {_SHRINK}"
    yield rf"  \begin{{tabular}}{{{alignment}}}"
    yield r"    \toprule"
    if spans := group_spans(table):
        above = [
            rf"\multicolumn{{{last - first + 1}}}{{c}}{{{escape(group)}}}" for group, first, last in spans
        ]
        yield f"    {'& ' * spans[0][1]}{' & '.join(above)} \\\\"
        yield "    " + " ".join(rf"\cmidrule(lr){{{first + 1}-{last + 1}}}" for _, first, last in spans)
    yield f"    {' & '.join(header)} \\\\"
    yield r"    \midrule"
    yield from (f"    {' & '.join(row)} \\\\" for row in rows)
    yield r"    \bottomrule"
    yield r"  \end{tabular}}"
    yield rf"\end{{{kind}}}"


def _cell(cell: str) -> str:
    text = (cell.latex if isinstance(cell, Cell) else "") or ("--" if cell == NOTHING else escape(cell))
    if cell.endswith("] "):  # An interval without a star stays in line with those that have one.
        text = text.rstrip() + r"\phantom{*}"
    return f"\\{_COMMANDS[mark]}{{{text}}}" if (mark := mark_of(cell)) else text
