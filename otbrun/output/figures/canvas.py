"""Axes, titles, lines and legends. Margins follow from the font sizes, which spares a slow layout pass."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, cast

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

from otbrun.boxes import Floats
from otbrun.errors import InputError
from otbrun.output.figures.settings import COLUMN, ROOMY, as_text
from otbrun.output.looks import Look
from otbrun.output.names import printable

_LINE = 1.2
"""The height of a line of text, in font sizes."""
_SPACINGS = ("handlelength", "handletextpad", "columnspacing", "borderpad", "borderaxespad", "labelspacing")


def points(key: Any) -> float:
    """Return a font size of matplotlib's settings, which may be a word such as `small`."""
    return float(FontProperties(size=rcParams[key] or rcParams["font.size"]).get_size_in_points())


def text_width(text: str, size: float, is_bold: bool = False) -> float:
    """In inches."""
    return size * _width(printable(text), FontProperties(size=1, weight="bold" if is_bold else "normal"))


@lru_cache(maxsize=4096)
def _width(text: str, font: FontProperties) -> float:
    return 1.03 * text_to_path.get_text_width_height_descent(text, font, ismath=False)[0] / 72


def fitted(text: str, size: float, width: float) -> float:
    """Return the font size, up to `size`, at which a text is at most so many inches wide."""
    return size * min(1, width / max(text_width(text, size), 1e-9))


def is_size_chosen() -> bool:
    """Whether a figure must keep `figure.figsize`, and may not grow to hold its legend."""
    return tuple(rcParams["figure.figsize"]) != ROOMY["figure.figsize"]


def page_size(width: float, height: float) -> tuple[float, float]:
    """Return the size that a user has set, or else this one."""
    chosen = rcParams["figure.figsize"]
    is_ours = tuple(chosen) in (ROOMY["figure.figsize"], COLUMN["figure.figsize"])
    return (width, height) if is_ours else (chosen[0], chosen[1])


class Margins(NamedTuple):
    """In inches."""

    left: float
    right: float
    bottom: float
    top: float

    @staticmethod
    def usual() -> "Margins":
        """Room for tick labels such as 0.8, the axes' labels, a title and the line under it."""
        label = _LINE * points("axes.labelsize") + rcParams["axes.labelpad"] + 2
        x_ticks = points("xtick.labelsize") + rcParams["xtick.major.size"] + rcParams["xtick.major.pad"]
        y_ticks = 1.8 * points("ytick.labelsize") + rcParams["ytick.major.size"] + rcParams["ytick.major.pad"]
        top = _LINE * (points("axes.titlesize") + points("legend.fontsize")) + 6
        return Margins(
            (label + y_ticks) / 72, points("xtick.labelsize") / 72, (label + x_ticks) / 72, top / 72
        )


def add_axes(figure: Figure, left: float, bottom: float, width: float, height: float, **options: Any) -> Axes:
    """Place axes in inches, with labels that need not search for their place."""
    across, up = figure.get_size_inches()
    if min(width, height) < 0.2:
        raise InputError(f"a figure of {across:g} x {up:g} inches has no room for text of this size")
    axes = figure.add_axes((left / across, bottom / up, width / across, height / up), **options)
    margins, label = Margins.usual(), (_LINE * points("axes.labelsize") + 2) / 72
    axes.xaxis.set_label_coords(0.5, (label - margins.bottom) / height)
    axes.yaxis.set_label_coords((label - margins.left) / width, 0.5)
    return axes


def inches(axes: Axes) -> tuple[float, float]:
    assert axes.figure is not None
    return axes.bbox.width / axes.figure.dpi, axes.bbox.height / axes.figure.dpi


def set_titles(axes: Axes, title: str, coverage: str, lift: float = 0) -> None:
    """Write a title with what it covers below, `lift` points above the axes. Long ones shrink to fit."""
    figure = axes.figure
    assert isinstance(figure, Figure)
    centre = (axes.bbox.x0 + axes.bbox.x1) / 2
    room = 2 * min(centre, figure.bbox.width - centre) / figure.dpi - 0.05
    small = points("legend.fontsize")
    size = fitted(title, points("axes.titlesize"), room)
    axes.set_title(as_text(title), loc="center", fontsize=size, y=1, pad=lift + _LINE * small + 6)
    axes.text(
        0.5, 1 + (lift + 4.5) / 72 / inches(axes)[1], as_text(coverage),
        transform=axes.transAxes, ha="center", size=fitted(coverage, small, room),
    )  # fmt: skip


