"""Draw the figures of a paper. They need neither a screen nor TeX."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from otbrun.datasets.target import Target
from otbrun.output.styles import styles_for
from otbrun.scoring.evaluation import Evaluation

RC: dict[Any, Any] = {
    "font.size": 9,
    "legend.fontsize": 8,
    "text.parse_math": False,  # A name with dollar signs stays text.
    "text.usetex": False,
    "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
    "svg.fonttype": "none",
    "svg.hashsalt": "otbrun",
    "axes.linewidth": 0.6,
    "grid.color": "#dddddd",
    "grid.linewidth": 0.5,
    "lines.linewidth": 1.5,
    "lines.markersize": 4,
}

_LEGEND_ROWS = 17
_MOST_INSIDE = 6


class Figures:
    """The figures of one evaluation. Draw and save them under `RC`."""

    def __init__(self, evaluation: Evaluation, top: int | None = None) -> None:
        """Each plot of curves shows its `top` best, or all."""
        self._top, self._evaluation = top, evaluation
        self._coverage, self._trackers = evaluation.coverage, evaluation.trackers
        self.styles = styles_for(tracker.name for tracker in self._trackers)

    def curves(self, kind: str, attribute: str | None = None) -> Figure:
        """The success or the precision plot, over all targets or over those of an attribute."""
        is_success = kind == "success"
        targets = self._coverage.attributes[attribute] if attribute else slice(None)
        curves = {t.name: c for t in self._trackers if (c := t.curve(kind, targets)) is not None}
        scores = {name: curve.mean() if is_success else curve[20] for name, curve in curves.items()}
        ranked = sorted(scores, key=lambda name: -scores[name])[: self._top]
        labels = {name: f"{name} [{scores[name]:.3f}]" for name in ranked}
        thresholds = self._evaluation.dataset.curves[kind].thresholds
        is_inside = len(labels) <= _MOST_INSIDE and max(map(len, labels.values())) < 24
        figure, (axes,) = _canvas(3.9, 3.0, 1, 0.15 if is_inside else _legend_width(labels))
        step = len(thresholds) // 5
        for rank, name in enumerate(labels):
            marks = (1 + self.styles[name].slot % (step - 1), step)
            axes.plot(
                thresholds, curves[name], markevery=marks, zorder=3 - rank / len(labels), **self._look(name)
            )
        axes.set(xlim=(0, thresholds[-1]), ylim=(0, 1))
        axes.set_xlabel("Overlap threshold" if is_success else "Location error threshold (px)")
        axes.set_ylabel("Success rate" if is_success else "Precision")
        subject = (
            f": {self._evaluation.dataset.attribute_names[attribute]} "
            f"({len(self._coverage.attributes[attribute])})"
            if attribute
            else ""
        )
        self._title(axes, f"{kind.capitalize()} plot{subject}")
        corner = ("lower left" if is_success else "lower right") if is_inside else None
        _legend(axes, labels, "AUC" if is_success else "Precision at 20 px", corner)
        return figure

    def timeline(self, target: Target) -> Figure:
        """Centre error and overlap against frame number."""
        traces = {t.name: found[0] for t in self._trackers if (found := self._evaluation.traces(t, target))}
        labels = {name: name for name in traces}
        figure, (error_axes, overlap_axes) = _canvas(5.6, 3.8, 2, _legend_width(labels))
        for name, trace in traces.items():
            frames = target.first_frame + trace.row + np.arange(len(trace.boxes))
            look = self._look(name, linewidth=1.0, markevery=max(len(frames) // 8, 1))
            for axes, values in ((error_axes, trace.error), (overlap_axes, trace.overlap)):
                axes.plot(frames, values, **look)
                axes.margins(x=0)
        error_axes.set_yscale(
            "symlog", linthresh=10, linscale=0.7
        )  # A lost tracker must not flatten the rest.
        error_axes.yaxis.set_major_formatter("{x:g}")
        error_axes.set(ylabel="Centre error (px)", ylim=(0, None))
        error_axes.tick_params(labelbottom=False)
        overlap_axes.set(xlabel="Frame", ylabel="Overlap", ylim=(0, 1))
        self._title(error_axes, f"{target.name}, first run")
        _legend(error_axes, labels, None, None)
        return figure

    def heat_map(self) -> Figure:
        """AUC by tracker and attribute."""
        groups = {"All": list(range(len(self._coverage.names)))} | self._coverage.attributes
        scores = np.array(
            [[t.per_target("auc")[group].mean() for group in groups.values()] for t in self._trackers]
        )
        names = [tracker.name for tracker in self._trackers]
        left = 0.3 + 0.08 * max(map(len, names))
        figure, (axes,) = _canvas(max(0.52 * len(groups), 3), 0.3 * len(names), 1, 0.15, left)
        low, high = scores.min(), scores.max() + 1e-9
        axes.pcolormesh(scores, cmap="Blues", vmin=low - 0.1 * (high - low), vmax=high, edgecolor="white")
        for (row, column), score in np.ndenumerate(scores):
            colour = "white" if score - low > 0.55 * (high - low) else "black"
            weight = "bold" if score == scores[:, column].max() else "normal"
            axes.text(
                column + 0.5,
                row + 0.5,
                f"{score:.3f}",
                ha="center",
                va="center",
                c=colour,
                size=8,
                weight=weight,
            )
        axes.set_xticks(np.arange(len(groups)) + 0.5, [f"{code}\n({len(g)})" for code, g in groups.items()])
        axes.set_yticks(np.arange(len(names)) + 0.5, names)
        axes.invert_yaxis()
        axes.grid(False)
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        self._title(axes, "AUC by attribute")
        return figure

    def speeds(self) -> dict[str, tuple[float, float]]:
        """The frames a second and the AUC of each tracker that was timed."""
        summaries = {t.name: {key: t.score(key) for key in ("fps", "auc")} for t in self._trackers}
        return {name: (s["fps"], s["auc"]) for name, s in summaries.items() if math.isfinite(s["fps"])}

    def speed(self) -> Figure:
        """Accuracy against speed."""
        points = self.speeds()
        labels = {name: f"{name} [{fps:.{0 if fps > 10 else 1}f}]" for name, (fps, _) in points.items()}
        figure, (axes,) = _canvas(3.9, 3.0, 1, _legend_width(labels))
        for name, point in points.items():
            axes.plot(*point, **self._look(name, linestyle="none", markersize=8))
        slowest, fastest = (extreme(fps for fps, _ in points.values()) for extreme in (min, max))
        axes.set(xscale="log", xlim=(slowest / 2.5, fastest * 2.5), xlabel="Frames per second", ylabel="AUC")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if fastest < 100 * slowest else (1,)))
        axes.xaxis.set_major_formatter("{x:g}")
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.margins(y=0.12)
        self._title(axes, "Accuracy against speed")
        _legend(axes, labels, "FPS", None)
        return figure

    def _look(self, name: str, **changes: Any) -> dict[str, Any]:
        style = self.styles[name]
        return {"color": style.colour, "linestyle": (0, style.dashes), "marker": style.marker, **changes}

    def _title(self, axes: Axes, text: str) -> None:
        axes.set_title(text, size=11, y=1, pad=17)  # Not bold: embedding a second font slows a PDF by half.
        axes.annotate(
            self._coverage.label, (0.5, 1), (0, 5), "axes fraction", "offset points", ha="center", size=8
        )


def _canvas(
    width: float, height: float, rows: int, right: float, left: float = 0.65
) -> tuple[Figure, list[Axes]]:
    """Make stacked axes of a size in inches. Fixed margins spare a layout pass, and match across figures."""
    bottom, top = 0.5, 0.5
    size = (left + width + right, bottom + height + top)
    figure = Figure(size)
    margins = {
        "left": left / size[0],
        "right": 1 - right / size[0],
        "bottom": bottom / size[1],
        "top": 1 - top / size[1],
    }
    stack = list(figure.subplots(rows, squeeze=False, gridspec_kw=margins | {"hspace": 0.1})[:, 0])
    for axes in stack:
        axes.grid(True)
        axes.xaxis.set_label_coords(0.5, -0.27 * rows / height)
        axes.yaxis.set_label_coords(-0.42 / width, 0.5)
    return figure, stack


def _legend_width(labels: dict[str, str]) -> float:
    column = 0.75 + 0.068 * max(12, *map(len, labels.values()))
    return 0.15 + column * math.ceil(len(labels) / _LEGEND_ROWS)


def _legend(axes: Axes, labels: dict[str, str], title: str | None, corner: str | None) -> None:
    """Put the legend in a corner, or else to the right."""
    place: dict[str, Any] = {"loc": corner, "framealpha": 0.85, "edgecolor": "#cccccc"}
    if corner is None:
        place = {"loc": "upper left", "bbox_to_anchor": (1.02, 1), "frameon": False, "borderaxespad": 0}
    columns = math.ceil(len(labels) / _LEGEND_ROWS)
    axes.legend(
        list(axes.lines), list(labels.values()), title=title, title_fontsize=8, ncols=columns,
        handlelength=3.2, labelspacing=0.35, columnspacing=1, **place,
    )  # fmt: skip
