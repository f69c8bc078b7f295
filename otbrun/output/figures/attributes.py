"""All trackers on all attributes at a glance: the heat map and the radar."""

import textwrap

import numpy as np
from matplotlib import rcParams
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.projections.polar import PolarAxes
from matplotlib.ticker import MaxNLocator

from otbrun.boxes import Floats
from otbrun.output.figures.canvas import Margins, add_axes, line_options, points, set_titles, text_width
from otbrun.output.figures.legend import Legend
from otbrun.output.figures.settings import as_text
from otbrun.output.subject import Subject

FEWEST_SPOKES = 3


def by_attribute(subject: Subject) -> dict[str, Floats]:
    """Each tracker's ranking score over all targets and then by attribute, where those are known."""
    groups = [subject.group(code) for code in (None, *subject.evaluation.coverage.attributes)]
    scores = {t.name: np.array([t.score(subject.ranking.key, g) for g in groups]) for t in subject.trackers}
    return {name: row for name, row in scores.items() if np.isfinite(row).all()}


def heat_map(subject: Subject) -> Figure:
    coverage, metric, rows = subject.evaluation.coverage, subject.ranking, by_attribute(subject)
    counts = {"All": len(coverage.names)} | {code: len(found) for code, found in coverage.attributes.items()}
    scores, looks = np.array(list(rows.values())), [subject.looks[name] for name in rows]
    size, margins = points("legend.fontsize"), Margins.usual()
    left = 0.15 + max(text_width(look.label, size, look.is_highlighted) for look in looks)
    width, height = max(size / 15 * len(counts), 3), size / 30 * max(len(looks), 1.5)
    figure = Figure((left + width + margins.right, margins.bottom + height + margins.top))
    axes = add_axes(figure, left, margins.bottom, width, height)
    low, high = scores.min(), scores.max() + 1e-9
    mesh = axes.pcolormesh(scores, vmin=low - 0.1 * (high - low), vmax=high, edgecolor=figure.get_facecolor())
    is_dark = mesh.to_rgba(scores)[..., :3] @ (0.3, 0.59, 0.11) < 0.47
    for (row, column), score in np.ndenumerate(scores):
        text = subject.style.number(metric, score)
        is_best = len(looks) > 1 and text == subject.style.number(metric, scores[:, column].max())
        axes.text(
            column + 0.5, row + 0.53, text, ha="center", va="center", size=size,
            color="white" if is_dark[row, column] else "black", weight="bold" if is_best else "normal",
        )  # fmt: skip
    axes.set_xticks(np.arange(len(counts)) + 0.5, [f"{code}\n({n})" for code, n in counts.items()], size=size)
    axes.set_yticks(
        np.arange(len(looks)) + 0.5, [as_text(look.label, look.is_highlighted) for look in looks], size=size
    )
    for label, look in zip(axes.get_yticklabels(), looks, strict=True):
        if look.is_highlighted:
            label.set(fontweight="bold", color=look.colour)
    axes.invert_yaxis()
    axes.grid(False)
    axes.tick_params(which="both", length=0)
    axes.spines[:].set_visible(False)
    set_titles(axes, f"{metric.title} by attribute", coverage.label)
    return figure


def radar(subject: Subject, top: int | None) -> Figure:
    """All spokes have one scale, so that a gap means the same on each."""
    coverage, metric, rows = subject.evaluation.coverage, subject.ranking, by_attribute(subject)
    names = subject.best({name: row[0] for name, row in rows.items()}, top)
    looks = [subject.looks[name] for name in names]
    texts = [f"{subject.looks[n].label} [{subject.style.number(metric, rows[n][0])}]" for n in names]
    across, top_margin = rcParams["figure.figsize"][0], Margins.usual().top
    small = min(points("legend.fontsize"), 23 * across / max(len(coverage.attributes), 11))
    legend = Legend(looks, texts).as_wide_as(across)
    below, diameter, above = legend.height, across - 15.2 * small / 72, 3.1 * small / 72
    figure = Figure((across, diameter + 2 * above + top_margin + below))
    axes = add_axes(figure, (across - diameter) / 2, below + above, diameter, diameter, polar=True)
    assert isinstance(axes, PolarAxes)
    axes.set(theta_zero_location="N", theta_direction=-1)
    angles = np.linspace(0, 2 * np.pi, len(coverage.attributes) + 1)
    for name, look in reversed(list(zip(names, looks, strict=True))):
        axes.plot(angles, [*rows[name][1:], rows[name][1]], clip_on=False, **line_options(look))
    _label_rings(
        axes, np.array([rows[name][1:] for name in names]), subject.style.scale(metric)[0], 0.85 * small
    )
    spokes = [f"{subject.attribute_name(code)} ({len(found)})" for code, found in coverage.attributes.items()]
    _label_spokes(axes, angles[:-1], spokes, small)
    set_titles(axes, f"{metric.title} by attribute", coverage.label, lift=72 * above)
    legend.draw(figure, (across - legend.width) / 2, legend.height)
    return figure


def _label_rings(axes: PolarAxes, scores: Floats, factor: int, size: float) -> None:
    """The labels are texts of their own, since the lines would hide tick labels."""
    locator = MaxNLocator(8, steps=[1, 2, 5, 10])
    rings = np.asarray(locator.tick_values(max(scores.min() - 0.03, 0), scores.max()))
    axes.set_ylim(rings[0], rings[-1])
    axes.set_yticks(rings, [""] * len(rings))
    axes.spines["polar"].set_color(rcParams["grid.color"])
    halo, angle = [withStroke(linewidth=1.5, foreground=axes.get_facecolor())], np.pi / scores.shape[1]
    for ring in rings[::-2]:
        text = f"{ring * factor:g}"
        axes.text(angle, ring, text, size=size, ha="center", va="center", path_effects=halo, zorder=5)


def _label_spokes(axes: PolarAxes, angles: Floats, names: list[str], size: float) -> None:
    axes.set_xticks(angles, [""] * len(names))
    for angle, name in zip(angles, names, strict=True):
        x, y = np.sin(angle), np.cos(angle)
        letters = 18 if abs(x) < 0.1 else 14 if y < -0.8 else 12
        axes.annotate(
            "\n".join(textwrap.wrap(name, letters, break_long_words=False)),
            (angle, axes.get_rmax()),
            (4 * x, 4 * y),
            textcoords="offset points",
            annotation_clip=False,
            size=size,
            linespacing=1.1,
            ha="left" if x > 0.1 else "right" if x < -0.1 else "center",
            va="bottom" if y > 0.95 else "top" if y < -0.8 else "center",
        )