def line_options(look: Look, weight: float = 1) -> dict[str, Any]:
    """A highlighted line is thicker, and lies on top."""
    return {
        "color": look.colour,
        "linestyle": (0, look.dashes) if look.dashes else "-",
        "marker": look.marker,
        "linewidth": rcParams["lines.linewidth"] * weight * (1.6 if look.is_highlighted else 1),
        "markersize": rcParams["lines.markersize"] * weight,
        "zorder": 4 if look.is_highlighted else 3,
    }


@dataclass(frozen=True)
class Key:
    """A legend before it is placed."""

    looks: Sequence[Look]
    texts: Sequence[str]
    title: str | None = None

    @cached_property
    def _widths(self) -> Floats:
        """In inches for each point of font size."""
        return np.array(
            [text_width(t, 1, k.is_highlighted) for k, t in zip(self.looks, self.texts, strict=True)]
        )

    def extent(self, columns: int = 1, size: float | None = None) -> tuple[float, float]:
        """Return its width and height in inches, with the space around it."""
        size = size or points("legend.fontsize")
        gap = {key: rcParams[cast(Any, f"legend.{key}")] * size / 72 for key in _SPACINGS}
        widest = (
            sum(part.max() for part in np.array_split(self._widths, min(columns, len(self.texts)))) * size
        )
        width = widest + columns * (gap["handlelength"] + gap["handletextpad"] + gap["columnspacing"])
        width -= gap["columnspacing"]
        rows = math.ceil(len(self.texts) / columns) + bool(self.title)
        around = 2 * gap["borderpad"] + gap["borderaxespad"]
        height = rows * (1.02 * size / 72 + gap["labelspacing"])
        return max(width, text_width(self.title or "", size)) + around, height + around

    def columns_for(self, height: float) -> int:
        """Return the fewest columns in which it is at most so many inches high."""
        return next((n for n in range(1, len(self.texts)) if self.extent(n)[1] <= height), len(self.texts))

    def size_within(self, width: float, height: float) -> tuple[int, float]:
        """Return the columns, and the largest font size up to the usual one, with which it fits."""
        shares = {n: min(1, width / self.extent(n)[0], height / self.extent(n)[1]) for n in (1, 2, 3)}
        columns = max(shares, key=shares.__getitem__)
        return columns, points("legend.fontsize") * shares[columns]

    def across(self, width: float) -> tuple[int, float]:
        """Return the columns and the font size with which it lies flat under a figure so many inches wide."""
        most = next((n for n in range(len(self.texts), 1, -1) if self.extent(n)[0] <= width), 1)
        columns = math.ceil(len(self.texts) / math.ceil(len(self.texts) / most))
        return columns, points("legend.fontsize") * min(1, width / self.extent(columns)[0])

    def draw(self, parent: Axes | Figure, handles: Sequence[Any] = (), **options: Any) -> Legend:
        size = options.pop("fontsize")
        weight = size / points("legend.fontsize")
        handles = handles or [Line2D([], [], **line_options(look, weight)) for look in self.looks]
        # The texts are set afterwards, since matplotlib 3.9 drops those that begin with an underscore.
        legend = parent.legend(
            handles, ["?"] * len(handles), title=self.title, fontsize=size, title_fontsize=size, **options
        )
        for text, look, words in zip(legend.get_texts(), self.looks, self.texts, strict=True):
            is_tex = look.is_highlighted and rcParams["text.usetex"]
            text.set_text(rf"\textbf{{{as_text(words)}}}" if is_tex else as_text(words))
            if look.is_highlighted:
                text.set_fontweight("bold")
        return legend


class Beside:
    """A figure of stacked axes with a legend to their right. It grows for the legend, if it may."""

    def __init__(self, key: Key, size: tuple[float, float], rows: int = 1) -> None:
        margins, (width, height) = Margins.usual(), size
        tall = height - margins.bottom - margins.top
        if is_size_chosen():
            self._columns, self._size = key.size_within(0.42 * width, tall)
        else:
            self._columns, self._size = key.columns_for(tall), points("legend.fontsize")
        beside = key.extent(self._columns, self._size)[0] - margins.right / 2
        self.figure = Figure((width + beside * (not is_size_chosen()), height))
        wide = self.figure.get_figwidth() - margins.left - margins.right - beside
        gap = points("ytick.labelsize") / 60
        each = (tall - gap * (rows - 1)) / rows
        bottoms = [margins.bottom + row * (each + gap) for row in reversed(range(rows))]
        self.stack = [add_axes(self.figure, margins.left, bottom, wide, each) for bottom in bottoms]

    def legend(self, key: Key, handles: Sequence[Any] = ()) -> None:
        place = {"loc": "upper left", "bbox_to_anchor": (1.02, 1), "frameon": False, "borderaxespad": 0}
        key.draw(self.stack[0], handles, ncols=self._columns, fontsize=self._size, **place)
