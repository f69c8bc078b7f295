"""Text files of boxes, for ground truth and results alike."""

import re
from pathlib import Path

import numpy as np

from otbrun.boxes import Floats
from otbrun.errors import InputError
from otbrun.files import check_size

MAX_MEGABYTES = 100

_DECORATION = str.maketrans("\"'\u2212\x1a", "  - ")
_COMMENT = re.compile(r"(^|\s)#(?![A-Z/0]+[!?]?([,;\t]|$)).*")  # But not a spreadsheet's #N/A.
_BRACKETED = re.compile(r"\s*[\[(]+([^\[\]()]*)[\])]+,?\s*")
_SEPARATORS = re.compile(r"[\s,;|]+")
_COLUMNS = [("x", "left", "xmin", "x1"), ("y", "top", "ymin", "y1"), ("w", "width"), ("h", "height")]
_UNNAMED_COLUMNS = ["0", "1", "2", "3"]  # As pandas heads an array.
_NOT_XYWH = {"x2", "y2", "xmax", "ymax", "right", "bottom", "cx", "cy", "xc", "yc"}


def read_rows(path: Path) -> Floats:
    """Read one box a row, whatever the separators, and skip blank rows, `#` comments, titles and a header."""
    check_size(path, MAX_MEGABYTES)
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    rows = _uniform_rows(lines)
    return _irregular_rows(lines, path) if rows is None else rows


def _uniform_rows(lines: list[str]) -> Floats | None:
    """Parse the common case, four numbers a line and one separator, at the speed of C."""
    if not lines or _cells(lines[0], 4) in ([], _UNNAMED_COLUMNS):
        return None
    try:
        rows = np.loadtxt(lines, delimiter="," if "," in lines[0] else None, comments=None, ndmin=2)
    except ValueError:
        return None
    return rows if rows.shape[1] == 4 and not np.isinf(rows).any() else None


def _irregular_rows(lines: list[str], path: Path) -> Floats:
    rows: list[list[float | None]] = []
    columns, width = [0, 1, 2, 3], 4
    for number, line in enumerate(lines, 1):
        cells = _cells(line, width)
        if not cells:
            continue
        values = [_number(cell) for cell in cells]
        if not rows and _is_heading(cells, values):
            columns, width = _named_columns(line, f"{path}, line {number}") or (columns, width)
            continue
        if not rows and len(values) == 4 and width > 4:
            # The header had more words than the rows have columns.
            columns, width = [sorted(columns).index(column) for column in columns], 4
        if len(values) != width or any(values[column] is None for column in columns):
            expected = "4 numbers (x, y, w, h)" if width == 4 else f"the {width} columns of the header"
            found = "bytes that are not UTF-8 text" if "\0" in line else repr(line[:60])
            raise InputError(f"{path}, line {number}: expected {expected}, found {found}")
        rows.append([values[column] for column in columns])
    if not rows:
        raise InputError(f"{path}, line 1: no boxes; expected rows of x, y, w, h as UTF-8 text")
    return np.array(rows, dtype=float)


def _cells(line: str, width: int) -> list[str]:
    """Split a line. Commas are decimal marks where another separator alone gives the row its cells."""
    text = _COMMENT.sub("", line).translate(_DECORATION)
    if bracketed := _BRACKETED.fullmatch(text):
        text = bracketed[1]
    spaced = re.split(r"[\s;|]+", text.strip(" \t;|"))
    if len(spaced) == width and all(cell.count(",") <= 1 and cell.strip(",") == cell for cell in spaced):
        return [cell.replace(",", ".") for cell in spaced]
    if ";" in text:
        return [cell.strip() for cell in text.split(";") if cell.strip()]
    return [cell for cell in _SEPARATORS.split(text) if cell]


def _number(cell: str) -> float | None:
    try:
        value = float(cell)
    except ValueError:
        return None
    return None if np.isinf(value) else value


def _is_heading(cells: list[str], values: list[float | None]) -> bool:
    """Tell a title or header from a damaged first row, which is mostly numbers."""
    words = sum(value is None and cell[0].isalpha() for cell, value in zip(cells, values, strict=True))
    numbers = sum(value is not None for value in values)
    return numbers == 0 or words > 1 or (words == 1 and numbers < 3) or cells == _UNNAMED_COLUMNS


def _named_columns(line: str, place: str) -> tuple[list[int], int] | None:
    """Find x, y, w and h among a header's names, and count its columns; None for a mere title."""
    header = _cells(re.sub(r"\(.*?\)|\[.*?\]", "", line[:1000].lower()), 0)
    header = ["x", "y", "w", "h"] if header == _UNNAMED_COLUMNS else header
    if line.startswith((",", ";")):
        header.insert(0, "the unnamed index that pandas writes")
    found = [next((i for i, name in enumerate(header) if name in names), None) for names in _COLUMNS]
    columns = [column for column in found if column is not None]
    if len(columns) < 4 and len(_NOT_XYWH.intersection(header)) > 1:
        raise InputError(f"{place}: the header names corners or a centre; expected the columns x, y, w, h")
    return (columns, len(header)) if len(columns) == 4 else None
