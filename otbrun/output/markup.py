"""Write a table for a terminal, in Markdown or in LaTeX. Names stay text in each."""

import re
from collections.abc import Callable

from otbrun.output.tables import Table

_LATEX = str.maketrans(
    {symbol: f"\\{symbol}" for symbol in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}"}
)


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


def terminal(table: Table) -> str:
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


def latex(table: Table) -> str:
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
