"""Choose the figures that a user asked for, and save them."""

import logging
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure

from otbrun.cores import forked_map
from otbrun.errors import InputError, counted, some
from otbrun.files import safe_name
from otbrun.output.figures.attributes import FEWEST_SPOKES, by_attribute, heat_map, radar
from otbrun.output.figures.curves import CurvePlots
from otbrun.output.figures.settings import save, settings, with_fonts_for
from otbrun.output.figures.timing import speed, speeds, timeline
from otbrun.output.guard import refuse_to_replace
from otbrun.output.looks import note_lookalikes
from otbrun.output.subject import Subject

log = logging.getLogger(__name__)

MOST_IN_SMALL_PLOTS = 10

type Drawings = dict[str, Callable[[], Figure]]
"""How to draw each figure, by the stem of its file."""


class Wanted(NamedTuple):
    kinds: Sequence[str]
    formats: Sequence[str]
    top: int | None
    is_column: bool


def save_figures(subject: Subject, wanted: Wanted, out: Path, force: bool, jobs: int) -> list[Path]:
    coverage = subject.evaluation.coverage
    texts = [coverage.label, *(subject.style.label(tracker.name) for tracker in subject.trackers)]
    texts += coverage.names * ("frames" in wanted.kinds)
    style = with_fonts_for(subject.style, texts)
    with settings(style):
        note_lookalikes(subject.looks, has_markers=True)
    plots = cache(lambda top: {c.key: CurvePlots(subject, c, top, wanted.is_column) for c in subject.curves})
    chosen = {kind: _drawings(subject, kind, plots(top := _top(wanted, kind)), top) for kind in wanted.kinds}
    drawings = {stem: (kind, draw) for kind in chosen for stem, draw in chosen[kind].items()}
    if not drawings:
        raise InputError(f"these results have nothing to draw for --figure {', '.join(wanted.kinds)}")
    _note_omissions(subject, wanted, chosen)
    prefix = "" if coverage.protocol == "ope" else f"{coverage.protocol}_"
    paths = {
        stem: [out / f"{prefix}{safe_name(stem)}.{form}" for form in wanted.formats] for stem in drawings
    }
    written = [path for stem in drawings for path in paths[stem]]
    refuse_to_replace(written, force)

    def draw_and_save(stem: str) -> None:
        kind, draw = drawings[stem]
        with settings(style, kind == "grid", wanted.is_column):
            figure = draw()
            for path in paths[stem]:
                save(figure, path)

    slow_first = sorted(drawings, key=lambda stem: drawings[stem][0] not in ("grid", "heatmap", "radar"))
    forked_map(draw_and_save, slow_first, jobs)
    return written


def _drawings(subject: Subject, kind: str, plots: dict[str, CurvePlots], top: int | None) -> Drawings:
    """Return the figures of a kind that the results allow."""
    evaluation, codes = subject.evaluation, list(subject.evaluation.coverage.attributes)
    match kind:
        case "overall":
            return {key: each.plot for key, each in plots.items() if each.can_draw(None)}
        case "attributes":
            return {
                f"{key}_{c}": partial(p.plot, c) for key, p in plots.items() for c in codes if p.can_draw(c)
            }
        case "grid":
            return {
                f"{key}_grid": p.grid for key, p in plots.items() if codes and all(map(p.can_draw, codes))
            }
        case "heatmap" if codes and by_attribute(subject):
            return {kind: partial(heat_map, subject)}
        case "radar" if len(codes) >= FEWEST_SPOKES and by_attribute(subject):
            return {kind: partial(radar, subject, top)}
        case "speed" if speeds(subject):
            return {kind: partial(speed, subject)}
        case "frames" if any(tracker.losses for tracker in subject.trackers):
            return {f"frames_{t.name}": partial(timeline, subject, t) for t in evaluation.targets}
    return {}


def _top(wanted: Wanted, kind: str) -> int | None:
    is_small = kind in ("grid", "radar") or (wanted.is_column and kind in ("overall", "attributes"))
    return wanted.top or (MOST_IN_SMALL_PLOTS if is_small else None)


def _note_omissions(subject: Subject, wanted: Wanted, chosen: dict[str, Drawings]) -> None:
    coverage, drawn = subject.evaluation.coverage, {kind for kind in chosen if chosen[kind]}
    rare = [code for code in coverage.tagged if code not in coverage.attributes]
    if rare and coverage.subset and {"attributes", "grid", "radar"} & {*chosen}:
        log.warning("no plots for %s: an attribute needs two targets", ", ".join(rare))
    if lacking := [kind for kind in ("grid", "radar", "frames") if kind in chosen and kind not in drawn]:
        log.warning("these results have nothing to draw for --figure %s", ", ".join(lacking))
    published = sum(tracker.published for tracker in subject.trackers)
    if published and drawn - {"heatmap", "radar"}:
        log.warning("only the heat map and the radar show the %s", counted(published, "published tracker"))
    if "frames" in drawn and (names := [t.name for t in subject.trackers if not (t.losses or t.published)]):
        log.warning("saved curves hold no boxes, so these have no timeline: %s", some(names))
    shown = len(subject.trackers) - published * ("radar" not in drawn)
    if not wanted.top and shown > MOST_IN_SMALL_PLOTS and any(_top(wanted, kind) for kind in drawn):
        log.warning(
            "small plots show their best %d of %d trackers; --top changes that", MOST_IN_SMALL_PLOTS, shown
        )
