"""From a user's options to finished runs."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from otbrun.cores import cores_to_use
from otbrun.errors import InputError, counted
from otbrun.files import PathLike, as_path
from otbrun.runner.courses import dataset_courses
from otbrun.runner.plan import clip_course, named_trackers, plan_runs, seeds_from
from otbrun.runner.session import RunReport, run_all

log = logging.getLogger(__name__)

CLIP_TRACKER = "tpcf"


def run_trackers(
    trackers: Sequence[str | type],
    *,
    data: PathLike | None,
    out: PathLike,
    set_name: str | None,
    seq: str | Sequence[str] | None,
    protocol: str,
    params: Mapping[str, Any] | None,
    seed: int,
    repeats: int,
    jobs: int | None,
    scheduler: str | None,
    name: str | None,
    force: bool,
    timeout: float | None,
    video: PathLike | None,
    box: Sequence[float] | None,
) -> list[RunReport]:
    """Check all that can be checked beforehand, run, and sum up. The options are those of `track`."""
    if not trackers and video is None:
        raise InputError("no tracker: name one, such as tpt; `otbrun trackers` lists them")
    specs = named_trackers(trackers or [CLIP_TRACKER], params or {}, name)
    seeds = seeds_from(seed, repeats)
    if video is None and box is None:
        courses = dataset_courses(data, None, set_name, seq, protocol)
    elif video is None or box is None or set_name or seq or protocol != "ope":
        raise InputError("--video and --box go together, and without --set, --seq or --protocol")
    else:
        courses = [clip_course(as_path(video), box)]
    folders = {as_path(out) / folder: spec for folder, spec in specs.items()}
    plans = {
        folder: list(plan_runs(folder, spec, courses, seeds, timeout)) for folder, spec in folders.items()
    }
    reports = run_all(plans, cores_to_use(jobs), force, scheduler)
    for folder in folders:
        _sum_up(folder, [report for report in reports if report.tracker == folder.name])
    for problem in dict.fromkeys(report.problem for report in reports if report.problem):
        log.error("%s", problem)
    return reports


def _sum_up(folder: Path, reports: list[RunReport]) -> None:
    done = [report for report in reports if report.status == "done"]
    if done:
        fps = sum(report.frames for report in done) / sum(report.seconds for report in done)
        log.info("%s: %s at %.1f frames a second, in %s", folder.name, counted(len(done), "run"), fps, folder)
