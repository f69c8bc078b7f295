"""The Python API: one function for each command, with the same options.

Bad input raises `InputError`, and messages go to the logger `otbrun`. Each function imports what it needs, so
that `import otbrun` and `otbrun --help` load no numerical library.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from otbrun.cores import cores_to_use
from otbrun.errors import InputError
from otbrun.files import PathLike, Paths, as_path, as_paths

if TYPE_CHECKING:
    from pandas import DataFrame

    from otbrun.scoring.evaluation import Evaluation

Names = str | Sequence[str] | None

VIEWS = ("overall", "attribute", "target", "losses")
FIGURES = ("overall", "attributes", "heatmap", "speed", "frames")
IMAGE_FORMATS = ("png", "pdf", "svg")


def track(
    trackers: str | type | Sequence[str | type] = (),
    data: PathLike | None = None,
    *,
    out: PathLike = "results",
    set_name: str | None = None,
    seq: Names = None,
    protocol: str = "ope",
    params: Mapping[str, Any] | None = None,
    seed: int = 0,
    repeats: int = 1,
    jobs: int | None = None,
    scheduler: str | None = None,
    name: str | None = None,
    force: bool = False,
    timeout: float | None = None,
    video: PathLike | None = None,
    box: Sequence[float] | None = None,
) -> DataFrame:
    """Run trackers, given as on the command line or as classes, and return one row for each run.

    A run that fails does not raise: its `status` and `problem` say so, and `evaluate` refuses to skip it.
    `box` is 1-based, like the files.
    """
    trackers = [trackers] if isinstance(trackers, str | type) else trackers
    options = dict(locals())
    from otbrun.runner.tracking import run_trackers

    return _table(run_trackers(**options))


def evaluate(
    results: Paths,
    data: PathLike | None = None,
    *,
    set_name: str | None = None,
    seq: Names = None,
    protocol: str = "ope",
    trackers: Sequence[str] = (),
    published: bool = False,
    by: Literal["overall", "attribute", "target", "losses"] = "overall",
) -> DataFrame:
    """Score results, best first. The index is the tracker, with the attribute or the target if `by` asks."""
    from otbrun.output.formats import score_rows

    if by not in VIEWS:
        raise InputError(f"by={by!r}: expected overall, attribute, target or losses")
    document = evaluation(results, data, set_name, seq, protocol, published, trackers=trackers).document()
    rows = [
        {k: float("nan") if v is None else v for k, v in row.items()} for row in score_rows(document, [by])
    ]
    if not rows:
        raise InputError("no attribute has two of these targets")
    table = _table(rows).drop(columns="scope")
    if by == "overall":
        return table.drop(columns="name").set_index("tracker")
    return table.set_index(["tracker", "name"]).rename_axis(["tracker", "target" if by == "losses" else by])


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
    scored = evaluation(results, data, set_name, seq, protocol, jobs=jobs, trackers=trackers)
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
    scored = evaluation(results, data, set_name, seq, protocol, jobs=jobs)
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
        scored = evaluation(results, data, None, seq, "ope")
        if len(scored.targets) > 1:
            raise InputError(f"render draws one target; choose it, as in --seq {scored.targets[0].name}")
        scene = target_scene(scored, scored.targets[0])
    else:
        scene = clip_scene(as_paths(results), as_path(video))
    path = as_path(out or f"{scene.name}-boxes.{'png' if frames else 'mp4'}")
    refuse_strangers([path], force)
    write_scene(scene, path, frames)
    return path


def export(
    results: Paths,
    data: PathLike | None = None,
    *,
    out: PathLike,
    format: Literal["got10k", "mat"],
    set_name: str | None = None,
    seq: Names = None,
    protocol: str = "ope",
    force: bool = False,
) -> list[Path]:
    """Write results for got10k or for the official MATLAB toolkit, and return the files."""
    from otbrun.results.collection import Collection
    from otbrun.results.export import export_results

    return export_results(Collection(results, data, set_name, seq, protocol), as_path(out), format, force)


def check(
    data: PathLike | None = None, *, set_name: str | None = None, seq: Names = None, jobs: int | None = None
) -> DataFrame:
    """Decode every frame, and return a row for each target: present, missing or damaged, with the remedy."""
    from otbrun.sequences.check import check_data

    return _table(check_data(data, set_name, seq, jobs))


def fetch(
    data: PathLike | None = None,
    *,
    set_name: str | None = None,
    seq: Names = None,
    mirrors: Sequence[str] = (),
) -> DataFrame:
    """Get sequences, and return a row for each. `mirrors`, addresses or folders of zips, replace the list."""
    from otbrun.sequences.fetch import fetch_sequences

    return _table(fetch_sequences(data, set_name, seq, mirrors))


def evaluation(
    results: Paths,
    data: PathLike | None,
    set_name: str | None,
    seq: Names,
    protocol: str,
    published: bool = False,
    jobs: int | None = None,
    trackers: Sequence[str] = (),
) -> Evaluation:
    """Find and score results: the first step of every command that shows them."""
    from otbrun.results.collection import Collection
    from otbrun.scoring.evaluation import evaluate_collection

    collection = Collection(results, data, set_name, seq, protocol, trackers)
    return evaluate_collection(collection, published=published, jobs=cores_to_use(jobs))


def _table(rows: Sequence[Any]) -> DataFrame:
    import pandas

    return pandas.DataFrame(rows)
