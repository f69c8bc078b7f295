"""Axes, titles and lines. Margins follow from the font sizes, which spares a slow layout pass."""

from functools import lru_cache
from typing import Any, NamedTuple

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from otbrun.errors import InputError
from otbrun.output.figures.settings import USUAL_SIZE, as_text
from otbrun.output.looks import Look
from otbrun.output.names import printable

_LINE = 1.2
"""The height of a line of text, in font sizes."""
_DIGITS_AS_ZEROS = str.maketrans("123456789", "0" * 9)


def points(key: Any) -> float:
    """Return a font size of matplotlib's settings, which may be a word such as `small`."""
    return float(FontProperties(size=rcParams[key] or rcParams["font.size"]).get_size_in_points())


def text_width(text: str, size: float, is_bold: bool = False) -> float:
    """In inches. Every digit counts as a zero, so that a legend is measured once for all its scores."""
    font = FontProperties(size=1, weight="bold" if is_bold else "normal")
    return size * _width(printable(text).translate(_DIGITS_AS_ZEROS), font, findfont(font))


@lru_cache(maxsize=4096)
def _width(text: str, font: FontProperties, file: str) -> float:
    """`file` keys the cache, as a family such as `serif` means what the settings say."""
    return 1.03 * text_to_path.get_text_width_height_descent(text, font, ismath=False)[0] / 72


def fitted(text: str, size: float, width: float) -> float:
    """Return the font size, up to `size`, at which a text is at most so many inches wide."""
    return size * min(1, width / max(text_width(text, size), 1e-9))


def is_size_chosen() -> bool:
    """Whether a figure must keep `figure.figsize`, and may not grow to hold its legend."""
    return tuple(rcParams["figure.figsize"]) != USUAL_SIZE


class Margins(NamedTuple):
    """In inches."""

    left: float
    right: float
    bottom: float
    top: float

    @staticmethod
    def usual() -> Margins:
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


def figure_of(axes: Axes) -> Figure:
    assert isinstance(axes.figure, Figure)
    return axes.figure


def inches(axes: Axes) -> tuple[float, float]:
    return axes.bbox.width / figure_of(axes).dpi, axes.bbox.height / figure_of(axes).dpi


class Backdrop(Axes):
    """Axes that never change. In a bitmap they are drawn once, and then copied."""

    _drawn: tuple[RendererAgg, Any] | None = None

    def draw(self, renderer: Any) -> None:
        if self._drawn and self._drawn[0] is renderer:
            renderer.restore_region(self._drawn[1])
            return
        super().draw(renderer)
        if isinstance(renderer, RendererAgg) and not rcParams["savefig.bbox"]:
            self._drawn = renderer, renderer.copy_from_bbox(figure_of(self).bbox)


def set_titles(axes: Axes, title: str, coverage: str, lift: float = 0) -> list[Artist]:
    """Write a title with what it covers below, `lift` points above the axes. Long ones shrink to fit."""
    figure, small = figure_of(axes), points("legend.fontsize")
    centre, top = (axes.bbox.x0 + axes.bbox.x1) / 2 / figure.bbox.width, axes.bbox.y1 / figure.dpi * 72 + lift
    room, colour = 2 * min(centre, 1 - centre) * figure.get_figwidth() - 0.1, rcParams["axes.titlecolor"]

    def write(text: str, size: float, rise: float) -> Text:
        height = (top + rise) / 72 / figure.get_figheight()
        return figure.text(centre, height, as_text(text), ha="center", size=fitted(text, size, room))

    heading = write(title, points("axes.titlesize"), _LINE * small + 6)
    heading.set(
        weight=rcParams["axes.titleweight"], color=rcParams["text.color"] if colour == "auto" else colour
    )
    return [heading, write(coverage, small, 4.5)]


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
