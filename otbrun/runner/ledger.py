"""Keep one tracker's folder in step with a command: skip what is done, and store each run as it ends."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np

from otbrun.boxes import to_file
from otbrun.errors import InputError
from otbrun.runner.job import Outcome
from otbrun.runner.plan import PlannedRun
from otbrun.runner.worker.loop import COLUMNS
from otbrun.store.dependencies import Dependencies
from otbrun.store.record import Record
from otbrun.store.resumption import Resumption
from otbrun.store.writing import clear, save_failure, save_run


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


class Ledger:
    """Earlier results make way only once a new run has succeeded, so a typo or a broken edit costs none."""

    def __init__(self, folder: Path, runs: Sequence[PlannedRun], force: bool, is_remote: bool) -> None:
        host, self._home = runs[0].job.host, runs[0].job.tracker.home
        named = [*host.depends, *filter(os.path.isfile, host.mentioned)]
        resumption = Resumption(folder, runs, self._home, named, force)
        self.folder, self._inputs, self._is_remote = folder, resumption.inputs, is_remote
        self.pending = [run for run in runs if run.files in resumption.to_do]
        self._reports = {
            run.files: None if run.files in resumption.to_do else _report(run, "skipped") for run in runs
        }
        self._in_the_way = resumption.in_the_way
        self._has_earlier_boxes = any(files.boxes.exists() for files in self._in_the_way)
        self._held_back: list[tuple[PlannedRun, Outcome]] = []

    @property
    def reports(self) -> list[RunReport]:
        """A report on each run that was skipped or has ended, in the plan's order."""
        return list(filter(None, self._reports.values()))

    def enter(self, run: PlannedRun, outcome: Outcome) -> None:
        record = self._record(run, outcome)
        if record.failure and self._has_earlier_boxes:
            self._held_back.append((run, outcome))
            self._fail(run, outcome, "the earlier results stay, and --debug shows more")
            return
        if not record.failure:
            self._refuse_changed_files(record)
        if self._in_the_way:
            clear(self.folder, self._in_the_way)
            self._in_the_way, self._has_earlier_boxes = set(), False
            while self._held_back:
                self.enter(*self._held_back.pop())
        if record.failure:
            save_failure(run.files, record, outcome.output)
            self._fail(run, outcome, f"see {run.files.log}")
            return
        rows = np.frombuffer(outcome.answer.rows).reshape(-1, COLUMNS)
        seconds, confidence = rows[:, 4], None if np.isnan(rows[:, 5]).all() else rows[:, 5]
        save_run(run.files, record, outcome.output, to_file(rows[:, :4], run.job.origin), seconds, confidence)
        self._reports[run.files] = _report(run, "done", frames=len(rows), seconds=float(seconds.sum()))

    def _record(self, run: PlannedRun, outcome: Outcome) -> Record:
        answer = outcome.answer
        return replace(
            run.record,
            footage_sha256="" if answer.failure else run.frames.sha256,
            footage_stamp=run.frames.stamp,
            dependencies=Dependencies.of(self._home, self.folder, outcome.read, answer.usage.written),
            failure=one_line(answer.failure),
            wall_seconds=round(outcome.wall_seconds, 3),
            threads=outcome.threads,
            gpu=outcome.gpu,
            finished=datetime.now(UTC).isoformat(timespec="seconds"),
            versions=answer.versions,
        )

    def _refuse_changed_files(self, record: Record) -> None:
        problem = self._inputs.disagreement(record.dependencies, record.target)
        if not record.footage_sha256:
            problem = f"the frames of {record.target} changed while it was tracked"
        if self._is_remote and (
            changes := self._inputs.changes(record.dependencies, self._home, or_gone=False)
        ):
            problem = f"{changes[0]} from this machine to a worker of the cluster"
        if problem:
            raise InputError(f"{problem}; the command stops, so that {self.folder} holds no mixture")

    def _fail(self, run: PlannedRun, outcome: Outcome, advice: str) -> None:
        failure = one_line(outcome.answer.failure)
        if outcome.answer.blame == "footage":
            self._reports[run.files] = _report(run, "unreadable", problem=failure)
        else:
            advice = "" if run.job.host.debug else f"; {advice}"
            self._reports[run.files] = _report(run, "failed", problem=f"{run} failed: {failure}{advice}")


def one_line(failure: str) -> str:
    return " ".join(failure.split())[:500]


def _report(run: PlannedRun, status: str, **details: Any) -> RunReport:
    record = run.record
    return RunReport(
        run.variant, record.target, record.start, record.seed, status, run.files.boxes, **details
    )
