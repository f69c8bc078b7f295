"""Choose the figures that a user asked for, and save them."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from otbrun.cores import forked_map
from otbrun.errors import InputError
from otbrun.files import atomic
from otbrun.output.figures import RC, Figures
from otbrun.output.stamp import STAMP, refuse_strangers
from otbrun.scoring.evaluation import Evaluation

log = logging.getLogger(__name__)

# Without dates, the same results give the same files.
_SAVING: dict[str, dict[str, Any]] = {
    "png": {"metadata": {"Software": STAMP}, "dpi": 200, "pil_kwargs": {"compress_level": 3}},
    "pdf": {"metadata": {"Creator": STAMP, "CreationDate": None}},
    "svg": {"metadata": {"Creator": STAMP, "Date": None}},
}

Drawings = dict[str, Callable[[], Figure]]


def drawings(evaluation: Evaluation, kinds: Sequence[str], top: int | None = None) -> Drawings:
    """Return, by the stem of its file, how to draw each figure of these kinds that the results allow."""
    figures, coverage = Figures(evaluation, top), evaluation.coverage
    plots = ("success", "precision")
    traced = [
        target for target in evaluation.targets if any(target.name in t.losses for t in evaluation.trackers)
    ]
    available: dict[str, Drawings] = {
        "overall": {plot: partial(figures.curves, plot) for plot in plots},
        "attributes": {
            f"{plot}_{code}": partial(figures.curves, plot, code)
            for code in coverage.attributes
            for plot in plots
        },
        "heatmap": {"heatmap": figures.heat_map} if coverage.attributes else {},
        "speed": {"speed": figures.speed} if figures.speeds() else {},
        "frames": {f"frames_{target.name}": partial(figures.timeline, target) for target in traced},
    }
    if unknown := [kind for kind in kinds if kind not in available]:
        raise InputError(f"unknown figure {unknown[0]}: expected {', '.join(available)}")
    return {stem: draw for kind in kinds for stem, draw in available[kind].items()}


def save_plots(
    evaluation: Evaluation,
    out: Path,
    kinds: Sequence[str],
    formats: Sequence[str],
    top: int | None,
    force: bool,
    jobs: int,
) -> list[Path]:
    if unknown := [form for form in formats if form not in _SAVING]:
        raise InputError(f"unknown format {unknown[0]}: expected {', '.join(_SAVING)}")
    coverage, chosen = evaluation.coverage, drawings(evaluation, kinds, top)
    if not chosen:
        raise InputError(f"these results have nothing to draw for --figure {', '.join(kinds)}")
    rare = [code for code in coverage.tagged if code not in coverage.attributes]
    if "attributes" in kinds and rare and coverage.subset:
        log.warning("no plots for %s: an attribute needs two targets", ", ".join(rare))
    prefix = "" if coverage.protocol == "ope" else f"{coverage.protocol}_"
    paths = {stem: [out / f"{prefix}{stem}.{form}" for form in formats] for stem in chosen}
    written = [path for stem in chosen for path in paths[stem]]
    refuse_strangers(written, force)

    def save(stem: str) -> None:
        with matplotlib.rc_context(RC):
            figure = chosen[stem]()
            for form, path in zip(formats, paths[stem], strict=True):
                with atomic(path) as file:
                    figure.savefig(file, format=form, **_SAVING[form])

    forked_map(save, list(chosen), jobs)
    return written
