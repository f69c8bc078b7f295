"""A table of text, whatever it will be written in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Self

from otbrun.output.style import NOTHING

type Mark = Literal["", "best", "second", "highlight"]


class Cell(str):
    """Text with a mark, or with a form of its own in LaTeX. Plain text is a good cell too."""

    mark: Mark
    latex: str

    def __new__(cls, text: str, mark: Mark = "", latex: str = "") -> Self:
        cell = super().__new__(cls, text)
        cell.mark, cell.latex = mark, latex
        return cell


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)
    text_columns: int = 1
    """How many columns, from the left, hold words and not numbers."""
    groups: list[str] = field(default_factory=list)
    """A heading above each column's own; equal neighbours share it."""
    key: str = ""
    """Its name for LaTeX's `\\ref`."""


def mark_of(cell: str) -> Mark:
    return cell.mark if isinstance(cell, Cell) else ""


def ranked(numbers: Sequence[str], higher_is_better: bool) -> list[str]:
    """Mark the best and the second of some printed numbers. Those that print alike share a place.

    >>> [mark_of(cell) for cell in ranked(["0.5", "-", "0.7", "0.7", "0.1"], True)]
    ['second', '', 'best', 'best', '']
    """
    known = [text for text in numbers if text != NOTHING]
    places = sorted(set(known), key=float, reverse=higher_is_better) if len(known) > 1 else []
    marks: dict[str, Mark] = dict(zip(places, ("best", "second"), strict=False))
    return [Cell(text, marks.get(text, "")) for text in numbers]
