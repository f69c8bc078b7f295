"""Plots of curves: one to a figure, or the grid of all attributes on a page."""

import math
from typing import NamedTuple

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from otbrun.boxes import Floats
from otbrun.metrics.curves import Curve
from otbrun.output.figures.canvas import (
    Beside,
    Key,
    Margins,
    add_axes,
    fitted,
    inches,
    is_size_chosen,
    line_options,
    page_size,
    points,
    set_titles,
)
from otbrun.output.figures.settings import PAGE_WIDTH, as_text
from otbrun.output.subject import Subject, legend_title

_GRID_COLUMNS = 3
_TALLEST_GRID = 8.2
"""Inches, which leaves a page room for the caption."""
_MARKERS = 5
_CORNERS = {"lower left": (0, 0), "upper right": (1, 1), "lower right": (1, 0), "upper left": (0, 1)}


class _Lines(NamedTuple):
    key: Key
    curves: list[Floats]


class CurvePlots:
    """The plots of one curve. They take turns on one figure, as making axes takes longer than drawing."""

    def __init__(self, subject: Subject, curve: Curve, top: int | None, is_column: bool = False) -> None:
        self._subject, self._curve, self._top, self._is_column = subject, curve, top, is_column
        self._coverage, self._metric = subject.evaluation.coverage, subject.curves[curve]
        self._axes: Axes | None = None
        self._beside: Beside | None = None

    def can_draw(self, attribute: str | None) -> bool:
        group = self._subject.group(attribute)
        return any(tracker.curve(self._curve.key, group) is not None for tracker in self._subject.trackers)

    def plot(self, attribute: str | None = None) -> Figure:
        """Over all targets, or over those of an attribute."""
        axes = self._axes = self._axes or self._blank()
        for artist in (*axes.lines, *axes.texts):
            artist.remove()
        lines = self._lines(attribute, self._top)
        self._draw(axes, lines)
        if self._beside:
            self._beside.legend(lines.key)
        else:
            self._legend_inside(axes, lines, 0.58, 0.56)
        about = f": {self._about(attribute).lower()}" if attribute else ""
        set_titles(axes, self._curve.title + about, self._coverage.label)
        assert isinstance(axes.figure, Figure)
        return axes.figure

    def grid(self) -> Figure:
        """A plot for each attribute. That over all targets fills a gap."""
        panels: list[str | None] = list(self._coverage.attributes)
        panels = [None] * bool(len(panels) % _GRID_COLUMNS) + panels
        rows, margins = math.ceil(len(panels) / _GRID_COLUMNS), Margins.usual()
        heading, gap = 1.8 * points("axes.titlesize") / 72, 1.9 * points("axes.labelsize") / 72
        figure = Figure(page_size(PAGE_WIDTH, min(_TALLEST_GRID, 1.9 * rows + 0.6)))
        across, up = figure.get_size_inches()
        width = (across - margins.left - margins.right + gap) / _GRID_COLUMNS - gap
        height = (up - heading - margins.bottom) / rows - gap
        for place, attribute in enumerate(panels):
            row, column = divmod(place, _GRID_COLUMNS)
            bottom = margins.bottom + (rows - 1 - row) * (height + gap)
            axes = add_axes(figure, margins.left + column * (width + gap), bottom, width, height)
            self._label(axes, is_left=not column, is_bottom=place + _GRID_COLUMNS >= len(panels))
            lines = self._lines(attribute, self._top)
            lines = lines._replace(key=Key(lines.key.looks, lines.key.texts))
            self._draw(axes, lines, weight=0.8)
            self._legend_inside(axes, lines, 0.6, 0.62)
            about = self._about(attribute)
            axes.set_title(about, fontsize=fitted(about, points("axes.labelsize"), width), y=1, pad=3)
        title = f"{self._curve.title}s, ranked by {legend_title(self._metric)}: {self._coverage.label}"
        size = fitted(title, 0.9 * points("axes.titlesize"), across - 0.1)
        figure.text(0.5, 1 - 0.6 * heading / up, as_text(title), ha="center", va="center", size=size)
        return figure

    def _about(self, attribute: str | None) -> str:
        if attribute is None:
            return f"All targets ({len(self._coverage.names)})"
        return f"{self._subject.attribute_name(attribute)} ({len(self._coverage.attributes[attribute])})"

    def _lines(self, attribute: str | None, top: int | None) -> _Lines:
        subject, group = self._subject, self._subject.group(attribute)
        curves = {
            t.name: curve for t in subject.trackers if (curve := t.curve(self._curve.key, group)) is not None
        }
        scores = {t.name: t.score(self._metric.key, group) for t in subject.trackers if t.name in curves}
        names = subject.best(scores, top)
        texts = [f"{subject.looks[n].label} [{subject.style.number(self._metric, scores[n])}]" for n in names]
        key = Key([subject.looks[name] for name in names], texts, legend_title(self._metric))
        return _Lines(key, [curves[name] for name in names])

    def _blank(self) -> Axes:
        """The legend goes inside where it must or is small, and else beside. All plots get the same room."""
        margins, (across, up) = Margins.usual(), rcParams["figure.figsize"]
        width, height = across - margins.left - margins.right, up - margins.bottom - margins.top
        everyone = self._lines(None, None).key
        longest = sorted(zip(everyone.looks, everyone.texts, strict=True), key=lambda pair: -len(pair[1]))
        looks, texts = zip(*longest[: self._top], strict=True)
        key = Key(looks, texts, everyone.title)
        wide, high = key.extent()
        is_cramped = is_size_chosen() and wide > 0.3 * across
        if self._is_column or is_cramped or (wide < 0.5 * width and high < 0.4 * height):
            axes = add_axes(Figure(), margins.left, margins.bottom, width, height)
        else:
            self._beside = Beside(key, (across, up))
            axes = self._beside.stack[0]
        self._label(axes)
        return axes

    def _label(self, axes: Axes, is_left: bool = True, is_bottom: bool = True) -> None:
        end = self._curve.thresholds[-1]
        axes.set(xlim=(0, end), ylim=(0, 1))
        across, up = np.linspace(0, end, 6), np.linspace(0, 1, 6)
        axes.set_xticks(across, [f"{tick:g}" if is_bottom else "" for tick in across])
        factor = self._subject.style.scale(self._metric)[0]
        axes.set_yticks(up, [f"{tick * factor:g}" if is_left else "" for tick in up])
        axes.set_xlabel(self._curve.x_label * is_bottom)
        axes.set_ylabel((self._curve.y_label + as_text(" (%)") * (factor > 1)) * is_left)

    def _draw(self, axes: Axes, lines: _Lines, weight: float = 1) -> None:
        thresholds = self._curve.thresholds
        step = max(len(thresholds) // _MARKERS, 2)
        for look, curve in reversed(list(zip(lines.key.looks, lines.curves, strict=True))):
            marks = (1 + look.slot % (step - 1), step)
            axes.plot(thresholds, curve, markevery=marks, **line_options(look, weight))

    def _legend_inside(self, axes: Axes, lines: _Lines, across: float, up: float) -> None:
        """Take at most these shares of the axes, in the corner where the least is hidden."""
        width, height = inches(axes)
        columns, size = lines.key.size_within(across * width, up * height)
        wide, high = lines.key.extent(columns, size)
        xs = np.linspace(0, 1, 50)
        ys = np.array([np.interp(xs, np.linspace(0, 1, len(curve)), curve) for curve in lines.curves])

        def hidden(corner: str) -> int:
            x, y = _CORNERS[corner]
            return int(((abs(xs - x) < wide / width) & (abs(ys - y) < high / height)).sum())

        corner = min(_CORNERS, key=hidden) if rcParams["legend.loc"] == "best" else rcParams["legend.loc"]
        legend = lines.key.draw(axes, ncols=columns, fontsize=size, loc=corner)
        legend.get_frame().set_linewidth(rcParams["grid.linewidth"])
