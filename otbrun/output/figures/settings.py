"""matplotlib's settings: ours, under the user's matplotlibrc and rcParams, under the style's."""

import logging
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import rcParams
from matplotlib.figure import Figure

from otbrun.errors import InputError, suggestion
from otbrun.output.figures.fonts import families_for, slim_fonts
from otbrun.output.figures.png import PngCanvas
from otbrun.output.guard import recorded
from otbrun.output.names import printable
from otbrun.output.style import Style
from otbrun.output.tables.latex import escape

type Settings = dict[Any, Any]

USUAL_SIZE = (4.7, 4.0)
_ROOMY: Settings = {"font.size": 9, "lines.linewidth": 1.5, "lines.markersize": 4}
_SMALL: Settings = {"font.size": 8, "lines.linewidth": 1.1, "lines.markersize": 3}
_OURS: Settings = {
    "figure.figsize": USUAL_SIZE,
    "legend.fontsize": "small",
    "legend.handlelength": 2.6,
    "legend.borderpad": 0.3,
    "legend.framealpha": 0.9,
    "legend.handletextpad": 0.5,
    "legend.labelspacing": 0.25,
    "legend.columnspacing": 1,
    "axes.titlesize": "large",
    "axes.grid": True,
    "axes.linewidth": 0.6,
    "xtick.major.size": 2.5,
    "ytick.major.size": 2.5,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "grid.color": "#dddddd",
    "grid.linewidth": 0.5,
    "image.cmap": "Blues",
    "text.parse_math": False,  # A name with dollar signs stays text.
    "text.hinting": "no_hinting",  # It is slow, and does nothing for print.
    "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
    "svg.fonttype": "none",
    "svg.hashsalt": "otbrun",
    "savefig.dpi": 200,
}
_OWN_LAYOUT: Settings = {"figure.autolayout": False, "figure.constrained_layout.use": False}
# Without dates, the same results give the same files.
SAVING: dict[str, dict[str, Any]] = {
    "png": {},
    "pdf": {"metadata": {"CreationDate": None}},
    "svg": {"metadata": {"Date": None}},
}


@contextmanager
def settings(style: Style, is_small: bool = False, is_column: bool = False) -> Iterator[None]:
    """Draw and save within this."""
    ours = {
        key: value
        for key, value in (_OURS | (_SMALL if is_small or is_column else _ROOMY)).items()
        if key not in _in_matplotlibrc() and rcParams[key] == matplotlib.rcParamsDefault[key]
    }
    with matplotlib.rc_context(ours), _quiet_fonts():
        _apply(style)
        rcParams.update(_OWN_LAYOUT)
        if is_column:
            rcParams["figure.figsize"] = style.column_width, style.column_width * 12 / 13
        yield


def with_fonts_for(style: Style, texts: Iterable[str]) -> Style:
    """Return a style whose fonts can show these texts, as far as any can."""
    with settings(style):
        return replace(style, rc=style.rc | {"font.family": families_for(texts)})


def as_text(text: str, is_bold: bool = False) -> str:
    """Make a user's words show as they are. TeX takes no weight from a font, so it is told."""
    if not rcParams["text.usetex"]:
        return printable(text)
    return rf"\textbf{{{escape(text)}}}" if is_bold else escape(text)


def save(figure: Figure, path: Path, **options: Any) -> None:
    form = path.suffix[1:].lower()
    if not isinstance(figure.canvas, PngCanvas):  # A figure keeps its canvas, and with it its backdrop.
        PngCanvas(figure)
    with recorded(path) as partial, slim_fonts(figure) if form == "pdf" else nullcontext():
        try:
            figure.savefig(partial, format=form, **SAVING[form] | options)
        except (RuntimeError, ValueError) as error:  # As from TeX or a formula, if the user turned them on.
            lines = str(error).strip().splitlines() or [""]
            reason = next((line for line in lines if line.startswith(("!", "Parse"))), lines[0])
            raise InputError(f"{path}: matplotlib cannot draw this with these settings ({reason})") from error


@contextmanager
def _quiet_fonts() -> Iterator[None]:
    """matplotlib complains for every text of what `families_for` says once."""
    logger = logging.getLogger("matplotlib.font_manager")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
            yield
    finally:
        logger.setLevel(level)


def _apply(style: Style) -> None:
    for sheet in style.sheets:
        from matplotlib.style import available, use

        try:
            use(sheet)
        except (OSError, UnicodeError) as error:
            raise InputError(f"{style.file}: no style sheet {sheet}{suggestion(sheet, available)}") from error
    for key, value in style.rc.items():
        if key not in rcParams:
            raise InputError(f"{style.file}: matplotlib has no setting {key}{suggestion(key, rcParams)}")
        try:
            rcParams[key] = value
        except (ValueError, TypeError) as error:
            raise InputError(f"{style.file}: {error}") from error


@cache
def _in_matplotlibrc() -> Settings:
    return matplotlib.rc_params_from_file(matplotlib.matplotlib_fname(), use_default_template=False)
