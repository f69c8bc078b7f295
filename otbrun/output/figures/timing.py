"""Figures with time on an axis: accuracy against speed, and a target's timeline."""

import math
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from otbrun.datasets.target import Target
from otbrun.output.figures.canvas import is_size_chosen, line_options, set_titles
from otbrun.output.figures.legend import Beside, Legend
from otbrun.output.looks import Look
from otbrun.output.subject import Subject


def speeds(subject: Subject) -> dict[str, tuple[float, float]]:
    """The frames a second and the ranking score of each tracker that was timed."""
    if subject.speed is None:
        return {}
    found = {t.name: (t.score(subject.speed.key), t.score(subject.ranking.key)) for t in subject.trackers}
    return {name: point for name, point in found.items() if 0 < point[0] < math.inf}


def speed(subject: Subject) -> Figure:
    points, metric = speeds(subject), subject.ranking
    looks = [subject.looks[name] for name in points]
    texts = [f"{subject.looks[name].label} [{fps:.{int(fps < 10)}f}]" for name, (fps, _) in points.items()]
    legend, factor = Legend(looks, texts, "FPS"), subject.style.scale(metric)[0]
    page = Beside(legend, rcParams["figure.figsize"])
    axes = page.stack[0]
    for look, (fps, score) in zip(looks, points.values(), strict=True):
        axes.plot(fps, score * factor, **_point(look, 1.15))
    slowest, fastest = (extreme(fps for fps, _ in points.values()) for extreme in (min, max))
    axes.set(
        xscale="log", xlim=(slowest / 2.5, fastest * 2.5), xlabel="Frames per second", ylabel=metric.title
    )
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if fastest < 30 * slowest else (1,)))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter(NullFormatter())
    scores = [score for _, score in points.values()]
    tenths = np.arange(max(math.floor(10 * min(scores) - 0.2), 0), math.ceil(10 * max(scores) + 0.2) + 1)
    axes.set_yticks(tenths[tenths <= 10] * factor / 10)
    page.draw(legend, _point)
    set_titles(axes, "Accuracy against speed", subject.evaluation.coverage.label)
    return page.figure


def _point(look: Look, weight: float) -> dict[str, Any]:
    options = line_options(look, weight * (2 if look.is_highlighted else 1.6))
    return options | {"linestyle": "none", "marker": "o" if look.marker == "none" else look.marker}


def timeline(subject: Subject, target: Target) -> Figure:
    """Centre error and overlap against frame number, over the confidence of trackers that give one."""
    traces = {t.name: found[0] for t in subject.trackers if (found := subject.evaluation.traces(t, target))}
    looks = [subject.looks[name] for name in traces]
    legend = Legend(looks, [look.label for look in looks])
    rows = 2 + any(trace.confidence is not None for trace in traces.values())
    width, height = rcParams["figure.figsize"]
    size = (width, height) if is_size_chosen() else (1.4 * width, 0.2 * height + 1.9 * rows)
    page = Beside(legend, size, rows)
    for look, trace in reversed(list(zip(looks, traces.values(), strict=True))):
        every = max(len(trace.boxes) // 8, 1)
        for axes, values in zip(page.stack, (trace.error, trace.overlap, trace.confidence), strict=False):
            if values is not None:
                frames = target.first_frame + trace.row + np.arange(len(values))
                axes.plot(frames, values, markevery=(look.slot % every, every), **line_options(look, 0.7))
    for axes, label in zip(page.stack, ("Centre error (px)", "Overlap", "Confidence"), strict=False):
        axes.set(ylabel=label, xlim=(target.first_frame, target.first_frame + max(len(target.rows) - 1, 1)))
        axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
        axes.tick_params(labelbottom=axes is page.stack[-1])
    error, overlap, *_ = page.stack
    error.set_yscale("symlog", linthresh=10, linscale=0.7)  # A lost tracker must not flatten the rest.
    error.set_ylim(0, min(max(error.get_ylim()[1], 10), 9999))
    error.yaxis.set_major_formatter(lambda value, _: f"{value:g}".replace("000", "k"))
    overlap.set_ylim(0, 1)
    page.stack[-1].set_xlabel("Frame")
    page.draw(legend)
    set_titles(error, f"{target.name}, first run", subject.evaluation.coverage.label)
    return page.figure
