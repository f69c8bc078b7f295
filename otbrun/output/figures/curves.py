"""Plots of curves: one to a figure, or the grid of all attributes on a page."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from otbrun.boxes import Floats
from otbrun.metrics.curves import Curve
from otbrun.output.figures.canvas import (
    Backdrop,
    Margins,
    add_axes,
    figure_of,
    fitted,
    inches,
    is_size_chosen,
    line_options,
    points,
    set_titles,
)
from otbrun.output.figures.legend import Beside, Legend
from otbrun.output.figures.settings import as_text
from otbrun.output.subject import Subject, legend_title

_GRID_COLUMNS = 3
_TALLEST_GRID = 1.19
"""Of its width, which leaves a page room for the caption."""
_MARKERS = 5
_CORNERS = {"lower left": (0, 0), "upper right": (1, 1), "lower right": (1, 0), "upper left": (0, 1)}


class _Lines(NamedTuple):
    legend: Legend
    curves: list[Floats]


class CurvePlots:
    """The plots of one curve. They take turns on one figure, as making axes takes longer than drawing."""

    def __init__(self, subject: Subject, curve: Curve, top: int | None, is_column: bool) -> None:
        self._subject, self._curve, self._top, self._is_column = subject, curve, top, is_column
        self._coverage, self._metric = subject.evaluation.coverage, subject.curves[curve]
        self._axes: Axes | None = None
        self._beside: Beside | None = None
        self._drawn: list[Artist] = []

    def can_draw(self, attribute: str | None) -> bool:
        group = self._subject.group(attribute)
        return any(tracker.curve(self._curve.key, group) is not None for tracker in self._subject.trackers)

    def plot(self, attribute: str | None = None) -> Figure:
        """Over all targets, or over those of an attribute."""
        axes = self._axes = self._axes or self._blank()
        for artist in self._drawn:
            artist.remove()
        lines = self._lines(attribute, self._top)
        about = f": {self._about(attribute).lower()}" if attribute else ""
        self._drawn = [
            *self._draw(axes, lines),
            *(self._beside.draw(lines.legend) if self._beside else _inside(axes, lines, 0.58, 0.56)),
            *set_titles(axes, self._curve.title + about, self._coverage.label),
        ]
        return figure_of(axes)

    def grid(self) -> Figure:
        """A plot for each attribute. That over all targets fills a gap."""
        panels: list[str | None] = list(self._coverage.attributes)
        panels = [None] * bool(len(panels) % _GRID_COLUMNS) + panels
        rows, margins = math.ceil(len(panels) / _GRID_COLUMNS), Margins.usual()
        heading, gap = 1.8 * points("axes.titlesize") / 72, 1.9 * points("axes.labelsize") / 72
        across = self._subject.style.page_width
        up = across * min(_TALLEST_GRID, 0.28 * rows + 0.09)
        figure = Figure((across, up))
        width = (across - margins.left - margins.right + gap) / _GRID_COLUMNS - gap
        height = (up - heading - margins.bottom) / rows - gap
        for place, attribute in enumerate(panels):
            row, column = divmod(place, _GRID_COLUMNS)
            bottom = margins.bottom + (rows - 1 - row) * (height + gap)
            axes = add_axes(figure, margins.left + column * (width + gap), bottom, width, height)
            self._label(axes, is_left=not column, is_bottom=place + _GRID_COLUMNS >= len(panels))
            lines = self._lines(attribute, self._top)
            lines = lines._replace(legend=replace(lines.legend, title=""))
            self._draw(axes, lines, weight=0.8)
            _inside(axes, lines, 0.6, 0.62)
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
        legend = Legend([subject.looks[name] for name in names], texts, legend_title(self._metric))
        return _Lines(legend, [curves[name] for name in names])

    def _blank(self) -> Axes:
        """The legend goes inside where it must or is small, and else beside. All plots get the same room."""
        margins, (across, up) = Margins.usual(), rcParams["figure.figsize"]
        width, height = across - margins.left - margins.right, up - margins.bottom - margins.top
        everyone = self._lines(None, None).legend
        longest = sorted(zip(everyone.looks, everyone.texts, strict=True), key=lambda pair: -len(pair[1]))
        looks, texts = zip(*longest[: self._top], strict=True)
        widest = Legend(looks, texts, everyone.title)
        wide, high = widest.width, widest.height
        is_cramped = is_size_chosen() and wide > 0.3 * across
        if self._is_column or is_cramped or (wide < 0.5 * width and high < 0.4 * height):
            axes = add_axes(Figure(), margins.left, margins.bottom, width, height, axes_class=Backdrop)
        else:
            self._beside = Beside(widest, (across, up), axes_class=Backdrop)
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
        x_label, y_label = self._curve.x_label, self._curve.y_label + " (%)" * (factor > 1)
        width, height = inches(axes)
        size = fitted(x_label, fitted(y_label, points("axes.labelsize"), height), width)
        axes.set_xlabel(as_text(x_label) * is_bottom, size=size)
        axes.set_ylabel(as_text(y_label) * is_left, size=size)

    def _draw(self, axes: Axes, lines: _Lines, weight: float = 1) -> list[Artist]:
        """The lines belong to the figure, so that the axes stay as they are."""
        thresholds, drawn = self._curve.thresholds, list[Artist]()
        step = max(len(thresholds) // _MARKERS, 2)
        for look, curve in reversed(list(zip(lines.legend.looks, lines.curves, strict=True))):
            line = Line2D(
                thresholds, curve, markevery=(1 + look.slot % (step - 1), step), **line_options(look, weight)
            )
            line.set(transform=axes.transData, clip_box=axes.bbox)
            drawn.append(figure_of(axes).add_artist(line))
        return drawn


def _inside(axes: Axes, lines: _Lines, across: float, up: float) -> list[Artist]:
    """Draw a legend on at most these shares of the axes, in the corner where it hides the least."""
    figure = figure_of(axes)
    width, height = inches(axes)
    legend, xs = lines.legend.within(across * width, up * height), np.linspace(0, 1, 50)
    ys = np.array([np.interp(xs, np.linspace(0, 1, len(curve)), curve) for curve in lines.curves])

    # The leaders and the highlighted matter most.
    weights = [
        curve.mean() ** 3 * (1 + 3 * look.is_highlighted)
        for look, curve in zip(legend.looks, ys, strict=True)
    ]

    def hidden(corner: tuple[int, int]) -> float:
        is_near = abs(xs - corner[0]) < legend.width / width
        return float((is_near & (abs(ys - corner[1]) < legend.height / height)).sum(axis=1) @ weights)

    x, y = _CORNERS.get(rcParams["legend.loc"]) or min(_CORNERS.values(), key=hidden)
    pad = rcParams["legend.borderaxespad"] * legend.scale * points("legend.fontsize") / 72
    left = axes.bbox.x0 / figure.dpi + pad + x * (width - legend.width - 2 * pad)
    top = axes.bbox.y1 / figure.dpi - pad - (1 - y) * (height - legend.height - 2 * pad)
    return legend.draw(figure, left, top, is_framed=True)
