"""`plot`, `report` and `render`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

from otbrun.api.common import Labels, Names, listed
from otbrun.api.selection import Selection
from otbrun.cores import cores_to_use
from otbrun.errors import InputError
from otbrun.files import PathLike, Paths, as_path, as_paths

if TYPE_CHECKING:
    from otbrun.output.style import Style
    from otbrun.output.subject import Subject
    from otbrun.scoring.evaluation import Evaluation

USUAL_FIGURES = ("overall", "attributes", "heatmap", "speed")
FIGURES = (*USUAL_FIGURES, "grid", "radar", "frames")
IMAGE_FORMATS = ("png", "pdf", "svg")


def plot(
    results: Paths,
    data: PathLike | None = None,
    *,
    out: PathLike = "plots",
    dataset: str | None = None,
    set_name: str | None = None,
    seq: Names = None,
    protocol: str = "ope",
    trackers: Names = (),
    published: bool = False,
    figures: Names = USUAL_FIGURES,
    formats: Names = IMAGE_FORMATS,
    top: int | None = None,
    column: bool = False,
    style: PathLike | None = None,
    labels: Labels = (),
    highlight: Names = (),
    percent: bool | None = None,
    force: bool = False,
    jobs: int | None = None,
) -> list[Path]:
    """Draw figures, and return their files. With `column` they are one column wide, with legends inside."""
    kinds, forms = _among(figures, FIGURES, "figure"), _among(formats, IMAGE_FORMATS, "format")
    if top is not None and not (isinstance(top, Integral) and top > 0):
        raise InputError(f"top={top!r}: expected a count of 1 or more")
    scored = Selection(results, data, dataset, set_name, seq, protocol, trackers, published).evaluation(jobs)
    from otbrun.output.figures.saving import Wanted, save_figures

    subject = _subject(scored, trackers, style, labels, highlight, percent)
    return save_figures(subject, Wanted(kinds, forms, top, column), as_path(out), force, cores_to_use(jobs))


def report(
    results: Paths,
    data: PathLike | None = None,
    *,
    out: PathLike = "report.html",
    dataset: str | None = None,
    set_name: str | None = None,
    seq: Names = None,
    protocol: str = "ope",
    trackers: Names = (),
    published: bool = False,
    frames: bool = True,
    style: PathLike | None = None,
    labels: Labels = (),
    highlight: Names = (),
    percent: bool | None = None,
    force: bool = False,
    jobs: int | None = None,
) -> Path:
    """Write the self-contained HTML report, and return its file."""
    from otbrun.output.guard import refuse_to_replace

    path = as_path(out) / "report.html" if as_path(out).is_dir() else as_path(out)
    refuse_to_replace([path], force)
    scored = Selection(results, data, dataset, set_name, seq, protocol, trackers, published).evaluation(jobs)
    from otbrun.output.report.page import save_report

    save_report(
        _subject(scored, trackers, style, labels, highlight, percent), path, frames, cores_to_use(jobs)
    )
    return path


def render(
    results: Paths,
    data: PathLike | None = None,
    *,
    out: PathLike | None = None,
    dataset: str | None = None,
    set_name: str | None = None,
    seq: Names = None,
    protocol: str = "ope",
    trackers: Names = (),
    frames: Sequence[int] | Mapping[str, Sequence[int]] | None = None,
    video: PathLike | None = None,
    truth: bool = True,
    column: bool = False,
    style: PathLike | None = None,
    labels: Labels = (),
    highlight: Names = (),
    force: bool = False,
) -> Path:
    """Draw trackers on one target or on a `video` of your own as an MP4, or on `frames` as a figure.

    `frames` are image numbers: a list for all targets, or a list for each by its name, in the rows' order.
    """
    from otbrun.output.rendering import save_scenes
    from otbrun.output.scene import clip_scene, target_scenes

    named = {name: _numbers(chosen) for name, chosen in frames.items()} if isinstance(frames, Mapping) else {}
    words = [word.strip() for part in [*listed(seq), *listed(list(named))] for word in part.split(",")]
    if video is None:
        found = Selection(results, data, dataset, set_name, words or None, protocol, trackers).collection()
        if len(found.targets) > 1 and not (words or set_name or out):
            raise InputError(f"render draws one target or a few; choose, as in --seq {found.targets[0].name}")
        meant = {name: word for word in filter(None, words) for name in found.data.names(None, word) or ()}
        scenes = target_scenes(found, list(meant))
    elif dataset or set_name or words or protocol != "ope":
        raise InputError("--video goes without --dataset, --set, --seq, --protocol and names in --frames")
    else:
        meant, scenes = {}, [clip_scene(as_paths(results), as_path(video), listed(trackers))]
    common = [] if isinstance(frames, Mapping) or frames is None else _numbers(frames)
    numbers = [named.get(meant.get(scene.name, ""), common) for scene in scenes]
    scenes = scenes if truth else [replace(scene, truth=None) for scene in scenes]
    chosen = style_of(list(scenes[0].tracks), trackers, style, labels, highlight)
    return save_scenes(scenes, numbers, chosen, None if out is None else as_path(out), column, force)


def style_of(
    names: Sequence[str],
    trackers: Names,
    style: PathLike | None,
    labels: Labels,
    highlight: Names,
    percent: bool | None = None,
    order: Names = (),
) -> Style:
    """`names` are the trackers that `trackers` picked."""
    from otbrun.output.style import chosen_style

    if percent not in (None, True, False):
        raise InputError(f"percent={percent!r}: expected True or False")
    file = None if style is None else as_path(style)
    texts = labels if isinstance(labels, Mapping) else listed(labels)
    return chosen_style(names, file, texts, listed(highlight), percent, listed(order), bool(trackers))


def _subject(scored: Evaluation, *options: Any) -> Subject:
    from otbrun.output.subject import Subject

    return Subject(scored, style_of([tracker.name for tracker in scored.trackers], *options))


def _among(words: Names, known: Sequence[str], noun: str) -> list[str]:
    chosen = list(dict.fromkeys(listed(words)))
    if not chosen or not set(chosen) <= set(known):
        unknown = next((word for word in chosen if word not in known), "(none)")
        raise InputError(f"unknown {noun} {unknown}: expected {', '.join(known)}")
    return chosen


def _numbers(frames: Any) -> list[int]:
    numbers = list(frames) if isinstance(frames, Iterable) else [frames]
    if not all(isinstance(number, Integral) for number in numbers):
        raise InputError(f"frames={frames!r}: expected image numbers")
    return list(map(int, numbers))
