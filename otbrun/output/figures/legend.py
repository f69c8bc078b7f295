"""Legends. matplotlib's own take half of a plot's time, and their size is not known before they are drawn.

These follow its `legend.*` settings. Lengths are in inches, and font sizes in points.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from otbrun.output.figures.canvas import Margins, add_axes, is_size_chosen, line_options, points, text_width
from otbrun.output.figures.settings import as_text
from otbrun.output.looks import Look

type Sample = Callable[[Look, float], dict[str, Any]]
"""Gives the options of a look's line, at a share of the usual weight."""


@dataclass(frozen=True)
class Legend:
    looks: Sequence[Look]
    texts: Sequence[str]
    title: str = ""
    columns: int = 1
    scale: float = 1
    """Of the usual font size."""

    @property
    def width(self) -> float:
        body = self._lefts[-1] - self._space("columnspacing")
        return max(body, text_width(self.title, self._size)) + 2 * self._space("borderpad")

    @property
    def height(self) -> float:
        return (self._rows + bool(self.title)) * self._line + 2 * self._space("borderpad")

    def within(self, width: float, height: float) -> Legend:
        """Choose the columns with which it shrinks the least to fit."""
        forms = [replace(self, columns=columns, scale=1) for columns in (1, 2, 3)]
        shrunk = [replace(form, scale=min(1, width / form.width, height / form.height)) for form in forms]
        return max(shrunk, key=lambda form: form.scale)

    def as_high_as(self, height: float) -> Legend:
        rows = max(int((height - 2 * self._space("borderpad")) / self._line) - bool(self.title), 1)
        return replace(self, columns=math.ceil(len(self.texts) / rows))

    def as_wide_as(self, width: float) -> Legend:
        """Lay it as flat as it can lie, to go under a figure."""
        forms = (replace(self, columns=columns) for columns in range(min(len(self.texts), 12), 1, -1))
        flat = next((form for form in forms if form.width <= width), self)
        return replace(flat, scale=min(1, width / flat.width))

    def draw(
        self, figure: Figure, left: float, top: float, sample: Sample = line_options, is_framed: bool = False
    ) -> list[Artist]:
        inches = Affine2D().scale(*1 / figure.get_size_inches()) + figure.transFigure
        artists: list[Artist] = []
        if is_framed and rcParams["legend.frameon"]:
            face, edge = (_colour(f"legend.{key}color", f"axes.{key}color") for key in ("face", "edge"))
            frame = {
                "fc": face,
                "ec": edge,
                "lw": rcParams["grid.linewidth"],
                "alpha": rcParams["legend.framealpha"],
            }
            artists.append(Rectangle((left, top - self.height), self.width, self.height, **frame))
        drop, length = 0.36 * self._size / 72, self._space("handlelength")  # From the middle to the baseline.
        middle = top - self._space("borderpad") - self._line / 2
        if self.title:
            artists.append(
                Text(left + self.width / 2, middle - drop, self.title, ha="center", size=self._size)
            )
        for index, (look, text) in enumerate(zip(self.looks, self.texts, strict=True)):
            column, row = divmod(index, self._rows)
            x, y = (
                left + self._space("borderpad") + self._lefts[column],
                middle - (row + bool(self.title)) * self._line,
            )
            artists.append(
                Line2D([x, x + length / 2, x + length], [y] * 3, markevery=[1], **sample(look, self.scale))
            )
            font: dict[str, Any] = {"size": self._size} | ({"weight": "bold"} if look.is_highlighted else {})
            words = as_text(text, look.is_highlighted)
            artists.append(Text(x + length + self._space("handletextpad"), y - drop, words, **font))
        for artist in artists:
            artist.set_transform(inches)
            artist.set_zorder(5)
            figure.add_artist(artist)
        return artists

    @cached_property
    def _size(self) -> float:
        return self.scale * points("legend.fontsize")

    @property
    def _rows(self) -> int:
        return math.ceil(len(self.texts) / self.columns)

    @property
    def _line(self) -> float:
        return self._size / 72 + self._space("labelspacing")

    @cached_property
    def _lefts(self) -> list[float]:
        """Where each column begins, and where a further one would."""
        widths = [
            text_width(t, self._size, k.is_highlighted) for k, t in zip(self.looks, self.texts, strict=True)
        ]
        beside, lefts = sum(map(self._space, ("handlelength", "handletextpad", "columnspacing"))), [0.0]
        for first in range(0, len(widths), self._rows):
            lefts.append(lefts[-1] + max(widths[first : first + self._rows]) + beside)
        return lefts

    def _space(self, key: str) -> float:
        return float(rcParams[cast(Any, f"legend.{key}")]) * self._size / 72


def _colour(key: Any, inherited: Any) -> Any:
    return rcParams[inherited] if rcParams[key] == "inherit" else rcParams[key]


class Beside:
    """A figure of stacked axes with room for a legend to their right. It grows for that, if it may."""

    def __init__(self, widest: Legend, size: tuple[float, float], rows: int = 1, **options: Any) -> None:
        margins, (width, height) = Margins.usual(), size
        tall = height - margins.bottom - margins.top
        self._form = widest.within(0.42 * width, tall) if is_size_chosen() else widest.as_high_as(tall)
        self.figure = Figure((width + self._form.width * (not is_size_chosen()), height))
        self._corner = self.figure.get_figwidth() - self._form.width - margins.right / 3, height - margins.top
        wide = self.figure.get_figwidth() - margins.left - margins.right - self._form.width
        gap = points("ytick.labelsize") / 60
        each = (tall - gap * (rows - 1)) / rows
        bottoms = [margins.bottom + row * (each + gap) for row in reversed(range(rows))]
        self.stack = [
            add_axes(self.figure, margins.left, bottom, wide, each, **options) for bottom in bottoms
        ]

    def draw(self, legend: Legend, sample: Sample = line_options) -> list[Artist]:
        shaped = replace(legend, columns=self._form.columns)
        scale = min(self._form.scale, self._form.width / shaped.width)
        return replace(shaped, scale=scale).draw(self.figure, *self._corner, sample)
