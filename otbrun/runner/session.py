"""One `track` command: lock the folders, skip what is done, run the rest, and store each run as it ends."""

import logging
from collections.abc import Generator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from otbrun.boxes import checksum, to_file
from otbrun.errors import InputError, counted
from otbrun.files import exclusive
from otbrun.runner.cluster import connect, run_on_cluster
from otbrun.runner.job import Outcome
from otbrun.runner.local import run_locally
from otbrun.runner.plan import PlannedRun
from otbrun.runner.progress import Progress
from otbrun.store.resumption import Resumption, save_run

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RunReport:
    tracker: str
    target: str
    start: str
    seed: int
    status: str
    """done, skipped, failed (the tracker's fault) or unreadable (the frames')"""
    file: Path
    frames: int = 0
    seconds: float = 0.0
    """The tracker's own time; 0 unless the run was done now."""
    problem: str = ""


def run_all(
    plans: Mapping[Path, Sequence[PlannedRun]], cores: int, force: bool, scheduler: str | None
) -> list[RunReport]:
    """Bring each tracker's folder up to date with its planned runs, and report on all of them in order."""
    runs = [run for plan in plans.values() for run in plan]
    with ExitStack() as stack:
        client = stack.enter_context(connect(scheduler)) if scheduler else None
        resumptions = []
        for folder, plan in plans.items():
            stack.enter_context(exclusive(folder))
            resumptions.append(Resumption(folder, [(run.files, run.record) for run in plan], force))
        to_do = set().union(*(resumption.to_do for resumption in resumptions))
        reports = {run.files: _report(run, "skipped") for run in runs}
        pending = sorted((run for run in runs if run.files in to_do), key=lambda run: -run.length)
        if len(pending) < len(runs):
            log.info(
                "skipped %s, finished before with the same settings", counted(len(runs) - len(pending), "run")
            )
        for resumption in resumptions:
            resumption.clear()
        if pending:
            progress = stack.enter_context(closing(Progress(pending)))
            jobs = [run.job for run in pending]
            ending: Generator[tuple[int, Outcome], None, None]
            ending = run_on_cluster(client, jobs) if client else run_locally(jobs, cores, progress.advance)
            for index, outcome in stack.enter_context(closing(ending)):
                reports[pending[index].files] = _store(pending[index], outcome)
                progress.finish(index)
    return list(reports.values())


def _report(run: PlannedRun, status: str, **details: Any) -> RunReport:
    record = run.record
    return RunReport(run.name, record.target, record.start, record.seed, status, run.files.boxes, **details)


def _store(run: PlannedRun, outcome: Outcome) -> RunReport:
    failure = " ".join(outcome.failure.split())[:500]
    if outcome.blame == "usage":
        raise InputError(failure)
    record = replace(
        run.record,
        failure=failure,
        wall_seconds=round(outcome.wall_seconds, 3),
        threads=outcome.threads,
        finished=datetime.now(UTC).isoformat(timespec="seconds"),
        versions=outcome.versions,
    )
    if outcome.boxes is None or outcome.seconds is None:
        save_run(run.files, record, None, None, f"{outcome.output}{failure}\n")
        if outcome.blame == "footage":
            return _report(run, "unreadable", problem=failure)
        return _report(run, "failed", problem=f"{run} failed: {failure}; see {run.files.log}")
    frames, seconds = len(outcome.boxes), float(outcome.seconds.sum())
    record = replace(
        record, frames=frames, boxes_sha256=checksum(to_file(outcome.boxes, 1)), tracker_seconds=seconds
    )
    save_run(run.files, record, outcome.boxes, outcome.seconds, outcome.output)
    return _report(run, "done", frames=frames, seconds=seconds)
