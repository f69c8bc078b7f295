"""Text files of the seconds that each frame took."""

import re
from pathlib import Path

import numpy as np

from otbrun.boxes import Floats
from otbrun.errors import InputError
from otbrun.files import read_bytes
from otbrun.sequences.clean_text import MAX_MEGABYTES, clean_tables

_HEADER = re.compile(r"(?:frame|index|times?|seconds?|secs?|s|[\W_])++", re.IGNORECASE)


def read_seconds(path: Path) -> Floats:
    """Return frames x columns. got10k adds a column for each repetition; an index is dropped."""
    content = read_bytes(path, MAX_MEGABYTES)
    tables = clean_tables([content]) if b"." in content else []
    table = tables[0] if tables else _irregular_table(content.decode("utf-8-sig", errors="replace"), path)
    if _is_index(table[:, 0], table.shape[1]):
        table = table[:, 1:]
    elif table.shape[1] > 1 and _is_index(table[:, -1], table.shape[1]):
        table = table[:, :-1]
    if not table.size or (table < 0).any() or np.isinf(table).any():
        raise InputError(f"{path}: expected the seconds that each frame took, 0 or more")
    return table


def _irregular_table(text: str, path: Path) -> Floats:
    lines = [(number, line.partition("#")[0]) for number, line in enumerate(text.splitlines(), 1)]
    lines = [(number, line) for number, line in lines if line.strip(" \t,;")]
    if lines and _HEADER.fullmatch(lines[0][1]):
        del lines[0]
    # Without a point anywhere, a comma is the decimal mark, unless a count of frames stands before it.
    leads = [line.partition(",")[0] for _, line in lines]
    is_counted = len(leads) > 2 and leads in ([str(n + first) for n in range(len(leads))] for first in (0, 1))
    comma = " " if is_counted or any("." in line for _, line in lines) else "."
    rows: list[list[float]] = []
    for number, line in lines:
        try:
            rows.append([float(cell) for cell in re.findall(r'[^\s;|"]+', line.replace(",", comma))])
        except ValueError:
            rows.append([])
        if not rows[-1] or len(rows[-1]) != len(rows[0]):
            raise InputError(f"{path}, line {number}: expected a frame's seconds, found {line[:60]!r}")
    return np.array(rows, ndmin=2) if rows else np.empty((0, 1))


def _is_index(column: Floats, columns: int) -> bool:
    """Tell rising whole numbers, where they are enough not to be chance."""
    is_enough = len(column) > (0 if columns > 1 else 2) and column[0].is_integer()
    return bool(is_enough and (column == np.floor(column)).all() and (column[1:] > column[:-1]).all())
