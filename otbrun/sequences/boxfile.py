"""Text files of boxes, for ground truth and results alike."""

import csv
import math
import re
from collections.abc import Sequence

import numpy as np

from otbrun.boxes import Floats
from otbrun.errors import InputError
from otbrun.files import PathLike, read_bytes
from otbrun.sequences.clean_text import MAX_MEGABYTES, clean_tables
from otbrun.sequences.header import UNNAMED_COLUMNS, Columns, read_header

_LONGEST_LINE = 100_000
_MOST_TITLE_LINES = 10_000
_DECORATION = str.maketrans("'\u2212\x1a\xa0", " -  ")
_COMMENT = re.compile(r"(^|\s)#(?![A-Z/0]+[!?]?([,;\t]|$)).*")  # But not a spreadsheet's #N/A.
_BRACKETED = re.compile(r'\s*"?[\[(]+([^\[\]()]*)[\])]+"?,?\s*')
_WORD = re.compile(r'[^\s,;|"]+')
_THOUSANDS = re.compile(r"-?[1-9],\d{3}")


def read_rows(path: PathLike) -> Floats:
    """Read one box a row, whatever the separators. Follow a header; skip blank rows, comments and titles."""
    return read_tables([path])[0]


def read_tables(paths: Sequence[PathLike]) -> list[Floats]:
    """The rows of each of several files. Each column is contiguous, as scoring goes by columns."""
    contents = [read_bytes(path, MAX_MEGABYTES) for path in paths]
    tables = clean_tables(contents)
    if tables and tables[0].shape[1] == 4 and all(table[0].tolist() != [0, 1, 2, 3] for table in tables):
        return tables
    return list(map(_rows_in, contents, paths, strict=True))


def _rows_in(content: bytes, path: PathLike) -> Floats:
    """Find where the rows begin, and what the lines above say of their columns."""
    lines = content.decode("utf-8-sig", errors="replace").splitlines()
    start = next((index for index, line in enumerate(lines[:_MOST_TITLE_LINES]) if _is_row(line)), None)
    if start is None:
        raise InputError(f"{path}, line 1: no boxes; expected rows of x, y, w, h as UTF-8 text")
    columns = Columns()
    for number, line in enumerate(lines[:start], 1):
        if line.strip():
            columns = read_header(line, lines[start], f"{path}, line {number}") or columns
    tables = clean_tables(["\n".join(lines[start:]).encode()])
    if tables and tables[0].shape[1] == columns.count:
        rows, numbers = tables[0][:, columns.box], list(range(start + 1, len(lines) + 1))
        frames = [] if columns.frame is None else tables[0][:, columns.frame].tolist()
    else:
        rows, numbers, frames = _irregular_rows(lines, start, columns, path)
    _check_order(frames, numbers, path)
    return rows


def _irregular_rows(
    lines: list[str], start: int, columns: Columns, path: PathLike
) -> tuple[Floats, list[int], list[float]]:
    """Return the boxes, the numbers of their lines, and their frames if a column gives them."""
    rows, numbers, frames = [], [], []
    with_comma: dict[str, int] = {}
    for number, line in enumerate(lines[start:], start + 1):
        if not (cells := _cells(line, columns.count)):
            continue
        box = [cells[column] for column in columns.box] if len(cells) == columns.count else [""]
        rows.append([_number(cell) for cell in box])
        if None in rows[-1]:
            wanted = (
                "4 numbers (x, y, w, h)" if columns.count == 4 else f"the header's {columns.count} columns"
            )
            found = "bytes that are not UTF-8 text" if "\0" in line else repr(line[:60])
            raise InputError(f"{path}, line {number}: expected {wanted}, found {found}")
        numbers.append(number)
        with_comma.update((cell, number) for cell in box if "," in cell)
        if columns.frame is not None:  # A number, or an image's name.
            digits = re.findall(r"\d+(?:\.\d+)?(?:[eE]\+\d+)?", cells[columns.frame])
            frames.append(float(digits[-1]) if digits else math.nan)
    if with_comma and all(map(_THOUSANDS.fullmatch, with_comma)):
        cell, number = next(iter(with_comma.items()))
        raise InputError(
            f"{path}, line {number}: {cell} may be thousands or a decimal; expected no comma in it"
        )
    return np.array(rows, dtype=float, order="F"), numbers, frames


def _check_order(frames: list[float], numbers: list[int], path: PathLike) -> None:
    """Refuse frames that are out of order, repeated or left out."""
    for row in range(1, len(frames)):
        if not 0 < frames[row] - frames[row - 1] == frames[1] - frames[0]:
            raise InputError(
                f"{path}, line {numbers[row]}: frame {frames[row]:g} follows frame {frames[row - 1]:g}; "
                "expected one row for each frame, in order"
            )


def _bare(line: str) -> str:
    """Return a line without its comment, and without brackets about it."""
    text = _COMMENT.sub("", line[:_LONGEST_LINE]).translate(_DECORATION)
    return bracketed[1] if (bracketed := _BRACKETED.fullmatch(text)) else text


def _cells(line: str, count: int) -> list[str]:
    """Split a line at one separator, if that gives `count` cells, and else at all of them."""
    text = _bare(line)
    if not (words := _WORD.findall(text)):
        return []
    for separator in "\t;|,":
        if separator in text:
            cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
            if len(cells) >= count and not "".join(cells[count:]).strip() and (all(cells[:4]) or count > 4):
                return [cell.strip(' \t,;|"') for cell in cells[:count]]
    spaced = re.findall(r'[^\s;|"]+', text)
    if len(spaced) == count and all(cell.count(",") <= 1 and cell.strip(",") == cell for cell in spaced):
        return spaced
    # An empty cell between others, or a comma that may be a decimal mark, would shift the columns.
    is_unsure = re.search(r"[^\s,;|] *[,;|] *[,;|][\s,;|]*[^\s,;|]", text) or (";" in text and "," in text)
    return [text] if is_unsure else words


def _number(cell: str) -> float | None:
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return None
    return None if math.isinf(value) or "_" in cell else value


def _is_row(line: str) -> bool:
    """Tell a row, even a damaged one, which is mostly numbers, from a title or a header."""
    cells = _WORD.findall(_bare(line))
    numbers = sum(_number(cell) is not None for cell in cells)
    words = sum(_number(cell) is None and cell[0].isalpha() for cell in cells)
    return cells != UNNAMED_COLUMNS and (numbers >= 4 or (numbers, words) == (3, 1) or numbers > words == 0)
