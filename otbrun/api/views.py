"""`plot`, `report` and `render`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from otbrun.api.common import Names
from otbrun.api.scoring import evaluation
from otbrun.cores import cores_to_use
from otbrun.errors import InputError
from otbrun.files import PathLike, Paths, as_path, as_paths

if TYPE_CHECKING:
    pass

FIGURES = ("overall", "attributes", "heatmap", "speed", "frames")
IMAGE_FORMATS = ("png", "pdf", "svg")


def plot(
    results: Paths,
    data: PathLike | None = None,
    *,
    out: PathLike = "plots",
    set_name: str | None = None,
    seq: Names = None,
    protocol: str = "ope",
    figures: Sequence[str] = FIGURES[:-1],
    formats: Sequence[str] = IMAGE_FORMATS,
    trackers: Sequence[str] = (),
    top: int | None = None,
    force: bool = False,
    jobs: int | None = None,
) -> list[Path]:
    """Draw figures, of the named `trackers` or all, and return their files."""
    scored = evaluation(results, data, None, set_name, seq, protocol, jobs=jobs, trackers=trackers)
    from otbrun.output.plots import save_plots

    return save_plots(scored, as_path(out), figures, formats, top, force, cores_to_use(jobs))


def report(
    results: Paths,
    data: PathLike | None = None,
    *,
    out: PathLike = "report.html",
    set_name: str | None = None,
    seq: Names = None,
    protocol: str = "ope",
    frames: bool = True,
    force: bool = False,
    jobs: int | None = None,
) -> Path:
    """Write the self-contained HTML report, and return its file."""
    scored = evaluation(results, data, None, set_name, seq, protocol, jobs=jobs)
    from otbrun.output.report import write_report
    from otbrun.output.stamp import refuse_strangers

    path = as_path(out) / "report.html" if as_path(out).is_dir() else as_path(out)
    refuse_strangers([path], force)
    write_report(scored, path, frames, cores_to_use(jobs))
    return path


def render(
    results: Paths,
    data: PathLike | None = None,
    *,
    out: PathLike | None = None,
    seq: str | None = None,
    frames: Sequence[int] | None = None,
    video: PathLike | None = None,
    force: bool = False,
) -> Path:
    """Draw trackers on one target, or on a `video` of your own, as an MP4 or a PNG strip of `frames`."""
    from otbrun.output.render import write_scene
    from otbrun.output.scene import clip_scene, target_scene
    from otbrun.output.stamp import refuse_strangers

    if video is None:
        scored = evaluation(results, data, seq=seq)
        if len(scored.targets) > 1:
            raise InputError(f"render draws one target; choose it, as in --seq {scored.targets[0].name}")
        scene = target_scene(scored, scored.targets[0])
    else:
        scene = clip_scene(as_paths(results), as_path(video))
    path = as_path(out or f"{scene.name}-boxes.{'png' if frames else 'mp4'}")
    refuse_strangers([path], force)
    write_scene(scene, path, frames)
    return path
